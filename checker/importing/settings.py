"""Picks single keys out of a package's YAML files. It reads no more of YAML than those need."""

import contextlib
import json
import re
import textwrap

from checker.base.errors import JudgeError

QUOTED = r""""(?:\\.|[^"\\])*"|'(?:''|[^'])*'"""
COMMENT = re.compile(rf"((?<![^\s\[{{,])(?:{QUOTED}))|(?<!\S)#.*")
# A tab in the indent, a merge from an anchor, or a key that has no colon and blank after it.
UNREAD = re.compile(r" *\t\s*\S| *<<:|\w(?!.*:(?!\S))")
IN_BRACES = rf"{QUOTED}|\[[^\]]*\]|\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}|[^,}}]*"


def check(text: str, path: str) -> None:
    """Refuse a line that may hide a setting, which would otherwise be taken as not set."""
    for number, line in enumerate(part(text).split("\n"), 1):
        if UNREAD.match(line) and not text.lstrip("-\n ").startswith("{"):
            raise JudgeError(f"{path}, line {number}: write it as 'key: value', with no tab before")


def part(text: str, *keys: str) -> str:
    """Return the text under a key, under a key of that, and so on. It is empty if there is none."""
    text = COMMENT.sub(lambda found: found[1] or "", text)
    for key in keys:
        text = textwrap.dedent(re.sub(r"(?m)^---\s*$", "", text))
        named = rf"""["']?{re.escape(key)}["']? *:"""
        if text.lstrip().startswith("{"):
            found = re.search(rf"[{{,]\s*{named}\s*({IN_BRACES})", text)
        else:
            found = re.search(rf"(?m)^{named}(?!\S)(.*(?:\n(?:[ \t].*|- .*)?$)*)", text)
        text = found[1] if found else ""
    return text


def value(text: str, *keys: str) -> str:
    """Return a key's value as one line. The items of a list have commas between them."""
    raw = re.sub(r"^[|>][-+]?\n", "", part(text, *keys).strip())
    if raw.startswith("[") and raw.endswith("]"):
        items = re.findall(rf"\s*({QUOTED}|\{{[^}}]*\}}|[^,]+)", raw[1:-1])
    else:
        items = re.split(r"(?m)^\s*- ", raw) if raw.startswith("- ") else [raw]
    return ", ".join(filter(None, map(_scalar, items)))


def words(text: str, *keys: str) -> list[str]:
    return value(text, *keys).replace(", ", " ").split()


def _scalar(raw: str) -> str:
    """Return the text of an item. One with a name, as a person or a source has, gives that."""
    text = " ".join(raw.split())
    if named := re.search(r"(?m)(?:^|[{,])\s*name: +([^,}\n]*)", raw):
        return _scalar(named[1])
    if text.startswith('"'):
        with contextlib.suppress(ValueError):
            return " ".join(str(json.loads(text)).split())
    if re.fullmatch(QUOTED, text):
        return text[1:-1].replace("''", "'")
    return "" if text in ("~", "null") else text
