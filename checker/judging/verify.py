"""Checks that a problem's tests are right, reproducible and strong."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from checker.base.errors import JudgeError
from checker.base.records import SAMPLE, Case, group_of
from checker.base.text import counted, listed
from checker.compare import FORMS, compare
from checker.execute.parallel import parallel_map
from checker.handin.given import read_program
from checker.judging.answers import answering_solution, with_answers
from checker.judging.checking import start_checker
from checker.judging.judge import default_settings
from checker.judging.testdata import differences
from checker.judging.trials import ROOM_FACTOR, seconds_needed, trial
from checker.judging.verdict import Check as Checking
from checker.problem.cases import read_inputs, select_groups, testdata_folder
from checker.problem.faults import Complain, errors_to, refuse
from checker.problem.loading import Problem, label_of, lack_of_solution
from checker.problem.mistakes import Mistake, mistakes_of
from checker.problem.unused import misnamed_functions, unused_files

Check = tuple[str, list[str]]  # what was checked, and the faults found
Say = Callable[[str], None]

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
    problem: Problem, jobs: int, note: Say = lambda text: None, complain: Complain = refuse
) -> Iterator[Check]:
    """Yield each check that the problem has the means for.

    `note` gets what its author should know, though it need not be a fault. `complain` gets each
    fault that keeps a part of the folder from being used, and the checks leave that part out.
    """
    inputs, mistakes = read_inputs(problem, complain), mistakes_of(problem, complain)
    cases = with_answers(problem, inputs, complain)
    if not problem.bundled and (unused := unused_files(problem)):
        note(f"the judge does not use {listed(unused)}")
    for slip in misnamed_functions(problem):
        note(slip)
    if not problem.solutions:
        note(lack_of_solution(problem).replace(problem.name, "it", 1))
    if not (promised := select_groups(cases, (), beyond=False)):
        return
    qualities = "valid and distinct" if "validate" in problem.defined else "distinct"
    count = len({case.input for case in promised})
    shared = f", in {len(promised)} cases" if count < len(promised) else ""
    yield f"{counted(count, 'input')} {qualities}{shared}", list(_repeats(problem, cases))
    unanswered = {one.name for one in inputs if one.answer is None}
    made = [case for case in cases if case.name in unanswered and "solve" not in problem.defined]
    if made:
        yield f"{counted(len(made), 'answer')} made by {label_of(answering_solution(problem))}", []
    if blank := [case.name for case in made if not (problem.checker or case.answer.strip())]:
        note(f"the solution prints nothing, so every program must, in {listed(blank)}")
    if problem.form == "lines" and not problem.checker:
        # No solution would fail on these, so nothing else shows such a slip.
        unconfirmed = made if problem.solutions else promised
        if padded := [case.name for case in unconfirmed if re.search(rb"[ \t]\n", case.answer)]:
            note(f"the answer ends a line with a blank, so every program must, in {listed(padded)}")
    with errors_to(complain):
        if problem.checker:
            yield from _try_checker(problem, promised, note)
        elif "solve" in problem.defined:
            wrong = [case.name for case in promised if not _is_the_oracles(problem, case)]
            yield "their answers are the oracle's", [f"{name} has another answer" for name in wrong]
    with errors_to(complain):
        if testdata_folder(problem):
            stale = [f"{path} differs: run make testdata" for path in differences(problem, cases)]
            yield f"testdata holds the bytes of {counted(len(cases), 'case')}", stale
        elif "cases" in problem.defined:
            changed = [name for name, _ in sorted(set(problem.cases()) - set(problem.cases()))]
            yield "the cases are the same each time", [f"{name} changes" for name in changed]
    yield from _programs(problem, promised, mistakes, jobs, note, complain)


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


def _try_checker(problem: Problem, cases: Sequence[Case], note: Say) -> Iterator[Check]:
    """See that the checker accepts the answers, and refuses what is plainly wrong."""
    name = problem.checker_name
    with start_checker(problem, default_settings(problem).sandbox) as check:
        refusals = [fault for case in cases if (fault := _refusal(problem, check, case))]
        if refusals and problem.checker_program and problem.solutions:
            # Kattis lets an answer be anything that helps the checker, such as only a total.
            note(f"{refusals[0]}. That is right only if its answers are not meant as outputs")
        else:
            yield f"{name} accepts their answers", refusals
        case = max(cases, key=lambda case: len(case.answer))
        for what, output in WRONG_OUTPUTS.items():
            try:
                if check(case.input, case.answer, output)[0] == "AC":
                    note(f"{name} accepts {what} for {case.name}")
            except JudgeError as error:
                note(f"{what} would leave a student unmarked: {error}")


def _refusal(problem: Problem, check: Checking, case: Case) -> str:
    """Return the fault, if the checker refuses the case's answer or the oracle's."""
    trials = [("its answer", case.answer, case.answer)]
    if "solve" in problem.defined:
        oracles = problem.solve(case.input.decode()).encode()
        trials.append(("its answer", oracles, case.answer))
        trials.append(("the oracle's answer", case.answer, oracles))
    for whose, answer, output in trials:
        got, reason = check(case.input, answer, output)
        if got != "AC":
            return f"{case.name}: {problem.checker_name} refuses {whose}: {reason}"
    return ""


def _programs(
    problem: Problem,
    cases: Sequence[Case],
    mistakes: Sequence[Mistake],
    jobs: int,
    note: Say,
    complain: Complain,
) -> Iterator[Check]:
    """Hold each program to what is claimed for it."""

    def try_all(claims: Sequence[Mistake]) -> list[_Tried]:
        def attempt(claim: Mistake) -> _Tried | None:
            with errors_to(complain):
                return _try(problem, cases, claim, max(jobs // len(claims), 1))
            return None

        return list(filter(None, parallel_map(attempt, claims, jobs)))

    if right := try_all([Mistake(path, "AC") for path in problem.solutions]):
        yield f"{counted(len(right), 'solution')} accepted", [t.fault for t in right if t.fault]
    if wrong := try_all(mistakes):
        faults = [tried.fault for tried in wrong if tried.fault]
        yield f"{counted(len(wrong), 'mistake')} caught as stated", faults
    _note_room(right, wrong, note)


def _note_room(right: Sequence[_Tried], wrong: Sequence[_Tried], note: Say) -> None:
    """Say how much room the time limit leaves."""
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


def _try(problem: Problem, cases: Sequence[Case], claim: Mistake, jobs: int) -> _Tried:
    path, verdict, passes = claim.program, claim.verdict, claim.passes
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
