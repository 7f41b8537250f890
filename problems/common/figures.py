"""Helps each problem's figures.py to list its figures. A figure is some steps, side by side."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path

from checker.drawing import Drawing, Step


def sample(figures_file: str, number: int) -> str:
    """Return a sample input of the problem that this file belongs to."""
    return (Path(figures_file).parent / "given" / "sample" / f"{number}.in").read_text("utf-8")


def steps_of(drawing: Drawing, text: str) -> list[Step]:
    assert drawing.steps
    return list(drawing.steps(text, math.inf))


def titled(steps: list[Step], titles: dict[int, str]) -> list[Step]:
    """Return the steps at these places, each with a new title."""
    return [replace(steps[place], title=title) for place, title in titles.items()]
