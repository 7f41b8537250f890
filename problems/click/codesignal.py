"""CodeSignal takes one function. This picks a driver for such a file, and exports ours as one."""

from __future__ import annotations

import ast
import re
import warnings
from pathlib import Path

DRIVERS = Path(__file__).with_name("drivers")
FUNCTION_NAMES = ("solution", "minesweeperClick")
READING_NAMES = {"input", "stdin", "open", "read", "fileinput", "__stdin__"}
LONGEST_PARSED = 32_000  # characters; parsing a far longer expression can crash Python 3.10

# For the languages with braces: the driver, and what shows that a file reads the input itself.
# People often publish the function with a main that only tries it on an example.
BRACED = {
    "C": ("driver.c", r"\bmain\s*\("),
    "C++": (
        "driver.cpp",
        r"(?s)^(?=.*\bmain\s*\().*(?:\b(?:w?cin|stdin|scanf\w*|getchar\w*|gets|STDIN_FILENO)\b"
        r"|\b(?:read|fdopen)\s*\(\s*0|\bmmap\b)",
    ),
    "Java": ("JudgeDriver.java", r"(?:System|FileDescriptor)\s*\.\s*(?:in\b|\*)|stdin|IO\.read"),
    "JavaScript": ("driver.js", r"stdin|/dev/fd/0|(?:read(?:File)?(?:Sync)?)\s*\(\s*0"),
}
COMMENT_OR_STRING = re.compile(r'(?s:/\*.*?(?:\*/|\Z))|//.*|(?P<string>"(?:\\.|[^"\\\n])*"?)')
# Statements that only tune a stream, or keep a window open until a key is pressed.
NOT_READING = re.compile(
    r"(?<=[;{}])\s*(?:std::)?(?:cin\.(?:tie|ignore)\([^;]{0,99}|(?:cin\.get|getchar|System\.in\.read)\(\))"
    r"(?=;)"
)
DEFINITION = re.compile(rf"\b(?:{'|'.join(FUNCTION_NAMES)})\s*(?:\(|=\s*(?:\(|function\b))")

warnings.filterwarnings("ignore", module="<submission>")


def driver(language: str, source: str) -> Path | None:
    """Return the main program for a file that has the function and does not read the input."""
    if language == "Python":
        is_function = len(source) <= LONGEST_PARSED and _is_python_function(source)
        return DRIVERS / "driver.py" if is_function else None
    if language not in BRACED:
        return None
    name, reading = BRACED[language]
    code = NOT_READING.sub("", COMMENT_OR_STRING.sub(r"\g<string> ", source))
    return DRIVERS / name if DEFINITION.search(code) and not re.search(reading, code) else None


def _is_python_function(source: str) -> bool:
    """Return whether the file defines the function, and its top level reads no input.

    This follows the names that the top level uses, since an unused import or helper reads nothing.
    """
    try:
        statements = ast.parse(source, "<submission>").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    defined: dict[str, ast.stmt] = {}
    running = []
    reading = READING_NAMES | {
        node.asname
        for statement in statements
        for node in ast.walk(statement)
        if isinstance(node, ast.alias) and node.name in READING_NAMES and node.asname
    }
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
        if used & reading:
            return False
        running += [defined.pop(name) for name in used & defined.keys()]
    return has_function


def function_from(solution: str) -> str:
    """Return solutions/click.c with the site's entry point in place of its Read and Print."""
    sections = re.split(r"^(?=/\* ---- (?:Read|Solve|Print) ----)", solution, flags=re.MULTILINE)
    shared, _, solve, _ = sections
    shared = re.sub(r"\n \* Input:.*? \*/", " */", shared, count=1, flags=re.DOTALL)
    return shared + solve + (DRIVERS / "entry_point.c.in").read_text(encoding="utf-8")
