"""Checks that a problem's tests are right, reproducible and strong."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.records import SAMPLE, Case, group_of
from checker.base.text import counted
from checker.compare import FORMS, ask_checker, compare
from checker.execute.parallel import parallel_map
from checker.handin.program import read_program
from checker.judging.checking import started_checker
from checker.judging.judge import default_settings, prepare
from checker.judging.trials import ROOM_FACTOR, seconds_needed, trial
from checker.problem.cases import make_cases, promised_cases, select_groups, testdata_folder
from checker.problem.loading import Problem, label_of, lack_of_solution
from checker.problem.mistakes import mistakes_of
from checker.problem.testdata import differences

Check = tuple[str, list[str]]  # what was checked, and the faults found

# What a class is sure to print, and a checker should refuse.
WRONG_OUTPUTS = {"an empty output": b"", "a prompt": b"Enter the input:\n"}


@dataclass(frozen=True)
class _Tried:
    label: str
    verdict: str
    fault: str | None
    seconds: float  # infinite if it did not end even with more time
    limit: float

    @property
    def share(self) -> float:
        return self.seconds / self.limit

    def __str__(self) -> str:
        taken = (
            f"{self.seconds:.2f}"
            if self.seconds < math.inf
            else f"over {ROOM_FACTOR * self.limit:g}"
        )
        return f"{self.label}, takes {taken} s of {self.limit:g} s"


def verify(
    problem: Problem, jobs: int, note: Callable[[str], None] = lambda text: None
) -> Iterator[Check]:
    """Yield each check that the problem has the means for. `note` gets what is not a fault."""
    cases = make_cases(problem)  # this validates each input that the statement covers
    promised = select_groups(cases, (), beyond=False)
    qualities = "valid and distinct" if "validate" in problem.defined else "distinct"
    count = len({case.input for case in promised})
    shared = f", in {len(promised)} cases" if count < len(promised) else ""
    yield f"{counted(count, 'input')} {qualities}{shared}", list(_repeats(problem, cases))
    if problem.checker:
        refusals = list(_refusals(problem, promised))
        if refusals and problem.checker_program and problem.solutions:
            # Kattis lets an answer be anything that helps the checker, such as only a total.
            note(f"{refusals[0]}. That is right only if its answers are not meant as outputs")
        else:
            yield f"{problem.checker_name} accepts their answers", refusals
    elif "solve" in problem.defined:
        wrong = [case.name for case in promised if not _is_the_oracles(problem, case)]
        yield "their answers are the oracle's", [f"{name} has another answer" for name in wrong]
    if problem.bundled and testdata_folder(problem).is_dir():
        stale = [f"{path} differs: run make testdata" for path in differences(problem, cases)]
        yield f"testdata holds the bytes of {counted(len(cases), 'case')}", stale
    elif "cases" in problem.defined:
        changed = [name for name, _ in sorted(set(problem.cases()) - set(problem.cases()))]
        yield "the cases are the same each time", [f"{name} changes" for name in changed]
    yield from _programs(problem, promised, jobs, note)


def gaps(problem: Problem) -> Iterator[str]:
    """Yield what the problem's author should know, though it need not be a fault."""
    if not problem.solutions:
        yield lack_of_solution(problem)
    with started_checker(problem, default_settings(problem).sandbox) as checker:
        if checker is None:
            return
        case = max(promised_cases(problem), key=lambda case: len(case.answer))
        for what, output in WRONG_OUTPUTS.items():
            try:
                if ask_checker(checker, case.input, case.answer, output)[0] == "AC":
                    yield f"{problem.name}: {problem.checker_name} accepts {what} for {case.name}"
            except JudgeError as error:
                yield f"{problem.name}: {what} would leave a student unmarked: {error}"


def _repeats(problem: Problem, cases: Sequence[Case]) -> Iterator[str]:
    """Yield each input that a group has twice, or that groups share with different answers."""
    seen: dict[bytes, list[Case]] = {}
    for case in cases:
        for other in seen.setdefault(case.input, []):
            if group_of(other.name) == group_of(case.name):
                yield f"{case.name} has the same input as {other.name}"
                break
            if not problem.checker and compare(problem.form, other.answer, case.answer)[0] != "AC":
                yield f"{case.name} has the same input as {other.name}, but another answer"
                break
        seen[case.input].append(case)


def _is_the_oracles(problem: Problem, case: Case) -> bool:
    oracles, is_exact = problem.solve(case.input.decode()).encode(), problem.form in FORMS
    return compare(problem.form, oracles, case.answer, strict=is_exact)[0] == "AC"


def _refusals(problem: Problem, cases: Sequence[Case]) -> Iterator[str]:
    """Yield a fault for each case whose answer, or whose oracle's answer, the checker refuses."""
    with started_checker(problem, default_settings(problem).sandbox) as checker:
        assert checker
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
                    yield f"{case.name}: {problem.checker_name} refuses {whose}: {reason}"
                    break


def _programs(
    problem: Problem, cases: Sequence[Case], jobs: int, note: Callable[[str], None]
) -> Iterator[Check]:
    """Hold each program to what is claimed for it, and say how much room the time limit leaves."""
    sources = [read_program(path, problem.driver) for path in problem.solutions]
    # Build them side by side. They then take turns on all CPUs, and mistakes get one CPU each.
    parallel_map(lambda source: prepare(problem, source, default_settings(problem)), sources, jobs)
    right = [_try(problem, cases, path, "AC", jobs=jobs) for path in problem.solutions]
    if right:
        yield f"{counted(len(right), 'solution')} accepted", [t.fault for t in right if t.fault]
    wrong = parallel_map(
        lambda m: _try(problem, cases, m.program, m.verdict, m.passes), mistakes_of(problem), jobs
    )
    if wrong:
        faults = [tried.fault for tried in wrong if tried.fault]
        yield f"{counted(len(wrong), 'mistake')} caught as stated", faults
    right = [tried for tried in right if tried.verdict in ("AC", "TLE")]
    slow = [tried for tried in wrong if tried.verdict == "TLE"]
    if right:
        note(f"the slowest solution, {max(right, key=lambda tried: tried.share)}")
    if slow:
        note(f"the fastest mistake that is too slow, {min(slow, key=lambda tried: tried.share)}")
    for limit in sorted({tried.limit for tried in right}):  # a language may have its own
        tight = max((t for t in right if t.limit == limit), key=lambda tried: tried.seconds)
        if tight.share * ROOM_FACTOR > 1:
            better = math.ceil(ROOM_FACTOR * min(tight.seconds, ROOM_FACTOR * limit) * 2) / 2
            freed = [t.label for t in slow if t.limit == limit and t.seconds <= better]
            note(
                f"{tight.label} uses over half of its time limit, so a slower machine may fail it: "
                f"try a limit of {better:g} s"
                + (f", though {freed[0]} would then pass" if freed else "")
            )


def _try(
    problem: Problem,
    cases: Sequence[Case],
    path: Path,
    verdict: str,
    passes: Sequence[str] | None = None,
    jobs: int = 1,
) -> _Tried:
    source, settings = read_program(path, problem.driver), default_settings(problem, jobs)
    tried = trial(problem, source, cases, settings, by_group=passes is not None)
    got, fault = tried.report.verdict, None
    if got != verdict:
        fault = f"{label_of(path)} gets {got}, not {verdict}{tried.outcome.removeprefix(got)}"
    elif passes is not None and set(passes) not in ({*tried.passes}, {*tried.passes} - {SAMPLE}):
        passed = ", ".join(tried.passes) or "no group"
        fault = f"{label_of(path)} passes {passed}, but says that it passes {', '.join(passes)}"
    seconds = seconds_needed(problem, source, cases, settings, tried)
    return _Tried(label_of(path), got, fault, seconds, tried.report.limits.seconds)
