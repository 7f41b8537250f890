"""Runs a Python program many times for one start, and records or replays its random draws.

The judge does not import this. It runs in the sandbox, and its last argument is the code that
starts a Python program. It reads a JSON list of jobs: the input, a generator's seed or null, and
the draws to replay or null. It forks for each, so that no job sees what another left behind. For
each it prints a line of JSON: the output and the draws, or null if a replay came to nothing.
"""

import atexit
import json
import os
import random
import site  # noqa: F401 (once here, and not in each child)
import sys
import time
from collections.abc import Callable
from types import CodeType, FrameType

BATCH_SECONDS = 0.3  # no job starts after this, so each has nearly all of the run's time limit
CALLERS = 4  # how many frames tell one place in the generator from another
FLOATS = 1 << 53  # random() gives one of so many values

Original = random.Random
chance = Original()  # in place of the system's entropy, so that a run can be repeated
drawn: list[tuple[int, int]] = []
script: dict[int, list[int]] = {}  # for each place, the values to replay, last first
most_draws: int | None = None  # in a replay


def draw(low: int, high: int, fresh: Callable[[], int]) -> int:
    """Return a number from low to high. A replay that has run out gives the one nearest to 0."""
    place, frames = 0, 0
    frame: FrameType | None = sys._getframe(1)
    while frame and frames < CALLERS:
        if frame.f_globals is not globals() and frame.f_globals is not vars(random):
            place, frames = hash((place, frame.f_code.co_firstlineno, frame.f_lasti)), frames + 1
        frame = frame.f_back
    if most_draws is None:
        value = fresh()
    elif len(drawn) == most_draws:
        os._exit(1)  # this is no simpler, and one that draws until it is content may never end
    else:
        value = max(low, min(high, script[place].pop() if script.get(place) else 0))
    drawn.append((place, value))
    return value


class Replayable(random.Random):
    """All of Random's other methods come down to these. A seed gives what it always does."""

    def seed(self, a: object = None, version: int = 2) -> None:
        super().seed(chance.getrandbits(64) if a is None else a, version)  # type: ignore[arg-type]

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if isinstance(start, int) and isinstance(stop, int) and step == 1 and start < stop:
            return draw(start, stop - 1, lambda: start + self._fresh_below(stop - start))
        return super().randrange(start, stop, step)

    def random(self) -> float:
        return draw(0, FLOATS - 1, lambda: int(Original.random(self) * FLOATS)) / FLOATS

    def getrandbits(self, k: int) -> int:
        return draw(0, (1 << k) - 1, lambda: Original.getrandbits(self, k))

    def _randbelow(self, n: int) -> int:
        return draw(0, n - 1, lambda: self._fresh_below(n)) if n else 0

    def _fresh_below(self, n: int) -> int:
        while (value := Original.getrandbits(self, n.bit_length())) >= n:
            pass
        return value


def take_over_random(seed: int, draws: list[list[int]] | None) -> None:
    global most_draws  # noqa: PLW0603 (every Random shares it)
    if draws is not None:
        most_draws = len(draws)
        for place, value in reversed(draws):
            script.setdefault(place, []).append(value)
    chance.seed(seed)
    shared = Replayable(seed)  # seeded for a generator that ignores its argument
    vars(random).update({name: getattr(shared, name) for name in random.__all__ if name.islower()})
    vars(random).update(Random=Replayable, SystemRandom=Replayable)


def be_the_program(start: CodeType, given: str, output: int, notes: int) -> None:
    """Run the program, and exit. Python's own tidying up would take longer than all the rest."""

    def leave() -> None:
        if has_succeeded:
            os.write(notes, json.dumps(drawn).encode())
            if not sys.stdout.closed:
                sys.stdout.flush()
            names.clear()  # which flushes the files that it opened
            os._exit(0)

    names, has_succeeded = vars(sys.modules["__main__"]), False
    atexit.register(leave)  # it runs after the program's threads, and its own such functions
    with open(".in", "w+b") as file:
        os.pwrite(file.fileno(), given.encode("latin-1"), 0)
        os.dup2(file.fileno(), 0)
    os.dup2(output, 1)
    try:
        exec(start, names)
    except SystemExit as stop:
        if stop.code:
            raise
    has_succeeded = True
    sys.exit()


def read_and_close(descriptor: int) -> str:
    with open(descriptor, "rb") as file:
        file.seek(0)
        return file.read().decode("latin-1")  # which keeps every byte


def serve(start: CodeType) -> None:
    """Do the jobs. One with no draws that fails ends the batch, with its status."""
    deadline = time.monotonic() + BATCH_SECONDS
    for given, seed, draws in json.loads(read_and_close(os.dup(0))):
        files = [os.open(name, os.O_RDWR | os.O_CREAT | os.O_TRUNC) for name in (".out", ".draws")]
        if not os.fork():
            if seed is not None:
                sys.argv.append(str(seed))
                take_over_random(seed, draws)
            be_the_program(start, given, *files)
        status = os.waitstatus_to_exitcode(os.wait()[1])
        if status and draws is None:
            sys.exit(status if status > 0 else 128 - status)
        text, notes = map(read_and_close, files)
        print("null" if status else f"[{json.dumps(text)}, {notes or '[]'}]", flush=True)
        if time.monotonic() > deadline:
            break


if __name__ == "judge":
    serve(compile(sys.argv.pop(), "<string>", "exec"))
