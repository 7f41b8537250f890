"""Picks the C and C++ compiler's warnings that point at likely bugs."""

import re
from collections.abc import Iterator

from checker.base.records import Hint
from checker.execute.build import Program
from checker.execute.source import Source
from checker.hints.place import hint_at, source_line

MOST_WARNINGS, LONGEST_CODE = 3, 1000
WARNING = re.compile(
    r"^(?P<path>.+?):(?P<line>\d{1,9}):(?P<column>\d{1,9}): warning: "
    r"(?P<text>.*?)(?: \[-W(?P<flag>\S+)\])?$",
    re.MULTILINE,
)
UNGUARDED = re.compile(r":(\d{1,9}):(\d{1,9}): note: \.\.\.this statement")

# Patterns for "FLAG: TEXT" with the source line below it, by gcc's and clang's names.
# Each maps to what to add for a learner.
SURE = {
    r"^format=?: .*type '[\w ]+ \*',? but .* type '[\w ]+'\n.*scanf": "scanf needs the address of "
    "a variable: write & before its name.",
    r"^format=?: (?!.*(?:char \(\*\)\[|'(?:long|size_t|std::)))": "",
    r"^main(?:-return-type)?:": "Write int main, and end with return 0. Any other exit status "
    "counts as a crash.",
    r"^return-type: no return|^return-type: .* does not return a value\n": "A function that "
    "returns nothing must be declared void.",
    r"^uninitialized:": "Give it a value first: a local variable does not start at 0.",
    r"^implicit-function-declaration:": "Add its #include, or declare it before it is used. Newer "
    "compilers refuse this.",
    r"^(?:int-conversion|return-local-addr|return-stack-address|div-by-zero|division-by-zero"
    r"|sequence-point|unsequenced|aggressive-loop-optimizations|sizeof-\S+|memset-transposed-args"
    r"|pointer-compare|string-compare):|comparison between pointer and integer": "",
}
# A right program may have these, so they are shown only for one that fails or has another hint.
SUSPECT = {
    r"^(?:maybe|sometimes)-uninitialized:": "A local variable does not start at 0.",
    r"^return-type:": "Every way through the function needs a return, unless it is declared void.",
    r"^parentheses: .*assignment": "= assigns, and == compares.",
    r"^parentheses: .*comparisons like": "Join two comparisons with &&.",
    r"^empty-body:": "A ; straight after the condition ends the statement.",
    r"^misleading-indentation:": "Without braces, only the first statement belongs to it.",
    r"^(?:format=?|array-bounds\S*|stringop-overflow\S*|address|unused-value|unused-comparison"
    r"|bool-compare|tautological-\S+|infinite-recursion|multichar|overflow|dangling-else"
    r"|incompatible-pointer-types|memset-elt-size|logical-not-parentheses):": "",
}


def warning_hints(source: Source, program: Program, failing: bool) -> list[Hint]:
    """Return at most one warning for each line, the surest first."""
    said = re.sub("[‘’]", "'", program.warnings())
    by_line: dict[tuple[str | None, int | None], Hint] = {}
    for table in (SURE, SUSPECT) if failing else (SURE,):
        for hint in _matching(table, said, source):
            by_line.setdefault((hint.file, hint.line), hint)
    return list(by_line.values())[:MOST_WARNINGS]


def _matching(table: dict[str, str], said: str, source: Source) -> Iterator[Hint]:
    for found in WARNING.finditer(said):
        _, code = source_line(source, found["path"], int(found["line"]))
        key = f"{found['flag']}: {found['text']}\n{code[:LONGEST_CODE]}"
        advice = next((text for pattern, text in table.items() if re.search(pattern, key)), None)
        if advice is None or _is_only_dense(found, source):
            continue
        text = f"The compiler warns: {found['text'].rstrip('.')}. {advice}".strip()
        hint = hint_at("warning", text, source, found["path"], int(found["line"]))
        if hint.file:
            yield hint


def _is_only_dense(warning: re.Match[str], source: Source) -> bool:
    """Return whether "misleading indentation" is just several statements on one line."""
    if warning["flag"] != "misleading-indentation":
        return False
    note = UNGUARDED.search(warning.string, warning.end())
    line, column = note.groups() if note else (warning["line"], warning["column"])
    _, code = source_line(source, warning["path"], int(line))
    return bool(code.expandtabs()[: int(column) - 1].strip())
