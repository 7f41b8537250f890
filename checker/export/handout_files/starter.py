"""Read the input from standard input, and print the answer to standard output."""

import sys

lines = sys.stdin.read().splitlines()

# Your code goes here. For example, int(lines[0]) is the number on the first line,
# and print(answer) prints an answer.
