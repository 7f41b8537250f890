"""Turns statement.md into TeX, HTML or plain text.

It knows `code`, **bold**, *emphasis*, $mathematics$, links and pictures, and the blocks of
markdown.py. Anything else stays as typed, so that no statement changes its meaning on the way.
"""

import html.entities
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from checker.base.records import Case
from checker.export.markdown import Block, TooDeep, parse, refusal
from checker.export.packing import portable_name
from checker.export.styles import TEX, Style, html_pre
from checker.problem.statement import SETTINGS, lines_stating

# Another judge shows its own limits and samples, and gives its own marks.
LEFT_OUT_SECTION = re.compile(r"(?i)(?:examples?(?: \d+)?|judging):?$")

# Stars count only around whole words, so 2*n*m and (a+b)*c*d are products.
# A dollar counts only if it touches its formula, so "$5 or $6" is about money.
INLINE = re.compile(
    r"""(?P<tex>\\\[[^\\]*(?:\\[^\[\]][^\\]*)*\\\])
    | \\(?P<escaped>[!-'*-/:-@\[-`{-~])
    | (?P<entity>&\#?\w+;)
    | (?<!`)(?P<ticks>`+)(?!`)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)
    | \$\$(?P<display>.+?)\$\$
    | \$(?![\s$'",)])(?P<math>(?:\\.|[^\\$`])+?)(?<!\s)\$(?!\d)
    | (?<![^\s(\["'“])\*\*(?P<bold>[^\s*](?:`[^`]*`|[^`])*?)(?<!\s)\*\*(?![\w*(])
    | (?<![^\s(\["'“])\*(?P<emphasis>(?=[\w`$])(?:`[^`]*`|[^*`])+?)(?<![\s\\])\*(?![\w*(])
    | (?<![^\s(\["'“])_(?P<underscored>(?=[^\W_])(?:`[^`]*`|[^_`])+?)(?<![\s\\])_(?!\w)
    | (?<![\w\]])(?P<bang>!?)\[(?P<label>(?:[^\[\]]|\[[^\[\]]*\])*)\]
      \((?P<link><[^<>\n]+>|(?:[^\s()]|\([^\s()]*\))+)(?:\s+"[^"]*")?\)
    | <(?P<url>https?://[^\s<>]+)>
    | (?P<newline>(?:[ ]{2}|\\)\n)""",
    re.VERBOSE | re.DOTALL,
)
# What looks like markup, but is left over once INLINE has had its part.
NOT_READ = re.compile(
    r"""\\[a-zA-Z]{2,} | \\[(\[] | (?<![\w*])(?:\*{2,}|_{2,}|~~)\w+ | \[\^\w+\] | ^\[[^\]]+\]:[ ]
    | <!-- | </\w+> | <(?:img|br|hr|sub|sup|table|a|b|i|p|div|center)(?:\s[^<>=]*=[^<>]*|\s?/)?>""",
    re.VERBOSE,
)
ON_THE_WEB = re.compile(r"(?i)https?://|mailto:")


@dataclass
class Writer:
    """Writes one statement, and keeps the pictures that it used and what it could not show."""

    style: Style
    folder: Path | None = None  # where the pictures are
    pictures: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def body(self, statement: str, whole: bool = False) -> str:
        """Return the body of a statement, without its title.

        Unless `whole`, leave out what another judge supplies: the limits, points and examples.
        """
        blocks, section = [], None  # the heading of the section that is being left out
        for block in _without_title(parse(statement if whole else _without_settings(statement))):
            if block.kind == "heading" and (section is None or block.number <= section.number):
                section = block if LEFT_OUT_SECTION.match(block.text) and not whole else None
            if section is None:
                blocks.append(block)
            elif block.kind not in ("heading", "fenced"):
                self._note(section.line, f"the section '{section.text}' is left out")
        return "\n\n".join(map(self._block, blocks)) + "\n"

    def _note(self, line: int, text: str) -> None:
        if (said := str(refusal(line, text))) not in self.notes:
            self.notes.append(said)

    def _block(self, block: Block) -> str:
        kind = "subheading" if block.kind == "heading" and block.number > 2 else block.kind
        if kind == "table":
            rows = [[self._inline(c.text, c.line) for c in row.parts] for row in block.parts]
            return self.style.table(rows, block.text)
        if kind == "typed":
            self._note(block.line, "this quotation, rule or ragged table is left as typed")
        if kind in ("fenced", "typed"):
            kind, body = "fenced", escaped(self.style.escape_fenced, block.text, block.line)
        elif block.parts:
            body = "".join(self._item(item, block) for item in block.parts)
        else:
            body = self._inline(block.text, block.line)
        return (self.style.forms[kind] % body).rstrip("\n")

    def _item(self, item: Block, parent: Block) -> str:
        """Write an item. It states its number only where the list would not count that far."""
        forms = self.style.forms
        parts = [
            self._block(part)
            if number or part.kind != "paragraph"
            else self._inline(part.text, part.line)
            for number, part in enumerate(item.parts)
        ]
        body = "\n\n".join(parts).replace("\n", "\n" + self.style.indent)
        counts_itself = parent.parts[0].number == 1 and forms["numbered"] != "%s"
        if parent.kind == "list" or counts_itself:
            return forms["item"] % body
        return forms["numbered item"] % (item.number, body)

    def _inline(self, text: str, line: int) -> str:
        parts, place = [], 0
        for span in INLINE.finditer(text):
            parts.append(self._prose(text[place : span.start()], line))
            line += text.count("\n", place, span.start())
            parts.append(self._span(span, line))
            line, place = line + span[0].count("\n"), span.end()
        return "".join(parts) + self._prose(text[place:], line)

    def _prose(self, text: str, line: int) -> str:
        for number, one in enumerate(text.split("\n"), line):
            if found := NOT_READ.search(one):
                self._note(number, f"{found[0]} is left as typed: it is no Markdown or $formula$")
        return self._plain(text, line)

    def _plain(self, text: str, line: int) -> str:
        lines = enumerate(text.split("\n"), line)
        return "\n".join(escaped(self.style.escape, one, number) for number, one in lines)

    def _span(self, span: re.Match[str], line: int) -> str:
        kind = str(span.lastgroup)
        if kind == "tex":
            return self._prose(span[0], line)
        if kind == "entity":
            is_known = span[0][1] == "#" or span[0][1:] in html.entities.html5
            return self._plain(html.unescape(span[0]) if is_known else span[0], line)
        if kind == "url":
            return self._link(self._plain(span[kind], line), span[kind], line)
        if kind == "link" and span["bang"]:
            return self._picture(span["label"], unquote(span[kind].strip("<>")), line)
        if kind == "link":
            return self._link(self._inline(span["label"], line), span[kind].strip("<>"), line)
        if kind in ("math", "display"):
            try:
                body = self.style.escape_math(span[kind])
            except TooDeep as error:
                raise refusal(line, error, TooDeep) from None
            except ValueError as error:
                if self.style is TEX:  # where it cannot stay as typed
                    raise refusal(line, error) from None
                self._note(line, f"a formula is left as typed, since {error}")
                return self._plain(span[0], line)
        elif kind in ("bold", "emphasis", "underscored"):
            kind, body = "bold" if kind == "bold" else "emphasis", self._inline(span[kind], line)
        else:
            body = "\n" if kind == "newline" else self._plain(span[kind], line)
        return self.style.forms.get(kind, "%s") % body

    def _link(self, text: str, url: str, line: int) -> str:
        if ON_THE_WEB.match(url):
            return self.style.link(text, quote(url, safe=":/?#@!&'()*+,;=%"))
        self._note(line, f"the link to {url} is only text, since it is no address on the web")
        return f"{text} ({self._plain(url, line)})"

    def _picture(self, caption: str, path: str, line: int) -> str:
        try:
            if not self.style.picture:
                raise ValueError("plain text has no pictures")
            if not (self.folder and is_file_in(self.folder, path)):
                raise ValueError("it is no file in the problem's folder")
            data, name = (self.folder / path).read_bytes(), portable_name(path).lower()
            while self.pictures.get(name, data) != data:
                name = f"other-{name}"
            written = self.style.picture(name, data, caption)
        except ValueError as error:
            self._note(line, f"the picture {path} is left out: {error}")
            return self._inline(f"(Picture: {caption or path})", line)
        if name.endswith(".pdf") and self.style is not TEX:
            self._note(line, f"the picture {path} is only a link: a page shows a PNG or an SVG")
        self.pictures[name] = data
        return written


def is_file_in(folder: Path, path: str) -> bool:
    """Say whether a statement may hand out this file. An imported one could name any."""
    return os.path.isfile(folder / path) and (folder / path).resolve().is_relative_to(folder)


def escaped(escape: Callable[[str], str], text: str, line: int) -> str:
    """Return the text escaped, or refuse it with its line."""
    try:
        return escape(text)
    except ValueError as error:
        raise refusal(line, error) from None


def samples_html(samples: Iterable[tuple[int, Case]]) -> str:
    """Show each sample's number, input and answer."""
    return "".join(
        f"<h2>Sample {heading} {number}</h2>\n<pre>{html_pre(data.decode())}</pre>\n"
        for number, case in samples
        for heading, data in (("input", case.input), ("output", case.answer))
    )


def _without_settings(statement: str) -> str:
    """Blank the items that give the limits and points, so that other lines keep their numbers."""
    stated = {number for label in SETTINGS for number in lines_stating(statement, label)}
    kept = []
    for number, line in enumerate(statement.split("\n"), 1):
        if number - 1 in stated and re.match(r" +[^-*+\s]", line):  # the item is wrapped
            stated.add(number)
        kept.append("" if number in stated else line)
    return "\n".join(kept)


def _without_title(blocks: list[Block]) -> list[Block]:
    title = next((b for b in blocks if b.kind == "heading" and b.number == 1), None)
    return [block for block in blocks if block is not title]
