"""The phrases that the terminal and the pages share."""

import re
import shlex
from collections import Counter
from collections.abc import Sequence

from checker.base.records import VERDICT_NAMES, Attempt, Hint, Report, Result, passed
from checker.base.text import as_word, counted, keep_bytes, printable, printable_lines
from checker.problem.loading import Problem, bundled_names

STDERR_LINES, COMPILER_LINES = 12, 30
RAW_LINES, RAW_BYTES = 40, 2000
HINT_TITLES = {
    "crash": "Crash",
    "undefined": "Undefined behaviour",
    "warning": "Warning",
    "format": "Form of the output",
    "pattern": "Pattern",
    "like": "A known mistake",
    "advice": "Advice",
    "input_file": "Input",
    "encoding": "Encoding",
}


def milliseconds(value: float) -> str:
    return f"{value:.1f} ms" if value < 100 else f"{value:.0f} ms"


def megabytes(kib: int) -> str:
    return f"{kib / 1024:.1f} MB"


def group_figures(results: Sequence[Result]) -> tuple[str, str, str]:
    """Return the cases passed, the worst time and the worst memory."""
    return (
        f"{passed(results)}/{len(results)}",
        milliseconds(max(result.cpu_ms for result in results)),
        megabytes(max(result.memory_kib for result in results)),
    )


def outcome(report: Report) -> str:
    """Return the headline that follows the verdict's letters."""
    name = VERDICT_NAMES[report.verdict]
    if report.verdict == "CE":
        return f"{name}."
    total = len(report.results) + report.not_run
    cases = f"{passed(report.results)} of {counted(total, 'case')} passed"
    if report.not_run:
        cases += f", and {report.not_run} {'was' if report.not_run == 1 else 'were'} not run"
    failures = Counter(result.verdict for result in report.results if result.verdict != "AC")
    each = ", ".join(f"{count} {verdict}" for verdict, count in failures.items())
    return f"{name}. {cases}." + (f" The failures: {each}." if len(failures) > 1 else "")


def how_it_ran(report: Report) -> list[str]:
    """Return a sentence for each way in which this run differs from the usual."""
    notes = []
    if report.has_driver:
        notes.append("The program reads no input, so the problem's driver called its function.")
    if report.limits_for:
        limits = f"{report.limits.seconds:g} s and {report.limits.megabytes} MB"
        notes.append(f"This problem gives {report.limits_for} its own limits: {limits}.")
    if report.compiler_options:
        notes.append(f"The compiler was also given: {printable(report.compiler_options)}")
    return notes


def names_the_crash(report: Report) -> bool:
    """Return whether the failure that is shown is a crash, and a hint has its line."""
    has_line = any(hint.kind in ("crash", "input_file") and hint.line for hint in report.hints)
    return has_line and report.shown is not None and report.shown.result.verdict == "RE"


def hint_heading(hint: Hint) -> str:
    place = f", at {hint.file}:{hint.line}" if hint.file and hint.line else ""
    return HINT_TITLES[hint.kind] + place


def repeat_command(
    problem: Problem, program: str, case_name: str | None, settings: Sequence[str] = ()
) -> str:
    """Return the command that runs a case again. One with no name must be saved as a file."""
    folder = f"./{problem.name}" if problem.name in bundled_names() else problem.name
    words = ["minejudge", "run", problem.name if problem.bundled else folder, as_word(program)]
    return shlex.join([*words, "--case", case_name or "input.txt", *settings])


def raw_parts(failure: Attempt) -> list[tuple[str, list[str], str]]:
    """Return a title, the lines and a note on any cut, for each text to give as it is."""
    parts = {"Input": failure.case.input}
    if failure.result.verdict in ("WA", "PE"):
        parts["Expected output"] = failure.case.answer
    parts["The program's output"] = failure.stdout
    return [(title, *_raw_text(data)) for title, data in parts.items()]


def _raw_text(data: bytes) -> tuple[list[str], str]:
    """Return the start of an input or output as it is, and a note on what was cut, if any."""
    if not data:
        return [], "[nothing]"
    kept = b"".join(data[:RAW_BYTES].splitlines(keepends=True)[:RAW_LINES])
    if len(kept) < len(data) and b"\n" in kept:
        kept = kept[: kept.rindex(b"\n") + 1]
    text = keep_bytes(kept).replace("\r\n", "\n").removesuffix("\n")
    lines = ["\t".join(map(printable, line.split("\t"))) for line in text.split("\n")]
    cut = f"[cut: {len(data) - len(kept)} more bytes, of {len(data)}]"
    return lines, cut if len(kept) < len(data) else ""


def stderr_end(stderr: str, most: int = STDERR_LINES, width: int = 200) -> list[str]:
    """Return the last lines. A long one keeps its end, which the program said last."""
    lines = stderr.rstrip().split("\n")[-most:]
    kept = (line if len(line) <= width else "..." + line[-width:] for line in lines)
    return printable_lines("\n".join(kept), width=1000)


def compiler_start(message: str, most: int = COMPILER_LINES) -> list[str]:
    """Return the first lines of a compiler's message, or those from its first error on."""
    lines = printable_lines(message)
    error = next((n for n, line in enumerate(lines) if re.search(r"\berror\b", line)), 0)
    start = error if error > most // 4 else 0
    kept, after = lines[start : start + most], lines[start + most :]
    if start:
        kept.insert(0, f"[cut: {counted(start, 'line')} before the first error]")
    if after:
        kept.append(f"[cut: {counted(len(after), 'more line')}]")
    return kept
