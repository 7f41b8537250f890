"""Hawkins Threat Simulator (Mooshak, IP100).

Problem: given where the bombs are and the first move, print what the player then sees.
Idea:    reveal the cell of the move. If no bomb is around it, reveal its neighbours in the same
         way. This is a flood fill. It keeps its own stack, as Python allows few nested calls.
Cost:    O(rows * columns) time and memory, as each cell is revealed at most once.
"""

from __future__ import annotations

import sys


def read_game(text: str) -> tuple[list[str], int, int]:
    """Return the board and the move, counted from 0."""
    rows, columns, *board, y, x = text.lstrip("\ufeff").split()
    if len(board) != int(rows) or any(len(row) != int(columns) for row in board):
        raise ValueError("the board does not have the stated size")
    if any(row.strip(".B") for row in board):
        raise ValueError("a cell is neither '.' nor 'B'")
    if not (1 <= int(y) <= int(rows) and 1 <= int(x) <= int(columns)):
        raise ValueError("the move is off the board")
    return board, int(y) - 1, int(x) - 1


def play(board: list[str], y: int, x: int) -> list[str]:
    """Return the rows that the player sees after the move at row y and column x."""
    rows, columns = len(board), len(board[0])
    shown = [["?"] * columns for _ in range(rows)]
    stack = [(y, x)]
    while stack:
        row, column = stack.pop()
        if shown[row][column] != "?":
            continue
        block = [
            (r, c)
            for r in range(max(row - 1, 0), min(row + 2, rows))
            for c in range(max(column - 1, 0), min(column + 2, columns))
        ]
        bombs = sum(board[r][c] == "B" for r, c in block)
        if board[row][column] == "B":
            shown[row][column] = "B"
        elif bombs:
            shown[row][column] = str(bombs)
        else:
            shown[row][column] = "."
            stack += [(r, c) for r, c in block if shown[r][c] == "?"]
    return ["".join(row) for row in shown]


if __name__ == "__main__":
    try:
        print("\n".join(play(*read_game(sys.stdin.read()))))
    except ValueError as error:
        sys.exit(f"hawkins: expected a size, a board and a move: {error}")
