"""Reading text as people save it, and showing text that anyone may have written."""

import codecs
import re
from collections.abc import Iterable
from pathlib import PurePath

NAMES_LISTED = 5


def decode(data: bytes) -> str:
    """Decode UTF-16 that has its mark, or UTF-8, or else Windows-1252. Lines end in LF."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def keep_bytes(data: bytes) -> str:
    """Decode a program's output so that `printable` can show the bytes that are not UTF-8."""
    return data.decode("utf-8", "surrogateescape")


def printable(text: str) -> str:
    """Spell out whatever a terminal or a page would obey or hide, newlines included."""
    return text if text.isprintable() else "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    if character.isprintable():
        return character
    if "\udc80" <= character <= "\udcff":
        return f"\\x{ord(character) - 0xDC00:02x}"
    return character.encode("unicode_escape").decode()


def printable_lines(text: str, width: int = 200) -> list[str]:
    return [shorten(printable(line.expandtabs(4)), width) for line in text.rstrip().split("\n")]


def shorten(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def as_word(path: PurePath | str) -> str:
    """Return the path in a form that a command cannot take for an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(paths: Iterable[str]) -> str:
    names = sorted(paths)
    more = f" and {len(names) - NAMES_LISTED} more" if len(names) > NAMES_LISTED else ""
    return ", ".join(names[:NAMES_LISTED]) + more


def natural_order(name: str) -> list[tuple[int, str]]:
    """Return a sort key that puts `case2` before `case10`."""
    parts = re.split(r"([0-9]+)", name)
    return [(int(part), "") if i % 2 else (0, part) for i, part in enumerate(parts)]
