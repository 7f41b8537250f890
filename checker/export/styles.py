"""How TeX, HTML and plain text each write the parts of a statement."""

import base64
import functools
import html
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from checker.export.formulas import MATH_SPELLINGS, readable

Rows = Sequence[Sequence[str]]

PICTURE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".svg": "svg+xml"}
TEX_PICTURES = (".png", ".jpg", ".jpeg", ".pdf")
WIDEST_COLUMN = 30  # characters. TeX wraps a wider one
# What the font of Kattis's PDF lacks. TeX would drop it in silence.
NOT_IN_FONT = re.compile(r"[^\t\n -~\xa0-ĥĨ-ıĴ-ķĹ-ňŊ-ťŨ-žƠơƯưȘ-țẠ-ỹ–—‘’‚“”„•…€]")
RAISED_OR_LOWERED = re.compile(r"(?P<raised>[⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿⁱ]+)|[₀-₉₊₋₍₎ᵢⱼₖₘₙ]+")
TEX_SPELLINGS = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{character: f"${spelling}$" for character, spelling in MATH_SPELLINGS.items()},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}",
    "<": "$<$",
    ">": "$>$",
    "[": "{[}",
}

# Each kind of block or span in TeX, in HTML and in plain text, with %s for its text.
FORMS = {
    "heading": (r"\section*{%s}", "<h2>%s</h2>", "%s"),
    "subheading": (r"\subsection*{%s}", "<h3>%s</h3>", "%s"),
    "paragraph": ("%s", "<p>%s</p>", "%s"),
    "list": ("\\begin{itemize}\n%s\\end{itemize}", "<ul>\n%s</ul>", "%s"),
    "numbered": ("\\begin{enumerate}\n%s\\end{enumerate}", "<ol>\n%s</ol>", "%s"),
    "item": ("\\item %s\n", "<li>%s</li>\n", "- %s\n"),
    "numbered item": ("\\item[%d.] %s\n", '<li value="%d">%s</li>\n', "%d. %s\n"),
    "fenced": ("\\begin{verbatim}\n%s\\end{verbatim}", "<pre>%s</pre>", "%s"),
    "code": (r"\texttt{%s}", "<code>%s</code>", "'%s'"),
    "bold": (r"\textbf{%s}", "<b>%s</b>", "%s"),
    "emphasis": (r"\emph{%s}", "<i>%s</i>", "%s"),
    "math": ("$%s$", "%s", "%s"),
    "display": (r"\[%s\]", '<span style="display: block; text-align: center">%s</span>', "%s"),
    "newline": ("\\newline%s", "<br>%s", "%s"),
}


@dataclass(frozen=True)
class Style:
    """How to write one language. An escape raises ValueError for what it cannot write."""

    escape: Callable[[str], str]
    escape_fenced: Callable[[str], str]
    forms: Mapping[str, str]
    escape_math: Callable[[str], str]
    table: Callable[[Rows, str], str] = lambda rows, sides: "\n".join(map(" | ".join, rows))
    link: Callable[[str, str], str] = lambda text, url: url if text == url else f"{text} ({url})"
    # Takes the file's name, its bytes and its caption. None if the language has no pictures.
    picture: Callable[[str, bytes, str], str] | None = None
    indent: str = ""  # for the lines of an item after its first


def escape_tex(text: str) -> str:
    """Spell text so that TeX prints it. TeX would join -- or '' into one sign, and two blanks."""
    spelt = "".join(TEX_SPELLINGS.get(c, c) for c in unicodedata.normalize("NFC", text))
    spelt = _in_font(RAISED_OR_LOWERED.sub(lambda run: f"${_tex_script(run)}$", spelt))
    spelt = re.sub(r"([-',`])(?=\1)|\$(?<!\\\$)(?=\$)", r"\g<0>{}", spelt)
    return re.sub(r"(?<= ) ", r"\\ ", spelt)


def _tex_script(run: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFKC", run[0]).replace("−", "-")
    return f"{'^' if run['raised'] else '_'}{{{plain}}}"


def _in_font(text: str) -> str:
    if lacking := NOT_IN_FONT.search(text):
        raise ValueError(
            f"Kattis's PDF would leave out '{lacking[0]}' here. Write it in another way, or put a "
            "statement.pdf of your own beside this file"
        )
    return text


def html_pre(text: str) -> str:
    """Escape text for <pre>. A browser drops a newline at its very start, so double that."""
    return html.escape("\n" + text if text.startswith("\n") else text)


def _tex_verbatim(text: str) -> str:
    if r"\end{verbatim}" in text:
        raise ValueError(r"TeX cannot show \end{verbatim} in a block of code")
    return _in_font(text.expandtabs(4))


def _tex_math(text: str) -> str:
    """Pass a formula on, but for the signs that would end it: % starts a comment in TeX."""
    unescaped = re.sub(r"\\.", "", text)
    if unescaped.count("{") != unescaped.count("}"):
        raise ValueError("the braces of this formula do not match. For a dollar sign, write \\$")
    for character, spelling in MATH_SPELLINGS.items():
        text = text.replace(character, f"{spelling} ")
    text = _in_font(RAISED_OR_LOWERED.sub(_tex_script, text))
    text = re.sub(r"[^\0-~]+", r"\\text{\g<0>}", text)  # a formula's font has no accents
    return re.sub(r"(?<!\\)[%#]", r"\\\g<0>", text)


def _tex_table(rows: Rows, sides: str) -> str:
    wide = [max(map(len, column)) > WIDEST_COLUMN for column in zip(*rows, strict=True)]
    wrapped = f"p{{{(0.9 - 0.1 * min(wide.count(False), 6)) / (sum(wide) or 1):.2f}\\textwidth}}"
    columns = "|".join(wrapped if is_wide else s for s, is_wide in zip(sides, wide, strict=True))
    lines = "".join(" & ".join(row) + " \\\\ \\hline\n" for row in rows)
    return f"\\noindent\\begin{{tabular}}{{|{columns}|}}\n\\hline\n{lines}\\end{{tabular}}"


def _html_table(rows: Rows, sides: str) -> str:
    lines = []
    for number, row in enumerate(rows):
        name = "td" if number else "th"
        aligned = zip(row, map({"l": "left", "c": "center", "r": "right"}.get, sides), strict=True)
        cells = (f'<{name} align="{side}">{cell}</{name}>' for cell, side in aligned)
        lines.append(f"<tr>{''.join(cells)}</tr>\n")
    return f'<table border="1" cellpadding="4" cellspacing="0">\n{"".join(lines)}</table>'


def _tex_link(text: str, url: str) -> str:
    return r"\href{%s}{%s}" % (re.sub("[%#&]", r"\\\g<0>", url), text)  # noqa: UP031 (TeX's braces)


def _tex_picture(name: str, data: bytes, caption: str) -> str:
    if not name.endswith(TEX_PICTURES):
        raise ValueError(f"TeX takes only {', '.join(TEX_PICTURES)}")
    return rf"\includegraphics[width=0.6\textwidth,height=7cm,keepaspectratio]{{{name}}}"


def _html_picture(name: str, data: bytes, caption: str) -> str:
    """Put the picture inside the page, which can then be moved or mailed by itself."""
    encoded, caption = base64.b64encode(data).decode(), html.escape(caption)
    if name.endswith(".pdf"):  # common in TeX, but a page cannot show it
        source = f"data:application/pdf;base64,{encoded}"
        return f'<a download="{name}" href="{source}">Picture: {caption or name}</a>'
    if not (kind := PICTURE_TYPES.get(PurePath(name).suffix)):
        raise ValueError(f"a page takes only {', '.join(PICTURE_TYPES)}")
    source = f"data:image/{kind};base64,{encoded}"
    return f'<img alt="{caption}" style="max-width: 100%; max-height: 30em" src="{source}">'


TEX_FORMS, HTML_FORMS, TEXT_FORMS = (
    {kind: forms[column] for kind, forms in FORMS.items()} for column in range(3)
)
TEX = Style(escape_tex, _tex_verbatim, TEX_FORMS, _tex_math, _tex_table, _tex_link, _tex_picture)
HTML = Style(
    html.escape,
    html_pre,
    HTML_FORMS,
    functools.partial(readable, as_html=True),
    _html_table,
    link=lambda text, url: f'<a href="{html.escape(url)}">{text}</a>',
    picture=_html_picture,
)
TEXT = Style(str, str, TEXT_FORMS, functools.partial(readable, as_html=False), indent="  ")
