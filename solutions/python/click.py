"""Minesweeper Click (CodeSignal, minesweeperClick).

Problem: given where the mines are and a click on a safe cell, return the field afterwards:
         the number on every opened cell, and -1 on the rest.
Idea:    open the clicked cell. If no mine is around it, open its neighbours in the same way.
         This is a flood fill. It keeps its own stack, as Python allows few nested calls.
Cost:    O(rows * columns) time and memory, as each cell is opened at most once.

CodeSignal needs only `solution`, and the rest runs it on standard input. The types are in quotes
so that it also runs alone on Python 3.8.
"""

import json
import sys


def solution(field: "list[list[bool]]", x: int, y: int) -> "list[list[int]]":
    """Return the field after the click at row x and column y."""
    rows, columns = len(field), len(field[0])
    shown = [[-1] * columns for _ in range(rows)]
    stack = [(x, y)]
    while stack:
        row, column = stack.pop()
        if shown[row][column] != -1:
            continue
        block = [
            (r, c)
            for r in range(max(row - 1, 0), min(row + 2, rows))
            for c in range(max(column - 1, 0), min(column + 2, columns))
        ]
        shown[row][column] = sum(field[r][c] for r, c in block)
        if shown[row][column] == 0:
            stack += [(r, c) for r, c in block if shown[r][c] == -1]
    return shown


def read_game(text: str) -> "tuple[list[list[bool]], int, int]":
    """Return the field, x and y. Labels such as `x = 1` may stand before them."""
    start, end = text.find("["), text.rfind("]") + 1
    field = json.loads("".join(text[start:end].lower().split()))
    x, y = map(int, "".join(" " if c in "xy=:,and" else c for c in text[end:]).split())
    if any(len(row) != len(field[0]) for row in field):
        raise ValueError("the rows differ in length")
    if not (0 <= x < len(field) and 0 <= y < len(field[0])) or field[x][y]:
        raise ValueError("the click is off the board or on a mine")
    return field, x, y


if __name__ == "__main__":
    try:
        print(solution(*read_game(sys.stdin.read())))
    except (TypeError, ValueError) as error:
        sys.exit(f"click: expected a matrix, x and y: {error}")
