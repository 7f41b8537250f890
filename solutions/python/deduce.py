"""Minesweeper Deduction (Baekjoon 7624).

Problem: put "*" on each hidden cell that is a mine in every arrangement that fits the clues, and
         a space on each that is a mine in none.
Idea:    ask of each cell whether it can be a mine, and whether it can be safe. A search answers:
         it guesses a cell, follows what the clues force, and learns a rule from each dead end.
         This is conflict-driven clause learning, as in a SAT solver.
Cost:    at most two searches for each cell. A search can take exponential time, but a board from
         a real game has hardly any dead end.

Cells are numbered from 1. The fact 7 says that cell 7 is a mine, and -7 that it is safe.
A rule (needed, facts) says that at least so many of those facts hold.
"""

from __future__ import annotations

import sys
from collections import defaultdict

RESTART_AFTER = 50  # dead ends; a fresh start drops early guesses that lead nowhere
REMEMBERED = 16  # learned rules for each fact; older ones cost more time than they save

rules_with: dict[int, list[tuple[int, set[int]]]] = defaultdict(list)
failed: set[int] = set()  # the facts that are false for now
levels: list[list[int]] = [[]]  # the same in order: those disproved, then a list for each guess
pending: list[int] = []  # those whose rules have yet to be applied
reason: dict[int, set[int]] = {}  # the failed facts that made each one fail; none for a guess
last_fact: dict[int, int] = {}  # for each cell that a clue touches, the fact that held last
activity: dict[int, float] = defaultdict(float)  # high for the cells of recent dead ends


def force(facts: set[int]) -> None:
    """Make all of these facts hold, except those that have failed."""
    for fact in facts - failed:
        if -fact not in failed:
            failed.add(-fact)
            levels[-1].append(-fact)
            pending.append(-fact)
            reason[-fact], last_fact[abs(fact)] = facts & failed, fact


def add_rule(needed: int, facts: set[int]) -> None:
    for fact in facts:
        last_fact.setdefault(abs(fact), fact)
        rules_with[fact].append((needed, facts))
        del rules_with[fact][8:-REMEMBERED]  # the rules of its clues are among the first 8
    if len(facts - failed) == needed:
        force(facts)


def go_back_to(level: int) -> None:
    """Take back the guesses above this level, and all that followed from them."""
    while len(levels) > level + 1:
        failed.difference_update(levels.pop())
        pending.clear()


def propagate() -> set[int]:
    """Apply the rules that have lost a fact. At a dead end, return the facts to blame."""
    while pending:
        for needed, facts in rules_with[pending.pop(0)]:
            left = len(facts - failed)
            if left == needed:
                force(facts)
            elif left < needed:
                return facts & failed
    return set()


def learn(blamed: set[int]) -> None:
    """Add the rule that one of the blamed facts must hold, and go back to where it forces one."""
    if len(levels) == 1:
        sys.exit("deduce: no arrangement of mines fits the clues")
    for cell in activity:
        activity[cell] *= 0.9
    # Replace the facts of this level by their reasons, latest first, until one alone is left.
    for culprit in reversed(levels[-1]):
        if culprit in blamed:
            activity[abs(culprit)] += 1
            blamed.remove(culprit)
            if blamed.isdisjoint(levels[-1]):
                break
            blamed |= reason[culprit]
    for fact in blamed:
        activity[abs(fact)] += 1
    # A fact adds nothing to the rule if it is disproved, or fails whenever the others do.
    known = blamed.union(levels[0])
    blamed = {fact for fact in blamed if not (reason[fact] and reason[fact] <= known)}
    blamed.difference_update(levels[0])
    while len(levels) > 1 and blamed.isdisjoint(levels[-1]):
        go_back_to(len(levels) - 2)
    add_rule(1, blamed | {culprit})


def search(wanted: int) -> list[int]:
    """Return the facts of an arrangement with the wanted one. If there is none, disprove it."""
    dead_ends = 0
    while True:
        if blamed := propagate():
            learn(blamed)
            dead_ends += 1
            if dead_ends % RESTART_AFTER == 0:
                go_back_to(0)
        elif wanted in failed:
            return []
        elif guesses := [fact for fact in last_fact.values() if -fact not in failed]:
            guess = max(guesses, key=lambda fact: activity[abs(fact)])
            levels.append([])
            force({guess if -wanted in failed else wanted})
        else:
            go_back_to(0)
            return list(last_fact.values())


def read_board(text: str) -> dict[tuple[int, int], str]:
    rows = text.split()[2:]
    return {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}


def solve(board: dict[tuple[int, int], str]) -> None:
    """Mark the forced cells. A clue is two rules: enough mines, and enough safe cells."""
    hidden = {place: cell for cell, place in enumerate(board, 1) if board[place] == "."}
    for (row, column), clue in board.items():
        if clue != ".":
            block = [(row + r, column + c) for r in (-1, 0, 1) for c in (-1, 0, 1)]
            cells = {hidden[place] for place in block if place in hidden}
            add_rule(len(cells) - int(clue), {-cell for cell in cells})
            add_rule(int(clue), cells)
    seen: set[int] = set()
    for fact in sorted(rules_with, key=abs):
        if fact not in seen:
            seen.update(search(fact))
    for place, cell in hidden.items():
        board[place] = "*" if -cell in failed else " " if cell in failed else "."


def print_board(board: dict[tuple[int, int], str]) -> None:
    last_row, last_column = max(board)
    for row in range(last_row + 1):
        print("".join(board[row, column] for column in range(last_column + 1)))


if __name__ == "__main__":
    board = read_board(sys.stdin.read())
    solve(board)
    print_board(board)
