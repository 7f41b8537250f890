"""The solutions against the oracles: on every tiny board, and on seeded larger ones."""

import itertools
import json
import subprocess
from random import Random

import pytest
from support import assert_solves, solution

from checker.base.languages import static_flags
from checker.problem.loading import load_problem
from problems.click import text as click
from problems.common.game.rules import Game
from problems.common.grid import all_cells, mines_around
from problems.deduce import board as boards
from problems.deduce import problem as deduce
from problems.deduce.counting import arrangements
from problems.hawkins import text as hawkins

SHAPES = [(1, 1), (1, 5), (5, 1), (2, 2), (2, 3), (3, 2), (3, 3)]
# Runs a solution's main once for each input, in a fork. A zero byte ends each input and output.
EACH_INPUT = """
#undef main
#include <sys/wait.h>
#include <unistd.h>
int main(void) {
    FILE *all = fdopen(dup(0), "r");
    char *text = NULL;
    size_t room = 0;
    for (ssize_t length; (length = getdelim(&text, &room, 0, all)) > 0;) {
        int ends[2], status;
        if (pipe(ends) || write(ends[1], text, length - 1) < 0 || dup2(ends[0], 0)) return 1;
        close(ends[0]);
        close(ends[1]);
        if (fork() == 0) {
            alarm(10);
            status = solution_main();
            fflush(stdout);
            _exit(status);
        }
        if (wait(&status) < 0 || status != 0 || write(1, "", 1) != 1) return 1;
    }
    return 0;
}
"""


def assert_solves_many(program, pairs, folder):
    """Like assert_solves, for thousands of inputs so tiny that starting a program is the cost."""
    source = f'#define main solution_main\n#include "{solution(program)}"{EACH_INPUT}'
    build = ["cc", *static_flags(), "-o", folder / "each", "-xc", "-"]  # static forks sooner
    subprocess.run(build, input=source, text=True, check=True)
    given = "".join(text + "\0" for text, _ in pairs)
    done = subprocess.run(folder / "each", input=given, text=True, capture_output=True, check=False)
    for (text, answer), output in zip(pairs, done.stdout.split("\0")[:-1], strict=True):
        assert output == answer, text


def subsets(cells):
    for size in range(len(cells) + 1):
        yield from map(frozenset, itertools.combinations(cells, size))


@pytest.mark.parametrize(
    ("program", "rounds"),
    [
        ("click.c", 150),
        ("hawkins.c", 150),
        ("deduce.c", 200),
        ("click.py", 40),
        ("hawkins.py", 40),
        ("deduce.py", 40),
    ],
)
def test_seeded_inputs(program, rounds):
    problem = load_problem(program.partition(".")[0])
    rng = Random(program)
    texts = [problem.generate(rng, (n / rounds) ** 2) for n in range(1, rounds + 1)]
    assert_solves(program, [(t, problem.solve(t)) for t in texts if not problem.why_invalid(t)])


@pytest.mark.parametrize(("program", "module"), [("click.c", click), ("hawkins.c", hawkins)])
def test_every_tiny_game(program, module, tmp_path):
    games = [
        Game(*shape, mines, cell)
        for shape in SHAPES
        for mines in subsets(all_cells(*shape))
        for cell in all_cells(*shape)
        if module is hawkins or cell not in mines
    ]
    pairs = [(text, module.solve(text)) for text in map(module.write, games)]
    assert_solves_many(program, pairs, tmp_path)


def tiny_deduce_boards(shape):
    """The answers come straight from the statement: list every arrangement, and compare them."""
    cells = all_cells(*shape)
    for shown in subsets(cells):
        hidden = [cell for cell in cells if cell not in shown]
        fitting = {}
        for mines in subsets(hidden):
            fitting.setdefault(tuple(mines_around(c, mines) for c in sorted(shown)), []).append(
                mines
            )
        for numbers, ways in fitting.items():
            board = boards.Board(*shape, dict(zip(sorted(shown), numbers, strict=True)))
            marks = dict.fromkeys(frozenset.intersection(*ways), "*")
            marks |= dict.fromkeys(set(hidden) - frozenset.union(*ways), " ")
            text, answer = boards.write(board), "\n".join([*board.lines(marks), ""])
            touched = {near for clue in shown for near in board.hidden_around(clue)}
            assert arrangements(board) == len({way & touched for way in ways})
            assert deduce.solve(text) == answer
            yield text, answer


def test_every_tiny_deduce_board(tmp_path):
    by_shape = [list(tiny_deduce_boards(shape)) for shape in SHAPES]
    assert_solves_many("deduce.c", [pair for pairs in by_shape for pair in pairs], tmp_path)
    some = [pair for pairs in by_shape for pair in pairs[:: 1 + len(pairs) // 60]]
    assert_solves_many("plain/deduce.c", some, tmp_path)


def test_2000_by_2000():
    """Mines four apart touch no common cell, so each has a ring of 1s and the rest are zeros."""

    def tiled(*tile):
        return [row * 499 + "...." for row in tile] * 499 + ["." * 2000] * 4

    field, shown = tiled("....", "....", "..B.", "...."), tiled("....", ".111", ".1?1", ".111")
    text = "\n".join(["2000 2000", *field, "2000 2000", ""])
    assert_solves("hawkins.c", [(text, "\n".join([*shown, ""]))])

    def matrix(rows, values):
        spelled = {row: json.dumps([values[symbol] for symbol in row]) for row in set(rows)}
        return "[" + ", ".join(spelled[row] for row in rows) + "]\n"

    text = matrix(field, {".": False, "B": True}) + "1999\n1999\n"
    assert_solves("click.c", [(text, matrix(shown, {".": 0, "1": 1, "?": -1}))])
