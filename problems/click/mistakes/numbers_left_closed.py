"""It floods only into cells with no mine around them, so the numbers at the rim of the flood stay
closed. They must be shown too, though the flood stops at them.

Verdict: WA
"""

import json

field, x, y = json.loads(input()), int(input()), int(input())
rows, columns = len(field), len(field[0])
shown = [[-1] * columns for _ in range(rows)]
STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def around(r, c):
    return [(r + a, c + b) for a, b in STEPS if 0 <= r + a < rows and 0 <= c + b < columns]


def mines(r, c):
    return sum(field[a][b] for a, b in around(r, c))


stack = [(x, y)]
while stack:
    r, c = stack.pop()
    if shown[r][c] == -1:
        shown[r][c] = mines(r, c)
        if shown[r][c] == 0:
            stack += [(a, b) for a, b in around(r, c) if mines(a, b) == 0]
print(shown)
