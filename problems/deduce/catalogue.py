"""The generated test boards, each named for what it tests. More are stored in given/."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from problems.common.grid import all_cells

from .board import Board, parse, revealed
from .counting import MOST_ARRANGEMENTS
from .positions import played, scattered, thinned

DRAWN = {
    "one_hidden_cell": ".",
    "one_zero": "0",
    "single_row": ".1.0..2.1..",
    "single_column": ". 1 . 0 . . 2 . 1 . .",
    "corner_3": "3.. ...",
    "side_5": ".5. ... ...",
    "fifty_fifty": "1. 1.",
    "untouched_cells_stay_hidden": "0... .... ....",
    "space_ends_a_row": "0. 0.",
    "row_of_spaces_first": "... 000",
    "row_of_spaces_inside": "000 ... 000",
    "row_of_spaces_last": "000 ...",
    "pattern_1_1": "11.. ....",
    "pattern_1_2": ".12. ....",
    "pattern_1_2_2_1": "1221 ....",
    "7_and_a_safe_cell": "...1 .7.. ....",
    **{f"lone_{number}": f"... .{number}. ..." for number in range(8)},
}


def drawn(picture: str) -> Board:
    """Return the board in a picture whose rows are separated by spaces."""
    rows = picture.split()
    return parse(f"{len(rows[0])} {len(rows)} {picture}")


def boards(rows: int, columns: int) -> Iterator[tuple[str, Board]]:
    """Yield each board with its name. The arguments are the statement's largest size."""
    yield from ((f"edge/{name}", drawn(picture)) for name, picture in DRAWN.items())
    yield "edge/largest_all_hidden", Board(rows, columns, {})
    yield "edge/largest_all_zeros", revealed(rows, columns, set(), all_cells(rows, columns))

    rng = Random(3)
    yield "typical/beginner_stuck", played(rng, 9, 9, 14, guesses=0)
    yield "typical/beginner_after_a_guess", played(rng, 9, 9, 16, guesses=1)
    yield "typical/intermediate_stuck", played(rng, 16, 16, 48, guesses=0)
    yield "typical/intermediate_late", played(rng, 16, 16, 48, guesses=4)
    for guesses in (0, 2, 6, 12):
        yield f"typical/expert_after_{guesses}_guesses", played(rng, rows, columns, 99, guesses)
    yield "typical/expert_finished", played(rng, rows, columns, 99, guesses=rows * columns)
    yield "typical/tall_game", played(rng, rows, 6, 20, guesses=1)
    yield "typical/wide_game", played(rng, 5, columns, 32, guesses=2)
    yield "typical/scattered_clues", scattered(rng, 8, 12, 0.25, 0.5)

    # The first hidden cell is settled only by the far end of the board.
    yield "hard/chain_along_a_row", drawn(f"{'1' * columns} {'.' * columns}")
    yield "hard/chain_down_a_column", drawn("1. " * rows)
    yield "hard/32768_separate_choices", fifty_fifties(rows, columns, 15)
    yield "hard/few_clues_one_arrangement", thinned(rng, 12, 12, 0.3, 1)
    yield "hard/few_clues_many_mines", thinned(rng, 10, 16, 0.5, 64)
    yield "hard/few_clues_few_mines", thinned(rng, 10, 16, 0.15, 64)
    yield "hard/few_clues_at_the_promise", thinned(rng, 8, 14, 0.4, MOST_ARRANGEMENTS)
    yield "hard/largest_scattered", scattered(rng, rows, columns, 0.3, 0.3)


def fifty_fifties(rows: int, columns: int, count: int) -> Board:
    """Return a board with pockets of two cells and one mine, walled in so that no clue tells."""
    cells = set(all_cells(rows, columns))
    mines, hidden = set(), set()
    for r, c in [(r, c) for r in (1, 6, 11) for c in range(2, columns - 3, 5)][:count]:
        mines |= {(r, c), *((r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 2))}
        hidden.add((r, c + 1))
    return revealed(rows, columns, mines, cells - hidden)
