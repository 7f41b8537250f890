"""Finds the rule behind outputs that do not have the size of the board, or its order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from checker.drawing import Grid

from .cell_sets import Cells
from .evidence import LEAST_BOARDS, LEAST_FAULTY_BOARDS, Finding, Seen, boards_among, wrong_on
from .neighbours import DIRECTIONS
from .scope import Traits, which_boards

Size = tuple[int, int]

MAY_HIDE_OTHERS = "Other faults may show once this one is mended."
SIZES: dict[str, Callable[[int, int], Size]] = {
    "rows for columns, and columns for rows": lambda rows, columns: (columns, rows),
    "one row too few": lambda rows, columns: (rows - 1, columns),
    "one column too few": lambda rows, columns: (rows, columns - 1),
    "one row and one column too few": lambda rows, columns: (rows - 1, columns - 1),
    "one row too many": lambda rows, columns: (rows + 1, columns),
    "one column too many": lambda rows, columns: (rows, columns + 1),
    "one row and one column too many": lambda rows, columns: (rows + 1, columns + 1),
    "two rows and two columns too many": lambda rows, columns: (rows + 2, columns + 2),
    "as many columns as the board has rows": lambda rows, columns: (rows, rows),
    "as many rows as the board has columns": lambda rows, columns: (columns, columns),
}
# What may be left of the answer in an output of another size.
REMAINS: dict[str, Callable[[Grid], Grid]] = {
    "with its rows as columns": lambda grid: list(zip(*grid)),
    "without its last row": lambda grid: grid[:-1],
    "without its first row": lambda grid: grid[1:],
    "without its last column": lambda grid: [row[:-1] for row in grid],
    "without its first column": lambda grid: [row[1:] for row in grid],
    "without its last row and column": lambda grid: [row[:-1] for row in grid[:-1]],
    "without its first row and column": lambda grid: [row[1:] for row in grid[1:]],
    "upside down": lambda grid: grid[::-1],
    "with each row backwards": lambda grid: [row[::-1] for row in grid],
    "without its spaces": lambda grid: ["".join(row).replace(" ", "") for row in grid],
    "without the spaces at the ends of its rows": lambda grid: ["".join(r).strip() for r in grid],
}


def wrong_size(seen: Sequence[Seen], answer_of: Callable[[Seen], Grid]) -> Finding | None:
    """Return a rule that gives the size of every output, if that is not the board's."""
    outputs = [(one, one.grid) for one in seen if one.grid is not None]
    faults = [(one, 0) for one, _ in outputs if one.wrong]
    if len(outputs) < LEAST_BOARDS or len(faults) < LEAST_FAULTY_BOARDS:
        return None
    for words, remains in REMAINS.items():
        if all(_rows(grid) == _rows(remains(answer_of(one))) for one, grid in outputs):
            return Finding(f"It prints the right board, but {words}.", faults)
    misshapen = [(one, 0) for one, _ in outputs if not one.printed]
    for words, size in SIZES.items() if len(misshapen) >= LEAST_FAULTY_BOARDS else ():
        if all(_has_size(grid, size(*one.frame)) for one, grid in outputs):
            return Finding(f"It prints {words}.", misshapen, MAY_HIDE_OTHERS)
    return None


def misplaced_cells(seen: Sequence[Seen]) -> Finding | None:
    """Return a rule by which the cells of every board are put in the wrong places."""
    boards = boards_among(seen)
    faults = wrong_on(boards)
    if len(boards) < LEAST_BOARDS or len(faults) < LEAST_FAULTY_BOARDS:
        return None
    if all(_has_the_answer(one, one.frame.mirrored) for one in boards):
        return Finding("It prints each cell with its row and column swapped.", faults)
    if sum(len(one.printed) > 1 and one.frame.rows > 1 for one, _ in faults) < LEAST_FAULTY_BOARDS:
        return None
    for step, gap in DIRECTIONS.items():
        if all(_has_the_answer(one, partial(one.frame.moved, step=step)) for one in boards):
            return Finding(f"It prints the right board, but shifted one cell {gap.way}.", faults)
    if all(row == one.grid[0] for one in boards if one.grid for row in one.grid):
        return Finding("All rows of its output are the same.", faults, MAY_HIDE_OTHERS)
    return None


def odd_sizes(seen: Sequence[Seen], traits: Traits) -> Iterator[Finding]:
    """Tell of the outputs of the wrong size, where others have the right one."""
    odd = [one for one in seen if one.is_misshapen]
    kept, faults = [one for one in odd if one.grid is not None], [(one, 0) for one in odd]
    if kept[1:] and all(_run_together(one.grid or (), one.frame.columns) for one in kept):
        rule = "Rows run together: a row goes on with the rows below it."
        yield Finding(rule, [(one, 0) for one in kept], is_exact=False)
    elif scope := which_boards(odd, [*odd, *boards_among(seen)], traits):
        is_short = kept == odd and all(len(one.grid or ()) < one.frame.rows for one in odd)
        size = "too few rows" if is_short else "the wrong size"
        rule = f"In these runs, its output had {size} only on {scope.boards}."
        yield Finding(rule, faults, scope.limit)


def _has_the_answer(seen: Seen, moved: Callable[[Cells], Cells]) -> bool:
    """Tell whether each cell of the answer is printed where it is moved to, if on the board."""
    return not any(moved(cells) & ~seen.printed.get(s, 0) for s, cells in seen.answer.items())


def _rows(grid: Grid) -> list[list[str]]:
    return [list(row) for row in grid if row]


def _has_size(grid: Grid, size: Size) -> bool:
    return [len(row) for row in grid if row] == ([size[1]] * size[0] if size[1] else [])


def _run_together(grid: Grid, columns: int) -> bool:
    joined = [(row, below) for row, below in zip(grid, grid[1:]) if len(row) > columns]
    return bool(joined) and all(row[columns:] == below for row, below in joined)
