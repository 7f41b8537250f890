"""index.html: the whole class, for the teacher."""

import statistics
from collections import Counter
from collections.abc import Sequence
from urllib.parse import quote

from checker.base.records import VERDICT_NAMES
from checker.base.text import counted
from checker.grading.grade import JUDGE_FAULT, NO_PROGRAM, Row
from checker.problem.loading import Problem
from checker.report.markup import Markup, document, listing, tag, verdict_badge

BANDS = 10
CASES_LISTED = 10


def class_summary(problem: Problem, rows: Sequence[Row]) -> str:
    marks = [row.mark for row in rows if row.mark is not None]
    verdicts = Counter(row.verdict for row in rows).most_common()
    text = f"{counted(len(rows), 'student')}: {', '.join(f'{n} {v}' for v, n in verdicts)}."
    if marks:
        mean, median = statistics.mean(marks), statistics.median(marks)
        text += f" Mean mark {mean:.1f}, median {median:g}, out of {problem.full_mark}."
    return text


def class_page(problem: Problem, rows: Sequence[Row]) -> str:
    names = {**VERDICT_NAMES, NO_PROGRAM: "No program to judge", JUDGE_FAULT: "The judge's fault"}
    used = {row.verdict for row in rows}
    body = [
        tag("h1", problem.title),
        tag("p", class_summary(problem, rows)),
        tag("p", " · ".join(f"{v}: {name}" for v, name in names.items() if v in used), css="quiet"),
        tag("h2", "Spread of marks"),
        _spread(problem, rows),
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


def _student(problem: Problem, row: Row) -> list[str]:
    cells: list[str] = [
        tag("td", tag("a", row.name, href=quote(row.page)), tag("small", row.note)),
        verdict_badge(row.verdict),
        tag("b", "" if row.mark is None else str(row.mark)),
    ]
    for group, worth in problem.points.items():
        earned = row.points.get(group)
        css = "" if earned is None else "full" if earned == worth else "short"
        cells.append(tag("td", "" if earned is None else str(earned), css=f"number {css}"))
    return cells


def _bars(headings: list[str], counts: Sequence[tuple[str, int]], longest: int) -> Markup:
    rows = (
        [label, str(count), tag("span", css="bar", style=f"width: {100 * count / longest:.1f}%")]
        for label, count in counts
    )
    return listing([*headings, ""], "<><", rows, css="bars")


def _spread(problem: Problem, rows: Sequence[Row]) -> Markup:
    """Marks are sums of a few groups' points, so there are usually few enough to list."""
    marks = Counter(row.mark for row in rows if row.mark is not None)
    step = 1 if len(marks) <= 2 * BANDS else -(-problem.full_mark // BANDS)
    bands = Counter(mark // step * step for mark in marks.elements())
    counts = [
        (
            f"{low}" if step == 1 else f"{low} to {min(low + step - 1, problem.full_mark)}",
            bands[low],
        )
        for low in sorted(bands, reverse=True)
    ]
    return _bars(["Mark", "Students"], counts, max(bands.values(), default=1))


def _hardest_cases(rows: Sequence[Row]) -> Markup:
    failed = Counter(name for row in rows for name in row.failed).most_common(CASES_LISTED)
    if not failed:
        return tag("p", "No program that ran failed a case.")
    ran = sum(bool(row.cases_passed or row.failed) for row in rows)
    return _bars(["Case", f"Failed, of {ran}"], failed, ran)
