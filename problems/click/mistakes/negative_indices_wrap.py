"""At the top and left edges it counts mines on the far side of the field, as happens where index -1
means the last item of a list. Check the bounds before looking at a neighbour.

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
    count = 0
    for a, b in STEPS:
        try:
            count += field[r + a][c + b]
        except IndexError:
            pass
    return count


stack = [(x, y)]
while stack:
    r, c = stack.pop()
    if shown[r][c] == -1:
        shown[r][c] = mines(r, c)
        if shown[r][c] == 0:
            stack += around(r, c)
print(shown)
