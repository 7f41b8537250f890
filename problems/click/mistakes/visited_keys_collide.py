"""It remembers a visited cell by joining its row and column into one text, so (1, 11) and (11, 1)
are both "111" and one of them is skipped. Keep the two numbers apart.

Verdict: WA
"""

import json

field, x, y = json.loads(input()), int(input()), int(input())
rows, columns = len(field), len(field[0])
shown = [[-1] * columns for _ in range(rows)]
STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def around(r, c):
    return [(r + a, c + b) for a, b in STEPS if 0 <= r + a < rows and 0 <= c + b < columns]


stack, visited = [(x, y)], set()
while stack:
    r, c = stack.pop()
    if str(r) + str(c) not in visited:
        visited.add(str(r) + str(c))
        shown[r][c] = sum(field[a][b] for a, b in around(r, c))
        if shown[r][c] == 0:
            stack += around(r, c)
print(shown)
