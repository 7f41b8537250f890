"""Turns statement.md into TeX, HTML or plain text.

It knows as much Markdown as a statement needs: headings, paragraphs, lists, fenced code,
`code`, **bold** and *emphasis*.
"""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

# The other judge shows its own limits and samples, and gives its own marks.
LEFT_OUT_SECTION = re.compile(r"(?i)(?:examples?|judging)\b")
LEFT_OUT_ITEMS = ("Time limit:", "Memory limit:", "Points:")

BLOCK = re.compile(
    r"^```[^\n]*\n(?P<fenced>.*?)^```"
    r"|^(?P<level>#+) (?P<heading>[^\n]*)"
    r"|\S.*?(?=\n\s*\n|\n#+ |\n```|\Z)",
    re.MULTILINE | re.DOTALL,
)
INLINE = re.compile(r"`(?P<code>[^`]+)`|\*\*(?P<bold>.+?)\*\*|\*(?P<emphasis>\w[^*]*?)(?<! )\*")
ITEM = re.compile(r"^(?:[-*]|\d+\.) ", re.MULTILINE)
TEX_SPELLINGS = {
    **{character: "\\" + character for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "×": r"$\times$",
    "[": "{[}",
}


@dataclass(frozen=True)
class Style:
    escape: Callable[[str], str]
    escape_fenced: Callable[[str], str]
    forms: Mapping[str, str]  # for each kind of block or span, with %s for its text


def escape_tex(text: str) -> str:
    return "".join(TEX_SPELLINGS.get(character, character) for character in text)


TEX = Style(
    escape_tex,
    str,
    {
        "heading": r"\section*{%s}",
        "paragraph": "%s",
        "list": "\\begin{itemize}\n%s\\end{itemize}",
        "numbered": "\\begin{enumerate}\n%s\\end{enumerate}",
        "item": "\\item %s\n",
        "fenced": "\\begin{verbatim}\n%s\\end{verbatim}",
        "code": r"\texttt{%s}",
        "bold": r"\textbf{%s}",
        "emphasis": r"\emph{%s}",
    },
)
HTML = Style(
    html.escape,
    html.escape,
    {
        "heading": "<h2>%s</h2>",
        "paragraph": "<p>%s</p>",
        "list": "<ul>\n%s</ul>",
        "numbered": "<ol>\n%s</ol>",
        "item": "<li>%s</li>\n",
        "fenced": "<pre>%s</pre>",
        "code": "<code>%s</code>",
        "bold": "<b>%s</b>",
        "emphasis": "<i>%s</i>",
    },
)
TEXT = Style(str, str, {**dict.fromkeys(HTML.forms, "%s"), "item": "- %s\n", "code": "'%s'"})


def render(statement: str, style: Style) -> str:
    """The statement's body, without its title."""
    rendered = []
    for kind, text in _blocks(statement):
        if kind == "fenced":
            body = style.escape_fenced(text)
        elif kind in ("list", "numbered"):
            items = (item for item in ITEM.split(text)[1:] if not item.startswith(LEFT_OUT_ITEMS))
            body = "".join(style.forms["item"] % _inline(item.strip(), style) for item in items)
        else:
            body = _inline(text, style)
        if body:
            rendered.append((style.forms[kind] % body).rstrip("\n"))
    return "\n\n".join(rendered) + "\n"


def _blocks(statement: str) -> Iterator[tuple[str, str]]:
    kept = True
    for found in BLOCK.finditer(statement):
        if found["level"]:
            kept = not LEFT_OUT_SECTION.match(found["heading"])
        if not kept or found["level"] == "#":
            continue
        if found.lastgroup:
            yield found.lastgroup, found[found.lastgroup]
        elif ITEM.match(found[0]):
            yield "numbered" if found[0][0].isdigit() else "list", found[0]
        else:
            yield "paragraph", found[0].strip()


def _inline(text: str, style: Style) -> str:
    parts, place = [], 0
    for span in INLINE.finditer(text):
        kind = str(span.lastgroup)
        parts += [
            style.escape(text[place : span.start()]),
            style.forms[kind] % style.escape(span[kind]),
        ]
        place = span.end()
    return "".join(parts) + style.escape(text[place:])
