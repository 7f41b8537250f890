"""Applies the teacher's decision to a row, and says why they should look at it, if they should."""

from dataclasses import dataclass, replace

from checker.execute.source import Source
from checker.grading.rows import JUDGE_FAULT, Row, Scale
from checker.judging.marks import written


@dataclass(frozen=True)
class Decision:
    """One row of the teacher's decisions. Marks are on the gradebook's scale."""

    program: Source | None = None
    is_outside: bool = False  # the program is not from their hand-in
    mark: float | None = None
    adjust: float | None = None
    is_percentage: bool = False
    comment: str = ""

    def changes(self) -> list[str]:
        """Say what was decided, in words that the student may read too."""
        origin = ", not from the download" if self.is_outside else ""
        said = [f"judged {self.program.name}{origin}"] if self.program else []
        if self.mark is not None:
            said.append(f"mark set to {written(self.mark)}")
        if self.adjust is not None:
            said.append(f"adjusted by {self.adjust:+g}{'%' * self.is_percentage}")
        return said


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
    decided = "; ".join(decision.changes() + ["comment added"] * bool(decision.comment))
    return replace(
        row,
        was_kept=row.was_kept and (row.decided, row.comment) == (decided, decision.comment),
        teachers_mark=None if mark is None else scale.points_for(mark),
        decided=decided,
        comment=decision.comment,
        review=" ".join(f"{reason.rstrip('.')}." for reason in reasons),
        in_doubt=bool(doubt),
    )
