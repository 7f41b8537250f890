"""Makes a generator's input smaller by changing the random numbers that it drew.

The generator itself prints every input that is tried, so each is valid: a count still matches its
list, and a tree is still a tree. forking.py records the draws and plays them back. Each draw
keeps the place in the code that asked for it, so a shorter list does not disturb what follows it.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

Draws = Sequence[tuple[int, int]]  # in the order drawn: the place that asked, and the value

MOST_PIECES = 32  # a longer list is not taken apart item by item: nobody would read it anyway
LARGEST_EXACT, ROUGH_HALVINGS = 10**6, 4  # a larger value is not worth lowering to its last digit


def simpler(draws: Draws) -> Iterator[Draws]:
    """Yield draws to try in place of these, those that could remove the most first."""
    by_place = _grouped(range(len(draws)), lambda at: draws[at][0])
    few = [at for group in by_place if len(group) <= MOST_PIECES for at in group]
    for _ in range(2):  # a smaller bound frees more items, as long as their values still vary
        for at in few:
            yield from _with_fewer_rounds(draws, at)
        yield from _lowered(draws, (group for group in by_place if len(group) == 1))
    for group in by_place:  # cut a piece, and end with zeros, which a lower count can then drop
        for first, last in _pieces(len(group)):
            zeros = [(draws[at][0], 0) for at in group[first:last]]
            yield [*_without(draws, group[first:last]), *zeros]
    equal = [group for group in _grouped(few, lambda at: draws[at][1]) if len(group) > 1]
    yield from _lowered(draws, equal)  # a fault may need two values to stay equal
    yield from _lowered(draws, ([at] for at in few))


def _with_fewer_rounds(draws: Draws, at: int) -> Iterator[Draws]:
    """Take one draw for the count of a loop. Lower it, and cut as many rounds out of the loop."""
    place, count = draws[at]
    end = next((i for i in range(at + 1, len(draws)) if draws[i][0] == place), len(draws))
    loops = _grouped(range(at + 1, end), lambda i: draws[i][0])
    for length in sorted({len(loop) for loop in loops if len(loop) > 1 and count > 0}):
        width = max(1, length // count)  # draws in a round, as the count need not be the length
        alike = [[*loop, loop[-1] + 1] for loop in loops if len(loop) == length]
        for first, last in _pieces(min(count, length)):
            fewer = _changed(draws, [at], count - (last - first))
            rounds = (range(loop[first * width], loop[last * width]) for loop in alike)
            yield _without(fewer, itertools.chain(*rounds))
            if width > 1 and length % count == 0:  # it may count the columns of a grid
                columns = (loop[c:length:count] for loop in alike for c in range(first, last))
                yield _without(fewer, itertools.chain(*columns))


def _pieces(length: int) -> Iterator[tuple[int, int]]:
    """Yield the bounds of a list's whole, then of its halves, then of its quarters, and so on."""
    size = length
    while size and size * MOST_PIECES >= length:
        for first in reversed(range(0, length, size)):
            yield first, min(first + size, length)
        size = (size + 1) // 2 if size > 1 else 0


def _lowered(draws: Draws, groups: Iterable[list[int]]) -> Iterator[Draws]:
    """Set each group to 0, to half its value, to three quarters... Repeated, this bisects."""
    for group in groups:
        value = draws[group[0]][1]
        sign, size = (1 if value > 0 else -1), abs(value)
        for halvings in range(size.bit_length() if size <= LARGEST_EXACT else ROUGH_HALVINGS):
            yield _changed(draws, group, sign * (size - (size >> halvings)))


def _grouped(positions: Iterable[int], key: Callable[[int], Hashable]) -> list[list[int]]:
    groups = defaultdict(list)
    for at in positions:
        groups[key(at)].append(at)
    return list(groups.values())


def _changed(draws: Draws, positions: Iterable[int], value: int) -> Draws:
    changed = list(draws)
    for at in positions:
        changed[at] = (draws[at][0], value)
    return changed


def _without(draws: Draws, positions: Iterable[int]) -> Draws:
    cut = set(positions)
    return [draw for at, draw in enumerate(draws) if at not in cut]
