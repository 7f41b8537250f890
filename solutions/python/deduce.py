"""Minesweeper Deduction (Baekjoon 7624).

Problem: put "*" on each hidden cell that is a mine in every arrangement that fits the clues, and
         a space on each that is a mine in none.
Idea:    ask of each cell whether it can be a mine, and whether it can be safe. A search answers:
         it guesses a cell, follows what the clues force, and learns a rule from each dead end.
         This is conflict-driven clause learning, as in a SAT solver.
Cost:    at most two searches for each cell. A search can take exponential time, but a board from
         a real game has hardly any dead end.

Cells are numbered from 1. The fact 7 says that cell 7 is a mine, and -7 that it is safe.
A rule (needed, facts, unwatched) says that at least so many of those facts hold. It can force
nothing while `needed` + 1 are left, so it watches only that many and sleeps until one fails.
"""

from __future__ import annotations

import sys
from collections import defaultdict

RESTART_AFTER = 50  # dead ends; a fresh start drops early guesses that lead nowhere

watchers: dict[int, list[tuple[int, set[int], set[int]]]] = defaultdict(list)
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


def add_rule(needed: int, facts: list[int]) -> None:
    rule = needed, set(facts), set(facts[needed + 1 :])
    for fact in facts[: needed + 1]:
        watchers[fact].append(rule)
    if len(set(facts) - failed) == needed:
        force(set(facts))


def go_back_to(level: int) -> None:
    """Take back the guesses above this level, and all that followed from them."""
    while len(levels) > level + 1:
        failed.difference_update(levels.pop())
        pending.clear()


def propagate() -> set[int]:
    """Set all that the rules force. At a dead end, return the failed facts of a broken rule."""
    blamed: set[int] = set()
    while pending and not blamed:
        lost = pending.pop(0)
        for rule in watchers.pop(lost, []):
            needed, facts, unwatched = rule
            if spares := unwatched - failed:
                spare = spares.pop()
                unwatched ^= {lost, spare}  # they change places
                watchers[spare].append(rule)
                continue
            watchers[lost].append(rule)
            if len(facts - failed) == needed:
                force(facts)
            else:
                blamed = facts & failed
    return blamed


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
    latest_first = [fact for level in levels[:0:-1] for fact in level if fact in blamed]
    while len(levels) > 1 and blamed.isdisjoint(levels[-1]):
        go_back_to(len(levels) - 2)
    add_rule(1, [culprit, *latest_first])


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
            cells = [hidden[place] for place in block if place in hidden]
            last_fact.update({cell: -cell for cell in cells if cell not in last_fact})
            add_rule(len(cells) - int(clue), [-cell for cell in cells])
            add_rule(int(clue), cells)
    seen: set[int] = set()
    for fact in [sign * cell for cell in sorted(last_fact) for sign in (-1, 1)]:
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
