"""Checks the sentences of patterns against the outputs, cell by cell, with no code of theirs.

A sentence that is not known here is an error, so none goes unchecked, and none is mere advice.
"""

import json
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import product

from planted import game_in

STEPS = set(product((-1, 0, 1), repeat=2)) - {(0, 0)}
FROM_THE_STATEMENT = re.compile("The statement asks|The input counts|That is from where it takes")
HAWKINS_WORDS = {  # and those of `click`, in which the checks below are written
    '"." cell': "zero",
    "An empty": "A safe",
    "an empty": "a safe",
    "empty": "safe",
    "reveal": "open",
    "a opened": "an opened",
    "bomb": "mine",
    "hidden": "closed",
    "pick": "click",
    "move": "click",
}
CLOSED, MINE = -1, 9


@dataclass
class Board:
    rows: int
    columns: int
    given: dict
    answer: dict
    out: dict
    start: tuple = ()

    def near(self, cell, steps=STEPS):
        cells = ((cell[0] + down, cell[1] + right) for down, right in steps)
        return [other for other in cells if other in self.given]

    def is_in(self, place, cell):
        r, c = cell
        lines = {"first row": r == 0, "last row": r == self.rows - 1}
        lines |= {"first column": c == 0, "last column": c == self.columns - 1}
        lines |= {"row past": r >= self.columns, "column past": c >= self.rows}
        lines |= {"edge": r in (0, self.rows - 1) or c in (0, self.columns - 1)}
        place = re.sub(r"first or the last (\w+)", r"first \1 or last \1", place)
        named = [is_in for words, is_in in lines.items() if words in place]
        assert named, place
        return any(named)


def board_of(name, run):
    def cells(text):
        if name == "click":
            rows = json.loads(text)
        elif name == "hawkins":
            rows = [[{"?": CLOSED}.get(s, ".12345678B".find(s)) for s in r] for r in text.split()]
        else:
            rows = text.split("\n")
        return numbered(rows)

    def numbered(rows):
        return {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}

    rows, *start = [run.input.split()[2:]] if name == "deduce" else game_in(name, run.input)
    grids = numbered(rows), cells(run.answer), cells(run.output)
    return Board(len(rows), len(rows[0]), *grids, tuple(start))


def steps_in(words):
    """Return the steps that are meant, as by "straight up, or down and to the left"."""
    if found := re.fullmatch("(?:anywhere but|unless it is) (.*)", words):
        return STEPS - steps_in(found[1])
    if "diagonally" in words or re.search("up, down|above, below", words):
        return {step for step in STEPS if (0 not in step) == ("diagonally" in words)}
    steps = set()
    for part in words.split(", or "):
        down = bool(re.search("down|below", part)) - bool(re.search("up|above", part))
        right = ("right" in part) - ("left" in part)
        downs = (-1, 0, 1) if "column" in part else [down]
        steps |= set(product(downs, (-1, 0, 1) if "row" in part else [right]))
    return steps


def has_shape(board, words):
    if words == "large boards":
        return True  # the next sentence says how large
    words = words.removeprefix("boards ")
    return {
        "that are not square": board.rows != board.columns,
        "that are wider than tall": board.columns > board.rows,
        "that are taller than wide": board.columns < board.rows,
        "of one row or one column": 1 in (board.rows, board.columns),
        "where the click is on a zero": 0 in board.answer.values(),
        "where the click is on a mine": MINE in board.answer.values(),
    }[words]


class Claims:
    """Subclasses add a method for each kind of sentence. Its docstring is the sentence."""

    def __init__(self, name, runs):
        self.name, self.runs = name, runs
        self.faulty = []  # the boards that the last rule is about
        self.look_at([board_of(name, run) for run in runs if run.output is not None])

    def look_at(self, boards):
        self.boards = self.all_boards = boards

    def check(self, patterns):
        for pattern in patterns:
            text = f"{pattern.rule} {pattern.detail}"
            if self.name == "hawkins":
                assert not re.search("flood|mine|click|open|closed|zero|safe", text)
                for own, usual in HAWKINS_WORDS.items():
                    text = text.replace(own, usual)
            self.pattern = pattern
            for sentence in re.split(r"(?<=\.) (?=[A-Z])", text):
                if not FROM_THE_STATEMENT.match(sentence):
                    assert self._holds(sentence.strip().removesuffix(".")), sentence

    def _holds(self, sentence):
        for name in (name for name in dir(self) if name.startswith("says_")):
            if found := re.fullmatch(getattr(self, name).__doc__, sentence):
                return getattr(self, name)(*found.groups())
        raise AssertionError(f"no check is known for: {sentence}")

    def says_seen(self, count, added):
        r"""Seen on (\d+) boards?(?:, counting (\d+) that the judge added)?"""
        wrong = {run.name: run for run in self.runs if run.output not in (None, run.answer)}
        for name, cell in self.pattern.examples.items():
            board = board_of(self.name, wrong[name])
            assert cell is None or board.out[cell] != board.answer[cell]
        probes = sum(not run.name and run.output != run.answer for run in self.runs)
        return int(count) - len(self.pattern.examples) == int(added or 0) <= probes

    def says_small(self, first, rest):
        """On small boards, (.)(.*)"""
        most = 20 if self.name == "deduce" else 81
        self.look_at([board for board in self.boards if len(board.given) <= most])
        return self._holds(first.upper() + rest)

    def says_larger(self):
        """Some larger ones go wrong in other ways"""
        boards = [board_of(self.name, run) for run in self.runs if run.verdict == "WA"]
        return max(len(b.given) for b in boards) > max(len(b.given) for b in self.boards)

    def says_limit(self, before, least, after):
        r"""Each (.*)at least (\d+)(.*), though the true limit may be lower"""
        sizes = {
            "wide": lambda board: board.columns,
            "tall": lambda board: board.rows,
            "side": lambda board: max(board.rows, board.columns),
            "cells": lambda board: sum(symbol != CLOSED for symbol in board.answer.values()),
        }
        size = next(size for word, size in sizes.items() if word in before + after)
        return min(map(size, self.faulty)) == int(least)

    def says_fails(self, how, shape):
        """In these runs, it (crashed|gave a wrong answer.*) only on (.*)"""
        verdicts = ["RE"] * ("crashed" in how) + ["WA"] * ("wrong" in how)
        failed = [run for run in self.runs if run.verdict in verdicts]
        self.faulty = [board_of(self.name, replace(r, output=r.answer)) for r in failed]
        return self.says_scope(shape)

    def says_scope(self, shape):
        """That happened only on (.*)"""
        return self.faulty and all(has_shape(board, shape) for board in self.faulty)


class GameClaims(Claims):
    """Sentences on counting or flooding are gathered, and then played together."""

    def check(self, patterns):
        self.counting, self.flooding = {}, {}
        super().check(patterns)
        for board in self.boards if self.counting else ():
            for cell, number in self.numbers(board).items():
                assert number == self.count(board, cell, **self.counting), self.counting
        for board in self.floods() if self.flooding else ():
            assert self.opened(board) == self.flood(board, **self.flooding), self.flooding

    def numbers(self, board):
        return {cell: board.out[cell] for cell in self.opened(board)}

    def opened(self, board):
        return {cell for cell, n in board.out.items() if n != CLOSED and not board.given[cell]}

    def floods(self):
        return [board for board in self.boards if not board.given[board.start]]

    def count(
        self,
        board,
        cell,
        weight=None,
        blind=None,
        wraps=False,
        most=99,
        own_column=False,
        but_the_click=False,
    ):
        if but_the_click and cell == board.start:
            return 0
        total = 0
        for step in STEPS:
            r, c = cell[0] + step[0], cell[1] + step[1]
            if wraps and c < 0:
                c += board.columns
            if (r, c) in board.given and not (blind and blind(board, step, (r, c))):
                total += board.given[r, cell[1] if own_column else c] * (weight or {}).get(step, 1)
        return min(total, most)

    def flood(self, board, goes_on=lambda b, cell: b.out[cell] == 0, barred=None, stuck=None):
        queue = [board.start]
        for cell in queue:
            if goes_on(board, cell) and not (stuck and board.is_in(stuck, cell)):
                for step in STEPS:
                    for other in board.near(cell, [step]):
                        if not (other in queue or board.given[other]):
                            queue += [] if barred and barred(board, step, other) else [other]
        return set(queue)

    def _counts(self, **rule):
        self.counting |= rule
        return True

    def _floods(self, **rule):
        self.flooding |= rule
        return True

    def says_click(self, swapped, shifted):
        """It takes the click (with .* swapped)?(?:, and then )?(one column too far right)?"""
        for board in self.boards:
            r, c = board.start[::-1] if swapped else board.start
            board.start = r, c + bool(shifted)
        self.boards = [board for board in self.boards if board.start in board.given]
        return all(b.out[b.start] != CLOSED or set(b.out.values()) == {CLOSED} for b in self.boards)

    def says_table(self, lost, twice):
        """A cell never counts a mine ((?:(?! if that).)*?)(?:, and counts one (.*) twice)?"""
        weight = Counter(STEPS) + Counter(steps_in(twice) if twice else ())
        return self._counts(weight={**weight, **dict.fromkeys(steps_in(lost), 0)})

    def says_blind(self, place):
        """A mine (.*) is never counted"""
        return self._counts(blind=lambda board, step, mine: board.is_in(place, mine))

    def says_half_blind(self, way, place):
        """A cell never counts a mine (.*) if that mine is (.*)"""
        steps = steps_in(way)
        return self._counts(blind=lambda board, step, at: step in steps and board.is_in(place, at))

    def says_wraps(self):
        """It counts as if the last column were to the left of the first"""
        return self._counts(wraps=True)

    def says_blind_click(self):
        """The clicked cell never counts the mines around it"""
        return self._counts(but_the_click=True)

    def says_one(self):
        """A cell with any mines around it shows 1"""
        return self._counts(most=1)

    def says_own_column(self):
        """For every neighbour, it looks in the cell's own column"""
        return self._counts(own_column=True)

    def _errors(self, boards):
        return [
            (board, cell, number - self.count(board, cell))
            for board in boards
            for cell, number in self.numbers(board).items()
            if number != self.count(board, cell)
        ]

    def says_numbers_are_right(self):
        """Every number (?:on a safe cell )?is right"""
        return not self._errors(self.all_boards)

    def says_some_numbers(self, but_the_click, way):
        """(?:Some numbers|The (clicked) cell's number is right, but .*) are (too .*|wrong)"""
        errors = self._errors(self.boards)
        self.faulty = [board for board, _, _ in errors]
        signs = {"too large": {True}, "too small": {False}, "wrong": {True, False}}[way]
        at_the_click = any(cell == board.start for board, cell, _ in errors)
        return {excess > 0 for *_, excess in errors} == signs and not (
            but_the_click and at_the_click
        )

    def says_goes_on(self, sentence):
        """(The opening spreads from .*|Only the clicked cell is .*|.* opens .*neighbours.*)"""
        ways = {
            "even if it is a zero": lambda board, cell: False,
            "show 1, as well": lambda board, cell: board.out[cell] in (0, 1),
            "every safe cell, not only": lambda board, cell: True,
            "even if that shows": lambda board, cell: cell == board.start or board.out[cell] == 0,
            "A clicked zero": lambda board, cell: cell == board.start and board.out[cell] == 0,
            "whatever they show": lambda board, cell: cell == board.start,
        }
        return self._floods(goes_on=next(way for words, way in ways.items() if words in sentence))

    def says_stuck(self, place):
        """The opening never spreads from a cell (.*)"""
        return self._floods(stuck=place)

    def says_never_steps(self, way, number, place):
        """The opening never spreads (?!from)(.*?)(?: ?to a (?:(number)|cell (.*)))?"""
        steps, before = steps_in(way) if way else STEPS, self.flooding.get("barred")

        def barred(board, step, cell):
            is_target = board.out[cell] != 0 if number else not place or board.is_in(place, cell)
            return (step in steps and is_target) or (before and before(board, step, cell))

        return self._floods(barred=barred)

    def _astray(self):
        """Return the cells opened too many and too few, by the program's own numbers."""
        pairs = [(board, self.opened(board), self.flood(board)) for board in self.floods()]
        self.faulty = [board for board, opened, right in pairs if opened != right]
        return any(o - right for _, o, right in pairs), any(right - o for _, o, right in pairs)

    def says_never_opened(self, place):
        """A safe cell (.*) is never opened, even if it is clicked"""
        self._astray()
        return not any(b.is_in(place, cell) for b in self.floods() for cell in self.opened(b))

    def says_short(self):
        """The opening stops early: some zeros leave neighbours closed"""
        return self._astray() == (False, True)

    def says_too_much(self):
        """The opening reaches cells that no path of zeros leads to"""
        return self._astray() == (True, False)

    def says_astray(self):
        """The opening misses neighbours of its zeros, and reaches cells that it should not"""
        return self._astray() == (True, True)

    def says_no_start(self):
        """On some boards, not even the clicked cell is opened"""
        return self._astray()[1] and any(b.out[b.start] == CLOSED for b in self.floods())

    def says_first_number(self):
        """The opening ends at the first number that it opens"""
        self._astray()
        return max(sum(map(bool, self.numbers(b).values())) for b in self.floods()) == 1

    def says_mine_stays_closed(self):
        """When the click is on a mine, it leaves it closed"""
        return all(set(b.out.values()) == {CLOSED} for b in self.boards if b.given[b.start])
