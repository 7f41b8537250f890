"""Checks the sentences about `deduce` programs, as claims.py does for the game."""

from itertools import product

from claims import STEPS, Claims, steps_in

ERRORS = {  # each is the answer's symbol, and the program's
    "some cells as mines that can go either way": {".*"},
    "some cells as safe that can go either way": {". "},
    "some cells that can go either way": {".*", ". "},
    "some cells as mines that need not be": {".*", " *"},
    "some cells as safe that need not be": {". ", "* "},
    "cells that can go either way, and calls some safe cells mines": {".*", ". ", " *"},
}
SYMBOLS = {"left as a dot": ".", "printed as safe": " ", "printed as a mine": "*"}


def clues_near(board, cell):
    return [board.given[other] for other in board.near(cell) if board.given[other] != "."]


def touched(board):
    return [cell for cell, s in board.given.items() if s == "." and clues_near(board, cell)]


def is_in(board, place, cell):
    if "no clue but a 0" in place:
        return set(clues_near(board, cell)) == {"0"}
    if "beside a clue that is" in place:
        return place[-1] in clues_near(board, cell)
    return board.is_in(place, cell)


class DeduceClaims(Claims):
    """Sentences on how it solves are gathered, and then tried by listing every arrangement."""

    def look_at(self, boards):
        super().look_at(boards)
        self.faulty = [board for board in self.boards if board.out != board.answer]
        self.wrong = [(b, c) for b in self.boards for c in b.given if b.out[c] != b.answer[c]]
        self.errors = {board.answer[cell] + board.out[cell] for board, cell in self.wrong}

    def check(self, patterns):
        self.solving = {}
        super().check(patterns)
        for board in self.boards if self.solving else ():
            assert self.solved(board, **self.solving) in (None, board.out), self.solving

    def solved(self, board, uses=None, counts=None, meets=int.__eq__, hides=""):
        def cells_of(clue):
            near = [(step, cell) for step in STEPS for cell in board.near(clue, [step])]
            hidden = [(step, cell) for step, cell in near if board.given[cell] == "."]
            return [cell for step, cell in hidden if not counts or counts(board, step, cell)]

        places = [c for c, s in board.given.items() if s != "." and (not uses or uses(board, c))]
        clues = [(int(board.given[place]), cells_of(place)) for place in places]
        cells = sorted({cell for _, near in clues for cell in near})
        ways = [dict(zip(cells, way, strict=True)) for way in product((0, 1), repeat=len(cells))]
        ways = [way for way in ways if all(meets(sum(map(way.get, near)), n) for n, near in clues)]
        marks = {cell: {" *"[way[cell]] for way in ways} for cell in cells}
        sure = {cell: min(s) for cell, s in marks.items() if len(s) == 1 and min(s) not in hides}
        return {**board.given, **sure} if ways else None

    def _solves(self, **rule):
        self.solving |= rule
        return True

    def says_ignores_digits(self, how, digit):
        r"""It ignores every clue (that is|above) (\d)"""
        compare = str.__le__ if how == "above" else str.__ne__
        return self._solves(uses=lambda board, clue: compare(board.given[clue], digit))

    def says_ignores_a_place(self, place):
        """It ignores every clue (in .*)"""
        return self._solves(uses=lambda board, clue: not board.is_in(place, clue))

    def says_unseen(self, place):
        """No clue counts a hidden cell (.*)"""
        return self._solves(counts=lambda board, step, cell: not board.is_in(place, cell))

    def says_table(self, way):
        """A clue never counts a cell (.*)"""
        return self._solves(counts=lambda board, step, cell: step not in steps_in(way))

    def says_one_sided(self, bound):
        """It marks cells as if a clue meant "at (most|least) so many mines\""""
        return self._solves(meets=int.__le__ if bound == "most" else int.__ge__)

    def says_hides(self, kind):
        """It never marks a (safe cell|mine)"""
        return self._solves(hides="*" if kind == "mine" else " ")

    def says_errors(self, errors):
        """It marks (some cells .*|cells that .*)"""
        return ERRORS[errors] == self.errors

    def says_wrong_marks(self):
        """Some of its marks are wrong"""
        return any(printed != "." for _, printed in self.errors)

    def says_never_misses(self, what):
        """It (never misses .*)"""
        never = "*" * ("mine" in what) + " " * ("safe" in what)
        return not any(right in never for right, _ in self.errors)

    def says_sound(self):
        """Every mark beside a clue is right"""
        return all(printed == "." for _, printed in self.errors)

    def says_never_marks(self, where):
        """It never marks a cell (.*)"""
        if symbol := {"as safe": " ", "as a mine": "*"}.get(where):
            return not any(symbol in board.out.values() for board in self.boards)
        return all(b.out[c] == "." for b in self.boards for c in touched(b) if is_in(b, where, c))

    def says_place(self, place):
        """Beside the clues, it erred only on a cell (.*)"""
        return all(is_in(board, place, cell) for board, cell in self.wrong)

    def says_first_cell(self, order, end, how):
        r"""Going (\w+) by \w+, the (first|last) hidden cell beside a clue is always (.*)"""
        choose, way = min if end == "first" else max, 1 if order == "row" else -1
        boards = filter(touched, self.boards)
        return {b.out[choose(touched(b), key=lambda c: c[::way])] for b in boards} == {SYMBOLS[how]}

    def says_all_alike(self, where_it_errs, how):
        """(?:(Where it errs, e)|E)very hidden cell beside a clue is (.*)"""
        boards = self.faulty if where_it_errs else self.boards
        return {b.out[cell] for b in boards for cell in touched(b)} == {SYMBOLS[how]}

    def says_an_arrangement(self):
        """It prints one arrangement that fits, as if there were no other"""
        return all(b.out[cell] != "." for b in self.boards for cell in touched(b)) and all(
            sum(b.out[other] == "*" for other in b.near(cell)) == int(symbol)
            for b in self.boards
            for cell, symbol in b.given.items()
            if symbol != "."
        )

    def says_misses_easy_cells(self):
        """It misses even some cells that one clue settles alone"""
        return any(
            int(board.given[clue]) in (0, sum(board.given[c] == "." for c in board.near(clue)))
            for board, cell in self.wrong
            for clue in board.near(cell)
            if board.given[clue] != "."
        )

    def says_prints(self, symbol, kinds):
        """It prints (a space|".") for (every .*)"""
        names = {"sure mine": "*", "safe cell": " ", "either way": "."}
        changed = {right for name, right in names.items() if name in kinds}
        cells = [(b, c) for b in self.boards for c in touched(b) if b.answer[c] in changed]
        return {board.out[cell] for board, cell in cells} == {symbol[1]}
