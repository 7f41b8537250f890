"""Turns a notebook into one script. Python's own parser says which of its lines are not Python."""

import json
import re
import warnings

from checker.base.records import MIB

MOST_PARSED = 4 * MIB  # characters for one notebook, as a cell is parsed again after each change
PYTHON_CELL = re.compile(
    r"%%(?:time|capture|prun|python|writefile .*\.py\b)"
)  # others are not Python
SHELL_CELL = re.compile(r"\s*(?:ls|pwd|cd)(?: [^=\n]*)?\s*")  # the parser would take it for a name
FUTURE = "from __future__ import annotations\n"  # the only such import that still has an effect
# What stands for a line that the parser refuses. The first pattern that fits is used.
IN_PYTHON = {
    r"(\s*)%time\s+(.*)": r"\1\2",
    r"([\w.,\s]+=\s*)%time\s+(.*)": r"\1\2",
    r"([^=]+=\s*)[!%].*": r"\1[]",
    r"(\s*)(?:[!%?].*|.*\?\s*|(?:pip|conda|cd|ls|from __future__) .*)": r"\1pass",
}

warnings.filterwarnings("ignore", module="<cell>")


def script_of(data: bytes) -> str:
    """Return the code cells in order. Raises ValueError if the file is no notebook."""
    try:
        cells = json.loads(data)["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (TypeError, KeyError, RecursionError) as error:
        raise ValueError("it has no cells") from error
    tries = MOST_PARSED // (sum(map(len, code)) + 1)
    script = "".join(f"{_as_python(cell, tries)}\n" for cell in code)
    return FUTURE * bool(re.search(rb"__future__ import.{0,99}annotations", data)) + script


def _as_python(cell: str, tries: int) -> str:
    """Return the cell without what only a notebook understands. A mistake in its Python stays."""
    first, _, rest = cell.lstrip().partition("\n")
    if first.startswith("%%"):
        cell = rest if PYTHON_CELL.match(first) else ""
    lines = re.split(r"\r?\n", "" if SHELL_CELL.fullmatch(cell) else cell)
    if lines[0].startswith(" "):  # a notebook takes the first line's indent off every line
        indent = lines[0].removesuffix(lines[0].lstrip())
        lines = [line.removeprefix(indent) for line in lines]
    for _try in range(tries):
        start = _refused_line(lines)
        if start is None:
            break
        end = next((n for n in range(start, len(lines)) if not lines[n].endswith("\\")), start)
        line = " ".join(part.removesuffix("\\") for part in lines[start : end + 1])
        fits = ((re.fullmatch(form, line), python) for form, python in IN_PYTHON.items())
        if not (mended := next((found.expand(python) for found, python in fits if found), "")):
            break
        lines[start : end + 1] = [mended]
    return "\n".join(lines)


def _refused_line(lines: list[str]) -> int | None:
    """Return the index of a line that is not Python in the middle of a script. Nothing is run."""
    try:
        compile("\n".join(["pass", *lines]), "<cell>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error.lineno - 2 if error.lineno and 1 < error.lineno <= len(lines) + 1 else None
    except (ValueError, RecursionError, MemoryError):
        pass  # the build will say so
    return None
