"""The page about one program, for `test --html` and to hand back to a student."""

from collections.abc import Iterator, Mapping, Sequence

from checker.base.records import Attempt, Case, Mark, Report
from checker.judging.marks import points_earned
from checker.problem.loading import Problem
from checker.report.markup import Markup, document, listing, tag, verdict_badge
from checker.report.picture import Panel, Picture, Window, picture_of, reason_for, visible
from checker.report.wording import (
    compiler_start,
    crop_note,
    group_figures,
    megabytes,
    milliseconds,
    outcome,
    stderr_end,
)

BOARD_ROWS, BOARD_COLUMNS, TEXT_COLUMNS = 16, 16, 80


def program_page(
    command: str,
    problem: Problem,
    title: str,
    report: Report,
    cases: Sequence[Case],
    mark: Mark | None = None,
    repeat: str = "",
) -> str:
    """`cases` are all that were to be run. A mark is shown if they cover the graded groups."""
    earned = mark.points if mark else points_earned(problem, report, cases)
    total = [tag("span", f"{sum(earned.values()):g} / {problem.full_mark}", css="mark")] * bool(
        earned
    )
    good = "summary good" if report.verdict == "AC" else "summary"
    body = [
        *_heading(problem, title, report.program),
        tag("p", *total, verdict_badge(report.verdict), " ", outcome(report), css=good),
    ]
    if report.compile_error is not None:
        body += [tag("h2", "The compiler's message")]
        body += [tag("pre", "\n".join(compiler_start(report.compile_error)))]
    else:
        body += [tag("h2", "Groups"), _groups(problem, report, earned), _limits(report)]
        if report.smallest_failure:
            body += _failure(problem, report.smallest_failure)
        body += [tag("h2", "Every case"), _cases(report, cases)]
    return document(
        command, f"{title}: {problem.title}", body, problem.drawing.css() if problem.drawing else ""
    )


def unjudged_page(problem: Problem, title: str, cause: str) -> str:
    body = [*_heading(problem, title, title), tag("p", f"Not judged: {cause}.", css="summary")]
    return document("grade", f"{title}: {problem.title}", body)


def _heading(problem: Problem, title: str, file_name: str) -> list[Markup]:
    about = problem.title if file_name == title else f"{problem.title} · {file_name}"
    return [tag("h1", title), tag("p", about, css="quiet")]


def _groups(problem: Problem, report: Report, earned: Mapping[str, float]) -> Markup:
    def points(group: str) -> str:
        return f"{earned[group]} / {problem.points[group]}" if group in earned else ""

    return listing(
        ["Group", "Passed", "Worst time", "Worst memory", "Points" if earned else ""],
        "<>>>>",
        (
            [group, *group_figures(results), points(group)]
            for group, results in report.by_group().items()
        ),
    )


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
            name = tag("td", case.name, tag("small", "not run, after a time-out in its group"))
            rows.append([name, "", "", ""])
    return listing(["Case", "Verdict", "Time", "Memory"], "<<>>", rows)


def _failure(problem: Problem, failure: Attempt) -> Iterator[Markup]:
    picture = picture_of(problem, failure)
    tiles = problem.drawing.tiles if problem.drawing else {}
    columns = BOARD_COLUMNS if picture.boards else TEXT_COLUMNS
    windows = [(panel, picture.window(panel, BOARD_ROWS, columns)) for panel in picture.panels]
    yield tag("h2", f"The smallest failing case: {failure.case.name}")
    yield tag(
        "p", verdict_badge(failure.result.verdict), f" {failure.result.message}. {picture.text}"
    )
    yield tag("div", *(_figure(picture, *shown, tiles) for shown in windows), css="panels")
    notes = [crop_note(*windows[min(1, len(windows) - 1)], picture.first_index)]
    if problem.drawing and picture.boards and picture.wrong:
        notes += ["The red frame is on the first wrong cell.", problem.drawing.legend]
    yield tag("p", " ".join(notes), css="quiet")
    if failure.stderr.strip():
        yield tag("h3", "The end of stderr")
        yield tag("pre", "\n".join(stderr_end(failure.stderr)))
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
            classes += ["marked"] * ((r, c) in panel.marked) + ["wrong"] * ((r, c) == panel.focus)
            spans.append(tag("span", visible(symbol), css=" ".join(classes).strip()))
    return tag("div", *spans, css="board", style=f"--columns: {len(window.columns)}")
