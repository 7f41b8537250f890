"""The records that the folders pass to each other. Every report is made from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

MIB = 1 << 20
SAMPLE = "sample"  # the group of cases that the statement shows

VERDICT_NAMES = {
    "AC": "Accepted",
    "PE": "Presentation error",
    "WA": "Wrong answer",
    "TLE": "Time limit exceeded",
    "MLE": "Memory limit exceeded",
    "OLE": "Output limit exceeded",
    "RE": "Runtime error",
    "CE": "Compile error",
}


@dataclass(frozen=True)
class Limits:
    seconds: float
    megabytes: int


@dataclass(frozen=True)
class Case:
    name: str  # GROUP/CASE
    input: bytes
    answer: bytes


def group_of(case_name: str) -> str:
    return case_name.partition("/")[0]


@dataclass(frozen=True)
class Result:
    name: str
    verdict: str
    message: str
    cpu_ms: float
    wall_ms: float
    memory_kib: int
    # Wrong only in its layout, its exit status, or both. `--lenient` passes these.
    nearly_right: bool = False
    # Equal for two runs of a case that did the same thing. It is "" for AC.
    behaviour: str = ""
    # If the right answer is there in another form, a sentence or two on how. It quotes the output.
    other_form: str = ""


@dataclass(frozen=True)
class Attempt:
    """A result with the evidence for it."""

    case: Case
    result: Result
    stdout: bytes
    stderr: str
    exit_code: int = 0  # negative for a signal
    focus: tuple[int, int] | None = None  # the cell to mark, if one shows a pattern


@dataclass(frozen=True)
class Hint:
    """Why a program fails, or may fail elsewhere. It never changes a verdict."""

    kind: str  # docs/hints.md lists the kinds
    text: str
    file: str | None = None  # the user's own name for it
    line: int | None = None
    code: str = ""  # that line
    rule: str = ""  # of a pattern: one sentence, the same for every program that has it


@dataclass(frozen=True)
class Mark:
    points: Mapping[str, float]  # by group
    method: str  # a sentence or two on how they were given

    @property
    def total(self) -> float:
        return round(sum(self.points.values()), 2)


@dataclass(frozen=True)
class Report:
    program: str
    limits: Limits
    sandboxed: bool
    results: tuple[Result, ...] = ()  # in test order
    smallest_failure: Attempt | None = None
    compile_error: str | None = None
    hints: tuple[Hint, ...] = ()  # most useful first
    first_failed: Attempt | None = None  # the evidence for `first_failure`
    not_run: int = 0  # cases that were skipped
    has_driver: bool = False  # the file has only a function, which the problem's driver called
    limits_for: str = ""  # the language's name, if the statement's own limits for it were in force
    compiler_options: str = ""  # those that the user added
    # The failures that printed little, in test order, for hints to look at. Hints then drop them.
    evidence: tuple[Attempt, ...] = ()
    chosen: Attempt | None = None  # the failure that the hints are about

    @property
    def shown(self) -> Attempt | None:
        """The failure to show: the smallest that fails as the first does, unless hints chose."""
        kept = list(filter(None, (self.first_failed, *self.evidence, self.smallest_failure)))
        alike = (tried for tried in kept if tried.result.verdict == kept[0].result.verdict)
        return self.chosen or min(alike, key=lambda tried: len(tried.case.input), default=None)

    @property
    def first_failure(self) -> Result | None:
        return next((result for result in self.results if result.verdict != "AC"), None)

    @property
    def verdict(self) -> str:
        if self.compile_error is not None:
            return "CE"
        return self.first_failure.verdict if self.first_failure else "AC"

    def by_group(self) -> dict[str, list[Result]]:
        groups: dict[str, list[Result]] = {}
        for result in self.results:
            groups.setdefault(group_of(result.name), []).append(result)
        return groups


def passed(results: Iterable[Result]) -> int:
    return sum(result.verdict == "AC" for result in results)
