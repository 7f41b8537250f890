"""Each step of `explain` is true. The checks use the oracles and plain enumeration."""

import math
import re
import time
from collections import Counter
from itertools import combinations, pairwise, product, starmap
from random import Random

import pytest
from support import ROOT

from checker.judging.answers import load_cases
from checker.problem.loading import load_problem
from problems.common.grid import all_cells, mines_around, neighbours
from problems.deduce.board import parse, write
from problems.deduce.positions import scattered

NAME = r"\((\d+),(\d+)\)"
DEDUCE = load_problem("deduce")
BOARDS = [write(scattered(Random(seed), 4, 6, 0.35, 0.4)) for seed in range(150)]


def cells_with(step, symbols):
    return {(r, c) for r, row in enumerate(step.grid) for c, s in enumerate(row) if s in symbols}


def settled(step):
    return {cell: cell in cells_with(step, "*") for cell in cells_with(step, "* ")}


def fillings(board, clues, known):
    """List every way to fill the undecided cells of these clues that meets them."""
    ways = [{}]
    for clue in sorted(clues):
        around, longer = board.hidden_around(clue), []
        for way in ways:
            given = known | way
            free = [cell for cell in around if cell not in given]
            need = board.clues[clue] - sum(given.get(cell, 0) for cell in around)
            for mines in combinations(free, need) if need >= 0 else ():
                longer.append(way | {cell: cell in mines for cell in free})
        ways = longer
    return ways


def forced_by(board, clues, known):
    first, *others = fillings(board, clues, known)
    return {cell: mine for cell, mine in first.items() if all(way[cell] == mine for way in others)}


def check_words(board, step, known):
    for a, b, result in re.findall(r"(\d+) - (\d+) = (\d+)", step.text):
        assert int(a) - int(b) == int(result)
    for terms, total in re.findall(r"(\d(?: \+ \d)+) = (\d+)", step.text):
        assert sum(map(int, terms.split("+"))) == int(total)
    for number, row, column in re.findall(r"he (\d) at \((\d+),(\d+)\)", step.text):
        clue = int(row) - 1, int(column) - 1
        assert (clue in step.marked, board.clues[clue]) == (True, int(number))
    for row, column, need in re.findall(
        r"\((\d+),(\d+)\)[^.(]* needs (?:\d - \d = )?(\d)", step.text
    ):
        clue = int(row) - 1, int(column) - 1
        assert int(need) == board.clues[clue] - sum(
            known.get(c, 0) for c in board.hidden_around(clue)
        )
    for row, column, value in re.findall(
        r"\((\d+),(\d+)\) (?:is|are) (a mine|mines|safe)", step.text
    ):
        assert settled(step)[int(row) - 1, int(column) - 1] == (value != "safe")
    if ways := re.search(r"finds (just one|\d+) way", step.text):
        assert int(ways[1].replace("just one", "1")) == len(fillings(board, step.marked, known))
    if len(step.marked) > 2 and not ways:
        check_equation(board, step, known)


def check_equation(board, step, known):
    """The equation is the first clues less the others, and its bound refutes a cell's value."""

    def cell(row, column):
        return int(row) - 1, int(column) - 1

    first, second, equation, refutation, *_ = step.text.split(". ")
    derived, total = Counter(), 0
    for sign, sentence in (1, first), (-1, second):
        for clue in starmap(cell, re.findall(NAME, sentence)):
            around = board.hidden_around(clue)
            derived.update({c: sign for c in around if c not in known})
            total += sign * (board.clues[clue] - sum(known.get(c, 0) for c in around))
    terms = re.findall(rf"([-+:]) (?:(\d)x)?{NAME}", equation)
    weights = {cell(r, c): int(n or 1) * (-1 if sign == "-" else 1) for sign, n, r, c in terms}
    assert weights == {c: weight for c, weight in derived.items() if weight}
    assert equation.endswith(f"= {total}")
    if len(weights) == 1:  # nothing is left to refute
        assert refutation.startswith("So")
        assert {c: settled(step)[c] * w for c, w in weights.items()} == dict.fromkeys(
            step.changed, total
        )
        return
    pattern = rf"If {NAME} were (a mine|safe), the left side would be at (most|least) (-?\d+)"
    row, column, value, bound, limit = re.fullmatch(pattern, refutation).groups()
    assert settled(step)[cell(row, column)] == (value == "safe")
    choices = {c: (0, w) for c, w in weights.items()}
    choices[cell(row, column)] = [weights[cell(row, column)] * (value == "a mine")]
    sums = set(map(sum, product(*choices.values())))
    assert int(limit) == (max if bound == "most" else min)(sums)
    assert total > int(limit) if bound == "most" else total < int(limit)


def test_each_deduction_follows_from_its_clues_and_none_is_easier():
    kinds = set()
    for text in BOARDS:
        board, steps = parse(text), DEDUCE.drawing.steps(text, math.inf)
        for before, step in pairwise(steps):
            if "clue" not in step.title:
                continue
            known, new = settled(before), {cell: settled(step)[cell] for cell in step.changed}
            assert new and settled(step) == known | new
            assert new.items() <= forced_by(board, step.marked, known).items()
            for size in range(1, min(4, len(step.marked))):
                assert not any(
                    forced_by(board, few, known) for few in combinations(board.clues, size)
                )
            for spared in step.marked if len(step.marked) > 2 else ():
                assert not new.items() <= forced_by(board, step.marked - {spared}, known).items()
            check_words(board, step, known)
            kinds |= {step.title, *re.findall("Trying|2x|at most|at least|fills", step.text)}
        assert "\n".join([*steps[-1].grid, ""]) == DEDUCE.solve(text)
    assert kinds >= {"One clue", "Two clues", "4 clues together"}
    assert kinds >= {"Trying", "2x", "at most", "at least", "fills"}


def test_two_arrangements_fit_and_differ_where_a_cell_stays_undecided():
    for text in BOARDS[:40]:
        board, steps = parse(text), DEDUCE.drawing.steps(text, math.inf)
        beside = {cell for clue in board.clues for cell in board.hidden_around(clue)}
        ways = [step for step in steps if step.title.endswith("way")]
        assert len(ways) == (2 if beside & cells_with(steps[-1], ".") else 0)
        for way, mine in zip(ways, (True, False), strict=False):
            (cell,) = ways[0].changed
            assert settled(way)[cell] == mine
            assert all(mines_around(c, cells_with(way, "*")) == n for c, n in board.clues.items())


def test_many_steps_are_folded_and_still_reach_the_answer():
    path = ROOT / "testdata/deduce/hard/minimal_01.in"
    steps = DEDUCE.drawing.steps(path.read_text(), math.inf)
    assert "\n".join([*steps[-1].grid, ""]) == path.with_suffix(".ans").read_text()
    assert sum(len(s.changed) for s in steps if "way" not in s.title) == len(settled(steps[-1]))
    assert any("steps are left out" in step.text for step in steps)


def test_at_the_deadline_it_gives_what_is_true_and_says_that_more_is_left_out():
    path = ROOT / "testdata/deduce/beyond/promised_diagonal_1.in"
    last = DEDUCE.drawing.steps(path.read_text(), time.monotonic() + 0.2)[-1]
    answer = path.with_suffix(".ans").read_text().splitlines()
    assert (last.title, "may not be the answer" in last.text) == ("Left out", True)
    assert all((answer[r][c] == "*") == mine for (r, c), mine in settled(last).items())


@pytest.mark.parametrize("text", ["3 1\n1.0\n", "1 1\n1\n", "3 3\n1.1\n...\n1.4\n"])
def test_no_steps_lead_through_a_board_that_nothing_fits(text):
    with pytest.raises(ValueError, match="no arrangement"):
        DEDUCE.drawing.steps(text, math.inf)


@pytest.mark.parametrize(("name", "closed", "zero"), [("click", "-1", "0"), ("hawkins", "?", ".")])
def test_each_wave_opens_the_neighbours_of_the_last_zeros(name, closed, zero):
    problem = load_problem(name)
    cases = [case for case in load_cases(problem) if len(case.answer) < 3000]
    for case in cases:
        board, counts, *steps = problem.drawing.steps(case.input.decode(), math.inf)
        size, mines = (len(board.grid), len(board.grid[0])), cells_with(board, "*B")
        for r, c in set(all_cells(*size)) - mines:
            assert counts.grid[r][c] == str(mines_around((r, c), mines))
        if said := re.search(r"row (\d+), column (\d+) touches (\d)", counts.text):
            r, c = (int(number) - problem.drawing.first_index for number in said.groups()[:2])
            assert ({(r, c)}, said[3]) == (counts.changed, counts.grid[r][c])
        for before, step in pairwise(steps):
            was_closed = cells_with(before, [closed])
            assert step.changed == was_closed - cells_with(step, [closed])
            if step.title.startswith("Wave"):
                assert step.marked == before.changed & cells_with(before, [zero])
                assert step.changed == was_closed & {
                    n for z in step.marked for n in neighbours(z, *size)
                }
        answer = problem.drawing.read_output(case.answer.decode())
        assert steps[-1].grid == [list(row) for row in answer]


def test_the_steps_have_the_words_of_their_statement():
    steps = load_problem("hawkins").drawing.steps("3 3\n...\n...\n..B\n1 1\n", math.inf)
    said = " ".join(f"{step.title} {step.text}" for step in steps)
    assert ("bomb" in said, re.findall("flood|mine|click|open|zero", said)) == (True, [])


def test_a_long_flood_and_a_huge_board_say_what_is_left_out():
    steps = load_problem("hawkins").drawing.steps
    long = steps(f"1 100\n{'.' * 100}\n1 1\n", math.inf)
    assert (len(long[-2].changed), re.findall(r"\d+", long[-2].text)) == (69, ["30", "99", "69"])
    huge = steps("\n".join(["400 400", *["." * 400] * 400, "1 1"]), math.inf)
    assert [step.title for step in huge] == ["The board", "Left out"]
