"""A start for Minesweeper Deduction. It reads the board, and prints it unchanged."""

width, height = map(int, input().split())
board = [list(input()) for _ in range(height)]

# Your code goes here. Change a "." to "*" if it must be a mine, or to " " if it is safe.

for row in board:
    print("".join(row))
