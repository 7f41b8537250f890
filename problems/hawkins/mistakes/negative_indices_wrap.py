"""At the top and left edges it counts bombs on the far side of the board, as happens where index -1
means the last item of a list. Check the bounds before looking at a neighbour.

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
    bombs = 0
    for a, b in STEPS:
        try:
            bombs += board[r + a][c + b] == "B"
        except IndexError:
            pass
    return ".12345678"[bombs]


stack = [(y, x)]
while stack:
    r, c = stack.pop()
    if shown[r][c] == "?":
        shown[r][c] = symbol(r, c)
        if shown[r][c] == ".":
            stack += around(r, c)
for row in shown:
    print("".join(row))
