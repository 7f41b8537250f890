"""Looks for an input on which a program fails, and shrinks it."""

import itertools
import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from random import Random

from checker.base.errors import JudgeError
from checker.base.records import Attempt, Case
from checker.base.text import counted
from checker.judging.own_cases import answer_with_solution
from checker.problem.loading import Problem

SMALL_ROUNDS, GROWING_ROUNDS = 40, 15
SMALL_SIZE = 0.25
SECOND_LOOK_ROUNDS = 200
SHRINK_SECONDS = 60
CASE_NAME = "stress/found"


def size_at(round_number: int, rng: Random) -> float:
    """Return the size to try: small at first, then up to the largest, then a mix of all."""
    if round_number < SMALL_ROUNDS:
        return SMALL_SIZE * round_number / SMALL_ROUNDS
    grown = (round_number - SMALL_ROUNDS) / (GROWING_ROUNDS - 3)
    if round_number < SMALL_ROUNDS + GROWING_ROUNDS:
        return min(1.0, SMALL_SIZE + (1 - SMALL_SIZE) * grown)
    kind = rng.random()
    return 1.0 if kind < 0.15 else rng.random() * (1.0 if kind < 0.35 else 1.5 * SMALL_SIZE)


@dataclass
class Stress:
    """One search for a failure. The same seed tries the same inputs in the same order."""

    problem: Problem
    run: Callable[[Case], Attempt]
    seed: int
    show: Callable[[str], None]
    runs: int = 0
    largest: int = 0  # in bytes
    steps: int = 0
    cut_short: bool = False
    ruled_out: set[int] = field(default_factory=set)  # hashes of invalid and of accepted inputs

    def find(self, seconds: float) -> Attempt | None:
        """Try generated inputs until one fails or the time is up."""
        deadline = time.monotonic() + seconds
        for number in itertools.count():
            rng = Random(f"{self.seed}/{number}")
            text = self.problem.generate(rng, size_at(number, rng))
            tried = self._try(text)
            if tried and tried.result.verdict != "AC":
                return tried
            self.show(f"{counted(self.runs, 'input')} tried")
            if time.monotonic() > deadline and (self.runs or number > SMALL_ROUNDS):
                break
        if not self.runs:
            raise JudgeError(f"generate() makes no valid input: {self.problem.why_invalid(text)}")
        return None

    def shrink(self, failure: Attempt) -> Attempt:
        """Return the smallest input found that fails with the same verdict.

        Ctrl-C or the deadline ends the search early.
        """
        best, deadline = failure, time.monotonic() + SHRINK_SECONDS
        try:
            for best in self._smaller_failures(failure, deadline):
                self.steps += 1
                self.show(f"shrinking: {len(best.case.input)} bytes")
        except (KeyboardInterrupt, TimeoutError):
            self.cut_short = True
        return best

    def _smaller_failures(self, best: Attempt, deadline: float) -> Iterator[Attempt]:
        """Yield ever smaller failures. Shrinking may stop early, so try fresh small inputs too."""
        best = yield from self._descend(best, deadline)
        rng = Random(f"{self.seed}/again")
        sizes = (SMALL_SIZE * (n / SECOND_LOOK_ROUNDS) ** 2 for n in range(SECOND_LOOK_ROUNDS))
        fresh = [self.problem.generate(rng, size) for size in sizes]
        if len(best.case.input) > max(map(len, fresh)):
            return  # the fault needs a large input
        for text in fresh:
            is_shorter = len(text) < len(best.case.input)
            if is_shorter and (alike := self._fails_alike(text, best, deadline)):
                yield alike
                best = yield from self._descend(alike, deadline)

    def _descend(self, best: Attempt, deadline: float) -> Generator[Attempt, None, Attempt]:
        """Take steps until a whole pass finds none, and return the last.

        After a step the pass goes on from the same place in the new list of steps: starting
        over would try again, at great length, steps like those that have just failed.
        """
        place, visited = 0, {best.case.input}
        while True:
            offered = enumerate(self.problem.shrink(best.case.input.decode()))
            for index, text in itertools.islice(offered, place, None):
                is_new = text.encode() not in visited
                if is_new and (alike := self._fails_alike(text, best, deadline)):
                    best, place = alike, index
                    visited.add(best.case.input)
                    yield best
                    break
            else:
                if place == 0:
                    return best
                place = 0

    def _fails_alike(self, text: str, failure: Attempt, deadline: float) -> Attempt | None:
        if time.monotonic() > deadline:
            raise TimeoutError
        tried = self._try(text)
        return tried if tried and tried.result.verdict == failure.result.verdict else None

    def _try(self, text: str) -> Attempt | None:
        """Run the program on the input, unless that is not valid or is known to be accepted."""
        if hash(text) in self.ruled_out or self.problem.why_invalid(text):
            self.ruled_out.add(hash(text))
            return None
        self.runs += 1
        self.largest = max(self.largest, len(text))
        tried = self.run(self._case(text))
        if tried.result.verdict == "AC":
            self.ruled_out.add(hash(text))
        return tried

    def _case(self, text: str) -> Case:
        """Answer the input with the oracle or, if the problem has none, with its solution."""
        if "solve" in self.problem.defined or not self.problem.solutions:
            return Case(CASE_NAME, text.encode(), self.problem.solve(text).encode())
        (case,) = answer_with_solution(self.problem, [(CASE_NAME, "a generated input", text)])
        return case
