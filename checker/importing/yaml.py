"""Reads the YAML that packages use, and refuses whatever it cannot read exactly.

That is maps, lists and texts, in blocks or in brackets. A number stays the text that was typed.
"""

import contextlib
import json
import re
from dataclasses import dataclass
from typing import Any, NoReturn

from checker.base.errors import JudgeError
from checker.export.markdown import DEEPEST, TOO_DEEP

Map = dict[str, Any]  # a value is a Map, a list, a text or None

QUOTED = r""""(?:\\.|[^"\\\n])*"|'(?:''|[^'\n])*'"""
STARTS_PLAIN = r"""(?=[^-?:,\[\]{}#&*!|>'"%@`\s]|-\S)"""
WORD = r"(?:[^\s:]|:(?=\S))+"
WORDS = rf"{WORD}(?: +(?!#){WORD})*"
WORD_IN_BRACKETS = r"(?:[^\s:,?\[\]{}]|:(?=[^\s,\[\]{}]))+"
TEXT_IN_BRACKETS = rf"{QUOTED}|{STARTS_PLAIN}{WORD_IN_BRACKETS}(?: +(?!#){WORD_IN_BRACKETS})*"
KEY = rf"({QUOTED}|{STARTS_PLAIN}{WORDS}) *:(?!\S)"
DASH = r"-(?!\S)"
GAP = r"(?:[ \n]+|#.*)*"
# A second document, a merge from an anchor, or a character that YAML forbids or ends a line at.
UNREAD = re.compile(r"(?m)^---|^\.\.\.|<< *:|[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
START = rf"{GAP}(?:^---(?= *(?: #.*)?$){GAP})?"
NOTHING = ("~", "null", "Null", "NULL")


def read_yaml(text: str, path: str) -> Map:
    reader = _Reader(text, path)
    start = reader.need(START).end()
    for unread in UNREAD.finditer(text):
        if unread[0] != "---" or unread.start() >= start:
            reader.place = unread.start()
            reader.refuse()
    if reader.column < 0:
        return {}
    settings = reader.in_brackets(1) if reader.sees(r"\{") else reader.map(1)
    reader.take(GAP)
    return settings if reader.column < 0 else reader.refuse()


@dataclass
class _Reader:
    text: str
    path: str
    place: int = 0

    @property
    def column(self) -> int:
        """It is -1 at the end of the text, which so ends every block."""
        is_over = self.place == len(self.text)
        return -1 if is_over else self.place - self.text.rfind("\n", 0, self.place) - 1

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.ASCII | re.MULTILINE).match(self.text, self.place)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.sees(pattern):
            self.place = found.end()
        return found

    def need(self, pattern: str) -> re.Match[str]:
        return self.take(pattern) or self.refuse()

    def refuse(self, cause: str = "write it as 'key: value', with no tab or anchor") -> NoReturn:
        line = self.text.count("\n", 0, self.place) + 1
        raise JudgeError(f"{self.path}, line {line}: {cause}")

    def map(self, depth: int) -> Map:
        column, found = self.column, Map()
        while self.column == column:
            key = self.new_key(self.need(KEY)[1], found)
            found[key] = self.value(column, depth + 1, after_key=True)
        return found

    def value(self, outer: int, depth: int, after_key: bool) -> Any:
        """Read what follows a key or a dash in the column `outer`, and the gap after that."""
        if depth > DEEPEST:
            self.refuse(TOO_DEEP)
        on_new_line = "\n" in self.need(GAP)[0]
        column, is_list = self.column, self.sees(DASH)
        if column < outer or (column == outer and not (after_key and is_list)):
            return None
        if (on_new_line or not after_key) and is_list:
            items = []
            while self.column == column and self.take(DASH):
                items.append(self.value(column, depth + 1, after_key=False))
            return items
        if (on_new_line or not after_key) and self.sees(KEY):
            return self.map(depth)
        if self.sees("[|>]"):
            value: object = self.block_of_text(outer)
        elif self.sees(r"""[\[{"']"""):
            value = self.in_brackets(depth)
        else:
            lines = self.need(rf"{STARTS_PLAIN}{WORDS}(?: *\n {{{outer + 1},}}(?!#){WORDS})*")[0]
            value = self.unquoted(re.sub(r" *\n *", " ", lines))
        self.need(rf"(?= *(?:#.*)?$){GAP}")
        return value

    def in_brackets(self, depth: int) -> Any:
        if depth > DEEPEST:
            self.refuse(TOO_DEEP)
        if not (opening := self.take(rf"([\[{{]){GAP}")):
            return self.unquoted(self.need(TEXT_IN_BRACKETS)[0])
        is_map, found = opening[1] == "{", Map()
        closing = r"\}" if is_map else r"\]"
        while not self.take(closing):
            key = self.new_key(self.need(TEXT_IN_BRACKETS)[0], found) if is_map else str(len(found))
            self.need(f" *:{GAP}" if is_map else "")
            found[key] = self.in_brackets(depth + 1)
            self.take(GAP)
            self.need(f",{GAP}|(?={closing})")
        return found if is_map else list(found.values())

    def block_of_text(self, outer: int) -> str:
        """Read the lines under | as they are, and those under > as paragraphs."""
        style, strips, indent = self.need(
            rf"([|>])(-?)(?: +#.*| *)(?=\n( {{{outer + 1},}})\S)"
        ).groups()
        lines = self.need(rf"(?:\n(?:{indent}.*| *$))*")[0].split("\n")[1:]
        body = "\n".join(line[len(indent) :] for line in lines)
        text = body.rstrip("\n")
        end = "\n" if not strips and (text != body or self.column >= 0) else ""
        if style == ">" and re.search(r"\n[ \t]", text):
            self.refuse("indent the lines under > alike")
        return (re.sub(r"\n(\n*)", lambda f: f[1] or " ", text) if style == ">" else text) + end

    def new_key(self, typed: str, found: Map) -> str:
        key = self.unquoted(typed) or typed.strip("\"'")
        return self.refuse(f"'{key}' is given twice") if key in found else key

    def unquoted(self, typed: str) -> str | None:
        if typed.startswith('"'):
            with contextlib.suppress(ValueError):
                return str(json.loads(typed))
            self.refuse("put this text in single quotes")
        if typed.startswith("'"):
            return typed[1:-1].replace("''", "'")
        return None if typed in NOTHING else typed
