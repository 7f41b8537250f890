"""It prints a blank at the end of every row. A row must end at its last cell.

Verdict: PE
"""

rows, columns = map(int, input().split())
board = [input() for _ in range(rows)]
y, x = (int(word) - 1 for word in input().split())
shown = [["?"] * columns for _ in range(rows)]
STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def around(r, c):
    return [(r + a, c + b) for a, b in STEPS if 0 <= r + a < rows and 0 <= c + b < columns]


stack = [(y, x)]
if board[y][x] == "B":
    shown[y][x] = "B"
while stack:
    r, c = stack.pop()
    if shown[r][c] == "?":
        bombs = sum(board[a][b] == "B" for a, b in around(r, c))
        shown[r][c] = ".12345678"[bombs]
        if bombs == 0:
            stack += around(r, c)
for row in shown:
    print("".join(row), "")
