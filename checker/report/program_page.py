"""Makes the page about one program, for `test --html`. A student's page has the same parts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from checker.base.records import Attempt, Case, Hint, Mark, Report, group_of, passed
from checker.base.text import shorten
from checker.judging.marks import points_earned, written
from checker.problem.loading import Problem
from checker.report.markup import Markup, document, listing, tag, verdict_badge
from checker.report.picture import Panel, Picture, Window, picture_of, reason_for, visible
from checker.report.wording import (
    compiler_start,
    crop_note,
    failure_heading,
    group_figures,
    hint_heading,
    how_it_ran,
    megabytes,
    milliseconds,
    outcome,
    raw_parts,
    stderr_end,
    stderr_heading,
)

BOARD_ROWS, BOARD_COLUMNS, TEXT_COLUMNS = 16, 16, 80
LONGEST_CODE = 300


def program_page(
    command: str,
    problem: Problem,
    title: str,
    report: Report,
    cases: Sequence[Case],
    mark: Mark | None = None,
    repeat: str = "",
) -> str:
    """Return the page. `cases` are all that were to be run, and `repeat` runs the shown one again.

    Without a `mark`, the page has the mark by groups, if the cases cover every group.
    """
    mark = mark or Mark(points_earned(problem, report, cases), "")
    body = page_heading(problem, title, report.program)
    if mark.points:
        body.append(tag("p", f"{written(mark.total)} / {problem.full_mark}", css="mark"))
    again = [tag("h3", "To run this case again"), tag("pre", repeat)] if repeat else []
    body += report_parts(problem, report, cases, mark, again if report.shown else [])
    return document(
        command, f"{title}: {problem.title}", body, problem.drawing.css() if problem.drawing else ""
    )


def report_parts(
    problem: Problem, report: Report, cases: Sequence[Case], mark: Mark, more: Sequence[Markup]
) -> Iterator[Markup]:
    """Yield the verdict and all that explains it. `more` goes before the list of every case."""
    css = "summary good" if report.verdict == "AC" else "summary"
    yield tag("p", verdict_badge(report.verdict), " ", outcome(report, mark.forgiven), css=css)
    if notes := " ".join([mark.method, *how_it_ran(report)]).strip():
        yield tag("p", notes, css="quiet")
    if report.compile_error is not None:
        yield tag("h2", "The compiler's message")
        yield tag("pre", "\n".join(compiler_start(report.compile_error)))
        yield from more
        return
    yield from _hints(report.hints)
    yield from (tag("h2", "Groups"), _groups(problem, report, mark, cases), _limits(report))
    if failure := report.shown:
        yield tag("h2", failure_heading(report))
        yield from _failure(problem, failure)
    yield from (*more, tag("h2", "Every case"), _cases(report, cases))


def unjudged_page(problem: Problem, title: str, cause: str) -> str:
    body = [*page_heading(problem, title, title), tag("p", f"Not judged: {cause}.", css="summary")]
    return document("grade", f"{title}: {problem.title}", body)


def page_heading(problem: Problem, title: str, file_name: str) -> list[Markup]:
    about = problem.title if file_name == title else f"{problem.title} · {file_name}"
    return [tag("h1", title), tag("p", about, css="quiet")]


def _hints(hints: Sequence[Hint]) -> Iterator[Markup]:
    if hints:
        yield tag("h2", "Hints")
    for hint in hints:
        yield tag("h3", hint_heading(hint))
        if hint.code:
            yield tag("pre", f"{hint.line} | {shorten(hint.code, LONGEST_CODE)}")
        yield tag("p", hint.text)


def _groups(problem: Problem, report: Report, mark: Mark, cases: Sequence[Case]) -> Markup:
    """Return the table of groups. A case that was not run counts in its group's total."""
    by_group, earned, rows = report.by_group(), mark.points, []
    for group, size in Counter(group_of(case.name) for case in cases).items():
        results = by_group.get(group, [])
        used = group_figures(results)[1:] if results else ("", "")
        points = f"{written(earned[group])} / {problem.points[group]}" if group in earned else ""
        rows.append([group, f"{passed(results, mark.forgiven)}/{size}", *used, points])
    headings = ["Group", "Passed", "Worst time", "Worst memory", "Points" if earned else ""]
    return listing(headings, "<>>>>", rows)


def _limits(report: Report) -> Markup:
    limits = f"{report.limits.seconds:g} s and {report.limits.megabytes} MB"
    return tag("p", f"Each case may use {limits}.", css="quiet")


def _cases(report: Report, cases: Sequence[Case]) -> Markup:
    results = {result.name: result for result in report.results}
    rows: list[list[str]] = []
    for case in cases:
        if result := results.get(case.name):
            name = tag("td", case.name, tag("small", result.message))
            used = [milliseconds(result.cpu_ms), megabytes(result.memory_kib)]
            rows.append([name, verdict_badge(result.verdict), *used])
        else:
            name = tag("td", case.name, tag("small", "not run"))
            rows.append([name, "", "", ""])
    return listing(["Case", "Verdict", "Time", "Memory"], "<<>>", rows)


def _failure(problem: Problem, failure: Attempt) -> Iterator[Markup]:
    picture = picture_of(problem, failure)
    yield tag(
        "p", verdict_badge(failure.result.verdict), f" {failure.result.message}. {picture.text}"
    )
    if picture.is_worth_drawing:
        yield from _picture(problem, failure, picture)
    raw = (
        tag("figure", tag("figcaption", title), tag("pre", "\n".join(lines)) if lines else "", cut)
        for title, lines, cut in raw_parts(failure, with_answer=not picture.wrong)
    )
    yield tag("h3", "As text")
    yield tag("div", *raw, css="panels")
    if failure.stderr.strip():
        yield tag("h3", stderr_heading(failure.stderr))
        yield tag("pre", "\n".join(stderr_end(failure.stderr)))


def _picture(problem: Problem, failure: Attempt, picture: Picture) -> Iterator[Markup]:
    tiles = problem.drawing.tiles if problem.drawing else {}
    columns = BOARD_COLUMNS if picture.boards else TEXT_COLUMNS
    windows = [(panel, picture.window(panel, BOARD_ROWS, columns)) for panel in picture.panels]
    yield tag("div", *(_figure(picture, *shown, tiles) for shown in windows), css="panels")
    notes = [crop_note(*windows[min(1, len(windows) - 1)], picture.first_index)]
    if problem.drawing and picture.boards and picture.wrong:
        notes += ["The red frame is on a wrong cell.", problem.drawing.legend]
    yield tag("p", " ".join(notes), css="quiet")
    if reason := reason_for(problem, failure, picture):
        yield tag("h3", "Why this cell")
        yield tag("p", reason.text)
        if reason.panel and reason.window:
            yield tag("figure", _board(reason.panel, reason.window, picture.first_index, tiles))
            yield tag("p", crop_note(reason.panel, reason.window, picture.first_index), css="quiet")


def _figure(picture: Picture, panel: Panel, window: Window, tiles: Mapping[str, str]) -> Markup:
    drawn = (
        _board(panel, window, picture.first_index, tiles)
        if picture.boards
        else _text(panel, window)
    )
    return tag("figure", tag("figcaption", panel.title.capitalize()), drawn)


def _text(panel: Panel, window: Window) -> Markup:
    parts: list[str] = []
    for r in window.rows:
        for c in window.columns:
            symbol = visible(panel.symbol((r, c)))
            parts.append(tag("mark", symbol or " ") if (r, c) == panel.focus else symbol)
        parts.append("\n")
    return tag("pre", *parts)


def _board(panel: Panel, window: Window, first: int, tiles: Mapping[str, str]) -> Markup:
    spans = [tag("span"), *(tag("span", str(c + first), css="index") for c in window.columns)]
    for r in window.rows:
        spans.append(tag("span", str(r + first), css="index"))
        for c in window.columns:
            symbol = panel.symbol((r, c))
            classes = [tiles.get(symbol, "odd" if symbol else "")]
            if (r, c) in panel.marked:
                classes.append("marked")
            if (r, c) == panel.focus:
                classes.append("wrong")
            spans.append(tag("span", visible(symbol), css=" ".join(classes).strip()))
    return tag("div", *spans, css="board", style=f"--columns: {len(window.columns)}")
