"""It reveals the cell of the move and stops there. But a cell with no bomb around it must reveal
its neighbours too, and so on from each of those.

Verdict: WA
"""

rows, columns = map(int, input().split())
board = [input() for _ in range(rows)]
y, x = (int(word) - 1 for word in input().split())
shown = [["?"] * columns for _ in range(rows)]
STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def around(r, c):
    return [(r + a, c + b) for a, b in STEPS if 0 <= r + a < rows and 0 <= c + b < columns]


def symbol(r, c):
    if board[r][c] == "B":
        return "B"
    return ".12345678"[sum(board[a][b] == "B" for a, b in around(r, c))]


shown[y][x] = symbol(y, x)
for row in shown:
    print("".join(row))
