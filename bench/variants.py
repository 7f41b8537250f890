"""Copies of deduce.c with other limits, which send ordinary boards down its rare paths."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from bench.timing import ROOT, SOLUTIONS

LIMITS: dict[str, dict[str, int]] = {
    "shipped": {},
    # The methods change places all the time, even before there is a first arrangement.
    "short_turns": {"SEARCH_STEPS": 1, "SWEEP_STEPS": 20, "STEPS_PER_QUESTION": 0},
    # Every board counts as large, with so little memory that the sweep stalls, forward and
    # backward, and the search forgets its nogoods. So this copy may refuse a hard board.
    "cramped": {
        "SEARCH_STEPS": 16,
        "STEPS_PER_QUESTION": 0,
        "LARGE_BOARD_BLOCKS": 400,
        "LARGE_BOARD_STORE": 2000,
        "STATEMENT_WIDTH": 0,
        "MAX_WORK": 5_000_000,
    },
    # The search hands over at once. Its one step lets it finish a large board that has no plan.
    "sweep_only": {"SEARCH_STEPS": 1, "STEPS_PER_QUESTION": 0},
    # The search's first turn never ends.
    "search_only": {"SEARCH_STEPS": 2_000_000_000},
}


def with_limits(limits: Mapping[str, int]) -> str:
    """Return the text of deduce.c with new values for some of its enum constants."""
    text = (SOLUTIONS / "deduce.c").read_text()
    for name, value in limits.items():
        text, count = re.subn(rf"\b{name} = [^,}}]+", f"{name} = {value}", text)
        if count != 1:
            raise ValueError(f"deduce.c defines {name} {count} times")
    return text


def counter_with_limits(limits: Mapping[str, int]) -> str:
    """Return the text of count_work.c, with such a copy of deduce.c in place of its #include."""
    counter = (ROOT / "bench" / "count_work.c").read_text()
    return counter.replace('#include "../solutions/deduce.c"', with_limits(limits))


def write(name: str, folder: Path) -> Path:
    """Save the named copy of deduce.c in the folder, and return its path."""
    source = folder / f"{name}.c"
    source.write_text(with_limits(LIMITS[name]))
    return source
