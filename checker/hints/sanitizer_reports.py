"""Reads what the sanitizers report, in the form that execute/linked/sanitizers.c sets."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from checker.execute.build import Program
from checker.execute.source import Source
from checker.hints.exceptions import RECURSION

MOST_REPORTS, LONGEST_REPORT = 100, 2000  # that are read
LEAST_RECURSION = 8  # calls from one line, in a stack that overflowed

# The program writes here too, so a line is tried only once: a lookahead never backtracks.
REPORT = re.compile(
    r"^(?=(?P<start>.*?(?:: runtime error: |ERROR: AddressSanitizer: )))(?P=start)"
    r"(?P<what>.*\n(?:(?:==|READ|WRITE).*\n){0,5})(?:[^#\n].*\n){0,4}?(?P<frames>(?:#\d+\|.*\n)+)",
    re.MULTILINE,
)
FRAME = re.compile(r"(?m)^#\d+\|(?P<path>.*?)\|(?P<line>\d{1,9})\|(?P<function>[^(\n]*)")
ENDS_THE_RUN = re.compile(r"SEGV|BUS|FPE|ABRT|ILL|stack-overflow|execution reached")
OUTSIDE = r"(?s)^{}-buffer-(?:over|under)flow.*\n(READ|WRITE)"
UNSET_INDEX = r"^index -(?:168430|14316557)\d\d "  # what an unset int holds in this build

# The first pattern that is found in a report gives the sentence. {0} and so on are its groups.
MEANINGS = {
    UNSET_INDEX: "This line uses a variable that never got a value as an index.",
    r"^index (-?\d+) out of bounds for type '[^[]*\[(\d+)\]": "This line uses index {0}, which is "
    "outside an array of {1} elements.",
    r"^execution reached the end of a value-returning": "The function {function} reached its end "
    "without returning a value. Return one, or declare the function void.",
    r"null pointer|(?s:^SEGV.*zero page)": "This line uses a null pointer, or a small number as "
    "if it were an address.",
    r"^division by zero|^FPE": "This line divides by zero.",
    r"^signed integer overflow: (.*) cannot be represented in type (.*)": "{0} is too large for "
    "the type {1}.",
    r"^variable length array bound evaluates to non-positive value (\S+)": "This array is given "
    "the size {0}. Read the size before you declare the array.",
    OUTSIDE.format("(?:global|stack|dynamic-stack)"): "This line {0} outside an array.",
    OUTSIDE.format("heap"): "This line {0} outside the memory that was allocated. Check the "
    "index, and the size that was asked for.",
    r"with insufficient space": "This line uses memory outside an array.",
    r"^heap-use-after-free": "This line uses memory that has been freed.",
    r"^stack-use-after": "This line uses a local variable that no longer exists.",
    r"^attempting (?:double-)?free": "This line frees memory that is not allocated, or is freed "
    "already.",
    r"^SEGV|^BUS": "This line uses memory that is not the program's own, through a wrong index or "
    "pointer.",
    r"^ABRT": "The program was stopped at this line.",
}
# What the libraries print before they stop a program.
ASSERTIONS = {
    r"Assertion '__(?:n|pos) <=? (?:this->)?size\(\)": "This line uses an index outside a vector, "
    "array or string.",
    r"Assertion '!(?:this->)?empty\(\)": "This line takes an element from an empty container.",
    r"Assertion [`'](.*)' failed": "The assertion {0} is false here.",
    r"terminate called after throwing an instance of '(.*)'\n(?:  what\(\):  )?(.*)": "This line "
    "throws {0}, which nothing catches: {1}.",
}
# Why scanf may have failed, by what the source holds.
FAILED_READS = {
    r'scanf ?\([^"\n]{0,40}"(?:[^"\n]{0,80}[^ n"])?%c': "%c also reads the line breaks.",
    r"\b(?:f?gets|getline) ?\(": "after scanf, fgets or getline reads only the rest of that line.",
}
LARGE_ARRAY = "The stack overflowed in {}. A very large local array does that: make it global."
VERBS = {"READ": "reads", "WRITE": "writes"}


@dataclass(frozen=True)
class Finding:
    what: str  # in the sanitizer's words
    text: str  # in plain words
    path: str
    line: int
    is_recursion: bool


def findings_in(said: str, program: Program, source: Source) -> Iterator[Finding]:
    """Yield the reports that have a line of the user's in their stack."""
    for report in islice(REPORT.finditer(said), MOST_REPORTS):
        frames = [
            (path, int(frame["line"]), frame["function"])
            for frame in FRAME.finditer(report["frames"])
            for built, path in program.paths.items()
            if f"/{frame['path']}".endswith(f"/{built}")
        ]
        if not frames:
            continue
        what = report["what"][:LONGEST_REPORT]
        path, line, function = frames[0]
        busiest, calls = Counter(frames).most_common(1)[0]
        is_recursion = calls >= LEAST_RECURSION
        if what.startswith("stack-overflow"):
            path, line, function = busiest
            text = (RECURSION if is_recursion else LARGE_ARRAY).format(function)
        else:
            before = said[max(report.start("what") - LONGEST_REPORT, 0) : report.start("what")]
            text = _meaning(ASSERTIONS, before, function) if what.startswith("ABRT") else ""
            text = text or _meaning(MEANINGS, what, function)
        if re.match(UNSET_INDEX, what):
            text = f"{text} {_why_a_read_fails(source)}".strip()
        first_line = what.partition("\n")[0].partition(" on address")[0]
        yield Finding(
            what, text or f"This line has an error: {first_line}.", path, line, is_recursion
        )


def _why_a_read_fails(source: Source) -> str:
    """Say why a variable may have got no value from the input. Name no cause that is not there."""
    text = "\n".join(source.texts.values())
    if "scanf" not in text:
        return ""
    cause = next((why for sign, why in FAILED_READS.items() if re.search(sign, text)), "")
    failed = "If scanf should have set it, that read failed."
    return f"{failed} One cause is that {cause}" if cause else failed


def _meaning(table: dict[str, str], said: str, function: str) -> str:
    for pattern, sentence in table.items():
        if found := re.search(pattern, said):
            return sentence.format(*(VERBS.get(g, g) for g in found.groups()), function=function)
    return ""
