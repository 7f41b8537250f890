"""It tries each value of one cell and follows the clues one at a time, but never guesses a second
cell. Some wrong values lead to a contradiction only after further guesses.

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
clues_of = {}
for clue in clues:
    for cell in clue[0]:
        clues_of.setdefault(cell, []).append(clue)


def propagate(known, waiting):
    """Apply each clue alone until nothing changes. Return False on a contradiction."""
    waiting = list(waiting)
    for cells, mines in waiting:
        unknown = [cell for cell in cells if cell not in known]
        needed = mines - sum(known.get(cell, 0) for cell in cells)
        if not 0 <= needed <= len(unknown):
            return False
        if needed in (0, len(unknown)):
            for cell in unknown:
                known[cell] = int(needed > 0)
                waiting += clues_of[cell]
    return True


known = {}
propagate(known, clues)
settled = -1
while settled < len(known):
    settled = len(known)
    for cell in clues_of:
        for mine in (0, 1):
            if cell not in known and not propagate({**known, cell: mine}, clues_of[cell]):
                known[cell] = 1 - mine
                propagate(known, clues_of[cell])
for (r, c), mine in known.items():
    board[r][c] = "*" if mine else " "
for row in board:
    print("".join(row))
