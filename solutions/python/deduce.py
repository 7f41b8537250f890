"""Minesweeper Deduction (Baekjoon 7624).

Problem: put "*" on each hidden cell that is a mine in every arrangement that fits the clues, and
         a space on each that is a mine in none.
Idea:    first settle what one or two clues tell. Then sweep over the other cells, and try both
         values of each. The cells ahead need to know only how many mines each clue has been given,
         so all the arrangements that agree on that go on as one state. This is dynamic
         programming. Two fronts start at opposite ends of the board, and meet.
Cost:    O(cells * 5^k) time, where k clues are half-passed at once. The direction of the sweep is
         chosen to keep that low.
"""

from __future__ import annotations

import sys

SAFE, MINE = 0, 1
NOTHING_FITS = "deduce: no arrangement of mines fits the clues"

board: list[str] = []  # row after row, so a place is row * width + column
need: dict[int, int] = {}  # for each clue, how many of its open cells are mines
cells_of: dict[int, set[int]] = {}  # for each clue, its open cells
clues_of: dict[int, list[int]] = {}  # for each hidden cell beside a clue, its clues


def read_board(text: str) -> int:
    """Link each clue with its hidden cells, and return the width."""
    rows = text.split()[2:]
    height, width = len(rows), len(rows[0])
    board.extend("".join(rows))
    for clue in (place for place, symbol in enumerate(board) if symbol != "."):
        row, column = divmod(clue, width)
        block = [(row + r, column + c) for r in (-1, 0, 1) for c in (-1, 0, 1)]
        around = [r * width + c for r, c in block if 0 <= r < height and 0 <= c < width]
        need[clue], cells_of[clue] = int(board[clue]), {p for p in around if board[p] == "."}
        for cell in cells_of[clue]:
            clues_of.setdefault(cell, []).append(clue)
    return width


def settle(cells: set[int], value: int) -> set[int]:
    """Give the cells this value, and return the clues that it changes."""
    for cell in cells:
        board[cell] = "*" if value == MINE else " "
        for clue in clues_of[cell]:
            cells_of[clue] = cells_of[clue] - {cell}
            need[clue] -= value
    return {clue for cell in cells for clue in clues_of[cell]}


def apply_pair_rule() -> None:
    """If clue a needs n more mines than clue b, and has just n cells that b lacks, then those are
    mines, and the cells that only b has are safe."""
    waiting = set(need)
    while waiting:
        clue = waiting.pop()
        if not 0 <= need[clue] <= len(cells_of[clue]):
            sys.exit(NOTHING_FITS)
        if need[clue] in (0, len(cells_of[clue])):
            waiting |= settle(cells_of[clue], MINE if need[clue] else SAFE)
        for other in {other for cell in cells_of[clue] for other in clues_of[cell]}:
            for a, b in (clue, other), (other, clue):
                only_a, only_b = cells_of[a] - cells_of[b], cells_of[b] - cells_of[a]
                if need[a] - need[b] == len(only_a):
                    waiting |= settle(only_a, MINE) | settle(only_b, SAFE)


def plan_towards(right: int, down: int, width: int) -> list[int]:
    """Take the clues in this direction, and for each those of its cells that are new."""
    clues = sorted(need, key=lambda clue: right * (clue % width) + down * (clue // width))
    return list(dict.fromkeys(cell for clue in clues for cell in sorted(cells_of[clue])))


def choices(clue: int, passed: int) -> int:
    """Return how many different numbers of mines a clue can have among so many of its cells."""
    size = len(cells_of[clue])
    return 1 + min(need[clue], size - need[clue], passed, size - passed)


def cost(plan: list[int]) -> int:
    """Return the most states that a sweep in this order can meet."""
    passed, states, total = dict.fromkeys(need, 0), 1, 0
    for cell in plan:
        for clue in clues_of[cell]:
            states = states // choices(clue, passed[clue]) * choices(clue, passed[clue] + 1)
            passed[clue] += 1
        total += states
    return total


class Front:
    """One end of the sweep.

    A state is one number, with a hexadecimal digit for each clue: the mines that it has been given.
    It maps to the values that the passed cells can have on the way to it, as bits 2 * cell + value.
    """

    def __init__(self, unit: dict[int, int]) -> None:
        self.unit = unit  # for each clue, a 1 in its digit
        self.ahead = {clue: len(cells_of[clue]) for clue in unit}
        self.states = {0: 0}

    def pass_cell(self, cell: int) -> None:
        # Adding 8 - n to a digit sets its top bit just if it is n or more. So one addition tests
        # all the cell's clues: whether they have enough mines to do without it, or are full.
        one = enough = full = 0
        for clue in clues_of[cell]:
            self.ahead[clue] -= 1
            one += self.unit[clue]
            enough += self.unit[clue] * (8 - max(0, need[clue] - self.ahead[clue]))
            full += self.unit[clue] * (8 - need[clue])
        tops, safe, mine = 8 * one, 1 << 2 * cell + SAFE, 1 << 2 * cell + MINE
        before = self.states.items()
        after = {state: seen | safe for state, seen in before if (state + enough) & tops == tops}
        for state, seen in before:
            if not (state + full) & tops:
                more = state + one
                after[more] = after.get(more, 0) | seen | mine
        self.states = after


def sweep(plan: list[int]) -> None:
    """Always move the front with fewer states, as a board can be far harder from one end."""
    clues = dict.fromkeys(clue for cell in plan for clue in clues_of[cell])
    unit = {clue: 16**digit for digit, clue in enumerate(clues)}
    first, second, waiting = Front(unit), Front(unit), list(plan)
    while waiting:
        if len(first.states) <= len(second.states):
            first.pass_cell(waiting.pop(0))
        else:
            second.pass_cell(waiting.pop())
    total, possible = sum(unit[clue] * need[clue] for clue in unit), 0
    for state, seen in first.states.items():
        if total - state in second.states:  # together they give each clue what it needs
            possible |= seen | second.states[total - state]
    if plan and not possible:
        sys.exit(NOTHING_FITS)
    for cell in plan:
        can_be_safe, can_be_mine = possible >> 2 * cell + SAFE & 1, possible >> 2 * cell + MINE & 1
        board[cell] = "*" if not can_be_safe else " " if not can_be_mine else "."


if __name__ == "__main__":
    width = read_board(sys.stdin.read())
    apply_pair_rule()
    sweep(min((plan_towards(x, y, width) for x in range(-2, 3) for y in range(-2, 3)), key=cost))
    for start in range(0, len(board), width):
        print("".join(board[start : start + width]))
