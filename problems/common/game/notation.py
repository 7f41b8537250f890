"""How a statement writes the game. `click` and `hawkins` differ in nothing else."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from checker.drawing import Drawing, Figure, Grid
from problems.common.lazy import lazy
from problems.common.tiles import tile_shape

from .rules import Game, Layout


@dataclass(frozen=True)
class Notation:
    layout: Callable[[str], Layout]  # raises ValueError if the input is no game
    write: Callable[[Game], str]
    solve: Callable[[str], str]
    read_output: Callable[[str], Grid]
    find_board: Callable[[str, int, int], Grid]  # of so many rows and columns, in an untidy output
    given_mine: str  # in a Layout
    spelling: Mapping[str, str]  # of a Layout's symbols, if the input has words for them
    mine: str | None  # in the output, if the click can be on one
    closed: str
    zero: str  # an opened cell with no mine around it
    first_index: int
    starts_with_size: bool
    where: str  # says where the click is, with {} for its row and for its column
    words: Mapping[str, str]  # its own, for those that the statement of `click` uses

    def read_input(self, text: str) -> Figure:
        """Return the figure in the input's own symbols."""
        figure = self.figure(text)
        if not self.spelling:
            return figure
        return replace(figure, grid=[list(map(self.spelling.__getitem__, r)) for r in figure.grid])

    def figure(self, text: str) -> Figure:
        layout = self.layout(text)
        where = self.where.format(*(index + self.first_index for index in layout.click))
        return Figure(layout.lines, frozenset([layout.click]), where)

    def worded(self, text: str) -> str:
        """Return the sentences in this statement's words."""
        for usual, own in self.words.items():
            text = re.sub(rf"\b{usual}(?=s?\b)", own, text)
        return text

    def drawing(self, tiles: Mapping[str, str]) -> Drawing:
        return Drawing(
            self.read_input,
            self.read_output,
            explain=lazy("problems.common.game.reasons", "explain_cell", self),
            first_index=self.first_index,
            tiles=tiles,
            steps=lazy("problems.common.game.steps", "flood_steps", self),
            shape=lambda symbol: tile_shape(tiles, symbol),
        )
