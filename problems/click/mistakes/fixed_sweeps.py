"""It passes over the field a fixed number of times, but a pass carries a flood only one cell up or
left, so a long flood is cut short. Go on until a pass changes nothing.

Verdict: WA
"""

import json

field, x, y = json.loads(input()), int(input()), int(input())
rows, columns = len(field), len(field[0])
shown = [[-1] * columns for _ in range(rows)]
STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def around(r, c):
    return [(r + a, c + b) for a, b in STEPS if 0 <= r + a < rows and 0 <= c + b < columns]


shown[x][y] = sum(field[a][b] for a, b in around(x, y))
spread = [[False] * columns for _ in range(rows)]
for _ in range(50):
    for r in range(rows):
        for c in range(columns):
            if shown[r][c] == 0 and not spread[r][c]:
                spread[r][c] = True
                for a, b in around(r, c):
                    shown[a][b] = sum(field[i][j] for i, j in around(a, b))
print(shown)
