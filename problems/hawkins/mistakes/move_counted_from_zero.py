"""It counts the row and the column of the move from 0, and so starts one cell too low and one too
far right. The top left cell is 1 1.

Verdict: WA
"""

rows, columns = map(int, input().split())
board = [input() for _ in range(rows)]
y, x = map(int, input().split())
shown = [["?"] * columns for _ in range(rows)]
STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def around(r, c):
    return [(r + a, c + b) for a, b in STEPS if 0 <= r + a < rows and 0 <= c + b < columns]


def symbol(r, c):
    if board[r][c] == "B":
        return "B"
    return ".12345678"[sum(board[a][b] == "B" for a, b in around(r, c))]


stack = [(y, x)] if y < rows and x < columns else []
while stack:
    r, c = stack.pop()
    if shown[r][c] == "?":
        shown[r][c] = symbol(r, c)
        if shown[r][c] == ".":
            stack += around(r, c)
for row in shown:
    print("".join(row))
