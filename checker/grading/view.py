"""What a student may see of how their program did. Their page is drawn from nothing else.

Of a hidden case, that is the verdict and the group. A program can put its input into anything that
it controls, even an exception's name or the memory that it takes. So the view is built up from
what is allowed, and not by taking out what is forbidden.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from checker.base.records import SAMPLE, Case, Hint, Mark, Report, Result, group_of
from checker.execute.source import Source
from checker.grading.exercise import FRESH_CASES, Exercise
from checker.hints.find import why_it_fails

HIDDEN_CRASH = "On a hidden case, the program crashes at this line."


@dataclass(frozen=True)
class View:
    report: Report
    cases: tuple[Case, ...]  # with their names alone
    mark: Mark
    files: Mapping[str, str]  # the student's own, by name
    is_public: bool  # whether they can run the case that is shown by its name


def students_view(exercise: Exercise, source: Source, report: Report, mark: Mark) -> View:
    problem, cases = exercise.problem, exercise.cases
    is_open = problem.bundled and not exercise.is_fresh
    public = {case.name for case in cases if is_open or group_of(case.name) == SAMPLE}
    seen = public | ({report.shown.case.name} if report.shown and exercise.shows_a_case else set())

    visible = _with_hints(exercise, source, _only(report, seen), seen)
    hints = visible.hints
    has_hidden_failure = any(r.verdict != "AC" and r.name not in seen for r in report.results)
    if has_hidden_failure and not any(hint.rule or hint.kind == "crash" for hint in hints):
        everything = _with_hints(exercise, source, report, {case.name for case in cases})
        hints = (*hints, *_lines_and_rules(everything.hints, source))

    names = dict(_names(cases, seen))
    results = tuple(
        result if result.name in seen else Result(names[result.name], result.verdict, "", 0, 0, 0)
        for result in report.results
    )
    method = f"{mark.method} {FRESH_CASES}" if exercise.is_fresh else mark.method
    return View(
        replace(visible, results=results, hints=hints, evidence=()),
        tuple(Case(name, b"", b"") for name in names.values()),
        Mark(mark.points, method),
        source.texts,
        is_public=bool(visible.shown and visible.shown.case.name in public),
    )


def _only(report: Report, seen: set[str]) -> Report:
    """Return the report that these cases alone would have given."""
    kept = filter(None, (report.first_failed, *report.evidence, report.smallest_failure))
    failures = [tried for tried in kept if tried.case.name in seen]
    return replace(
        report,
        results=tuple(result for result in report.results if result.name in seen),
        chosen=None,
        first_failed=next(iter(failures), None),
        smallest_failure=min(failures, key=lambda tried: len(tried.case.input), default=None),
        evidence=tuple(tried for tried in report.evidence if tried.case.name in seen),
    )


def _with_hints(exercise: Exercise, source: Source, report: Report, names: set[str]) -> Report:
    if not exercise.has_hints or report.verdict == "AC":
        return report
    cases = [case for case in exercise.cases if case.name in names]
    # Only then is a known mistake named. A teacher's note on their own may tell of a hidden case.
    is_all = len(cases) == len(exercise.cases) and exercise.problem.bundled
    return why_it_fails(
        exercise.problem,
        source,
        report,
        cases,
        exercise.settings,
        all_cases=is_all,
        for_student=True,
    )


def _lines_and_rules(hints: tuple[Hint, ...], source: Source) -> Iterator[Hint]:
    """Of hints that hidden cases gave, keep a rule in the judge's words, or a line of their own."""
    for hint in hints:
        lines = source.texts.get(hint.file or "", "").split("\n")
        if hint.kind == "like":  # the bundle's own sentence on a known mistake
            yield hint
        elif hint.rule:
            yield Hint(hint.kind, hint.rule, rule=hint.rule)
        elif (
            hint.kind == "crash"
            and hint.file in source.texts
            and 0 < (hint.line or 0) <= len(lines)
        ):
            yield Hint(hint.kind, HIDDEN_CRASH, hint.file, hint.line, lines[(hint.line or 0) - 1])


def _names(cases: list[Case], seen: set[str]) -> Iterator[tuple[str, str]]:
    """Yield each case's name, and what a student sees for it."""
    numbers: Counter[str] = Counter()
    for case in cases:
        if case.name in seen:
            yield case.name, case.name
        else:
            numbers[group := group_of(case.name)] += 1
            yield case.name, f"{group}/hidden case {numbers[group]}"
