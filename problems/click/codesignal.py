"""CodeSignal takes one function. This picks a driver for such a file, and exports ours as one."""

from __future__ import annotations

import re
from pathlib import Path

from .bare_functions import is_bare_function

DRIVERS = Path(__file__).with_name("drivers")
DRIVER_NAMES = {
    "C": "driver.c",
    "C++": "driver.cpp",
    "Python": "driver.py",
    "Java": "JudgeDriver.java",
    "JavaScript": "driver.js",
}


def driver(language: str, source: str) -> Path | None:
    """Return the main program for a file that has the function and does not read the input."""
    return DRIVERS / DRIVER_NAMES[language] if is_bare_function(language, source) else None


def function_from(solution: str) -> str:
    """Return solutions/click.c with the site's entry point in place of its Read and Print."""
    sections = re.split(r"^(?=/\* ---- (?:Read|Solve|Print) ----)", solution, flags=re.MULTILINE)
    shared, _, solve, _ = sections
    shared = re.sub(r"\n \* Input:.*? \*/", " */", shared, count=1, flags=re.DOTALL)
    return shared + solve + (DRIVERS / "entry_point.c.in").read_text(encoding="utf-8")
