"""CodeSignal takes a function and supplies the rest. This goes both ways."""

from __future__ import annotations

import re
from pathlib import Path

DRIVERS = Path(__file__).with_name("drivers")
FUNCTION = r"(?:solution|minesweeperClick)\s*\("


def driver(language: str, source: str) -> Path | None:
    """The main program for a file that has the function and does not read the input itself."""
    if language == "Python":
        code = re.sub(r'""".*?"""|\'\'\'.*?\'\'\'|#[^\n]*', "", source, flags=re.DOTALL)
        reads = re.search(r"\binput\s*\(|stdin|\b(?:open|read)\s*\(\s*0|\bfileinput\b", code)
        if re.search(rf"^def\s+{FUNCTION}", code, re.MULTILINE) and not reads:
            return DRIVERS / "driver.py"
    if language == "C":
        code = re.sub(r"/\*.*?(?:\*/|\Z)|//[^\n]*", "", source, flags=re.DOTALL)
        if re.search(rf"\b{FUNCTION}", code) and not re.search(r"\bmain\s*\(", code):
            return DRIVERS / "driver.c"
    return None


def function_from(solution: str) -> str:
    """solutions/click.c without its Read and Print sections, and with the site's entry point."""
    sections = re.split(r"^(?=/\* ---- (?:Read|Solve|Print) ----)", solution, flags=re.MULTILINE)
    shared, _, solve, _ = sections
    shared = re.sub(r"\n \* Input:.*? \*/", " */", shared, count=1, flags=re.DOTALL)
    return shared + solve + (DRIVERS / "entry_point.c.in").read_text(encoding="utf-8")
