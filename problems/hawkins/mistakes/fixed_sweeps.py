"""It passes over the board a fixed number of times, but a pass carries a flood only one cell up or
left, so a long flood is cut short. Go on until a pass changes nothing.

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
spread = [[False] * columns for _ in range(rows)]
for _ in range(50):
    for r in range(rows):
        for c in range(columns):
            if shown[r][c] == "." and not spread[r][c]:
                spread[r][c] = True
                for a, b in around(r, c):
                    if shown[a][b] == "?":
                        shown[a][b] = symbol(a, b)
for row in shown:
    print("".join(row))
