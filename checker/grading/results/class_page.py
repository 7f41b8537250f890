"""index.html: the whole class, for the teacher."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from checker.base.records import VERDICT_NAMES
from checker.base.text import counted
from checker.grading.exercise import Exercise
from checker.grading.failures import Failure
from checker.grading.judgement import JUDGE_FAULT, NO_PROGRAM, Judgement
from checker.grading.marks import Row, Scale
from checker.grading.results.summary import class_summary
from checker.grading.results.tables import columns_of, note_of, parts_of
from checker.judging.marks import format_mark
from checker.problem.loading import Problem
from checker.report.markup import Markup, document, listing, tag, verdict_badge

BANDS = 10
CASES_LISTED = 10
NAMES_SHOWN = 12  # a longer list is folded away
HOW_TO_SETTLE = (
    "They get no mark and no page until you settle it. Fill in a mark or a file in review.csv, "
    "and grade again."
)
PANEL_TITLES = ("Input", "Expected", "Printed")


def class_page(
    exercises: Sequence[Exercise], rows: Sequence[Row], scale: Scale, remarks: Sequence[str]
) -> str:
    problems = [exercise.problem for exercise in exercises]
    names = {**VERDICT_NAMES, NO_PROGRAM: "No program to judge", JUDGE_FAULT: "The judge's fault"}
    used, columns = {row.verdict for row in rows}, columns_of(problems)
    marks = listing(
        ["Student", f"Mark, of {format_mark(scale.out_of)}", "Verdict", *columns],
        "<><" + ">" * len(columns),
        (_student(problems, row, scale) for row in rows),
        css="students",
    )
    legend = " · ".join(f"{verdict}: {name}" for verdict, name in names.items() if verdict in used)
    methods = {exercise.method for exercise in exercises}
    method = " ".join(
        methods if len(methods) == 1 else (f"{e.name}: {e.method}" for e in exercises)
    )
    sections = {"Marks": [tag("p", method), marks, tag("p", legend, css="quiet")]}
    for index, problem in enumerate(problems):
        judged = [(row, row.judgements[index]) for row in rows]
        title = (
            f"What the class got wrong in {problem.name}"
            if problems[1:]
            else "What the class got wrong"
        )
        sections[title] = [*_failures(judged), _hardest_cases([j for _, j in judged])]
    sections["Spread of marks"] = [_spread(rows, scale)]

    title = ", ".join(problem.title for problem in problems)
    links = (tag("a", name, href=f"#part-{number}") for number, name in enumerate(sections))
    body = [
        tag("h1", title),
        tag("p", class_summary(rows, scale)),
        tag("nav", *_joined(" · ", links)),
        _review(rows),
        tag("ul", *(tag("li", remark) for remark in remarks), css="remarks"),
    ]
    for number, (name, parts) in enumerate(sections.items()):
        body += [tag("h2", name, id=f"part-{number}"), *parts]
    return document("grade", f"{title}: the class", body)


def _review(rows: Sequence[Row]) -> Markup:
    waiting = [[_link(row), _mark(row.earned), row.review] for row in rows if row.review]
    if not waiting:
        return tag("p", "No student needs your review.", css="summary good")
    return tag(
        "div",
        tag("h2", f"To review: {counted(len(waiting), 'student')}"),
        listing(["Student", "Earned", "Why"], "<><", waiting),
        tag("p", HOW_TO_SETTLE),
        css="review",
    )


def _mark(mark: float | None) -> Markup:
    return tag("b", "none" if mark is None else format_mark(mark))


def _joined(separator: str, parts: Iterable[Markup]) -> list[str]:
    return [piece for part in parts for piece in (separator, part)][1:]


def _link(row: Row) -> Markup:
    return tag("a", row.student.name, href=quote(row.page))


def _student(problems: Sequence[Problem], row: Row, scale: Scale) -> list[str]:
    flags = ["late"] if row.student.late else []
    if row.same_as:
        flags.append(f"same as {row.same_as}")
    if row.decided:
        flags.append(f"decided: {row.decided}")
    if row.comment:
        flags.append(f'"{row.comment}"')
    cells: list[str] = [
        tag("td", _link(row), tag("em", "; ".join(flags)), tag("small", note_of(row, problems))),
        _mark(row.given),
        verdict_badge(row.verdict),
    ]
    for worth, earned in zip(columns_of(problems).values(), parts_of(row, problems), strict=True):
        if earned is None:
            cells.append("")
        else:
            css = "number full" if earned == worth else "number short"
            cells.append(tag("td", format_mark(scale.of(earned)), css=css))
    return cells


def _bars(headings: list[str], counts: Sequence[tuple[str, int]], longest: int) -> Markup:
    rows = (
        [label, str(count), tag("span", css="bar", style=f"width: {100 * count / longest:.1f}%")]
        for label, count in counts
    )
    return listing([*headings, ""], "<><", rows, css="bars")


def _spread(rows: Sequence[Row], scale: Scale) -> Markup:
    """Draw a bar for each tenth of the scale, and one for full marks."""
    marks = [row.given for row in rows if row.given is not None]
    bands = Counter(int(round(mark and BANDS * mark / scale.out_of, 6)) for mark in marks)
    counts = [(_band(band, scale.out_of / BANDS), bands[band]) for band in range(BANDS, -1, -1)]
    return _bars(["Mark", "Students"], counts, max(bands.values(), default=1))


def _band(band: int, step: float) -> str:
    low = format_mark(band * step)
    return low if band == BANDS else f"{low} to under {format_mark((band + 1) * step)}"


def _failures(judged: Sequence[tuple[Row, Judgement]]) -> Iterator[Markup]:
    """Yield the groups of two or more who follow one wrong rule or fail alike, largest first."""
    groups: dict[tuple[str, str], list[tuple[Row, Failure]]] = {}
    for row, judgement in judged:
        if failure := judgement.failure:
            for key in [(rule, "") for rule in failure.rules] or [("", failure.signature)]:
                groups.setdefault(key, []).append((row, failure))
    shared = [(rule, group) for (rule, _), group in groups.items() if len(group) > 1]
    for rule, group in sorted(shared, key=lambda pair: -len(pair[1])):
        example = max(group, key=lambda pair: (bool(pair[1].hint), -len(pair[1].rules)))
        yield _failure([row for row, _ in group], rule, *example)
    grouped = {row.page for _, group in shared for row, _ in group}
    if shared and (rest := sum(bool(j.failure) for _, j in judged) - len(grouped)):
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
        tag("h3", counted(len(rows), "student"), " ", verdict_badge(failure.verdict)),
        tag("p", tag("b", rule or "These programs fail in exactly the same way.")),
        names,
        hint,
        tag("p", "For example, ", _link(example), f"{also} · {failure.example}", css="quiet"),
        tag("div", *panels, css="panels"),
        css="failure",
    )


def _hardest_cases(judgements: Sequence[Judgement]) -> Markup:
    failed = Counter(name for one in judgements for name in one.failed).most_common(CASES_LISTED)
    if not failed:
        return tag("p", "No program that ran failed a case.")
    ran = sum(bool(one.cases_passed or one.failed) for one in judgements)
    return _bars(["The cases most failed", f"Failed, of {ran}"], failed, ran)
