"""Makes the page about one program, for `test --html`. A student's page has the same parts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from checker.base.records import Attempt, Case, Hint, Mark, Report, group_of, passed
from checker.base.text import shorten
from checker.judging.marks import Marking, format_mark, mark_of
from checker.problem.loading import Problem
from checker.report import svg
from checker.report.boards import crop_note, size_of
from checker.report.markup import Markup, document, listing, tag, verdict_badge
from checker.report.picture import Boards, picture_of, reason_for
from checker.report.wording import (
    compiler_start,
    group_figures,
    hint_heading,
    how_it_ran,
    megabytes,
    milliseconds,
    outcome,
    raw_parts,
    stderr_end,
)

MOST_ROWS, BOARD_COLUMNS, TEXT_COLUMNS = 16, 16, 80
LONGEST_CODE = 300


def program_page(
    problem: Problem, report: Report, cases: Sequence[Case], is_whole: bool, repeat: str
) -> str:
    """Return the page. `cases` are all that were to be run, and `repeat` runs the shown one again.

    It has a mark if the run `is_whole` and the cases cover every group.
    """
    points = mark_of(problem, report, cases, Marking(by_case=problem.marks_by_case)).points
    mark = Mark(points if is_whole else {}, "")
    body = [tag("h1", report.program), tag("p", problem.title, css="quiet")]
    if mark.points:
        body.append(tag("p", f"{format_mark(mark.total)} / {problem.full_mark}", css="mark"))
    again = [tag("h3", "To run this case again"), tag("pre", repeat)] if repeat else []
    body += report_parts(problem, report, cases, mark, again)
    return document("test", f"{report.program}: {problem.title}", body)


def report_parts(
    problem: Problem,
    report: Report,
    cases: Sequence[Case],
    mark: Mark,
    more: Sequence[Markup],
    worth: Mapping[str, float] | None = None,
) -> Iterator[Markup]:
    """Yield the verdict, the cause, the case that shows it, `more`, and then the marks.

    `worth` has each group's full points, if the mark is on another scale than the problem's.
    """
    css = "summary good" if report.verdict == "AC" else "summary"
    yield tag("p", verdict_badge(report.verdict), " ", outcome(report), css=css)
    if notes := " ".join(how_it_ran(report)):
        yield tag("p", notes, css="quiet")
    if report.compile_error is not None:
        yield tag("h2", "The compiler's message")
        yield tag("pre", "\n".join(compiler_start(report.compile_error)))
    yield from _hints(report.hints)
    if report.shown:
        yield from _failure(problem, report.shown)
    yield from more
    if report.results:
        limits = f"Each case may use {report.limits.seconds:g} s and {report.limits.megabytes} MB."
        yield from (tag("h2", "Groups"), _groups(report, mark, worth or problem.points, cases))
        yield tag("p", f"{mark.method} {limits}".strip(), css="quiet")
        yield from (tag("h2", "Every case"), _cases(report, cases))
    elif mark.method:
        yield tag("p", mark.method, css="quiet")


def _hints(hints: Sequence[Hint]) -> Iterator[Markup]:
    for hint in hints:
        yield tag("h3", hint_heading(hint))
        if hint.code:
            yield tag("pre", f"{hint.line} | {shorten(hint.code, LONGEST_CODE)}")
        yield tag("p", hint.text)


def _failure(problem: Problem, failure: Attempt) -> Iterator[Markup]:
    """Yield the case, drawn once. What repeats it in another way is folded away."""
    picture = picture_of(problem, failure)
    yield tag("h2", f"Case {failure.case.name}")
    yield tag("p", picture.text)
    if isinstance(picture, Boards):
        yield from _boards(failure, picture)
    else:
        yield _panels(
            (panel.title, tag("pre", "\n".join(panel.lines(MOST_ROWS, TEXT_COLUMNS))))
            for panel in picture.panels
        )
    raw = _panels(
        (title, tag("pre", "\n".join([*lines, cut]).rstrip("\n")))
        for title, lines, cut in raw_parts(failure)
    )
    yield tag("details", tag("summary", "As text, to copy"), raw)
    if failure.stderr.strip():
        stderr = tag("pre", "\n".join(stderr_end(failure.stderr)))
        yield tag("details", tag("summary", "The end of stderr"), stderr)


def _boards(failure: Attempt, boards: Boards) -> Iterator[Markup]:
    drawing, window = boards.drawing, boards.window(MOST_ROWS, BOARD_COLUMNS)
    yield _panels((p.title, svg.failed_board(p, window, drawing)) for p in boards.panels)
    notes = [crop_note(boards.size, window, drawing.first_index)]
    if boards.wrong:
        notes += ["The red frame is on a wrong cell.", drawing.legend]
    yield tag("p", " ".join(notes), css="quiet")
    if reason := reason_for(failure, boards):
        step, window = reason
        text = f"{step.text} {crop_note(size_of(step.grid), window, drawing.first_index)}"
        board = tag("figure", svg.failed_board(step, window, drawing))
        yield tag("details", tag("summary", "Why this cell"), tag("p", text), board)


def _panels(panels: Iterator[tuple[str, Markup]]) -> Markup:
    figures = (tag("figure", tag("figcaption", title.capitalize()), part) for title, part in panels)
    return tag("div", *figures, css="panels")


def _groups(
    report: Report, mark: Mark, worth: Mapping[str, float], cases: Sequence[Case]
) -> Markup:
    """Return the table of groups. A case that was not run counts in its group's total."""
    by_group, earned, rows = report.by_group(), mark.points, []
    for group, size in Counter(group_of(case.name) for case in cases).items():
        results = by_group.get(group, [])
        timed = [result for result in results if result.wall_ms]  # a hidden case has no figures
        used = group_figures(timed)[1:] if timed else ("", "")
        points = " / ".join(format_mark(part[group]) for part in (earned, worth) if group in earned)
        rows.append([group, f"{passed(results)}/{size}", *used, points])
    headings = ["Group", "Passed", "Worst time", "Worst memory", "Points" if earned else ""]
    return listing(headings, "<>>>>", rows)


def _cases(report: Report, cases: Sequence[Case]) -> Markup:
    results = {result.name: result for result in report.results}
    rows: list[list[str]] = []
    for case in cases:
        if result := results.get(case.name):
            name = tag("td", case.name, tag("small", result.message))
            used = [milliseconds(result.cpu_ms), megabytes(result.memory_kib)]
            used = used if result.wall_ms else ["", ""]
            rows.append([name, verdict_badge(result.verdict), *used])
        else:
            name = tag("td", case.name, tag("small", "not run"))
            rows.append([name, "", "", ""])
    return listing(["Case", "Verdict", "Time", "Memory"], "<<>>", rows)
