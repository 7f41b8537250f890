"""Judges which safe cells a program opens, by its own numbers, whether or not those are right."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..diagnosis.cell_sets import Cells
from ..diagnosis.evidence import LEAST_FAULTY_BOARDS, LEAST_WITNESSES, Finding, Seen
from ..diagnosis.fitting import fit
from ..diagnosis.neighbours import WRAPS
from ..diagnosis.places import PLACES
from .early_stops import why_it_stops
from .flood_rules import NEVER_OPENED, Flooding, flood_slips
from .play import Play

RIGHT = Flooding()


def misflooded(rules: Flooding, play: Play) -> Cells:
    """Return the safe cells on which the program and these rules disagree."""
    if rules == RIGHT and play.start == play.seen.marked and not play.seen.wrong:
        return 0  # which saves flooding the large boards
    return (rules.opened(play) ^ play.opened) & play.safe & ~play.true_mines


def wrong_flood(plays: Sequence[Play], numbers: str) -> list[Finding]:
    """Say how the program floods from a safe cell. `numbers` says whether its numbers are right."""
    wrong = _wrong(plays)
    if len(wrong) < LEAST_WITNESSES:
        return []
    # After a miscount a flood may reach a mine, and programs differ in whether it goes on there.
    readings = [plays]
    if any(play.zero_mines for play in plays):
        readings.append([replace(p, hidden_zeros=p.hidden_zeros | p.zero_mines) for p in plays])
        if not _wrong(readings[1]):
            return []
    for reading in readings:
        if found := fit(RIGHT, flood_slips(), reading, misflooded, _fault)[1]:
            return [replace(found[0], detail=numbers), *found[1:]]
    faults = [_fault(*one) for one in wrong]
    return [Finding(_what_is_certain(wrong, plays), faults, numbers, is_exact=False)]


def _wrong(plays: Sequence[Play]) -> list[tuple[Play, Cells]]:
    return [(play, cells) for play in plays if (cells := misflooded(RIGHT, play))]


def _fault(play: Play, cells: Cells) -> tuple[Seen, Cells]:
    """Prefer the cells at which the flood first goes astray."""
    agreed = play.opened & ~cells
    return play.seen, cells & (play.start | play.frame.around(agreed)) or cells


def _what_is_certain(wrong: Sequence[tuple[Play, Cells]], plays: Sequence[Play]) -> str:
    for name, place in reversed(PLACES.items()):
        missed = sum(bool(cells & place(play.frame)) for play, cells in wrong)
        is_opened = any(play.opened & play.safe & place(play.frame) for play in plays)
        if missed > LEAST_FAULTY_BOARDS and not is_opened:
            return NEVER_OPENED.format(name)
    if not all(play.opened & play.start for play in plays):
        return "On some boards, not even the clicked cell is opened."
    if not any(cells & play.opened for play, cells in wrong):
        return why_it_stops([play for play, _ in wrong], plays)
    if any(cells & ~play.opened for play, cells in wrong):
        return "The opening misses neighbours of its zeros, and reaches cells that it should not."
    for words, wrap in WRAPS.items() if len(wrong) > LEAST_FAULTY_BOARDS else ():
        if not any(p.opened & p.safe & ~Flooding(wrap=wrap).opened(p) for p, _ in wrong):
            return f"The opening reaches some cells that it could reach only if {words}."
    return "The opening reaches cells that no path of zeros leads to."
