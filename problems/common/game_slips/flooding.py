"""Judges which safe cells a program opens, by its own numbers, whether or not those are right."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from checker.patterns import Pattern
from problems.common.diagnosis.cell_sets import Cells
from problems.common.diagnosis.evidence import Seen, holds_for, pattern, seen_on
from problems.common.diagnosis.fitting import LEAST_WITNESSES, fit, with_slips
from problems.common.diagnosis.neighbours import CHECK_THE_WRAP, WRAPS
from problems.common.diagnosis.places import PLACES, advice_on
from problems.common.diagnosis.scope import LEAST_FAULTY_BOARDS, advice_within, only_on

from .early_stops import why_it_stops
from .flood_rules import Flooding, flood_slips
from .play import Play

RIGHT = Flooding()


def misflooded(rules: Flooding, play: Play) -> Cells:
    """Return the safe cells on which the program and these rules disagree."""
    if rules is RIGHT and play.start == play.seen.marked and not play.seen.wrong:
        return 0  # which saves flooding the large boards
    return (rules.opened(play) ^ play.opened) & play.safe & ~play.true_mines


def wrong_flood(plays: Sequence[Play], seen: Sequence[Seen], numbers: str) -> list[Pattern]:
    """Say how the program floods from a safe cell. `numbers` says whether its numbers are right."""
    wrong = _wrong(plays)
    if len(wrong) < LEAST_WITNESSES:
        return []
    boards = [play.seen for play in plays]
    # After a miscount a flood may reach a mine, and programs differ in whether it goes on there.
    readings = [plays]
    if any(play.zero_mines for play in plays):
        readings.append([replace(p, hidden_zeros=p.hidden_zeros | p.zero_mines) for p in plays])
        if not _wrong(readings[1]):
            return []
    for reading in readings:
        if found := list(_slips_in(reading, numbers, holds_for(boards, seen))):
            return found
    faults = [_fault(*one) for one in wrong]
    scope, basis = only_on(faults, boards), seen_on(faults, boards, seen)
    rule, advice = _what_is_certain(wrong, plays, scope)
    return [pattern(rule, faults, scope, numbers, advice, basis)]


def _slips_in(plays: Sequence[Play], numbers: str, basis: str) -> Iterator[Pattern]:
    slips = fit(
        RIGHT,
        flood_slips(),
        plays,
        lambda rules, play: not misflooded(rules, play),
        lambda play: play.frame.is_large,
    )
    for slip in slips:
        others = with_slips(RIGHT, [other for other in slips if other is not slip])
        faults = [_fault(play, cells) for play in plays if (cells := misflooded(others, play))]
        yield pattern(slip.rule, faults, numbers, slip.advice, basis)


def _wrong(plays: Sequence[Play]) -> list[tuple[Play, Cells]]:
    return [(play, cells) for play in plays if (cells := misflooded(RIGHT, play))]


def _fault(play: Play, cells: Cells) -> tuple[Seen, Cells]:
    """Prefer the cells at which the flood first goes astray."""
    agreed = play.opened & ~cells
    return play.seen, cells & (play.start | play.frame.around(agreed)) or cells


def _what_is_certain(
    wrong: Sequence[tuple[Play, Cells]], plays: Sequence[Play], scope: str
) -> tuple[str, str]:
    for name, place in reversed(PLACES.items()):
        missed = sum(bool(cells & place(play.frame)) for play, cells in wrong)
        if missed > LEAST_FAULTY_BOARDS and not any(
            p.opened & p.safe & place(p.frame) for p in plays
        ):
            return f"A safe cell {name} is never opened, even if it is clicked.", advice_on(name)
    too_many = any(cells & play.opened for play, cells in wrong)
    too_few = any(cells & ~play.opened for play, cells in wrong)
    if not too_many:
        rule, advice = why_it_stops([play for play, _ in wrong], plays)
        only = "No safe cell is opened wrongly."
        return rule or "The flood stops early.", f"{only} {advice}".strip()
    if too_few:
        rule = (
            "The flood leaves neighbours of its zeros closed, and opens cells that it should not."
        )
        if not all(play.opened & play.start for play in plays):
            rule = "It opens the wrong cells, and sometimes not even the clicked one."
            return rule, advice_within(
                scope, "Check how the click is read, and which index is the row."
            )
        return rule, advice_within(scope, "Check which cells it takes for neighbours.")
    for words, wrap in WRAPS.items():
        widest = replace(RIGHT, wrap=wrap)
        if len(wrong) > LEAST_FAULTY_BOARDS and not any(
            p.opened & p.safe & ~widest.opened(p) for p, _ in wrong
        ):
            rule = f"The flood reaches some cells that it could reach only if {words}."
            return rule, CHECK_THE_WRAP
    return (
        "The flood opens too much: it reaches cells that no path of zeros leads to.",
        advice_within(
            scope, "Check when it goes on from a cell, and which cells it takes for neighbours."
        ),
    )
