"""Decides whether an output is wrong only in its white space, which `--lenient` forgives."""

import re

from checker.problem.loading import Problem

NUMBER = re.compile(rb"[-+]?\d[\d.,]*")


def only_blanks_differ(problem: Problem, answer: bytes, output: bytes) -> bool:
    """Return whether the output has the answer's words or, in a grid, its cells.

    Blanks inside a number, or missing between two, change the values, and are not forgiven.
    """
    if _blank_is_a_cell(problem, answer):
        return False
    if answer.split() == output.split():
        return True
    rows = answer.split()
    is_grid = problem.drawing or (
        len(set(map(len, rows))) == 1 and not any(map(NUMBER.fullmatch, rows))
    )
    printed = [b"".join(line.split()) for line in output.splitlines() if line.strip()]
    is_one_word_a_line = len(rows) == len(answer.splitlines())
    return bool(is_grid) and is_one_word_a_line and printed in (rows, [b"".join(rows)])


def _blank_is_a_cell(problem: Problem, answer: bytes) -> bool:
    """Ask the problem's drawing. Without one, that is so where blanks place symbols."""
    if problem.drawing:
        return " " in problem.drawing.tiles
    are_symbols = [not re.search(rb"[\w\x80-\xff]", word) for word in answer.split()]
    if all(are_symbols):
        return b" " in answer
    return any(are_symbols) and bool(re.search(rb"(?m)^ |  ", answer))
