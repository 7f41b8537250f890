"""The steps that every problem's search for patterns takes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from checker.patterns import Ask, Pattern, Trial

from .evidence import LEAST_BOARDS, Reader, Seen, boards_among, read_trials, with_probes
from .reading import misreading
from .scope import SHAPES, Traits, failing_boards
from .shapes import misplaced_cells, odd_sizes, wrong_size


@dataclass(frozen=True)
class Inquiry:
    reader: Reader
    probes: Iterable[tuple[str, str]]  # small inputs with their answers
    in_boards: Callable[[Sequence[Seen]], list[Pattern]]  # looks at the outputs of the right size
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
    if inquiry.starts_with_size and (misread := misreading(reader, seen, ask)):
        scope = [one.rule for one in failing_boards(wrong + stopped, seen, SHAPES)]
        mended = with_probes(reader, [], misread.ask, inquiry.probes)
        return [
            _after(" ".join(scope), misread.pattern),
            *(_after(f"That is once {misread.change}.", one) for one in _shown(inquiry, mended)),
        ]
    found = _shown(inquiry, seen)
    return found + failing_boards(stopped if found else wrong + stopped, seen, inquiry.traits)


def _shown(inquiry: Inquiry, seen: Sequence[Seen]) -> list[Pattern]:
    """A fault in the shape of every output hides the rest, and is told alone."""
    read = inquiry.reader.read_output
    hiding = wrong_size(seen, lambda one: read(one.trial.answer, *one.frame))
    if hiding := hiding or misplaced_cells(seen):
        return [hiding]
    boards, found = boards_among(seen), list(odd_sizes(seen, inquiry.traits))
    if len(boards) >= LEAST_BOARDS and any(board.wrong for board in boards):
        found += inquiry.in_boards(seen)
    return found


def _after(words: str, found: Pattern) -> Pattern:
    return replace(found, detail=f"{words} {found.detail}".strip())
