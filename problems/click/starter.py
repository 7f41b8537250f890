"""A start for Minesweeper Click. It reads the input, and leaves every cell closed."""

import json

field = json.loads(input())
x = int(input())
y = int(input())
shown = [[-1] * len(row) for row in field]

# Your code goes here. The clicked cell is field[x][y], and True is a mine.

print(json.dumps(shown))
