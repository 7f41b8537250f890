"""index.html: the whole class, for the teacher."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from checker.base.records import VERDICT_NAMES
from checker.base.text import counted
from checker.grading.failures import Failure
from checker.grading.rows import JUDGE_FAULT, NO_PROGRAM, Row, Scale
from checker.grading.summary import class_summary
from checker.judging.marks import written
from checker.problem.loading import Problem
from checker.report.markup import Markup, document, listing, tag, verdict_badge

BANDS = 10
CASES_LISTED = 10
NAMES_SHOWN = 12  # a longer list is folded away
HOW_TO_SETTLE = (
    "To settle one, give them a row in your decisions file, and grade again with --decisions. "
    "If you have no such file yet, fill in review.csv."
)
PANEL_TITLES = ("Input", "Expected", "Printed")


def class_page(
    problem: Problem,
    rows: Sequence[Row],
    remarks: Sequence[str] = (),
    method: Sequence[str] = (),
    scale: Scale | None = None,
) -> str:
    """Return the page. `remarks` say how the class was read, and `method` how it was marked."""
    scale = scale or Scale(problem.full_mark, problem.full_mark)
    names = {**VERDICT_NAMES, NO_PROGRAM: "No program to judge", JUDGE_FAULT: "The judge's fault"}
    used = {row.verdict for row in rows}
    marks = listing(
        ["Student", f"Mark, of {written(scale.out_of)}", "Verdict", *problem.points],
        "<><" + ">" * len(problem.points),
        (_student(problem, row, scale) for row in rows),
        css="students",
    )
    legend = " · ".join(f"{verdict}: {name}" for verdict, name in names.items() if verdict in used)
    sections = {
        "Marks": [tag("p", " ".join(method)), marks, tag("p", legend, css="quiet")],
        "What the class got wrong": list(_failures(rows)),
        "Spread of marks": [_spread(rows, scale)],
        "Cases that most students failed": [_hardest_cases(rows)],
    }
    places = {title: title.split()[0].lower() for title, parts in sections.items() if parts}
    links = (tag("a", title, href=f"#{place}") for title, place in places.items())
    body = [
        tag("h1", problem.title),
        tag("p", class_summary(problem, rows, scale)),
        tag("nav", *_joined(" · ", links)),
        _review(rows, scale),
        tag("ul", *(tag("li", remark) for remark in remarks), css="remarks"),
    ]
    for title, place in places.items():
        body += [tag("h2", title, id=place), *sections[title]]
    return document("grade", f"{problem.title}: the class", body)


def _review(rows: Sequence[Row], scale: Scale) -> Markup:
    waiting = [[_link(row), _mark(row, scale), row.review] for row in rows if row.review]
    if not waiting:
        return tag("p", "No student needs your review.", css="summary good")
    return tag(
        "div",
        tag("h2", f"To review: {counted(len(waiting), 'student')}"),
        listing(["Student", "Mark", "Why"], "<><", waiting),
        tag("p", HOW_TO_SETTLE),
        css="review",
    )


def _mark(row: Row, scale: Scale) -> Markup:
    return tag("b", "none" if row.settled_mark is None else written(scale.of(row.settled_mark)))


def _joined(separator: str, parts: Iterable[Markup]) -> list[str]:
    return [piece for part in parts for piece in (separator, part)][1:]


def _link(row: Row) -> Markup:
    return tag("a", row.name, href=quote(row.page))


def _student(problem: Problem, row: Row, scale: Scale) -> list[str]:
    flags = ["late"] if row.late else []
    if row.same_as:
        flags.append(f"same as {row.same_as}")
    if row.decided:
        flags.append(f"decided: {row.decided}")
    if row.comment:
        flags.append(f'"{row.comment}"')
    cells: list[str] = [
        tag("td", _link(row), tag("em", "; ".join(flags)), tag("small", row.note)),
        _mark(row, scale),
        verdict_badge(row.verdict),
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


def _spread(rows: Sequence[Row], scale: Scale) -> Markup:
    """Draw a bar for each tenth of the scale, and one for full marks."""
    marks = [row.settled_mark for row in rows if row.settled_mark is not None]
    bands = Counter(int(round(mark and BANDS * mark / scale.full_mark, 6)) for mark in marks)
    counts = [(_band(band, scale.out_of / BANDS), bands[band]) for band in range(BANDS, -1, -1)]
    return _bars(["Mark", "Students"], counts, max(bands.values(), default=1))


def _band(band: int, step: float) -> str:
    low = written(band * step)
    return low if band == BANDS else f"{low} to under {written((band + 1) * step)}"


def _failures(rows: Sequence[Row]) -> Iterator[Markup]:
    """Yield the groups of two or more who follow one wrong rule or fail alike, largest first."""
    groups: dict[tuple[str, str], list[tuple[Row, Failure]]] = {}
    for row in rows:
        if failure := row.failure:
            for key in [(rule, "") for rule in failure.rules] or [("", failure.signature)]:
                groups.setdefault(key, []).append((row, failure))
    shared = [(rule, group) for (rule, _), group in groups.items() if len(group) > 1]
    for rule, group in sorted(shared, key=lambda pair: -len(pair[1])):
        example = max(group, key=lambda pair: (bool(pair[1].hint), -len(pair[1].rules)))
        yield _failure([row for row, _ in group], rule, *example)
    grouped = {row.page for _, group in shared for row, _ in group}
    if shared and (rest := sum(bool(row.failure) for row in rows) - len(grouped)):
        yield tag("p", f"{counted(rest, 'more student')} failed in a way of their own.")


def _failure(rows: Sequence[Row], rule: str, example: Row, failure: Failure) -> Markup:
    names = tag("p", *_joined(", ", map(_link, rows)))
    hint = tag("p", tag("b", "Their hint: "), failure.hint) if failure.hint and not rule else ""
    if len(rows) > NAMES_SHOWN:
        names = tag("details", tag("summary", "Who they are"), names)
    also = ", whose outputs show another pattern too" if failure.rules[1:] else ""
    panels = (
        tag("figure", tag("figcaption", title), tag("pre", text or "(nothing)"))
        for title, text in zip(PANEL_TITLES, failure.panels, strict=False)
    )
    return tag(
        "section",
        tag("h3", counted(len(rows), "student"), " ", verdict_badge(example.verdict)),
        tag("p", tag("b", rule or "These programs fail in exactly the same way.")),
        names,
        hint,
        tag("p", "For example, ", _link(example), f"{also} · {failure.example}", css="quiet"),
        tag("div", *panels, css="panels"),
        css="failure",
    )


def _hardest_cases(rows: Sequence[Row]) -> Markup:
    failed = Counter(name for row in rows for name in row.failed).most_common(CASES_LISTED)
    if not failed:
        return tag("p", "No program that ran failed a case.")
    ran = sum(bool(row.cases_passed or row.failed) for row in rows)
    return _bars(["Case", f"Failed, of {ran}"], failed, ran)
