"""Fresh boards for `grade --secret`, which test what the public ones test.

None is a public board or a mirror image of one, except the single 0. Each group catches the same
mistakes as the public one, so that a program's mark does not hang on luck.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from problems.common.grid import all_cells, between, margins, neighbours, pick, shuffled

from .board import HIDDEN, MINE, SAFE, Board, parse, revealed
from .catalogue import DRAWN, drawn, fifty_fifties
from .counting import MOST_ARRANGEMENTS
from .oracle import Oracle
from .positions import played, scattered, thinned

GIVEN_HARD = Path(__file__).parent / "given" / "hard"
HARDEST = "minimal_01"  # for enumeration with propagation
WIDEST_MARGIN = 2  # the tallest edge case then still fits the statement
MOST_STEPS = 300_000  # of plain backtracking on a `typical` board


def secret_boards(rng: Random, rows: int, columns: int) -> Iterator[tuple[str, Board]]:
    """Yield named boards of at most so many rows and columns."""
    for group, make in (("edge", _edge), ("typical", _typical), ("hard", _hard)):
        yield from ((f"{group}/{name}", board) for name, board in make(rng, rows, columns))


def _edge(rng: Random, rows: int, columns: int) -> Iterator[tuple[str, Board]]:
    length = between(rng, 4, 12)
    zeros, dots = "0" * length, HIDDEN * length
    longer = {  # a margin would hide what these test: a space at the end of a row
        "space_ends_a_row": "0. " * length,
        "row_of_spaces_first": f"{dots} {zeros}",
        "row_of_spaces_inside": f"{zeros} {dots} {zeros}",
        "row_of_spaces_last": f"{zeros} {dots}",
    }
    for name, picture in DRAWN.items():
        board = drawn(longer[name]) if name in longer else _widened(rng, drawn(picture))
        yield name.replace("one_hidden_cell", "all_hidden"), board
    cells = all_cells(rows, columns)
    yield "largest_one_clue", revealed(rows, columns, set(), [pick(rng, cells)])
    yield "largest_one_mine", revealed(rows, columns, {pick(rng, cells)}, cells)


def _widened(rng: Random, board: Board) -> Board:
    """Return the board with more hidden cells, on the sides where no clue can touch them."""
    top, bottom, left, right = margins(rng, board.rows, board.columns, board.clues, WIDEST_MARGIN)
    clues = {(r + top, c + left): number for (r, c), number in board.clues.items()}
    return Board(top + board.rows + bottom, left + board.columns + right, clues)


def _typical(rng: Random, rows: int, columns: int) -> Iterator[tuple[str, Board]]:
    def game(rows: int, columns: int, mines: int, guesses: int) -> Board:
        return _first(lambda: played(rng, rows, columns, mines, guesses))

    def scatter() -> Board:
        return scattered(rng, 8, 12, 0.25, 0.5)

    yield "beginner_stuck", game(9, 9, 14, guesses=0)
    yield "beginner_after_a_guess", game(9, 9, 16, guesses=1)
    yield "intermediate_stuck", game(16, 16, 48, guesses=0)
    yield "intermediate_late", game(16, 16, 48, guesses=4)
    for guesses in (2, 6):
        yield f"expert_after_{guesses}_guesses", game(rows, columns, 99, guesses)
    yield "expert_finished", game(rows, columns, 99, guesses=rows * columns)
    yield "expert_and_a_far_pair", _first(lambda: _with_a_far_pair(rng, rows, columns))
    yield "tall_game", game(rows, 6, 20, guesses=1)
    yield "wide_game", game(5, columns, 32, guesses=2)
    yield "scattered_clues", _first(scatter, _needs_three_clues)
    yield "scattered_to_the_edge", _first(scatter, _has_a_safe_cell_at_the_right)


def _first(make: Callable[[], Board], wanted: Callable[[Board], bool] = lambda _: True) -> Board:
    """Make boards until one is wanted, and is easy enough for the `typical` group."""
    while True:
        board = make()
        if _yields_to_enumeration(board) and wanted(board):
            return board


def _yields_to_enumeration(board: Board) -> bool:
    """Return whether backtracking in reading order ends soon, as on the public `typical` boards.

    It counts the partial arrangements, and merges those whose clues need the same mines.
    """
    open_cells = {clue: board.hidden_around(clue) for clue in board.clues}
    place = {clue: index for index, clue in enumerate(board.clues)}
    ways, steps = Counter([tuple(board.clues.values())]), 0
    for cell in sorted({cell for cells in open_cells.values() for cell in cells}):
        clues = [near for near in neighbours(cell, board.rows, board.columns) if near in place]
        for clue in clues:
            open_cells[clue].remove(cell)
        before, ways = ways, Counter()
        for needs, count in before.items():
            for mine in (0, 1):
                after = list(needs)
                for clue in clues:
                    after[place[clue]] -= mine
                if all(0 <= after[place[clue]] <= len(open_cells[clue]) for clue in clues):
                    ways[tuple(after)] += count
        steps += sum(ways.values())
        if steps > MOST_STEPS:
            return False
    return sum(ways.values()) <= MOST_ARRANGEMENTS


def _with_a_far_pair(rng: Random, rows: int, columns: int) -> Board:
    """Return a game with a 1 above a 4, away from the other clues.

    The pair forces six cells, and trying one cell at a time does not find those below the 4.
    """
    while True:
        board = played(rng, rows, columns, 99, guesses=0)
        for r, c in shuffled(rng, all_cells(rows - 3, columns - 2)):
            if all(abs(r + 1 - row) > 3 or abs(c + 1 - column) > 2 for row, column in board.clues):
                return replace(board, clues={**board.clues, (r + 1, c + 1): 1, (r + 2, c + 1): 4})


def _needs_three_clues(board: Board) -> bool:
    """Return whether some forced cell stays open when clues are only compared in pairs."""
    oracle = Oracle(board)
    domains, forced = oracle.start(oracle.everything), oracle.forced_cells()
    assert domains is not None
    left_open = (oracle.network.open_cells(domains, clue) for clue in oracle.everything)
    return any(cell in forced for cells in left_open for cell in cells)


def _has_a_safe_cell_at_the_right(board: Board) -> bool:
    forced = Oracle(board).forced_cells()
    return any(c == board.columns - 1 and not mine for (_, c), mine in forced.items())


def _hard(rng: Random, rows: int, columns: int) -> Iterator[tuple[str, Board]]:
    # A chain settles its first cell from the far end unless its length leaves 2 when divided by 3.
    length = columns - pick(rng, (2, 3, 5, 6))
    yield "chain_along_a_row", drawn(f"{'1' * length} {HIDDEN * length}")
    yield "chain_down_a_column", drawn("1. " * (rows - pick(rng, (1, 3, 4))))
    yield (
        "32768_separate_choices",
        fifty_fifties(rows - between(rng, 0, 2), columns - between(rng, 1, 4), 15),
    )
    yield "few_clues_one_arrangement", thinned(rng, 12, 12, 0.3, 1)
    yield "few_clues_many_mines", thinned(rng, 10, 16, 0.5, 64)
    yield "few_clues_few_mines", thinned(rng, 10, 16, 0.15, 64)
    yield "few_clues_at_the_promise", thinned(rng, 8, 14, 0.4, MOST_ARRANGEMENTS)
    yield "largest_scattered", scattered(rng, rows, columns, 0.3, 0.3)
    for height, width in ((7, 9), (9, 12), (9, 23), (12, 20), (12, 24)):
        yield f"scattered_{width}x{height}", scattered(rng, height, width, 0.35, 0.3)
    for path in sorted(GIVEN_HARD.glob("minimal_*.in")):
        board = parse(path.read_text(encoding="ascii"))
        answer = path.with_suffix(".ans").read_text(encoding="ascii").split("\n")
        disguises = _disguises(rng, board, answer)
        yield path.stem, next(disguises)
        if path.stem == HARDEST:  # one disguise in five makes it much easier, so it comes again
            yield from ((f"{HARDEST}{letter}", next(disguises)) for letter in "bcd")


def _disguises(rng: Random, board: Board, answer: list[str]) -> Iterator[Board]:
    """Yield boards that are about as hard, with other answers. A new one takes long to find.

    Mines and safe cells change places, which leaves a search just as much to do. Then a safe
    cell is revealed, among those whose number the answer gives.
    """
    clues = {cell: len(board.hidden_around(cell)) - number for cell, number in board.clues.items()}
    for r, c in shuffled(rng, all_cells(board.rows, board.columns)):
        around = [answer[row][column] for row, column in board.hidden_around((r, c))]
        if answer[r][c] == MINE and HIDDEN not in around:
            yield replace(board, clues={**clues, (r, c): around.count(SAFE)})
