"""It floods in seven directions, and never up and to the right. Check that all eight neighbours are
listed, each one once.

Verdict: WA
"""

import json

field, x, y = json.loads(input()), int(input()), int(input())
rows, columns = len(field), len(field[0])
shown = [[-1] * columns for _ in range(rows)]
STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def around(r, c):
    return [(r + a, c + b) for a, b in STEPS if 0 <= r + a < rows and 0 <= c + b < columns]


stack = [(x, y)]
while stack:
    r, c = stack.pop()
    if shown[r][c] == -1:
        shown[r][c] = sum(field[a][b] for a, b in around(r, c))
        if shown[r][c] == 0:
            stack += [cell for cell in around(r, c) if cell != (r - 1, c + 1)]
print(shown)
