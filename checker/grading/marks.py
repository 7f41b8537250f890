"""Makes a student's mark from their judgements and the teacher's decisions.

`Row.given` is the home of one rule: a student under review gets no mark and no page.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from checker.grading.decisions import Decision
from checker.grading.judgement import JUDGE_FAULT, Judgement
from checker.grading.results.folder import PAGES
from checker.grading.roster.students import Student
from checker.problem.loading import Problem

AGAIN = "Make it again in review.csv, or take its row out"


@dataclass(frozen=True)
class Scale:
    """Turns the problems' points into the gradebook's marks."""

    full_mark: float
    out_of: float

    def of(self, points: float) -> float:
        return round(points * self.out_of / self.full_mark, 2) if points else 0

    def points_for(self, mark: float) -> float:
        return round(mark * self.full_mark / self.out_of, 2) if mark else 0


@dataclass(frozen=True, slots=True)
class Row:
    student: Student
    stem: str  # their name, as it is in the names of files
    judgements: tuple[Judgement, ...]  # one for each exercise
    decisions: Sequence[Decision]
    parts: tuple[float | None, ...]  # the points for each exercise, with its own decision
    points: float | None  # in all, with every decision
    earned: float | None  # on the gradebook's scale: what they would get if they were not reviewed
    causes: tuple[str, ...]  # for review
    same_as: str = ""

    @property
    def given(self) -> float | None:
        """The mark that may reach the site, and with it their page."""
        return None if self.causes else self.earned

    @property
    def page(self) -> str:
        return f"{PAGES}/{self.stem}.html"

    @property
    def verdict(self) -> str:
        verdicts = [judgement.verdict for judgement in self.judgements]
        return JUDGE_FAULT if JUDGE_FAULT in verdicts else min(verdicts, key=lambda v: v == "AC")

    @property
    def review(self) -> str:
        return " ".join(f"{cause.rstrip('.')}." for cause in self.causes)

    @property
    def changes(self) -> list[str]:
        return [change for decision in self.decisions for change in decision.changes()]

    @property
    def decided(self) -> str:
        return "; ".join([*self.changes, "comment added"] if self.comment else self.changes)

    @property
    def comment(self) -> str:
        return " ".join(decision.comment for decision in self.decisions if decision.comment)

    @property
    def is_newly_settled(self) -> bool:
        return any(decision.is_new for decision in self.decisions)


def row_of(
    student: Student,
    stem: str,
    judgements: tuple[Judgement, ...],
    decisions: Sequence[Decision],
    problems: Sequence[Problem],
    scale: Scale,
) -> Row:
    """Return the student's row. Only a mark or a file that the teacher gave settles a review."""
    about = {decision.problem: decision for decision in decisions}
    whole, parts, causes = about.get("", Decision("")), [], list[str]()
    for problem, judgement in zip(problems, judgements, strict=True):
        decision = about.get(problem.name, Decision(problem.name, program=whole.program))
        parts.append(_decided(judgement.total, decision, problem.full_mark))
        which = f" on {problem.name}" if problems[1:] else ""
        causes += _causes(judgement, decision, which)

    known = [part for part in parts if part is not None]
    points = round(sum(known), 2) if len(known) == len(parts) else None
    earned = _decided(None if points is None else scale.of(points), whole, scale.out_of)
    if earned is not None and (whole.mark, whole.adjust) != (None, None):
        points = scale.points_for(earned)
    if whole.mark is not None:
        newer = [decision.problem for decision in decisions if decision.run > whole.run]
        causes = [f"Your mark for all their work is older than your decision on {p}" for p in newer]
    elif earned is None and known:  # a lab with an exercise that has no mark
        earned = _decided(scale.of(sum(known)), whole, scale.out_of)
    if whole.is_stale:
        causes.append(f"Their work changed after your decision. {AGAIN}")
    return Row(student, stem, judgements, decisions, tuple(parts), points, earned, tuple(causes))


def _decided(earned: float | None, decision: Decision, most: float) -> float | None:
    mark = earned if decision.mark is None else round(decision.mark, 2)
    if mark is None or decision.adjust is None:
        return mark
    change = decision.adjust * (mark / 100 if decision.is_percentage else 1)
    return round(min(max(0.0, mark + change), most), 2)


def _causes(judgement: Judgement, decision: Decision, which: str) -> Iterator[str]:
    if decision.is_stale:
        yield f"Their work changed after your decision{which}. {AGAIN}"
    if decision.mark is not None:
        return
    if judgement.total is None:
        whose = "the judge failed: " if judgement.verdict == JUDGE_FAULT else ""
        yield f"No mark{which}: {whose}{judgement.note}"
    elif judgement.near_miss:
        again = ". Your file did not settle that, so give a mark" if decision.program else ""
        yield f"Near miss{which}: {judgement.near_miss.rstrip('.')}{again}"
