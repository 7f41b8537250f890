"""Where `stress` gets its inputs: from a problem's `generate`, or from a program of the user's.

Both kinds of generator have these methods:

fresh        yields inputs without end. The same seed gives the same ones
steps        yields each step to a smaller input, from the one at `start`. None is a dead end
second_look  returns other inputs, of which one that is smaller than this may fail too
"""

import itertools
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from checker.base.errors import JudgeError
from checker.base.records import MIB
from checker.execute.build import Program
from checker.execute.run import Run, start_runner
from checker.judging.draws import Draws, simpler
from checker.judging.helper import why_it_failed
from checker.problem.loading import Problem

SMALL_ROUNDS, GROWING_ROUNDS = 40, 15
SMALL_SIZE = 0.25
SECOND_LOOK_ROUNDS, SECOND_LOOK_SECONDS = 200, 3
LARGEST_INPUT = 60 * MIB
# A batch shares one start of Python. What is left of it is wasted when an input fails.
FRESH_BATCH, REPLAY_BATCH, MOST_DRAWS_IN_A_BATCH = 50, 16, 20_000
GATHERING_SECONDS = 0.3


@dataclass(frozen=True)
class Made:
    """An input, with what a generator needs to make it again."""

    input: bytes
    seed: int = 0
    draws: Draws = ()
    answer: bytes = b""  # if that is known already

    @property
    def size(self) -> tuple[int, int, int]:
        """A later draw weighs more, so that moving a list's zeros to its end is a step."""
        weight = sum(at * abs(value) for at, (_, value) in enumerate(self.draws, 1))
        return len(self.input), len(self.draws), weight


@dataclass(frozen=True)
class ProblemsGenerator:
    problem: Problem
    name: str = "generate()"

    def fresh(self, seed: int) -> Iterator[Made]:
        for number in itertools.count():
            rng = Random(f"{seed}/{number}")
            yield Made(self.problem.generate(rng, _size_at(number, rng)).encode(), seed)

    def steps(self, made: Made, start: int) -> Iterator[Made]:
        texts = itertools.islice(self.problem.shrink(made.input.decode()), start, None)
        return (Made(text.encode(), made.seed) for text in texts)

    def second_look(self, made: Made) -> list[Made]:
        rng = Random(f"{made.seed}/again")
        sizes = (SMALL_SIZE * (n / SECOND_LOOK_ROUNDS) ** 2 for n in range(SECOND_LOOK_ROUNDS))
        small = [Made(self.problem.generate(rng, size).encode(), made.seed) for size in sizes]
        needs_a_large_input = all(len(each.input) < len(made.input) for each in small)
        return [] if needs_a_large_input else small


def _size_at(round_number: int, rng: Random) -> float:
    """Return the size to try: small at first, then up to the largest, then a mix of all."""
    if round_number < SMALL_ROUNDS:
        return SMALL_SIZE * round_number / SMALL_ROUNDS
    grown = (round_number - SMALL_ROUNDS) / (GROWING_ROUNDS - 3)
    if round_number < SMALL_ROUNDS + GROWING_ROUNDS:
        return min(1.0, SMALL_SIZE + (1 - SMALL_SIZE) * grown)
    kind = rng.random()
    return 1.0 if kind < 0.15 else rng.random() * (1.0 if kind < 0.35 else 1.5 * SMALL_SIZE)


@dataclass(frozen=True)
class UsersGenerator:
    """A program that prints an input, given a seed. Only one in Python has draws to replay."""

    name: str
    program: Program

    def fresh(self, seed: int) -> Iterator[Made]:
        seeds = itertools.count(seed)
        if self.program.language.name != "Python":
            return map(self._run_alone, seeds)
        return filter(None, self._run_in_batches(((each, None) for each in seeds), FRESH_BATCH))

    def steps(self, made: Made, start: int) -> Iterator[Made | None]:
        if not made.draws:
            return
        jobs = ((made.seed, draws) for draws in itertools.islice(simpler(made.draws), start, None))
        batch = min(REPLAY_BATCH, 1 + MOST_DRAWS_IN_A_BATCH // (1 + len(made.draws)))
        for step in self._run_in_batches(jobs, batch):
            yield step if step and step.size < made.size else None

    def second_look(self, made: Made) -> list[Made]:
        return _gathered(self.fresh(made.seed + 1), SECOND_LOOK_ROUNDS, SECOND_LOOK_SECONDS)

    def _run_alone(self, seed: int) -> Made:
        command = self.program.command
        with start_runner(replace(command, words=(*command.words, str(seed)))) as runner:
            run = runner(b"", LARGEST_INPUT)
        self._check(run, seed)
        return Made(run.stdout, seed)

    def _run_in_batches(
        self, jobs: Iterator[tuple[int, Draws | None]], size: int
    ) -> Iterator[Made | None]:
        """Yield what each seed makes, with its draws if it has any to replay."""
        waiting: list[tuple[int, Draws | None]] = []
        while waiting := [*waiting, *itertools.islice(jobs, size - len(waiting))]:
            outputs, run = _run_batch(self.program, [("", *job) for job in waiting])
            for output in outputs:
                seed, _ = waiting.pop(0)
                yield output and Made(output[0], seed, output[1])
            if waiting and (run.exit_code or run.exceeded):
                seed, draws = waiting.pop(0)
                if draws is None:
                    self._check(run, seed)
                yield None

    def _check(self, run: Run, seed: int) -> None:
        if cause := why_it_failed(run, self.program, LARGEST_INPUT):
            raise JudgeError(f"the generator, {self.name}, fails with the seed {seed}: {cause}")


Generator = ProblemsGenerator | UsersGenerator


def answered_ahead(inputs: Iterator[Made], brute: Program) -> Iterator[Made]:
    """Yield the inputs, most of them with an answer from a brute force in Python.

    That is only quicker. One that is left without is run alone later, which tells of any fault.
    """
    yield next(inputs)  # so that a brute force that never ends is waited for only once
    while batch := _gathered(inputs, FRESH_BATCH, GATHERING_SECONDS):
        jobs = [(made.input.decode("latin-1"), None, None) for made in batch]
        outputs, _ = _run_batch(brute, jobs)
        for made, output in itertools.zip_longest(batch, outputs):
            yield replace(made, answer=output[0]) if output else made


def _gathered(inputs: Iterator[Made], most: int, seconds: float) -> list[Made]:
    gathered, deadline = [], time.monotonic() + seconds
    for made in itertools.islice(inputs, most):
        gathered.append(made)
        if time.monotonic() > deadline:
            break
    return gathered


def _run_batch(program: Program, jobs: object) -> tuple[list[tuple[bytes, Draws] | None], Run]:
    """Run the first jobs, as many as there is time for. forking.py describes them."""
    words = list(program.command.words)
    start = words.index("-c") + 1
    words.append(words[start])
    forking = Path(__file__).with_name("forking.py").read_text(encoding="utf-8")
    words[start] = f"exec({forking!r}, {{'__name__': 'judge'}})"
    with start_runner(replace(program.command, words=tuple(words), may_fork=True)) as runner:
        run = runner(json.dumps(jobs).encode(), LARGEST_INPUT)
    lines = map(json.loads, run.stdout.split(b"\n")[:-1])
    return [done and (done[0].encode("latin-1"), done[1]) for done in lines], run
