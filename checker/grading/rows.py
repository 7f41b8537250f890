"""A student's row, which is all that is kept of them while the rest of the class is judged."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from checker.grading.failures import Failure

NO_PROGRAM, JUDGE_FAULT = "NONE", "ERROR"  # in place of a verdict


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    page: str
    verdict: str
    note: str
    file: str = ""
    cases_passed: int = 0
    points: Mapping[str, float] = field(default_factory=dict)
    failed: tuple[str, ...] = ()
    id: str = ""
    late: bool = False
    same_as: str = ""
    fingerprint: str = ""  # of the program's text
    failure: Failure | None = None
    helped_by: tuple[str, ...] = ()  # the flags, not given, that would each raise the mark
    near_miss: str = ""  # why a program that failed may be nearly right
    has_several: bool = False  # programs, of which only the teacher can choose one
    key: str = ""  # stands for all that the judging depended on
    was_kept: bool = False  # from the run before, with the same decision
    # The rest is filled in once the teacher's decision and the gradebook are known.
    teachers_mark: float | None = None  # on the problem's scale, and not rounded
    decided: str = ""
    comment: str = ""
    review: str = ""
    in_doubt: bool = False  # which row of the gradebook is theirs

    @property
    def was_judged(self) -> bool:
        return self.verdict not in (NO_PROGRAM, JUDGE_FAULT)

    @property
    def total(self) -> float:
        """The points that the program earned."""
        return round(sum(self.points.values()), 2)

    @property
    def mark(self) -> float | None:
        """The mark in grades.csv. There is none if the judge failed."""
        if self.teachers_mark is not None:
            return round(self.teachers_mark, 2)
        return None if self.verdict == JUDGE_FAULT else self.total

    @property
    def settled_mark(self) -> float | None:
        """The mark, if it was earned by a run or set by the teacher. No other leaves the judge."""
        if self.teachers_mark is not None:
            return self.teachers_mark
        return self.total if self.was_judged else None


@dataclass(frozen=True)
class Scale:
    """Turns the problem's points into the gradebook's marks."""

    full_mark: float
    out_of: float

    def of(self, points: float) -> float:
        return points and round(points * self.out_of / self.full_mark, 2)

    def points_for(self, mark: float) -> float:
        return mark and mark * self.full_mark / self.out_of
