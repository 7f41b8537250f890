"""Calls a cell safe if no arrangement mines it, though no clue touches it.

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


def fits(known):
    if not propagate(known):
        return False
    unknown = min(
        (rest for cells, _ in clues if (rest := cells - known.keys())), key=len, default=[]
    )
    return not unknown or any(fits({**known, min(unknown): mine}) for mine in (0, 1))


known = {}
propagate(known)
for cell in sorted({cell for cells, _ in clues for cell in cells} - known.keys()):
    for mine in (0, 1):
        if cell not in known and not fits({**known, cell: mine}):
            known[cell] = 1 - mine
touched = {cell for cells, _ in clues for cell in cells}
for r in range(height):
    for c in range(width):
        if board[r][c] == "." and (r, c) not in touched:
            known[r, c] = 0
for (r, c), mine in known.items():
    board[r][c] = "*" if mine else " "
for row in board:
    print("".join(row))
