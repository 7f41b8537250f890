"""What a problem's PATTERNS is given, and what it gives back. docs/hints.md describes it.

Exported validators carry this file and may run on Python 3.9, as the problems' own
code does. It imports nothing else of the judge.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Optional

# Runs the program on an input, valid or not, and returns its output. It returns None if the
# program did not end well, and raises TimeoutError once the time for such runs is used up.
Ask = Callable[[str], Optional[str]]


@dataclass(frozen=True)
class Trial:
    """What a program did on one case."""

    name: str
    input: str
    answer: str
    verdict: str
    output: str | None  # None if the program did not end well, or printed too much to keep


@dataclass(frozen=True)
class Pattern:
    """A rule that all of a program's outputs follow, in place of the right one."""

    rule: str  # one short sentence, with nothing in it that comes from a case or a program
    detail: str = ""  # what else was checked, and on how many outputs it was seen
    # The names of the cases that show it, each with the row and column of a cell that does, or None
    examples: Mapping[str, tuple[int, int] | None] = field(default_factory=dict)
