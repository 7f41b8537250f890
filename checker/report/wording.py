"""The phrases that the terminal and the pages share."""

from collections.abc import Sequence

from checker.base.records import VERDICT_NAMES, Report, Result, passed
from checker.base.text import counted, printable_lines
from checker.report.picture import Panel, Window

STDERR_LINES, COMPILER_LINES = 12, 30


def milliseconds(value: float) -> str:
    return f"{value:.1f} ms" if value < 100 else f"{value:.0f} ms"


def megabytes(kib: int) -> str:
    return f"{kib / 1024:.1f} MB"


def group_figures(results: Sequence[Result]) -> tuple[str, str, str]:
    """Cases passed, worst time and worst memory."""
    return (
        f"{passed(results)}/{len(results)}",
        milliseconds(max(result.cpu_ms for result in results)),
        megabytes(max(result.memory_kib for result in results)),
    )


def outcome(report: Report) -> str:
    """What follows the verdict's letters."""
    name = VERDICT_NAMES[report.verdict]
    if report.verdict == "CE":
        return f"{name}."
    cases = f"{passed(report.results)} of {counted(len(report.results), 'case')} passed"
    if first := report.first_failure:
        return f"{name} on {first.name}: {first.message}. {cases}."
    return f"{name}. {cases}."


def stderr_end(stderr: str) -> list[str]:
    """A long line keeps its end, which is the last thing that the program said."""
    lines = stderr.rstrip().split("\n")[-STDERR_LINES:]
    kept = (line if len(line) <= 200 else "..." + line[-200:] for line in lines)
    return printable_lines("\n".join(kept), width=1000)


def compiler_start(message: str) -> list[str]:
    return printable_lines(message)[:COMPILER_LINES]


def crop_note(panel: Panel, window: Window, first: int) -> str:
    """Empty if the window shows the whole panel."""
    rows, columns = panel.size
    if len(window.rows) >= rows and len(window.columns) >= columns:
        return ""
    return (
        f"Showing rows {window.rows[0] + first}-{window.rows[-1] + first} of {rows}, "
        f"columns {window.columns[0] + first}-{window.columns[-1] + first} of {columns}."
    )
