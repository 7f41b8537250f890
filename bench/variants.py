"""Copies of deduce.c with other limits, which send ordinary boards down its rare paths."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from bench.timing import SOLUTIONS

LIMITS: dict[str, dict[str, int]] = {
    "shipped": {},
    # The methods change places all the time, even before there is a first arrangement.
    "short_turns": {"FIRST_BUDGET": 1, "STEPS_PER_QUESTION": 0},
    # The sweep runs out of blocks, forward and backward, and the search forgets its nogoods.
    # With both methods so hampered a hard board might never end, so this copy may refuse any.
    "cramped": {
        "FIRST_BUDGET": 32,
        "STEPS_PER_QUESTION": 0,
        "MAX_BLOCKS": 400,
        "STORE_SIZE": 2000,
        "STATEMENT_WIDTH": 0,
        "MAX_WORK": 5_000_000,
    },
}


def with_limits(limits: Mapping[str, int]) -> str:
    """The text of deduce.c with new values for some of its enum constants."""
    text = (SOLUTIONS / "deduce.c").read_text()
    for name, value in limits.items():
        text, count = re.subn(rf"\b{name} = [^,}}]+", f"{name} = {value}", text)
        if count != 1:
            raise ValueError(f"deduce.c defines {name} {count} times")
    return text


def write(name: str, folder: Path) -> Path:
    source = folder / f"{name}.c"
    source.write_text(with_limits(LIMITS[name]))
    return source
