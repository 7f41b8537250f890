"""The steps that every problem's search for patterns takes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from checker.patterns import Ask, Pattern, Trial

from .evidence import LEAST_BOARDS, Finding, Reader, Seen, boards_among, read_trials, with_probes
from .reading import misreading
from .scope import SHAPES, Traits, failing_boards, which_boards
from .shapes import misplaced_cells, odd_sizes, wrong_size


@dataclass(frozen=True)
class Inquiry:
    reader: Reader
    probes: Iterable[tuple[str, str]]  # small inputs with their answers
    small: int  # cells of the largest probe. No program runs out of room or gives up on so few
    in_boards: Callable[[Sequence[Seen]], list[Finding]]  # looks at the outputs of the right size
    traits: Traits
    starts_with_size: bool  # whether the input has a line with the size, and then the rows
    telling_verdicts: Sequence[str] = ("RE", "TLE", "MLE", "OLE")  # beside WA


def patterns_of(inquiry: Inquiry, trials: Sequence[Trial], ask: Ask) -> list[Pattern]:
    """A program that misreads is judged further on probes, which are written as it reads."""
    reader = inquiry.reader
    try:
        seen = read_trials(reader, trials)
    except ValueError:  # a user's own case, for which no sentence could be checked
        return []
    wrong = [one for one in seen if one.trial.verdict == "WA" and one.wrong]
    stopped = [one for one in seen if one.trial.verdict in inquiry.telling_verdicts]
    if not (wrong or stopped):
        return []
    if any(one.printed for one in wrong):
        seen = with_probes(reader, seen, ask, inquiry.probes)
    if misread := misreading(reader, seen, ask, inquiry.starts_with_size):
        others = _findings(inquiry, with_probes(reader, [], misread.ask, inquiry.probes))
        found = [
            misread.finding,
            *(_with(one, f"That is once {misread.change}.") for one in others),
        ]
    else:
        found = _on_all_or_small_boards(inquiry, seen)
        found += failing_boards(stopped if found else wrong + stopped, seen, inquiry.traits)
    return [_pattern(one) for one in found if one.is_exact or one.visible]


def _on_all_or_small_boards(inquiry: Inquiry, seen: Sequence[Seen]) -> list[Finding]:
    """A second fault can turn the large boards into garbage, while the small ones keep a rule."""
    found = _findings(inquiry, seen)
    small = [one for one in seen if one.frame.all.bit_length() <= inquiry.small]
    exact = [one for one in found if one.is_exact]
    if len(small) == len(seen) or (found and exact == found):
        return found
    told = {one.trial: 0 for one in seen}  # the cells that the exact rules account for
    for one, cells in (fault for finding in exact for fault in finding.faults):
        told[one.trial] |= cells or one.frame.all
    more = [
        finding
        for finding in _findings(inquiry, small)
        if finding.is_exact
        and any((cells or s.wrong) & ~told[s.trial] for s, cells in finding.faults)
    ]
    if not more:
        return found
    more = [
        replace(one, rule=f"On small boards, {one.rule[0].lower()}{one.rule[1:]}") for one in more
    ]
    return [*exact, *more[:-1], _with(more[-1], "Some larger ones go wrong in other ways.")]


def _findings(inquiry: Inquiry, seen: Sequence[Seen]) -> list[Finding]:
    """A fault in the shape of every output hides the rest, and is told alone."""
    read = inquiry.reader.read_output
    hiding = wrong_size(seen, lambda one: read(one.trial.answer, *one.frame))
    if hiding := hiding or misplaced_cells(seen):
        return [hiding]
    boards, found = boards_among(seen), list(odd_sizes(seen, inquiry.traits))
    if len(boards) >= LEAST_BOARDS and any(board.wrong for board in boards):
        found = inquiry.in_boards(boards) + found
    outputs = [one for one in seen if one.printed or one.is_misshapen]
    return [one if one.is_exact else _with_scope(one, outputs) for one in found]


def _with_scope(found: Finding, outputs: Sequence[Seen]) -> Finding:
    scope = which_boards([one for one, _ in found.faults], outputs, SHAPES)
    return _with(found, f"That happened only on {scope.boards}. {scope.limit}") if scope else found


def _with(found: Finding, sentences: str) -> Finding:
    return replace(found, detail=f"{found.detail} {sentences}".strip())


def _pattern(found: Finding) -> Pattern:
    """Return the pattern, with its smallest example first."""
    faults = sorted(found.visible, key=lambda fault: fault[0].frame.all)
    examples = {s.trial.name: s.frame.first(at) if at else None for s, at in faults if s.trial.name}
    if faults:
        # Or the count could be more than that of the cases which failed.
        probes = len(faults) - len(examples)
        added = f", counting {probes} that the judge added" if probes else ""
        found = _with(found, f"Seen on {len(faults)} board{'s' * (len(faults) > 1)}{added}.")
    return Pattern(found.rule, found.detail, examples)
