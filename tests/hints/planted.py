"""Right programs with slips planted in them, run in the test's own process."""

import contextlib
import functools
import json

from in_process import problem_and_cases

from checker.patterns import Trial

GAME = """
def play(field, x, y):
    R, C = len(field), len(field[0])
    D = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
    out = [[-1] * C for _ in range(R)]
    if field[x][y]:
        out[x][y] = 9
        return out
    queue, seen = [(x, y)], {(x, y)}
    while queue:
        r, c = queue.pop(0)
        n = 0
        for a, b in D:
            if 0 <= r + a < R and 0 <= c + b < C and field[r + a][c + b]:
                n += 1
        out[r][c] = n
        if n != 0:
            continue
        for p, q in D:
            i, j = r + p, c + q
            if not (0 <= i < R and 0 <= j < C):
                continue
            if (i, j) not in seen and not field[i][j]:
                seen.add((i, j))
                queue.append((i, j))
    return out
"""
# Each is the right text, and what a slip makes of it.
GAME_SLIPS = [
    ("    if field[x][y]", "    x, y = y, x\n    if field[x][y]"),
    ("    if field[x][y]", "    y += 1\n    if field[x][y]"),
    ("(1, -1), (1, 0)", "(1, 1), (1, 0)"),
    ("(-1, -1), ", ""),
    ("(0, 1), ", ""),
    ("a, b in D", "a, b in D[:5]"),
    ("a, b in D", "a, b in [d for d in D if 0 in d]"),
    ("0 <= r + a", "0 < r + a"),
    ("c + b < C", "c + b < C - 1"),
    ("c + b < C", "c + b < R"),
    ("0 <= c + b", "c + b"),
    ("r + a < R", "r + a"),
    ("n += 1", "n = 1"),
    ("n += 1", "n += a * a"),
    ("field[r + a][c + b]", "field[r + a][y]"),
    ("n != 0", "n > 1"),
    ("n != 0", "False"),
    ("n != 0", "True"),
    ("n != 0", "n != 0 and (r, c) != (x, y)"),
    ("n != 0", "n != 0 or r == 0"),
    ("0:\n            continue", "0:\n            break"),
    ("p, q in D", "p, q in D[3:]"),
    ("p, q in D", "p, q in [d for d in D if 0 in d]"),
    ("0 <= j", "0 < j"),
    ("i < R", "i < R - 1"),
    ("r + p, c + q", "x + p, y + q"),
    ("r + p, c + q", "r + p, r + q"),
    ("not in seen", "not in seen and len(seen) % 7"),
    ("not in seen", "not in seen and (j, i) not in seen"),
    ("out[x][y] = 9", "pass"),
    ("        out[r][c] = n\n", "        out[r][c] = n = n * ((r, c) != (x, y))\n"),
    ("[(x, y)], ", "[(x, y)] * (x != 2), "),
]
DEDUCE = """
def solve(rows):
    H, W = len(rows), len(rows[0])
    def around(r, c):
        near = [(r + a, c + b) for a in (-1, 0, 1) for b in (-1, 0, 1)]
        return [(i, j) for i, j in near if 0 <= i < H and 0 <= j < W and rows[i][j] == "."]
    places = [(r, c) for r in range(H) for c in range(W)]
    clues = [(int(rows[r][c]), around(r, c)) for r, c in places if rows[r][c] in "012345678"]
    cells = sorted({cell for _, near in clues for cell in near})
    ways = [set()]
    for k, cell in enumerate(cells):
        ways = [way | more for way in ways for more in (set(), {cell})]
        for n, near in clues:
            if cell in near:
                left = len(set(near) - set(cells[: k + 1]))
                ways = [way for way in ways if n - left <= len(way & set(near)) <= n]
    out = [list(row) for row in rows]
    for r, c in cells:
        hits = sum((r, c) in way for way in ways)
        out[r][c] = "*" if hits == len(ways) else " " if hits == 0 else "."
    return out
"""
DEDUCE_SLIPS = [
    ('"012345678"', '"12345678"'),
    ('"012345678"', '"0123"'),
    ("0 <= i", "0 < i"),
    ("for b in (-1, 0, 1)", "for b in (-1, 0)"),
    ("r in range(H)", "r in range(H - 1)"),
    ("n - left <= ", ""),
    ("<= n]", "<= n + 1]"),
    ("    out =", "    ways = ways[:1]\n    out ="),
    ("    out =", "    ways = ways[:2]\n    out ="),
    ("r, c in cells:", "r, c in cells[1:]:"),
    ("r, c in cells:", "r, c in [cell for cell in cells if cell[1] < W - 1]:"),
    ("hits == len(ways)", "2 * hits > len(ways)"),
    ("hits == 0", "hits <= 1"),
    ("hits == 0", "False"),
]
MOST_CELLS = {"click": 200, "hawkins": 200, "deduce": 16}


def planted(name, slips):
    """Return the program with these slips, as a function from an input to its output or None."""
    text, names = DEDUCE if name == "deduce" else GAME, {}
    for right, wrong in slips:
        text = text.replace(right, wrong, 1)
    exec(text, names)

    def program(given):
        with contextlib.suppress(IndexError):
            if name == "deduce":
                return "".join("".join(row) + "\n" for row in names["solve"](given.split()[2:]))
            out = names["play"](*game_in(name, given))
            if name == "click":
                return json.dumps(out) + "\n"
            return "".join("".join(".12345678B?"[n] for n in row) + "\n" for row in out)
        return None

    return program


def game_in(name, given):
    if name == "click":
        return [json.loads(line) for line in given.splitlines()]
    *rows, y, x = given.split()[2:]
    return [[cell == "B" for cell in row] for row in rows], int(y) - 1, int(x) - 1


@functools.cache
def small_cases(name, most_cells=None):
    problem, cases = problem_and_cases(name)
    texts = [(case.name, case.input.decode(), case.answer.decode()) for case in cases]
    grids = (problem.drawing.read_input(given).grid for _, given, _ in texts)
    sizes = [len(grid) * len(grid[0]) for grid in grids]
    most = most_cells or MOST_CELLS[name]
    return [text for text, size in zip(texts, sizes, strict=True) if size <= most]


def patterns_and_runs(name, slips, reads=str, prints=str, most_cells=None):
    """Return the patterns, and the input, answer and output of every run that they could see.

    `reads` changes the program's input, and `prints` its output.
    """
    problem, inner, runs = problem_and_cases(name)[0], planted(name, slips), []

    def program(given):
        output = inner(reads(given))
        return output and prints(output)

    def ask(given):
        if problem.why_invalid(given):
            return None if reads is str else program(given)
        runs.append(Trial("", given, problem.solve(given), "", program(given)))
        return runs[-1].output

    for case, given, answer in small_cases(name, most_cells):
        output = program(given)
        verdict = "RE" if output is None else "AC" if output == answer else "WA"
        runs.append(Trial(case, given, answer, verdict, output))
    return problem.patterns(list(runs), ask), runs
