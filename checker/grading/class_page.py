"""index.html: the whole class, for the teacher."""

from collections import Counter
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from checker.base.records import VERDICT_NAMES
from checker.base.text import counted
from checker.grading.failures import Failure
from checker.grading.grade import JUDGE_FAULT, NO_PROGRAM, Row
from checker.grading.summary import class_summary
from checker.judging.marks import written
from checker.problem.loading import Problem
from checker.report.markup import Markup, document, listing, tag, verdict_badge

BANDS = 10
CASES_LISTED = 10
FAILURES_LISTED = 10  # and after those, only the ways of failing that students share
NAMES_SHOWN = 12  # a longer list is folded away
PANEL_TITLES = ("Input", "Expected", "Printed")


def class_page(problem: Problem, rows: Sequence[Row], remarks: Sequence[str] = ()) -> str:
    """Return the page. `remarks` say how the class was read and marked."""
    names = {**VERDICT_NAMES, NO_PROGRAM: "No program to judge", JUDGE_FAULT: "The judge's fault"}
    used = {row.verdict for row in rows}
    body = [
        tag("h1", problem.title),
        tag("p", class_summary(problem, rows)),
        tag("p", " · ".join(f"{v}: {name}" for v, name in names.items() if v in used), css="quiet"),
        tag("ul", *(tag("li", remark) for remark in remarks), css="remarks"),
        tag("h2", "Spread of marks"),
        _spread(problem, rows),
        *_failures(rows),
        tag("h2", "Cases that most students failed"),
        _hardest_cases(rows),
        tag("h2", "Students"),
        listing(
            ["Student", "Verdict", "Mark", *problem.points],
            "<<>" + ">" * len(problem.points),
            (_student(problem, row) for row in rows),
            css="students",
        ),
    ]
    return document("grade", f"{problem.title}: the class", body)


def _link(row: Row) -> Markup:
    return tag("a", row.name, href=quote(row.page))


def _student(problem: Problem, row: Row) -> list[str]:
    flags = ["late"] if row.late else []
    if row.same_as:
        flags.append(f"same as {row.same_as}")
    cells: list[str] = [
        tag("td", _link(row), tag("em", "; ".join(flags)), tag("small", row.note)),
        verdict_badge(row.verdict),
        tag("b", "" if row.mark is None else written(row.mark)),
    ]
    for group, worth in problem.points.items():
        if (earned := row.points.get(group)) is None:
            cells.append("")
        else:
            css = "number full" if earned == worth else "number short"
            cells.append(tag("td", written(earned), css=css))
    return cells


def _bars(headings: list[str], counts: Sequence[tuple[str, int]], longest: int) -> Markup:
    rows = (
        [label, str(count), tag("span", css="bar", style=f"width: {100 * count / longest:.1f}%")]
        for label, count in counts
    )
    return listing([*headings, ""], "<><", rows, css="bars")


def _spread(problem: Problem, rows: Sequence[Row]) -> Markup:
    """Draw a bar for each mark or, where there are many different ones, for each band of marks."""
    marks = Counter(row.mark for row in rows if row.mark is not None)
    if len(marks) <= BANDS + 2:
        counts = [(written(mark), marks[mark]) for mark in sorted(marks, reverse=True)]
    else:
        step = problem.full_mark / BANDS
        bands = Counter(int(mark / step) for mark in marks.elements())
        counts = [(_band(band, step), bands[band]) for band in sorted(bands, reverse=True)]
    return _bars(["Mark", "Students"], counts, max((count for _, count in counts), default=1))


def _band(band: int, step: float) -> str:
    low = written(band * step)
    return low if band == BANDS else f"{low} to under {written((band + 1) * step)}"


def _failures(rows: Sequence[Row]) -> Iterator[Markup]:
    """Yield the groups of students who fail in exactly the same way, the largest first."""
    groups: dict[str, list[tuple[Row, Failure]]] = {}
    for row in rows:
        if row.failure:
            groups.setdefault(row.failure.signature, []).append((row, row.failure))
    in_order = sorted(groups.values(), key=lambda g: (-len(g), not g[0][1].is_known_mistake))
    shown = [group for i, group in enumerate(in_order) if i < FAILURES_LISTED or len(group) > 1]
    if shown:
        yield tag("h2", "What the class got wrong")
        yield tag("p", "The programs in a group fail in exactly the same way.", css="quiet")
    for group in shown:
        example = max(group, key=lambda pair: bool(pair[1].hint))
        yield _failure([row for row, _ in group], *example)
    if rest := len(in_order) - len(shown):
        yield tag("p", f"{counted(rest, 'more student')} failed in a way of their own.")


def _failure(rows: Sequence[Row], example: Row, failure: Failure) -> Markup:
    links = [part for row in rows for part in (", ", _link(row))][1:]
    names = tag("p", *links)
    if len(rows) > NAMES_SHOWN:
        names = tag("details", tag("summary", "Who they are"), names)
    panels = (
        tag("figure", tag("figcaption", title), tag("pre", text or "(nothing)"))
        for title, text in zip(PANEL_TITLES, failure.panels, strict=False)
    )
    return tag(
        "section",
        tag("h3", counted(len(rows), "student"), " ", verdict_badge(example.verdict)),
        names,
        tag("p", tag("b", "Their hint: "), failure.hint) if failure.hint else "",
        tag("p", "For example, ", _link(example), f" · {failure.example}", css="quiet"),
        tag("div", *panels, css="panels"),
        css="failure",
    )


def _hardest_cases(rows: Sequence[Row]) -> Markup:
    failed = Counter(name for row in rows for name in row.failed).most_common(CASES_LISTED)
    if not failed:
        return tag("p", "No program that ran failed a case.")
    ran = sum(bool(row.cases_passed or row.failed) for row in rows)
    return _bars(["Case", f"Failed, of {ran}"], failed, ran)
