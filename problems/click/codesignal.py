"""CodeSignal takes a function and supplies the rest. This goes both ways."""

from __future__ import annotations

import ast
import re
import warnings
from pathlib import Path

DRIVERS = Path(__file__).with_name("drivers")
FUNCTION_NAMES = ("solution", "minesweeperClick")
READING_NAMES = {"input", "stdin", "open", "read", "fileinput"}
LONGEST_PARSED = 32_000  # characters; parsing a far longer expression can crash Python 3.10

warnings.filterwarnings("ignore", module="<submission>")


def driver(language: str, source: str) -> Path | None:
    """The main program for a file that has the function and does not read the input itself."""
    if language == "Python" and len(source) <= LONGEST_PARSED and _is_python_function(source):
        return DRIVERS / "driver.py"
    if language == "C":
        code = re.sub(r"/\*.*?(?:\*/|\Z)|//[^\n]*", "", source, flags=re.DOTALL)
        functions = set(re.findall(r"\b(\w+)\s*\(", code))
        if "main" not in functions and not functions.isdisjoint(FUNCTION_NAMES):
            return DRIVERS / "driver.c"
    return None


def _is_python_function(source: str) -> bool:
    """Follows the names that the top level uses: an unused import or helper reads nothing."""
    try:
        statements = ast.parse(source, "<submission>").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    defined: dict[str, ast.stmt] = {}
    running = []
    for statement in statements:
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            defined[statement.name] = statement
        elif isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Attribute):
            defined[ast.unparse(statement.targets[0])] = statement  # as in input = stdin.readline
        else:
            running.append(statement)
    has_function = not defined.keys().isdisjoint(FUNCTION_NAMES)
    for statement in running:
        used = {
            getattr(node, "id", "") or getattr(node, "attr", "") for node in ast.walk(statement)
        }
        if used & READING_NAMES:
            return False
        running += [defined.pop(name) for name in used & defined.keys()]
    return has_function


def function_from(solution: str) -> str:
    """solutions/click.c without its Read and Print sections, and with the site's entry point."""
    sections = re.split(r"^(?=/\* ---- (?:Read|Solve|Print) ----)", solution, flags=re.MULTILINE)
    shared, _, solve, _ = sections
    shared = re.sub(r"\n \* Input:.*? \*/", " */", shared, count=1, flags=re.DOTALL)
    return shared + solve + (DRIVERS / "entry_point.c.in").read_text(encoding="utf-8")
