"""Points at lines that the source alone shows to be suspect, in a program that fails."""

import ast
import re
from collections import defaultdict

from checker.base.records import Hint, Report, passed
from checker.execute.source import Source
from checker.hints.place import hint_at

OPENS_A_FILE = re.compile(
    r"^(?!.*/dev/stdin)(?:(?!//|/\*|#).){0,200}"
    r'(?:\bf(?:re)?open ?\( ?"[^"\n]+", ?"r|\bifstream \w+ ?[({] ?")',
    re.M,
)
NO_FILES = (
    "This line opens a file to read, and a judged program has no such file. The input comes on "
    "standard input."
)
# Why scanf may have failed, by what the source holds.
FAILED_READS = {
    r'scanf ?\([^"\n]{0,40}"(?:[^"\n]{0,80}[^ n"])?%c': "%c also reads the line breaks.",
    r"\b(?:f?gets|getline) ?\(": "after scanf, fgets or getline reads only the rest of that line.",
}


def why_a_read_fails(source: Source) -> str:
    """Say why a variable may have got no value from the input. Name no cause that is not there."""
    text = "\n".join(source.texts.values())
    if "scanf" not in text:
        return ""
    cause = next((why for sign, why in FAILED_READS.items() if re.search(sign, text)), "")
    failed = "If scanf should have set it, that read failed."
    return f"{failed} One cause is that {cause}" if cause else failed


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
    """Point at a C or C++ line that opens the input as a file, unless #if may leave it out."""
    found = OPENS_A_FILE.search(source.text)
    mostly_fails = 2 * passed(report.results) <= len(report.results)
    reads_input = len({r.behaviour for r in report.results if r.verdict == "WA"}) > 1
    if not (found and mostly_fails) or reads_input or source.command or "#if" in source.text:
        return None
    line = source.text.count("\n", 0, found.start()) + 1
    return hint_at("input_file", NO_FILES, source, source.path_of(source.name), line)
