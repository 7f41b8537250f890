"""It marks a hidden cell as safe when no clue touches it. Such a cell may hold a mine or not, so it
stays a dot.

Verdict: WA
"""

width, height = map(int, input().split())
board = {(x, y): symbol for y in range(height) for x, symbol in enumerate(input())}

# An exact sweep across the board. A state has two counters for each clue: the safe cells and the
# mines that it still needs. Each has five bits, and loses the highest if it goes below 0.
start, highest, cost = 0, 0, {}
for i, (x, y) in enumerate(place for place in board if board[place] != "."):
    block = [(x + a, y + b) for a in (-1, 0, 1) for b in (-1, 0, 1)]
    hidden, mines = [cell for cell in block if board.get(cell) == "."], int(board[x, y])
    start += (len(hidden) - mines + 32 * mines) << 10 * i
    highest += (16 + 32 * 16) << 10 * i
    for cell in hidden:
        cost[cell] = cost.get(cell, 0) + (1 << 10 * i)
order = sorted(cost)
states = {start + highest: 0}  # each with two bits for a cell: seen safe, and seen as a mine
for i, cell in enumerate(order):
    before, states = states, {}
    for state, seen in before.items():
        for mine, after in enumerate((state - cost[cell], state - 32 * cost[cell])):
            if after & highest == highest:
                states[after] = states.get(after, 0) | seen | 1 << 2 * i + mine
for seen in states.values():
    for i, cell in enumerate(order):
        board[cell] = ". *."[seen >> 2 * i & 3]

for cell in board:
    if board[cell] == "." and cell not in cost:
        board[cell] = " "
for y in range(height):
    print("".join(board[x, y] for x in range(width)))
