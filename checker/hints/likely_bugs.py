"""Picks the C and C++ compiler's warnings that point at likely bugs.

The handout's check.py carries this code, so it runs on Python 3.8.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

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


def likely_bugs(
    said: str, sources: Mapping[str, Sequence[str]], failing: bool
) -> list[tuple[str, int, str]]:
    """Return a path, a line's number and a text for each, the surest first and one to a line.

    `sources` has the lines of the user's files, by the paths that the compiler uses.
    """
    said = re.sub("[‘’]", "'", said)
    by_line: dict[tuple[str, int], str] = {}
    for table in (SURE, SUSPECT) if failing else (SURE,):
        for path, line, text in _matching(table, said, sources):
            by_line.setdefault((path, line), text)
    return [(*place, text) for place, text in by_line.items()][:MOST_WARNINGS]


def code_at(lines: Sequence[str], number: int) -> str:
    return lines[number - 1] if 0 < number <= len(lines) else ""


def _matching(
    table: dict[str, str], said: str, sources: Mapping[str, Sequence[str]]
) -> Iterator[tuple[str, int, str]]:
    for found in WARNING.finditer(said):
        lines, line = sources.get(found["path"]), int(found["line"])
        if lines is None:
            continue
        key = f"{found['flag']}: {found['text']}\n{code_at(lines, line)[:LONGEST_CODE]}"
        advice = next((text for pattern, text in table.items() if re.search(pattern, key)), None)
        if advice is not None and not _is_only_dense(found, lines):
            text = f"The compiler warns: {found['text'].rstrip('.')}. {advice}"
            yield found["path"], line, text.strip()


def _is_only_dense(warning: re.Match[str], lines: Sequence[str]) -> bool:
    """Return whether "misleading indentation" is just several statements on one line."""
    if warning["flag"] != "misleading-indentation":
        return False
    note = UNGUARDED.search(warning.string, warning.end())
    line, column = note.groups() if note else (warning["line"], warning["column"])
    return bool(code_at(lines, int(line)).expandtabs()[: int(column) - 1].strip())
