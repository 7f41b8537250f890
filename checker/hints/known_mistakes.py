"""Names the program in mistakes/ that does just what a failing program does, on every case."""

import functools
import time
from collections.abc import Mapping, Sequence

from checker.base.records import Case, Hint, Report, group_of
from checker.base.text import counted
from checker.execute.parallel import parallel_map
from checker.execute.source import Source
from checker.handin.given import read_program
from checker.judging.judge import Settings, prepare, trying
from checker.problem.loading import BEYOND, Problem
from checker.problem.mistakes import Mistake, editorial_heading, mistakes_of

SECONDS = 5.0  # for running the mistakes, beyond the time that the program itself took


def known_mistake_hint(
    problem: Problem, report: Report, cases: Sequence[Case], settings: Settings, for_student: bool
) -> Hint | None:
    """The report must have every marked case, since agreeing on a few would be only a guess."""
    results = {result.name: result for result in report.results}
    marked = [case for case in cases if group_of(case.name) != BEYOND]
    if any(case.name not in results for case in marked):
        return None
    failures = {results[case.name].verdict for case in marked} - {"AC"}
    has_own_limits = report.limits not in (problem.limits, *problem.language_limits.values())
    if has_own_limits and failures <= {"TLE", "MLE"}:
        return None
    # Most mistakes differ on the smallest failure, so that is tried first.
    marked.sort(key=lambda case: (results[case.name].verdict == "AC", len(case.input)))
    wanted = {case: results[case.name].behaviour for case in marked}
    deadline = time.monotonic() + SECONDS + sum(r.wall_ms for r in report.results) / 1000
    mistakes = [mistake for mistake in mistakes_of(problem) if mistake.verdict in failures]
    does_the_same = functools.partial(_does_the_same, problem, settings, wanted, deadline)
    alike = list(filter(None, parallel_map(does_the_same, mistakes, settings.jobs)))
    if len(alike) != 1:
        return None
    return Hint("like", _text(problem, alike[0], len(marked), for_student))


def _does_the_same(
    problem: Problem,
    settings: Settings,
    wanted: Mapping[Case, str],
    deadline: float,
    mistake: Mistake,
) -> Mistake | None:
    """Run the mistake until it differs. Return it if it never does."""
    source = read_program(mistake.program)
    seen = _behaviours(source, settings)
    if any(seen.get(case, did) != did for case, did in wanted.items()):
        return None
    unseen = [case for case in wanted if case not in seen]
    if unseen and (program := prepare(problem, source, settings)[0]):
        with trying(problem, program, settings) as try_case:
            for case in unseen:
                if time.monotonic() > deadline:
                    break
                seen[case] = try_case(case).result.behaviour
                if seen[case] != wanted[case]:
                    break
    return mistake if all(seen.get(case) == did for case, did in wanted.items()) else None


@functools.cache
def _behaviours(source: Source, settings: Settings) -> dict[Case, str]:
    """Return what a mistake is known to do, so that it runs once for a whole class."""
    return {}


def _text(problem: Problem, mistake: Mistake, cases: int, for_student: bool) -> str:
    folder = f"problems/{problem.name}" if problem.bundled else problem.name
    other = "a known wrong program" if for_student else f"{folder}/mistakes/{mistake.path.name}"
    every = f"all {counted(cases, 'case')}" if cases > 1 else "the one case"
    text = f"On {every}, your program does just what {other} does."
    if mistake.sentence:
        text += f' That program\'s fault: "{mistake.sentence}"'
    if not for_student and (heading := editorial_heading(problem, mistake)):
        text += f' See "{heading}" in {folder}/editorial.md.'
    return text
