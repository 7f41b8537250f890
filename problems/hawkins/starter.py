"""A start for Hawkins Threat Simulator. It reads the input, and reveals nothing."""

rows, columns = map(int, input().split())
board = [input() for _ in range(rows)]
y, x = map(int, input().split())
shown = [["?"] * columns for _ in range(rows)]

# Your code goes here. The picked cell is board[y - 1][x - 1].

for row in shown:
    print("".join(row))
