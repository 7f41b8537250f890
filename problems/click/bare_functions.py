"""Tells a file with only CodeSignal's function from a whole program, which reads the input.

People often publish the function with a main that only tries it on an example.
"""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator

FUNCTION_NAMES = ("solution", "minesweeperClick")
LONGEST_PARSED = 32_000  # characters; parsing a far longer expression can crash Python 3.10
STREAMS = {"stdin", "__stdin__", "fileinput"}
READERS = {"input", "open", "read"}  # a program may also use these names for its own things

# For each language with braces, what shows that a file is a whole program.
HAS_MAIN = r"(?s)^(?=.*\bmain\s*\().*"
WHOLE_PROGRAM = {
    "C": r"\bmain\s*\(",
    "C++": HAS_MAIN + r"(?:\b(?:w?cin|stdin|scanf\w*|getchar\w*|gets|STDIN_FILENO|mmap)\b"
    r"|\b(?:read|fdopen)\s*\(\s*0)",
    "Java": HAS_MAIN + r"(?:(?:System|FileDescriptor)\s*\.\s*(?:in\b|\*)|stdin|IO\.read)",
    "JavaScript": r"stdin|/dev/fd/0|read(?:File)?(?:Sync)?\s*\(\s*0",
}
COMMENT_OR_STRING = re.compile(r'(?s:/\*.*?(?:\*/|\Z))|//.*|(?P<string>"(?:\\.|[^"\\\n])*"?)')
# Calls that only tune a stream, and statements that keep a window open until a key is pressed.
NOT_READING = re.compile(
    r"\bcin\.(?:tie|ignore)\b|(?<=[;{}])\s*(?:std::)?(?:cin\.get|getchar|System\.in\.read)\(\)(?=;)"
)
DEFINITION = re.compile(
    rf"\b(?:{'|'.join(FUNCTION_NAMES)})\s*\("
    rf"|\b(?:{'|'.join(FUNCTION_NAMES)}|module\.exports)\s*=\s*(?:\(|function\b)"
)

warnings.filterwarnings("ignore", module="<submission>")


def is_bare_function(language: str, source: str) -> bool:
    if language == "Python":
        return len(source) <= LONGEST_PARSED and _is_python_function(source)
    if language not in WHOLE_PROGRAM:
        return False
    code = NOT_READING.sub("", COMMENT_OR_STRING.sub(r"\g<string> ", source))
    return bool(DEFINITION.search(code)) and not re.search(WHOLE_PROGRAM[language], code)


def _is_python_function(source: str) -> bool:
    """Return whether the file defines the function, and its top level reads no input.

    This follows the names that the top level uses, since an unused import or helper reads nothing.
    """
    try:
        module = ast.parse(source, "<submission>")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    defined: dict[str, list[ast.stmt]] = {}
    running = []
    for statement in module.body:
        if name := _name_defined_by(statement):
            defined.setdefault(name, []).append(statement)
        else:
            running.append(statement)
    methods = [node for c in defined.get("Solution", ()) for node in ast.iter_child_nodes(c)]
    names = {*defined, *(getattr(method, "name", "") for method in methods)}
    reading = set(_reading_nodes(module))
    for statement in running:
        for node in ast.walk(statement):
            if node in reading:
                return False
            running += defined.pop(_name_in(node), [])
    return not names.isdisjoint(FUNCTION_NAMES)


def _name_defined_by(statement: ast.stmt) -> str:
    """Return the name of a function, a class or an alias, as in `input = stdin.readline`."""
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return statement.name
    if not isinstance(statement, ast.Assign) or len(statement.targets) > 1:
        return ""
    target, value = statement.targets[0], statement.value
    is_alias = isinstance(value, (ast.Attribute, ast.Name, ast.Lambda))
    calls_nothing = isinstance(value, ast.Lambda) or ast.Call not in map(type, ast.walk(value))
    return target.id if isinstance(target, ast.Name) and is_alias and calls_nothing else ""


def _reading_nodes(module: ast.Module) -> Iterator[ast.AST]:
    """Yield each place that reads the input, if it is run."""
    nodes = list(ast.walk(module))
    aliases = {
        node.asname
        for node in nodes
        if isinstance(node, ast.alias) and node.name in STREAMS | READERS
    }
    functions = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    variables = {node.arg for node in nodes if isinstance(node, ast.arg)}
    variables |= {_name_in(n) for n in nodes if isinstance(getattr(n, "ctx", None), ast.Store)}
    for node in nodes:
        is_call = isinstance(node, ast.Call) and _name_in(node.func) in READERS - functions
        if is_call or _name_in(node) in STREAMS | aliases | (READERS - functions - variables):
            yield node


def _name_in(node: ast.AST) -> str:
    return getattr(node, "id", "") or getattr(node, "attr", "")
