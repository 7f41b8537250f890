"""It looks at one clue at a time, and marks cells only when that clue needs all of them or none.
Some cells are forced only by several clues together, as under 1 2 1.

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


def propagate(known):
    """Apply each clue alone until nothing changes. Return False on a contradiction."""
    changed = True
    while changed:
        changed = False
        for cells, mines in clues:
            unknown = [cell for cell in cells if cell not in known]
            needed = mines - sum(known.get(cell, 0) for cell in cells)
            if not 0 <= needed <= len(unknown):
                return False
            if unknown and needed in (0, len(unknown)):
                known.update(dict.fromkeys(unknown, int(needed > 0)))
                changed = True
    return True


known = {}
propagate(known)
for (r, c), mine in known.items():
    board[r][c] = "*" if mine else " "
for row in board:
    print("".join(row))
