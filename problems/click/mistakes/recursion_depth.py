"""It floods by recursion, and a large flood nests more calls than the language allows. Keep the
cells that wait in a stack or a queue of your own.

Verdict: RE
"""

import json

field, x, y = json.loads(input()), int(input()), int(input())
rows, columns = len(field), len(field[0])
shown = [[-1] * columns for _ in range(rows)]
STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def around(r, c):
    return [(r + a, c + b) for a, b in STEPS if 0 <= r + a < rows and 0 <= c + b < columns]


def open_cell(r, c):
    shown[r][c] = sum(field[a][b] for a, b in around(r, c))
    if shown[r][c] == 0:
        for a, b in around(r, c):
            if shown[a][b] == -1:
                open_cell(a, b)


open_cell(x, y)
print(shown)
