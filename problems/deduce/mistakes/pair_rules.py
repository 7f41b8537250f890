"""It compares clues two at a time, which finds patterns such as 1 2 1. Some cells are forced only
by three or more clues together, and finding those takes a search.

Verdict: WA
"""

width, height = map(int, input().split())
board = [list(input()) for _ in range(height)]
clues = []  # each is its hidden neighbours, and the number of mines among them
for r in range(height):
    for c in range(width):
        if board[r][c] != ".":
            block = [(a, b) for a in (r - 1, r, r + 1) for b in (c - 1, c, c + 1)]
            inside = [(a, b) for a, b in block if 0 <= a < height and 0 <= b < width]
            clues.append(({(a, b) for a, b in inside if board[a][b] == "."}, int(board[r][c])))
known = {}
settled = -1
while settled < len(known):
    settled = len(known)
    left = [(cells - known.keys(), n - sum(known.get(c, 0) for c in cells)) for cells, n in clues]
    left = [(cells, n) for cells, n in left if cells] + [(set(), 0)]
    for first, more in left:
        for second, fewer in left:
            if more - fewer == len(first - second):
                known.update(dict.fromkeys(first - second, 1))
                known.update(dict.fromkeys(second - first, 0))
for (r, c), mine in known.items():
    board[r][c] = "*" if mine else " "
for row in board:
    print("".join(row))
