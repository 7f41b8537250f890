"""Applies the teacher's decision to a row, and says why they should look at it, if they should."""

from dataclasses import dataclass, replace

from checker.base.records import Attempt, Report
from checker.compare import compare
from checker.execute.source import Source
from checker.grading.failures import first_error
from checker.grading.rows import JUDGE_FAULT, Row, Scale
from checker.hints.form import only_the_form
from checker.judging.marks import written
from checker.problem.loading import Problem

LEAST_SHARE = 0.25  # of the failures. A wrong program may look nearly right on one by chance


@dataclass(frozen=True)
class Decision:
    """One row of the teacher's decisions. Marks are on the gradebook's scale."""

    program: Source | None = None
    mark: float | None = None
    adjust: float | None = None
    is_percentage: bool = False
    comment: str = ""

    def changes(self) -> list[str]:
        """Say what was decided, in words that the student may read too."""
        said = [f"judged {self.program.name}"] if self.program else []
        if self.mark is not None:
            said.append(f"mark set to {written(self.mark)}")
        if self.adjust is not None:
            said.append(f"adjusted by {self.adjust:+g}{'%' * self.is_percentage}")
        return said


def near_miss(problem: Problem, report: Report) -> str:
    """Return the cause, if the program does not compile or its answers are there in some form."""
    if report.compile_error is not None:
        return f"it does not compile: {first_error(report.compile_error)}"
    failed = {result.name for result in report.results if result.verdict != "AC"}
    seen = [tried for tried in report.evidence if tried.case.name in failed]
    seen = seen or list(filter(None, [report.shown]))
    causes = [cause for tried in seen if (cause := _answer_is_there(problem, tried))]
    return causes[0] if causes and len(causes) >= LEAST_SHARE * len(seen) else ""


def settled(row: Row, decision: Decision | None, doubt: str, scale: Scale) -> Row:
    """Return the row with the teacher's mark. `doubt` is why the gradebook has no place for it."""
    decision = decision or Decision()
    mark = decision.mark
    if decision.adjust is not None and (mark is not None or row.was_judged):
        mark = scale.of(row.total) if mark is None else mark
        change = decision.adjust * (mark / 100 if decision.is_percentage else 1)
        mark = round(min(max(0.0, mark + change), scale.out_of), 2)
    reasons = []
    if mark is None and not row.was_judged:
        whose = "the judge failed: " if row.verdict == JUDGE_FAULT else ""
        reasons.append(f"No mark: {whose}{row.note}")
    elif mark is None and row.near_miss and (decision.program or not decision.comment):
        reasons.append(f"Near miss: {row.near_miss}")
    if doubt:
        reasons.append(f"No mark in the gradebook: {doubt}")
    return replace(
        row,
        teachers_mark=None if mark is None else scale.points_for(mark),
        decided="; ".join(decision.changes() + ["comment added"] * bool(decision.comment)),
        comment=decision.comment,
        review=" ".join(f"{reason.rstrip('.')}." for reason in reasons),
        in_doubt=bool(doubt),
    )


def _answer_is_there(problem: Problem, tried: Attempt) -> str:
    """Say what else is wrong with a run that printed the answer. It is empty for any other run."""
    result, answer = tried.result, tried.case.answer
    if not tried.stdout.strip():
        said = tried.stderr.encode(errors="replace")
        is_on_stderr = answer.strip() and compare(problem.form, answer, said)[0] != "WA"
        return "it prints the answer to stderr" if is_on_stderr else ""
    if compare(problem.form, answer, tried.stdout)[0] == "WA":
        if form := only_the_form(problem, tried):
            return form[0].lower() + form[1:]
        if not result.nearly_right:
            return ""
    cause = "its white space is wrong" if result.verdict == "WA" else result.message
    return f"it prints the answer, but: {cause}"
