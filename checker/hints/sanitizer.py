"""Builds a C or C++ program again with the compiler's sanitizers, and reads what they report.

execute/linked/sanitizers.c sets the form of the reports, and swaps stdout and stderr.
"""

import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from checker.base.records import MIB, Attempt, Case, Hint, Limits, Report
from checker.compare import compare
from checker.execute.build import CompileError, Program, build
from checker.execute.run import Run, start_runner
from checker.execute.sandbox import Sandbox
from checker.execute.source import Source
from checker.hints.place import hint_at
from checker.problem.loading import Problem

LIMITS = Limits(seconds=1.5, megabytes=1024)  # for each run; sanitizers need much more memory
SECONDS = 1.0  # after this, no further case is started
SHORT_STACK_MEGABYTES = 64  # after MLE, so that an endless recursion overflows it soon
MOST_OUTPUT = 8 * MIB
WHOLE_BYTES = 4000  # the runner surely keeps so much of stderr
LEAST_RECURSION = 8  # calls from one line, in a stack that overflowed

REPORT = re.compile(
    r"(?:: runtime error: |ERROR: AddressSanitizer: )(?P<what>.*\n(?:(?:==|READ|WRITE).*\n){0,5})"
    r"(?:[^#\n].*\n){0,4}?(?P<frames>(?:#\d+\|.*\n)+)"
)
FRAME = re.compile(r"#\d+\|(?P<path>.*?)\|(?P<line>\d{1,9})\|(?P<function>[^(\n]*)")
ENDS_THE_RUN = re.compile(r"SEGV|BUS|FPE|ABRT|ILL|stack-overflow|execution reached")
OUTSIDE = r"(?s)^{}-buffer-(?:over|under)flow.*\n(READ|WRITE)"

# The first pattern that is found in a report gives the sentence. {0} and so on are its groups.
MEANINGS = {
    # An int that was never set holds one of these numbers in the sanitized build.
    r"^index -(?:168430|14316557)\d\d ": "This line uses a variable that never got a value as an "
    "index. If scanf should have set it, that read failed. One cause is %c, which also reads "
    "the line breaks.",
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
RECURSION = (
    "The stack overflowed in {}, which keeps calling itself. Check that the recursion ends, and "
    "never visits the same place twice."
)
LARGE_ARRAY = "The stack overflowed in {}. A very large local array does that: make it global."
BY_LUCK = (
    "The program passes here by luck: built with other options, it gives a wrong answer on {}. "
    "The usual cause is a variable, or memory from malloc, that is used before it has a value."
)
VERBS = {"READ": "reads", "WRITE": "writes"}
ELSEWHERE = "That is undefined behaviour: it may work here, and fail on another judge."


@dataclass(frozen=True)
class Finding:
    what: str  # in the sanitizer's words
    text: str  # in plain words
    path: str
    line: int
    is_recursion: bool


def sanitizer_hints(
    problem: Problem,
    source: Source,
    sandbox: Sandbox | None,
    report: Report,
    cases: Sequence[Case],
) -> list[Hint]:
    """Run the failing case, and then others while there is time, until a sanitizer reports."""
    try:
        program = build(problem, source, LIMITS, sandbox, sanitized=True)
    except CompileError:  # this compiler has no sanitizers
        return []
    deadline = time.monotonic() + SECONDS
    failure = report.shown
    stack = min(report.limits.megabytes, LIMITS.megabytes // 2)
    if failure and failure.result.verdict == "MLE":
        stack = min(stack, SHORT_STACK_MEGABYTES)
    command = replace(program.command, environment=(("STACK_BYTES", str(stack * MIB)),))
    if "clang" in command.tool.resolve().name:  # its sanitizers fork to look up line numbers
        command = replace(command, may_fork=True)
    with start_runner(command) as runner:
        for case in _most_telling_first(failure, cases):
            run = runner(case.input, MOST_OUTPUT)
            said = run.stdout.decode(errors="replace")
            own_failure = failure if failure and case is failure.case else None
            if hints := _hints(list(_findings(said, program)), source, case, own_failure):
                return hints
            if not failure and _went_wrong(problem, case, run):
                return [Hint("undefined", BY_LUCK.format(case.name))]
            if time.monotonic() > deadline:
                break
    return []


def _went_wrong(problem: Problem, case: Case, run: Run) -> bool:
    """Return whether a sanitized run ended well, with an output that is short and surely wrong."""
    if run.exceeded or run.exit_code != 0 or problem.checker or len(case.answer) > WHOLE_BYTES:
        return False
    return compare(problem.form, case.answer, run.stderr.encode(errors="replace"))[0] == "WA"


def _most_telling_first(failure: Attempt | None, cases: Sequence[Case]) -> Iterator[Case]:
    """Yield the failing case, the first case, and then the largest and smallest in turn."""
    if failure:
        yield failure.case
    yield from cases[:1]
    by_size = sorted(cases[1:], key=lambda case: len(case.input))
    while by_size:
        yield by_size.pop()
        by_size.reverse()


def _hints(
    findings: list[Finding], source: Source, case: Case, failure: Attempt | None
) -> list[Hint]:
    """Return a hint for the cause of a crash, if this case crashed, and one for another error."""
    hints = []
    verdict = failure.result.verdict if failure else ""
    overflows = [found for found in findings if found.what.startswith("stack-overflow")]
    errors = [found for found in findings if found not in overflows]
    crashed = failure is not None and verdict == "RE" and failure.exit_code < 0
    cause = None
    # Without sanitizers, an endless recursion ends as MLE, and a huge array as a crash.
    if overflows and (verdict == "MLE" or (crashed and not overflows[0].is_recursion)):
        cause = overflows[0]
    elif crashed and errors:
        # A stray write damages memory, so the crash may come later, at an innocent line.
        writes = [found for found in errors if "overflow" in found.what and "WRITE" in found.what]
        fatal = [found for found in errors if ENDS_THE_RUN.match(found.what)]
        line = (writes or fatal or errors)[0].line
        cause = next(found for found in errors if found.line == line)
    if cause:
        hints.append(hint_at("crash", cause.text, source, cause.path, cause.line))
    others = [found for found in errors if not cause or found.line != cause.line]
    if others and not (cause and ENDS_THE_RUN.match(others[0].what)):
        text = f"{others[0].text} It does so on {case.name}. {ELSEWHERE}"
        hints.append(hint_at("undefined", text, source, others[0].path, others[0].line))
    return hints


def _findings(said: str, program: Program) -> Iterator[Finding]:
    """Yield the reports that have a line of the user's in their stack."""
    for report in REPORT.finditer(said):
        frames = [
            (path, int(frame["line"]), frame["function"])
            for frame in FRAME.finditer(report["frames"])
            for built, path in program.paths.items()
            if f"/{frame['path']}".endswith(f"/{built}")
        ]
        if not frames:
            continue
        what = report["what"]
        path, line, function = frames[0]
        busiest, calls = Counter(frames).most_common(1)[0]
        is_recursion = calls >= LEAST_RECURSION
        if what.startswith("stack-overflow"):
            path, line, function = busiest
            text = (RECURSION if is_recursion else LARGE_ARRAY).format(function)
        else:
            before = said[max(report.start() - 2000, 0) : report.start()]
            text = _meaning(ASSERTIONS, before, function) if what.startswith("ABRT") else ""
            text = text or _meaning(MEANINGS, what, function)
        first_line = what.partition("\n")[0].partition(" on address")[0]
        yield Finding(
            what, text or f"This line has an error: {first_line}.", path, line, is_recursion
        )


def _meaning(table: dict[str, str], said: str, function: str) -> str:
    for pattern, sentence in table.items():
        if found := re.search(pattern, said):
            return sentence.format(*(VERBS.get(g, g) for g in found.groups()), function=function)
    return ""
