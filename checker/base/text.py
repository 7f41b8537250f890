"""Reading text as people save it, and showing text that anyone may have written."""

import codecs
import re
from collections.abc import Iterable
from pathlib import PurePath

from checker.base.errors import JudgeError

NAMES_LISTED = 5
# Inside a Persian word or a joined emoji, these unseen characters are part of the spelling.
JOINER = re.compile(r"(?<=[^\0-\x7f])([\u200c\u200d])(?=[^\0-\x7f])")
MARKS = {  # that of UTF-32 comes first, as it starts with that of UTF-16
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def decode(data: bytes, name: object, encoding: str | None = "utf-8") -> str:
    """Return the text of the file `name`, with lines that end in LF, or raise JudgeError.

    A command that has --encoding passes its value, or None if the user gave none.
    """
    used = encoding_of(data, encoding)
    try:
        text = data.decode(used)
    except UnicodeError:
        text = None
    if text is None or "\0" in text:
        option = "" if encoding else ", or give its encoding, as in --encoding cp1252"
        wanted = used.removesuffix("-sig").upper()
        raise JudgeError(f"{name} is not {wanted} text: save it as UTF-8{option}")
    return with_newlines(text)


def encoding_of(data: bytes, given: str | None = None) -> str:
    """Return what the byte order mark says, or else UTF-8. `given` is for a file that is neither.

    One --encoding serves all of a command's files, of which some may well be in UTF-8.
    """
    unmarked = given if given and not is_utf8(data) else "utf-8"
    return next((name for mark, name in MARKS.items() if data.startswith(mark)), unmarked)


def is_utf8(data: bytes) -> bool:
    """Text has no NUL. UTF-16 without its mark does, and could otherwise pass for UTF-8."""
    return b"\0" not in data and data.decode("utf-8", "ignore").encode() == data


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def keep_bytes(data: bytes) -> str:
    """Decode so that `printable` can show the bytes that are not UTF-8, and none is lost."""
    return data.decode("utf-8", "surrogateescape")


def saved_bytes(text: str) -> bytes:
    """Undo `keep_bytes`. A source's text goes back into a file this way."""
    return text.encode("utf-8", "surrogateescape")


def printable(text: str) -> str:
    """Spell out whatever a terminal or a page would obey or hide, newlines included."""
    if text.isprintable():
        return text
    parts = JOINER.split(text)  # every second one is a joiner
    return "".join(
        part if index % 2 else "".join(map(_printable_character, part))
        for index, part in enumerate(parts)
    )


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
