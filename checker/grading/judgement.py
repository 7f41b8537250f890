"""Judges one program on one exercise, or takes the judgement that an earlier run kept."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from checker.base.records import Attempt, Case, Hint, Limits, Mark, Report, Result, passed
from checker.base.text import listed, shorten
from checker.execute.cache import digest
from checker.execute.compiling import build_digest
from checker.execute.source import Source
from checker.grading.exercise import Exercise
from checker.grading.failures import Failure, failure_of, first_error
from checker.grading.results.copies import layout_free_hash
from checker.grading.results.folder import HIDDEN, Results
from checker.grading.storing import dumped, loaded
from checker.grading.view import View, students_view
from checker.hints.in_source import input_file_hint
from checker.judging.judge import judge
from checker.judging.marks import TimeOuts, as_marked, mark_of

NO_PROGRAM, JUDGE_FAULT = "NONE", "ERROR"  # in place of a verdict
LEAST_SHARE = 0.25  # of the failures. A wrong program may look nearly right on one by chance
MISSING_MODULE = re.compile(
    r"(?m)^(?:ModuleNotFoundError|ImportError): .*|Cannot find (?:module|package) .*"
)


@dataclass(frozen=True)
class Judgement:
    """What the teacher learns of one exercise. The student's view stays on the disk, by `key`."""

    verdict: str
    note: str
    points: Mapping[str, float] = field(default_factory=dict)  # by group. Empty if there is no mark
    cases_passed: int = 0
    failed: tuple[str, ...] = ()
    failure: Failure | None = None
    near_miss: str = ""  # why a program that failed may be nearly right
    helped_by: tuple[str, ...] = ()  # the options, not given, that would each raise the mark
    text_hash: str = ""  # equal for copies of a program
    key: str = ""
    # The rest is about this run.
    file: str = ""
    was_kept: bool = False

    @property
    def total(self) -> float | None:
        return round(sum(self.points.values()), 2) if self.points else None


@dataclass(frozen=True)
class Examiner:
    """What the whole class is judged with. Threads may share one."""

    exercises: Sequence[Exercise]
    results: Results
    rejudge: bool
    copies_sources: bool

    def judgement(self, exercise: Exercise, source: Source, whose: str) -> Judgement:
        """Return the judgement, and write it into the draft with the student's view.

        Its key has the name and content of all that it depends on, so a kept one is never stale.
        """
        program = source.name, source.texts, source.is_utf8, source.passed_over
        key = digest(exercise.key, whose, program, build_digest(source.language, source.options))
        judgement: Judgement
        if not self.rejudge and (stored := self.results.own_file(_name_of(key))):
            judgement = loaded(stored.partition(b"\n")[0], Judgement, Failure)
            judgement = replace(judgement, was_kept=True)
        else:
            judgement, view = _judged(exercise, replace(source, folder=""), key)
            stored = dumped(judgement) + b"\n" + dumped(view)
        self.results.write(_name_of(key), stored)
        return judgement


def view_of(judgement: Judgement, results: Results) -> View | None:
    if not judgement.key:
        return None
    stored = (results.draft / _name_of(judgement.key)).read_bytes().partition(b"\n")[2]
    view: View = loaded(stored, View, Report, Limits, Result, Attempt, Case, Hint, Mark)
    return view


def _name_of(key: str) -> str:
    return f"{HIDDEN}/{key}.jsonl"


def _judged(exercise: Exercise, source: Source, key: str) -> tuple[Judgement, View]:
    problem, cases, marking = exercise.problem, exercise.cases, exercise.marking
    time_outs, one_job = TimeOuts(marking), replace(exercise.settings, jobs=1)
    report = judge(
        problem, source, cases, one_job, time_outs.record, time_outs.should_skip, marking.passes
    )
    mark, marked = mark_of(problem, report, cases, marking), as_marked(report, marking)
    view = students_view(replace(exercise, settings=one_job), source, marked, mark)
    kinder = {
        "--marks case": replace(marking, by_case=True),
        "--lenient": replace(marking, lenient=True),
    }
    judgement = Judgement(
        report.verdict,
        _note(report),
        mark.points,
        passed(marked.results),
        tuple(result.name for result in marked.results if result.verdict != "AC"),
        failure_of(marked, view.report.hints),
        _near_miss(source, marked),
        tuple(
            option
            for option, rule in kinder.items()
            if mark_of(problem, report, cases, rule).total > mark.total
        ),
        layout_free_hash(source),
        key,
    )
    return judgement, view


def _note(report: Report) -> str:
    if first := report.first_failure:
        return f"{first.name}: {first.message}"
    return "compile error" if report.verdict == "CE" else ""


def _near_miss(source: Source, report: Report) -> str:
    """Return why the mark may say more about the hand-in's form than about the student's work."""
    if report.compile_error is not None:
        return f"it does not compile: {first_error(report.compile_error)}"
    if not report.shown:
        return ""
    if source.passed_over:
        return f"{source.name} was judged, and fails. There is also {listed(source.passed_over)}"
    if report.verdict == "RE" and (missing := MISSING_MODULE.search(report.shown.stderr)):
        return f"it cannot start: {shorten(missing[0], 200)}"
    if input_file_hint(source, report):
        return "it opens a file, where it should use the standard input or output"
    if not source.is_utf8:
        return "it fails, and its source is not UTF-8"
    failed = [result for result in report.results if result.verdict != "AC"]
    forms = [result.other_form for result in failed if result.other_form]
    is_common = len(forms) >= LEAST_SHARE * len(failed)
    return forms[0][0].lower() + forms[0][1:] if is_common else ""
