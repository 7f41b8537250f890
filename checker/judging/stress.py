"""Looks for an input on which a program fails, and shrinks it."""

import contextlib
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.records import Attempt, Case
from checker.base.text import counted, keep_bytes
from checker.judging.generators import Generator, Made
from checker.judging.helper import NoAnswer
from checker.problem.loading import Problem

LEAST_ROUNDS = 40  # however short the search, before the generator is blamed
SAME_INPUT_SECONDS = 2.5  # a generator that is seeded by the clock changes once a second
SHRINK_SECONDS = 60
MORE_FAILURES, MORE_SECONDS = 8, 1


@dataclass
class Stress:
    """One search for a failure."""

    problem: Problem
    generator: Generator
    answer: Callable[[bytes], bytes]
    run: Callable[[Case], Attempt]
    show: Callable[[str], None]
    runs: int = 0
    largest: int = 0  # in bytes
    failures: list[tuple[Made, Attempt]] = field(default_factory=list)  # ever smaller
    more: list[Attempt] = field(default_factory=list)  # failures like those, on unrelated inputs
    others_seen: int = 0  # inputs that the second look chose from
    cut_short: bool = False
    seen: set[int] = field(default_factory=set)  # the hashes of inputs

    def find(self, inputs: Iterable[Made], seconds: float) -> bool:
        """Try the inputs until one fails or the time is up. Return whether one failed."""
        start = time.monotonic()
        for rounds, made in enumerate(inputs, 1):
            if failure := self._failure_on(made):
                self.failures.append((made, failure))
                return True
            self.show(f"{counted(self.runs, 'input')} tried")
            spent = time.monotonic() - start
            is_stuck = len(self.seen) == 1 and rounds > LEAST_ROUNDS
            if is_stuck and spent > min(seconds, SAME_INPUT_SECONDS):
                what = "the same input" if made.input.strip() else "nothing"
                raise JudgeError(f"{self.generator.name} gave {what} for each of {rounds} seeds")
            if spent > seconds and (self.runs > 1 or rounds > LEAST_ROUNDS):
                break
        if not self.runs:
            cause = self.problem.why_invalid(keep_bytes(made.input))
            raise JudgeError(f"{self.generator.name} makes no valid input: {cause}")
        return False

    def shrink(self) -> Attempt:
        """Return the smallest input found that fails with the same verdict.

        Steps may stop short of the smallest, so a shorter failure among other inputs is a second
        start. Ctrl-C or the deadline ends the search early.
        """
        deadline = time.monotonic() + SHRINK_SECONDS
        try:
            self._descend(deadline)
            best, _ = self.failures[-1]
            others = sorted(self.generator.second_look(best), key=lambda made: len(made.input))
            self.others_seen = len(others)
            for made in others:
                if len(made.input) < len(best.input) and self._step_to(made, deadline):
                    self._descend(deadline)
                    break
            self._find_more(others)
        except (KeyboardInterrupt, TimeoutError):
            self.cut_short = True
        except JudgeError as error:  # the failure that was found still stands
            note(str(error))
            self.cut_short = True
        return self.failures[-1][1]

    def evidence(self) -> list[Attempt]:
        """Return the smallest failure, and then the others in which hints may seek a pattern."""
        shrunk = [failure for _, failure in reversed(self.failures)]
        return shrunk[:1] if self.problem.drawing else [*shrunk, *self.more]

    def _find_more(self, inputs: Iterable[Made]) -> None:
        """Keep more wrong answers: a few related ones may hide a pattern, or show one by chance."""
        if self.problem.drawing or self.failures[-1][1].result.verdict != "WA":
            return
        deadline = time.monotonic() + MORE_SECONDS
        for made in inputs:
            if len(self.more) == MORE_FAILURES or time.monotonic() > deadline:
                return
            if failure := self._same_failure_on(made):
                self.more.append(failure)

    def _descend(self, deadline: float) -> None:
        """Take steps until a whole pass finds none.

        After a step the pass goes on from the same place in the new list of steps: starting
        over would try again, at great length, steps like those that have just failed.
        """
        place = 0
        while True:
            steps = enumerate(self.generator.steps(self.failures[-1][0], place), place)
            taken = next((index for index, made in steps if self._step_to(made, deadline)), None)
            if taken is None and place == 0:
                return
            place = taken or 0

    def _step_to(self, made: Made | None, deadline: float) -> bool:
        """Keep this input if it fails as the last did."""
        if time.monotonic() > deadline:
            raise TimeoutError
        if made and (failure := self._same_failure_on(made)):
            self.failures.append((made, failure))
            self.show(f"shrinking: {len(made.input)} bytes")
            return True
        return False

    def _same_failure_on(self, made: Made) -> Attempt | None:
        """An input that gets another verdict, or has no answer, is passed over."""
        with contextlib.suppress(NoAnswer):
            failure = self._failure_on(made)
            if failure and failure.result.verdict == self.failures[0][1].result.verdict:
                return failure
        return None

    def _failure_on(self, made: Made) -> Attempt | None:
        """Run the program on the input, unless that is not valid or was seen before."""
        if hash(made.input) in self.seen:
            return None
        self.seen.add(hash(made.input))
        if not made.input.strip() or self.problem.why_invalid(keep_bytes(made.input)):
            return None
        self.runs += 1
        self.largest = max(self.largest, len(made.input))
        answer = made.answer or self.answer(made.input)
        tried = self.run(Case(f"stress/{self.runs}", made.input, answer))
        return None if tried.result.verdict == "AC" else tried
