"""It never takes a cell in the first row or the first column for a neighbour, as happens when a
bounds check says > 0 where >= 0 is meant.

Verdict: WA
"""

import json

field, x, y = json.loads(input()), int(input()), int(input())
rows, columns = len(field), len(field[0])
shown = [[-1] * columns for _ in range(rows)]
STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def around(r, c):
    return [(r + a, c + b) for a, b in STEPS if 0 < r + a < rows and 0 < c + b < columns]


stack = [(x, y)]
while stack:
    r, c = stack.pop()
    if shown[r][c] == -1:
        shown[r][c] = sum(field[a][b] for a, b in around(r, c))
        if shown[r][c] == 0:
            stack += around(r, c)
print(shown)
