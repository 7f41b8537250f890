"""Checks that a problem's tests are right, reproducible and strong."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.records import Case
from checker.base.text import counted
from checker.compare import Checker, ask_checker
from checker.execute.parallel import parallel_map
from checker.execute.source import read_source
from checker.judging.judge import default_settings, judge_until_failure
from checker.problem.cases import make_cases, promised_cases, select_groups, testdata_folder
from checker.problem.loading import Problem, label_of, lack_of_solution
from checker.problem.mistakes import mistakes_of
from checker.problem.testdata import differences

Check = tuple[str, list[str]]  # what was checked, and the faults found

# What a class is sure to print, and CHECKER should refuse.
WRONG_OUTPUTS = {"an empty output": b"", "a prompt": b"Enter the input:\n"}


def verify(problem: Problem, jobs: int) -> Iterator[Check]:
    """Yield each check that the problem has the means for."""
    cases = make_cases(problem)  # this validates each input that the statement covers
    promised = select_groups(cases, (), beyond=False)
    qualities = "valid and distinct" if "validate" in problem.defined else "distinct"
    yield f"{counted(len(promised), 'input')} {qualities}", list(_repeats(cases))
    if problem.checker:
        yield "CHECKER accepts their answers", list(_refusals(problem, problem.checker, promised))
    elif "solve" in problem.defined:
        wrong = [c.name for c in promised if problem.solve(c.input.decode()).encode() != c.answer]
        yield "their answers are the oracle's", [f"{name} has another answer" for name in wrong]
    if problem.bundled and testdata_folder(problem).is_dir():
        stale = [f"{path} differs: run make testdata" for path in differences(problem, cases)]
        yield f"testdata holds the bytes of {counted(len(cases), 'case')}", stale
    elif "cases" in problem.defined:
        changed = [name for name, _ in sorted(set(problem.cases()) - set(problem.cases()))]
        yield "the cases are the same each time", [f"{name} changes" for name in changed]
    solutions = [(path, "AC") for path in problem.solutions]
    mistakes = [(mistake.path, mistake.verdict) for mistake in mistakes_of(problem)]
    for claims, checked in (
        (solutions, f"{counted(len(solutions), 'solution')} accepted"),
        (mistakes, f"{counted(len(mistakes), 'mistake')} caught as stated"),
    ):
        faults = parallel_map(lambda claim: _other_verdict(problem, promised, *claim), claims, jobs)
        if claims:
            yield checked, [fault for fault in faults if fault]


def gaps(problem: Problem) -> Iterator[str]:
    """Yield what the problem's author should know, though it need not be a fault."""
    if not problem.solutions:
        yield lack_of_solution(problem)
    if problem.checker is None:
        return
    case = max(promised_cases(problem), key=lambda case: len(case.answer))
    for what, output in WRONG_OUTPUTS.items():
        try:
            if ask_checker(problem.checker, case.input, case.answer, output)[0] == "AC":
                yield f"{problem.name}: CHECKER accepts {what} for {case.name}"
        except JudgeError as error:
            yield f"{problem.name}: {what} would leave a student unmarked: {error}"


def _repeats(cases: Sequence[Case]) -> Iterator[str]:
    first: dict[bytes, str] = {}
    for case in cases:
        if first.setdefault(case.input, case.name) != case.name:
            yield f"{case.name} has the same input as {first[case.input]}"


def _refusals(problem: Problem, checker: Checker, cases: Sequence[Case]) -> Iterator[str]:
    """Yield a fault for each case whose answer, or whose oracle's answer, CHECKER refuses."""
    for case in cases:
        trials = [("its answer", case.answer, case.answer)]
        if "solve" in problem.defined:
            oracles = problem.solve(case.input.decode()).encode()
            trials += [
                ("its answer", oracles, case.answer),
                ("the oracle's answer", case.answer, oracles),
            ]
        for whose, answer, output in trials:
            verdict, reason = ask_checker(checker, case.input, answer, output)
            if verdict != "AC":
                yield f"{case.name}: CHECKER refuses {whose}: {reason}"
                break


def _other_verdict(problem: Problem, cases: Sequence[Case], path: Path, verdict: str) -> str | None:
    """Return a fault if the program gets another verdict. Its first failure ends the run."""
    report = judge_until_failure(problem, read_source(path), cases, default_settings(problem))
    if report.verdict == verdict:
        return None
    failure = report.first_failure
    where = f" ({failure.name}: {failure.message})" if failure else ""
    return f"{label_of(path)} gets {report.verdict}, not {verdict}{where}"
