"""Finds the symbols that a program prints in place of the statement's."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from .cell_sets import Cells, size_of, union
from .evidence import LEAST_BOARDS, LEAST_WITNESSES, Finding, Seen, wrong_on

# Any other symbol is the program's own text, which no rule repeats.
FAMILIAR = (*".*?B0123456789", "-1", "null", "true", "false")
UNPRINTABLE = "That is a number printed as a character, or a cell that was never set."


@dataclass(frozen=True)
class Kind:
    """Cells that have one symbol in the answer, for one reason."""

    name: str
    symbol: str
    among: Callable[[Seen], Cells] = lambda seen: seen.frame.all

    def cells(self, seen: Seen) -> Cells:
        return seen.answer.get(self.symbol, 0) & self.among(seen)


def quoted(symbol: str) -> str:
    if symbol == " ":
        return "a space"
    return f'"{symbol}"' if symbol in FAMILIAR else "a symbol of its own"


def _about(symbols: Iterable[str]) -> str:
    return UNPRINTABLE if any("" < symbol < "\t" for symbol in symbols) else ""


def printed_for(kind: Kind, boards: Sequence[Seen]) -> str | None:
    """Return the one symbol that the program prints for every cell of this kind, if it has one."""
    found: set[str] = set()
    for seen in boards:
        cells = kind.cells(seen)
        found.update(symbol for symbol, printed in seen.printed.items() if printed & cells)
        if len(found) > 1:
            return None
    return found.pop() if found else kind.symbol


def substitution(kinds: Sequence[Kind], boards: Sequence[Seen]) -> dict[Kind, str]:
    """Return the kinds that get another symbol, if nothing else is wrong on any board."""
    changed = {}
    for kind in kinds:
        symbol = printed_for(kind, boards)
        if symbol is None:
            return {}
        if symbol != kind.symbol:
            changed[kind] = symbol
    return changed if len(wrong_on(boards)) >= LEAST_WITNESSES else {}


def substituted(changed: Mapping[Kind, str], boards: Sequence[Seen]) -> list[Finding]:
    """Return a rule for each symbol that stands in for others."""
    found = []
    for printed in dict.fromkeys(map(quoted, changed.values())):
        kinds = [kind for kind in changed if quoted(changed[kind]) == printed]
        wanted = dict.fromkeys(quoted(kind.symbol) for kind in kinds if kind.name != kind.symbol)
        *others, last = (kind.name for kind in kinds)
        names = f"{', '.join(others)} or {last}" if others else last
        rule = f"It prints {printed} for every {names}."
        detail = f"The statement asks for {' and '.join(wanted)}." if wanted else ""
        detail = f"{detail} {_about(changed[kind] for kind in kinds)}".strip()
        faults = [(one, cells) for one in boards if (cells := union(k.cells(one) for k in kinds))]
        found.append(Finding(rule, faults, detail))
    return found


def _own_symbols(
    wanted: Collection[str], known: Collection[str], boards: Sequence[Seen]
) -> Iterator[tuple[str, str]]:
    """Yield each wanted symbol that is never printed, with the unknown one that stands for it."""
    printed = {symbol for seen in boards for symbol in seen.printed}
    strange = sorted(printed.difference(known))
    for symbol in (symbol for symbol in wanted if symbol not in printed):
        having = [seen for seen in boards if symbol in seen.answer]
        enough = max(LEAST_WITNESSES, len(having) / 2)
        for own in strange:
            alike = sum(_mostly_alike(s.answer[symbol], s.printed.get(own, 0)) for s in having)
            if len(strange) == 1 and len(having) >= LEAST_BOARDS:  # another bug may move its cells
                alike = 2 * sum(own in seen.printed for seen in boards)
            if alike >= enough:
                strange.remove(own)
                yield symbol, own
                break


def renamed(
    wanted: Collection[str], known: Collection[str], boards: Sequence[Seen]
) -> tuple[list[Finding], list[Seen]]:
    """Name the program's own symbols, and return the boards with the statement's in their place."""
    found, names = [], {}
    for symbol, own in _own_symbols(wanted, known, boards):
        names[own] = symbol
        rule = f"It uses {quoted(own)} in place of {quoted(symbol)}, which it never prints."
        faults = [(one, one.printed[own]) for one in boards if own in one.printed]
        found.append(Finding(rule, faults, _about([own])))
    return found, [
        replace(one, printed={names.get(own, own): cells for own, cells in one.printed.items()})
        for one in boards
    ]


def _mostly_alike(one: Cells, other: Cells) -> bool:
    return 2 * size_of(one & other) > min(size_of(one), size_of(other))
