"""Names the program in mistakes/ that does just what a failing program does, on every case."""

import functools
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from checker.base.records import Case, Hint, Report, Result
from checker.base.text import counted
from checker.handin.program import read_program
from checker.judging.fingerprints import fingerprint, stored_fingerprints
from checker.judging.judge import Settings, judge
from checker.problem.loading import Problem
from checker.problem.mistakes import Mistake, editorial_heading, mistakes_of


@dataclass
class KnownMistakes:
    """`cases` are all the marked ones, since agreeing on a few would be only a guess."""

    problem: Problem
    cases: Sequence[Case]
    settings: Settings
    seconds: float = math.inf  # for running the mistakes that have no stored fingerprint
    seen: dict[tuple[Mistake, str], str] = field(default_factory=dict)  # behaviour on each case

    @functools.cached_property
    def mistakes(self) -> list[Mistake]:
        return mistakes_of(self.problem)

    @functools.cached_property
    def stored(self) -> dict[Mistake, str]:
        return stored_fingerprints(self.problem, self.cases)

    def hint(self, report: Report, for_student: bool = False) -> Hint | None:
        names = {case.name for case in self.cases}
        results = [result for result in report.results if result.name in names]
        failures = {result.verdict for result in results} - {"AC"}
        if len(results) < len(self.cases) or not failures:
            return None
        has_own_limits = report.limits not in (
            self.problem.limits,
            *self.problem.language_limits.values(),
        )
        if has_own_limits and failures <= {"TLE", "MLE"}:
            return None
        deadline = time.monotonic() + self.seconds
        alike = [
            mistake
            for mistake in self.mistakes
            if mistake.verdict in failures and self._does_the_same(mistake, results, deadline)
        ]
        return Hint("like", self._text(alike[0], for_student)) if len(alike) == 1 else None

    def _does_the_same(self, mistake: Mistake, results: list[Result], deadline: float) -> bool:
        """Without a fingerprint, run the mistake until it differs, on the failed cases first."""
        if mistake in self.stored:
            return self.stored[mistake] == fingerprint(results)
        wanted = {result.name: result.behaviour for result in results}

        def differs() -> bool:
            return any(self.seen.get((mistake, name), did) != did for name, did in wanted.items())

        def note(result: Result) -> None:
            self.seen[mistake, result.name] = result.behaviour

        def is_over(_case: Case) -> bool:
            return time.monotonic() > deadline or differs()

        unseen = [case for case in self.cases if (mistake, case.name) not in self.seen]
        unseen.sort(key=lambda case: (not wanted[case.name], len(case.input)))
        if unseen and not is_over(unseen[0]):
            settings = replace(self.settings, jobs=1)
            judge(self.problem, read_program(mistake.program), unseen, settings, note, is_over)
        return all(self.seen.get((mistake, name)) == did for name, did in wanted.items())

    def _text(self, mistake: Mistake, for_student: bool) -> str:
        folder = f"problems/{self.problem.name}" if self.problem.bundled else self.problem.name
        other = "a known wrong program" if for_student else f"{folder}/mistakes/{mistake.path.name}"
        text = (
            f"On {'all ' if self.cases[1:] else 'the '}{counted(len(self.cases), 'case')}, your "
            f"program does just what {other} does."
        )
        if mistake.sentence:
            text += f' That program\'s fault: "{mistake.sentence}"'
        if not for_student and (heading := editorial_heading(self.problem, mistake)):
            text += f' See "{heading}" in {folder}/editorial.md.'
        return text
