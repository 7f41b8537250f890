"""Says in plain words what an uncaught exception or a signal means."""

import re
from dataclasses import replace

from checker.base.records import MIB, Attempt, Hint, Limits
from checker.base.text import shorten
from checker.execute.build import Program, in_users_terms
from checker.execute.run import start_runner
from checker.execute.source import Source
from checker.hints.in_source import hint_at
from checker.judging.crash import read_crash
from checker.judging.verdict import signal_name

LONGEST_DETAIL = 200
MISSING_MODULE = r"^ModuleNotFoundError|Cannot find module"
OVERFLOW_LIMITS, SHORT_STACK = Limits(seconds=1.5, megabytes=1024), "-Xss32m"
RECURSION = (
    "The stack overflowed in {}, which keeps calling itself: the recursion never ends, or goes too "
    "deep."
)

# The first pattern that is found in "NAME: DETAIL" gives the meaning.
MEANINGS = {
    r"^RecursionError": "The calls went deeper than Python allows, which is 1,000 unless you raise "
    "it with sys.setrecursionlimit. Check that the recursion ends. If it does, raise that limit, "
    "or keep the work in a list of your own.",
    r"^StackOverflowError|Maximum call stack": "The recursion never ends, or goes too deep.",
    MISSING_MODULE: "Here a program sees only the standard library, as "
    "on most judges, and the files that are judged with it.",
    r"^IndexError|IndexOutOfBounds|index out of bounds|out_of_range": "An index is outside its "
    "list, array or string.",
    r"^EOFError": "The program asked for more lines than the input has.",
    r"^NoSuchElementException: (?:$|No line found)": "The program asked for more than there is, "
    "as when it reads past the end of the input.",
    r'For input string: ""$|invalid literal .*: \'\'$': "An empty line was read.",
    r"invalid literal for int|^NumberFormatException|^InputMismatchException|ParseIntError": "That "
    "text is not one number. Compare what the program reads with the form of the input.",
    r"values to unpack": "The number of names before the = is not the number of values after it.",
    r"^NameError: name '(?:true|false|null)'": "That is how JSON writes it, and Python has True, "
    "False and None. If the word comes from the input, read that with json.loads, not eval.",
    r"^NameError|^ReferenceError|^UnboundLocalError": "A name is used before it has a value. "
    "Check its spelling, and where it is set.",
    r"^ZeroDivisionError|/ by zero|divide by zero": "A number was divided by zero.",
    r"\(reading '(?:0\d+|\d+-\d+)'\)": "That index is text, which + joins and does not add. What "
    "is read from the input stays text until Number() turns it into a number.",
    r"^NullPointerException|'NoneType' object|properties of (?:undefined|null)": "A value is used "
    "that is not there, such as one that was never set or returned.",
    r"^KeyError": "The dictionary or set has no such key.",
    r"^FileNotFound|ENOENT": "The input comes on standard input, not in a file.",
    r"^PermissionError": "A judged program may use files only in its own empty folder, and may "
    "not start other programs or use the network.",
}
# For whoever runs the judge themselves.
MODULES_WAYS_OUT = (
    "To judge your own modules too, give their folder. To use what you have installed, run the "
    "program with --command."
)
REST_OF_THE_LINE = "After nextInt, nextLine returns the empty rest of that line."
SIGNALS = {
    "SIGSEGV": "The program used memory that is not its own. The usual causes are an index "
    "outside an array, a pointer that was never set, and a recursion that does not end.",
    "SIGBUS": "The program used memory that is not its own.",
    "SIGFPE": "A whole number was divided by zero, with / or %.",
    "SIGABRT": "The program stopped itself. The usual causes are a failed assert, and a write "
    "past the end of an array that the library then noticed.",
    "SIGILL": "The program reached code that must never run, such as the end of a function that "
    "should return a value.",
}


def crash_hint(
    source: Source, program: Program, failure: Attempt, for_student: bool
) -> Hint | None:
    """Say what ended the run, as far as that is known without the sanitizers."""
    return (
        _exception_hint(source, program, failure, for_student)
        or _overflow_hint(source, program, failure)
        or _signal_hint(failure)
    )


def _exception_hint(
    source: Source, program: Program, failure: Attempt, for_student: bool
) -> Hint | None:
    """Explain the exception that ended the program, or one of its threads."""
    ended_well = failure.result.verdict not in ("RE", "MLE")
    if ended_well and "Exception in thread" not in failure.stderr:
        return None
    crash = read_crash(program, failure.stderr)
    if not crash:
        return None
    said = f"{crash.name}: {crash.detail}"
    meaning = next((text for pattern, text in MEANINGS.items() if re.search(pattern, said)), "")
    if re.search(MISSING_MODULE, said) and not for_student:
        meaning += f" {MODULES_WAYS_OUT}"
    if said.endswith('string: ""') and ".nextInt(" in source.text and ".nextLine(" in source.text:
        meaning += f" {REST_OF_THE_LINE}"
    said = shorten(said.removesuffix(": ").rstrip("."), LONGEST_DETAIL)
    stop = "" if said.endswith(("?", "!", "...")) else "."
    return hint_at("crash", f"{said}{stop} {meaning}".strip(), source, crash.path, crash.line)


def _overflow_hint(source: Source, program: Program, failure: Attempt) -> Hint | None:
    """Run Java again with a short stack, which an endless recursion fills before the memory."""
    words = tuple(SHORT_STACK if w.startswith("-Xss") else w for w in program.command.words)
    if failure.result.verdict != "MLE" or words == program.command.words:
        return None
    with start_runner(replace(program.command, words=words, limits=OVERFLOW_LIMITS)) as runner:
        said = in_users_terms(runner(failure.case.input, MIB).stderr, program.paths)
    crash = read_crash(program, said)
    if not (crash and crash.name == "StackOverflowError"):
        return None
    method = re.search(rf"([\w$]+)\([^()\n]*:{crash.line}\)", said)
    text = RECURSION.format(method[1] if method else "a method")
    return hint_at("crash", text, source, crash.path, crash.line)


def _signal_hint(failure: Attempt) -> Hint | None:
    """Explain the signal that ended the program, for when its line cannot be found."""
    if failure.result.verdict != "RE" or failure.exit_code >= 0:
        return None
    meaning = SIGNALS.get(signal_name(-failure.exit_code))
    return Hint("crash", meaning) if meaning else None
