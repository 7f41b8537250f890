"""Splits a statement into blocks: headings, paragraphs, lists, tables and code.

A quotation, a rule or a ragged table keeps its lines as they were typed.
"""

import re
from collections import deque
from dataclasses import dataclass

from checker.base.errors import JudgeError

DEEPEST = 20
TOO_DEEP = f"this is nested more than {DEEPEST} deep"

# The first line of any block but a paragraph, a list or indented code.
BLOCK = re.compile(
    r"""(?P<indent>[ ]*)(?:
        (?P<fence>`{3,}|~{3,})[^`]*
      | (?P<level>\#{1,6})[ ]+(?P<heading>.*?)(?:[ ]+\#+)?[ ]*
      | (?P<typed>>(?:[ ].*)? | \|.*\|[ ]* | (?:[-*_=][ ]*){3,} | [: ]*-[-: ]*\|[-:| ]*)
    )$""",
    re.VERBOSE,
)
ITEM = re.compile(r" {0,3}(?:[-*+]|(?P<number>\d{1,9})[.)])[ \t]+(?=\S)")
CODE_INDENT = ("    ", "\t")
# A bar inside code or a formula, as in $|S|$, does not end a cell.
CELL = re.compile(r"((?:\\.|`[^`]*`|\$(?!\s)[^$]*(?<!\s)\$(?!\d)|[^|])*)\|")

Lines = deque[tuple[int, str]]  # the lines still to read, each with its number


class TooDeep(JudgeError):
    pass


@dataclass(frozen=True)
class Block:
    kind: str  # heading, paragraph, fenced, typed, list, numbered, item, table or row
    line: int
    text: str = ""  # a table's has l, c or r for the alignment of each column
    number: int = 0  # a heading's level, or an item's number
    parts: tuple["Block", ...] = ()  # of a list, an item, a table or a row


def parse(text: str) -> list[Block]:
    return _blocks(deque(enumerate(text.split("\n"), 1)), 0)


def refusal(line: int, cause: object, kind: type[JudgeError] = JudgeError) -> JudgeError:
    return kind(f"statement.md, line {line}: {cause}")


def _blocks(lines: Lines, depth: int) -> list[Block]:
    if depth > DEEPEST:
        raise refusal(lines[0][0], TOO_DEEP, TooDeep)
    blocks = []
    while lines:
        number, line = lines[0]
        start = BLOCK.match(line)
        if not line.strip():
            lines.popleft()
        elif start and start["fence"]:
            blocks.append(_fenced(lines, start["fence"], len(start["indent"])))
        elif line.startswith(CODE_INDENT) or _starts_typed_block(lines):
            blocks.append(_as_typed(lines))
        elif start:
            blocks.append(Block("heading", number, start["heading"], len(start["level"])))
            lines.popleft()
        elif ITEM.match(line):
            blocks.append(_list(lines, depth))
        else:
            blocks.append(_paragraph(lines))
    return blocks


def _starts_typed_block(lines: Lines) -> bool:
    """Say whether the next line is a rule, or starts a quotation or a table."""
    start = BLOCK.match(lines[0][1])
    if start:
        return bool(start["typed"])
    below = lines[1][1] if len(lines) > 1 else ""
    return "|" in lines[0][1] and "|" in below and "-" in below and not below.strip("-:| ")


def _fenced(lines: Lines, fence: str, indent: int) -> Block:
    first, _ = lines.popleft()
    text = ""
    while lines:
        _, line = lines.popleft()
        if line.strip().startswith(fence) and not line.strip().strip(fence[0]):
            return Block("fenced", first, text)
        text += _dedented(line, indent) + "\n"
    raise refusal(first, f"this block of code has no closing {fence}")


def _as_typed(lines: Lines) -> Block:
    """Take the lines up to a blank one, a heading or a fence."""
    first, text = lines.popleft()
    while lines and lines[0][1].strip():
        start = BLOCK.match(lines[0][1])
        if start and not start["typed"] and not start["indent"]:
            break
        text += "\n" + lines.popleft()[1]
    if text.startswith(CODE_INDENT):
        return Block("fenced", first, text + "\n")
    return _table(first, text) or Block("typed", first, text + "\n")


def _table(first: int, text: str) -> Block | None:
    """Return the table, if the second line rules its columns and no row has too many cells."""
    rows = [_cells(line) for line in text.split("\n")]
    rules = rows.pop(1) if len(rows) > 1 else [""]
    if not all(re.fullmatch(":?-+:?", rule) for rule in rules) or max(map(len, rows)) > len(rules):
        return None
    sides = "".join("l" if rule[-1] != ":" else "c" if rule[0] == ":" else "r" for rule in rules)
    parts = []
    for number, row in zip([first, *range(first + 2, first + len(rows) + 1)], rows, strict=True):
        cells = (Block("paragraph", number, cell) for cell in row + [""] * (len(rules) - len(row)))
        parts.append(Block("row", number, parts=tuple(cells)))
    return Block("table", first, sides, parts=tuple(parts))


def _cells(line: str) -> list[str]:
    inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [cell.strip().replace("\\|", "|") for cell in CELL.findall(inner + " |")]


def _paragraph(lines: Lines) -> Block:
    first, text = lines.popleft()
    text = text.lstrip()
    if lines and re.fullmatch(r"(?:-{3,}|={3,}) *", lines[0][1]):
        lines.popleft()
        return Block("heading", first, text.rstrip(), 2)
    while lines and lines[0][1].strip():
        in_formula = text.startswith("$$") and text.count("$$") == 1
        if not in_formula and _interrupts(lines, text):
            break
        text += "\n" + lines.popleft()[1].lstrip()
    return Block("paragraph", first, text.rstrip())


def _interrupts(lines: Lines, paragraph: str) -> bool:
    """Say whether the next line starts a block. "100. " may just end a wrapped sentence."""
    line = lines[0][1].lstrip()
    if item := ITEM.match(line):
        return item["number"] in (None, "1") or paragraph.rstrip().endswith((":", "."))
    return bool(BLOCK.match(line)) or _starts_typed_block(lines)


def _list(lines: Lines, depth: int) -> Block:
    """Take items for as long as they are of one kind, numbered or not."""
    items: list[Block] = []
    kind = ""
    while lines and (marker := ITEM.match(lines[0][1])) and not BLOCK.match(lines[0][1]):
        marked = "numbered" if marker["number"] else "list"
        number = int(marker["number"] or 0)
        if items and number == items[0].number:  # "1." throughout is a way to count
            number = items[-1].number + 1
        if items and (marked != kind or (kind == "numbered" and number != items[-1].number + 1)):
            break
        kind = marked
        own = _item_lines(lines, marker[0])
        items.append(Block("item", own[0][0], "", number, tuple(_blocks(own, depth + 1))))
    return Block(kind, items[0].line, parts=tuple(items))


def _item_lines(lines: Lines, marker: str) -> Lines:
    """Take an item: its first line, the lines indented under it, and those that run on."""
    number, line = lines.popleft()
    own: Lines = deque([(number, line[len(marker) :])])
    indent = " " * (len(marker) - len(marker.lstrip()) + 2)
    while lines:
        number, line = lines[0]
        runs_on = own[-1][1].strip() and not ITEM.match(line) and not BLOCK.match(line)
        if line.strip() and not line.startswith((indent, "\t")) and not runs_on:
            break
        own.append((number, _dedented(re.sub(r"^\t", "    ", line), len(marker))))
        lines.popleft()
    return own


def _dedented(line: str, most: int) -> str:
    return line[:most].lstrip(" ") + line[most:]
