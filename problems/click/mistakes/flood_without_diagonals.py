"""It floods only up, down, left and right. But a zero opens all eight of its neighbours, the
diagonal ones too.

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
            stack += [(a, b) for a, b in around(r, c) if a == r or b == c]
print(shown)
