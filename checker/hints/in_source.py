"""Points at what the source, or the compiler's word on it, shows to be suspect."""

import ast
import os
import re
from collections import defaultdict

from checker.base.records import MIB, Attempt, Hint, Report, passed
from checker.base.text import keep_bytes
from checker.execute.source import Source
from checker.hints.likely_bugs import code_at, likely_bugs
from checker.problem.loading import Problem

# Outside a comment: a call that opens a file to read, or the name of a file of input.
OPENS_A_FILE = re.compile(
    r"^(?!.*/dev/stdin)(?:(?!//|/\*|#(?!define)).){0,200}"
    r'(?:\bf(?:re)?open ?\( ?"[^"\n]+", ?"r|\bifstream \w+ ?[({] ?"'
    r"""|["'](?![\w./\\:-]{0,80}(?i:out))[\w./\\:-]{1,80}\.(?i:txt|inp?|dat)["'])""",
    re.M,
)
MAY_NOT_OPEN_IT = re.compile(r"#if|ONLINE_JUDGE|\bif ?\( ?fopen|exists|is_?file|getenv|environ")
NO_FILES = (
    "A judged program has no file to read, such as the one that this line names. Read the input "
    "from standard input, and print the answer to standard output."
)
# [[0] * columns] * rows in Python, and fill(Array(columns)) in JavaScript
ONE_ROW_FOR_ALL = re.compile(
    r"\[\[[^]\n]{1,20}\] ?\*[^]\n]{1,40}\] ?\*|\.fill\((?:new )?(?:Array|\[)"
)
SHARED_ROW = (
    "This line makes one row and puts it in every place, so a change to one is a change to all. "
    "Make a new row for each place, in a loop."
)
NOT_UTF8 = (
    "The source is not saved as UTF-8, so a letter outside ASCII may not be what you typed. "
    "Save it as UTF-8."
)
MISSING_HEADER = re.compile(r"fatal error: '?(.+?)'?(?:: No such file| file not found)")


def hint_at(kind: str, text: str, source: Source, path: str | None, line: int | None) -> Hint:
    """Return a hint that points at a line, if the path is that of one of the user's files."""
    for name, code in source.texts.items():
        if source.path_of(name) == path:
            return Hint(kind, text, name, line, code_at(code.split("\n"), line or 0).strip())
    return Hint(kind, text)


def redefinition_hint(source: Source) -> Hint | None:
    """Point at a Python function that replaces an earlier one of its name."""
    try:
        tree = ast.parse(source.text if source.language.name == "Python" else "")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    for body in (tree.body, *(node.body for node in tree.body if isinstance(node, ast.ClassDef))):
        lines = defaultdict(list)
        for node in body:
            if isinstance(node, ast.FunctionDef) and not node.decorator_list:
                lines[node.name].append(node.lineno)
        for name, (*earlier, last) in lines.items():
            if earlier:
                text = (
                    f"{name} is defined {len(earlier) + 1} times, first at line {earlier[0]}. Each "
                    "definition replaces the one before, so from this line on, the last one is "
                    "used. Keep only one."
                )
                return hint_at("advice", text, source, source.path_of(source.name), last)
    return None


def input_file_hint(source: Source, report: Report) -> Hint | None:
    """Point at a line that takes the input from a file, if no output depends on the input."""
    mostly_fails = report.results and 2 * passed(report.results) <= len(report.results)
    reads_input = len({r.behaviour for r in report.results if r.verdict == "WA"}) > 1
    if not mostly_fails or reads_input or source.command or MAY_NOT_OPEN_IT.search(source.text):
        return None
    found = OPENS_A_FILE.search(source.text)
    return _hint_on(found, "input_file", NO_FILES, source) if found else None


def shared_row_hint(problem: Problem, source: Source, failure: Attempt) -> Hint | None:
    """Point at a line that repeats one list as every row, if the output shows its effect."""
    found = ONE_ROW_FOR_ALL.search(source.text)
    if not found or failure.result.verdict != "WA":
        return None

    def repeats_a_row(data: bytes) -> bool:
        text = keep_bytes(data[:MIB])
        rows = problem.drawing.read_output(text) if problem.drawing else text.splitlines()
        return len(rows) > 1 and all(row == rows[0] for row in rows)

    is_seen = repeats_a_row(failure.stdout) and not repeats_a_row(failure.case.answer)
    return _hint_on(found, "advice", SHARED_ROW, source) if is_seen else None


def encoding_hint(source: Source) -> Hint | None:
    return None if source.is_utf8 else Hint("encoding", NOT_UTF8)


def header_hint(source: Source, compile_error: str) -> Hint | None:
    """Explain why a header is missing, if it lies beside the one file that the user gave."""
    missing = MISSING_HEADER.search(compile_error)
    if source.others or not (
        missing and source.folder and os.path.isfile(source.path_of(missing[1]))
    ):
        return None
    text = f"One file is built alone. To build it with {missing[1]}, give their folder instead."
    return Hint("advice", text)


def warning_hints(source: Source, warnings: str, failing: bool) -> list[Hint]:
    sources = {source.path_of(name): text.split("\n") for name, text in source.texts.items()}
    return [
        hint_at("warning", text, source, path, line)
        for path, line, text in likely_bugs(warnings, sources, failing)
    ]


def _hint_on(found: re.Match[str], kind: str, text: str, source: Source) -> Hint:
    line = source.text.count("\n", 0, found.start()) + 1
    return hint_at(kind, text, source, source.path_of(source.name), line)
