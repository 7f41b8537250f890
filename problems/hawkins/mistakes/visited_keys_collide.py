"""It remembers a visited cell by joining its row and column into one text, so (1, 11) and (11, 1)
are both "111" and one of them is skipped. Keep the two numbers apart.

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
    return ".12345678"[sum(board[a][b] == "B" for a, b in around(r, c))]


stack, visited = [(y, x)], set()
while stack:
    r, c = stack.pop()
    if str(r) + str(c) not in visited:
        visited.add(str(r) + str(c))
        shown[r][c] = symbol(r, c)
        if shown[r][c] == ".":
            stack += around(r, c)
for row in shown:
    print("".join(row))
