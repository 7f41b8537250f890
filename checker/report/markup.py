"""Builds HTML in which every plain string is escaped, so that no report can forget to."""

import html
from collections.abc import Iterable, Sequence
from pathlib import Path

from checker.base.text import printable

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


class Markup(str):
    """Text that is HTML already."""

    __slots__ = ()


def escaped(part: str) -> Markup:
    """Return the text as HTML that shows it. What is HTML already is left as it is."""
    if isinstance(part, Markup):
        return part
    return Markup(html.escape("\n".join(map(printable, part.split("\n")))))


def tag(name: str, *parts: str, **attributes: str) -> Markup:
    """Return an element that holds the parts. `css` stands for the attribute `class`."""
    listed = "".join(
        f' {"class" if key == "css" else key}="{html.escape(printable(value))}"'
        for key, value in attributes.items()
        if value
    )
    return Markup(f"<{name}{listed}>{''.join(map(escaped, parts))}</{name}>")


def verdict_badge(verdict: str) -> Markup:
    return tag("span", verdict, css="verdict good" if verdict == "AC" else "verdict")


def listing(
    headings: Sequence[str], alignment: str, rows: Iterable[Sequence[str]], css: str = ""
) -> Markup:
    """Return a table. `alignment` has a < or a > for each column. A cell may be a whole `td`."""

    def line(kind: str, cells: Sequence[str]) -> Markup:
        return tag(
            "tr",
            *(
                cell
                if isinstance(cell, Markup) and cell.startswith("<td")
                else tag(kind, cell, css="number" if side == ">" else "")
                for cell, side in zip(cells, alignment, strict=True)
            ),
        )

    body = tag("tbody", *(line("td", row) for row in rows))
    table = tag("table", tag("thead", line("th", headings)), body, css=f"list {css}".strip())
    return tag("div", table, css="scroll")


def generator_line(command: str) -> str:
    """Return the line by which a page says which command wrote it."""
    return f'<meta name="generator" content="minejudge {command}">'


def document(command: str, title: str, body: Iterable[Markup], extra_css: str = "") -> str:
    """Return a whole page, which holds its own style and may neither run nor fetch anything."""
    css = Path(__file__).with_name("page.css").read_text(encoding="utf-8") + extra_css
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            generator_line(command),
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
            tag("title", title),
            f"<style>\n{css}</style>\n</head>\n<body>",
            *body,
            "</body>\n</html>\n",
        ]
    )
