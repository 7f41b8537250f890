"""Checks that a problem's tests are right, reproducible and strong."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from checker.base.records import Case, Result
from checker.base.text import counted
from checker.execute.build import read_source
from checker.execute.parallel import parallel_map
from checker.judging.judge import default_settings, judge
from checker.problem.cases import make_cases, select_groups, testdata_folder
from checker.problem.loading import Problem
from checker.problem.mistakes import mistakes_of
from checker.problem.testdata import differences

Check = tuple[str, list[str]]  # what was checked, and the faults found


def verify(problem: Problem, jobs: int) -> Iterator[Check]:
    cases = make_cases(problem)  # this validates each input that the statement covers
    promised = select_groups(cases, (), beyond=False)
    yield f"{counted(len(promised), 'input')} valid and distinct", list(_repeats(cases))
    wrong = [c.name for c in promised if problem.solve(c.input.decode()).encode() != c.answer]
    yield "their answers are the oracle's", [f"{name} has another answer" for name in wrong]
    if problem.bundled and testdata_folder(problem).is_dir():
        stale = [f"{path} differs: run make testdata" for path in differences(problem, cases)]
        yield f"testdata holds the bytes of {counted(len(cases), 'case')}", stale
    else:
        changed = [name for name, _ in sorted(set(problem.cases()) - set(problem.cases()))]
        yield "the cases are the same each time", [f"{name} changes" for name in changed]
    solutions = [(path, "AC") for path in problem.solutions]
    mistakes = [(mistake.path, mistake.verdict) for mistake in mistakes_of(problem)]
    for claims, checked in (
        (solutions, f"{counted(len(solutions), 'solution')} accepted"),
        (mistakes, f"{counted(len(mistakes), 'mistake')} caught as stated"),
    ):
        faults = parallel_map(lambda claim: _other_verdict(problem, promised, *claim), claims, jobs)
        yield checked, [fault for fault in faults if fault]


def _repeats(cases: Sequence[Case]) -> Iterator[str]:
    first: dict[bytes, str] = {}
    for case in cases:
        if first.setdefault(case.input, case.name) != case.name:
            yield f"{case.name} has the same input as {first[case.input]}"


def _other_verdict(problem: Problem, cases: Sequence[Case], path: Path, verdict: str) -> str | None:
    """The first failure decides the verdict, so nothing after it is run."""
    results: list[Result] = []
    report = judge(
        problem,
        read_source(path),
        cases,
        default_settings(problem),
        results.append,
        skip=lambda case: bool(results) and results[-1].verdict != "AC",
    )
    if report.verdict == verdict:
        return None
    return f"{path.name} gets {report.verdict}, not {verdict}"
