"""Turns statement.md into TeX, HTML or plain text.

It knows `code`, **bold**, *emphasis* and $mathematics$, and the blocks of markdown.py. Anything
else stays as typed, so that no statement changes its meaning on the way.
"""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from checker.base.records import Case
from checker.export.markdown import Block, parse, refusal
from checker.problem.statement import lines_stating

# Another judge shows its own limits and samples, and gives its own marks.
LEFT_OUT_SECTION = re.compile(r"(?i)(?:examples?(?: \d+)?|judging):?$")
LEFT_OUT_ITEMS = ("Time limit:", "Memory limit:", "Points:", "Limits for")

# Stars count only around whole words, so 2*n*m and (a+b)*c*d are products.
# A dollar counts only if it touches its formula, so "$5 or $6" is about money.
INLINE = re.compile(
    r"""\\(?P<escaped>[*$`_])
    | (?<!`)(?P<ticks>`+)(?!`)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)
    | \$\$(?P<display>.+?)\$\$
    | \$(?![\s$'",)])(?P<math>(?:\\.|[^\\$`])+?)(?<!\s)\$(?!\d)
    | (?<![^\s(\["'“])\*\*(?P<bold>[^\s*](?:`[^`]*`|[^`])*?)(?<!\s)\*\*(?![\w*(])
    | (?<![^\s(\["'“])\*(?P<emphasis>(?=[\w`$])(?:`[^`]*`|[^*`])+?)(?<![\s\\])\*(?![\w*(])
    | (?P<newline>[ ]{2}\n)""",
    re.VERBOSE | re.DOTALL,
)
MATH_SPELLINGS = {
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "×": r"\times",
    "·": r"\cdot",
    "−": "-",
    "→": r"\to",
    "π": r"\pi",
}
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


@dataclass(frozen=True)
class Style:
    """How to write one language. An escape raises ValueError for what it cannot write."""

    escape: Callable[[str], str]
    escape_fenced: Callable[[str], str]
    forms: Mapping[str, str]  # for each kind of block or span, with %s for its text
    escape_math: Callable[[str], str] = str
    indent: str = ""  # for the lines of an item after its first


def escape_tex(text: str) -> str:
    """Spell text so that TeX prints it. TeX would join -- or '' into one sign, and two blanks."""
    spelt = "".join(TEX_SPELLINGS.get(character, character) for character in text)
    spelt = re.sub(r"([-',`])(?=\1)|\$(?<!\\\$)(?=\$)", r"\g<0>{}", spelt)
    return re.sub(r"(?<= ) ", r"\\ ", spelt)


def _html_pre(text: str) -> str:
    """Escape text for <pre>. A browser drops a newline at its very start, so double that."""
    return html.escape("\n" + text if text.startswith("\n") else text)


def _tex_verbatim(text: str) -> str:
    if r"\end{verbatim}" in text:
        raise ValueError(r"TeX cannot show \end{verbatim} in a block of code")
    return text.expandtabs(4)


def _tex_math(text: str) -> str:
    """Pass a formula on, but for the signs that would end it: % starts a comment in TeX."""
    unescaped = re.sub(r"\\.", "", text)
    if unescaped.count("{") != unescaped.count("}"):
        raise ValueError("the braces of this formula do not match. For a dollar sign, write \\$")
    for character, spelling in MATH_SPELLINGS.items():
        text = text.replace(character, f"{spelling} ")
    return re.sub(r"(?<!\\)[%#]", r"\\\g<0>", text)


TEX = Style(
    escape_tex,
    _tex_verbatim,
    {
        "heading": r"\section*{%s}",
        "subheading": r"\subsection*{%s}",
        "paragraph": "%s",
        "list": "\\begin{itemize}\n%s\\end{itemize}",
        "numbered": "\\begin{enumerate}\n%s\\end{enumerate}",
        "item": "\\item %s\n",
        "numbered item": "\\item[%d.] %s\n",
        "fenced": "\\begin{verbatim}\n%s\\end{verbatim}",
        "code": r"\texttt{%s}",
        "bold": r"\textbf{%s}",
        "emphasis": r"\emph{%s}",
        "math": "$%s$",
        "display": r"\[%s\]",
        "newline": "\\newline%s",
    },
    _tex_math,
)
HTML = Style(
    html.escape,
    _html_pre,
    {
        "heading": "<h2>%s</h2>",
        "subheading": "<h3>%s</h3>",
        "paragraph": "<p>%s</p>",
        "list": "<ul>\n%s</ul>",
        "numbered": "<ol>\n%s</ol>",
        "item": "<li>%s</li>\n",
        "numbered item": '<li value="%d">%s</li>\n',
        "fenced": "<pre>%s</pre>",
        "code": "<code>%s</code>",
        "bold": "<b>%s</b>",
        "emphasis": "<i>%s</i>",
        "math": "$%s$",
        "display": "$$%s$$",
        "newline": "<br>%s",
    },
    html.escape,
)
TEXT = Style(
    str,
    str,
    {
        **dict.fromkeys(HTML.forms, "%s"),
        "item": "- %s\n",
        "numbered item": "%d. %s\n",
        "code": "'%s'",
        "math": "$%s$",
        "display": "$$%s$$",
    },
    indent="  ",
)


def render(statement: str, style: Style, whole: bool = False) -> str:
    """Return the body of a statement, without its title.

    Unless `whole`, leave out what another judge supplies: the limits, points and examples.
    """
    if whole:
        blocks = _without_title(parse(statement))
    else:
        blocks = [block for section, block in _sections(statement) if section is None]
    return "\n\n".join(_block(block, style) for block in blocks) + "\n"


def left_out_prose(statement: str) -> list[Block]:
    """Return the headings of the left-out sections that hold more than blocks of code."""
    headings = [
        section
        for section, block in _sections(statement)
        if section and block.kind not in ("heading", "fenced")
    ]
    return list(dict.fromkeys(headings))


def samples_html(samples: Iterable[tuple[int, Case]]) -> str:
    """Show each sample's number, input and answer."""
    return "".join(
        f"<h2>Sample {heading} {number}</h2>\n<pre>{_html_pre(data.decode())}</pre>\n"
        for number, case in samples
        for heading, data in (("input", case.input), ("output", case.answer))
    )


def _sections(statement: str) -> Iterator[tuple[Block | None, Block]]:
    """Yield each block, after the heading of the left-out section that it is in, if any."""
    section = None
    for block in _without_title(parse(_without_settings(statement))):
        if block.kind == "heading" and (section is None or block.number <= section.number):
            section = block if LEFT_OUT_SECTION.match(block.text) else None
        yield section, block


def _without_settings(statement: str) -> str:
    """Blank the items that give the limits and points, so that other lines keep their numbers."""
    stated = {number for label in LEFT_OUT_ITEMS for number in lines_stating(statement, label)}
    kept = []
    for number, line in enumerate(statement.split("\n"), 1):
        if number - 1 in stated and re.match(r" +[^-*+\s]", line):  # the item is wrapped
            stated.add(number)
        kept.append("" if number in stated else line)
    return "\n".join(kept)


def _without_title(blocks: list[Block]) -> list[Block]:
    title = next((b for b in blocks if b.kind == "heading" and b.number == 1), None)
    return [block for block in blocks if block is not title]


def _block(block: Block, style: Style) -> str:
    kind = "subheading" if block.kind == "heading" and block.number > 2 else block.kind
    if kind == "fenced":
        body = _escaped(style.escape_fenced, block.text, block.line)
    elif block.parts:
        body = "".join(_item(item, block, style) for item in block.parts)
    else:
        body = _inline(block.text, block.line, style)
    return (style.forms[kind] % body).rstrip("\n")


def _item(item: Block, parent: Block, style: Style) -> str:
    """Write an item. It states its number only where the list would not count that far itself."""
    parts = [_block(part, style) for part in item.parts]
    if item.parts and item.parts[0].kind == "paragraph":
        parts[0] = _inline(item.parts[0].text, item.parts[0].line, style)
    body = "\n\n".join(parts).replace("\n", "\n" + style.indent)
    counts_itself = parent.parts[0].number == 1 and style.forms["numbered"] != "%s"
    if parent.kind == "list" or counts_itself:
        return style.forms["item"] % body
    return style.forms["numbered item"] % (item.number, body)


def _inline(text: str, line: int, style: Style) -> str:
    parts, place = [], 0
    for span in INLINE.finditer(text):
        kind = str(span.lastgroup)
        span_line = line + text.count("\n", 0, span.start())
        if kind in ("math", "display"):
            body = _escaped(style.escape_math, span[kind], span_line)
        elif kind in ("bold", "emphasis"):
            body = _inline(span[kind], span_line, style)
        else:
            body = "\n" if kind == "newline" else style.escape(span[kind])
        parts += [style.escape(text[place : span.start()]), style.forms.get(kind, "%s") % body]
        place = span.end()
    return "".join(parts) + style.escape(text[place:])


def _escaped(escape: Callable[[str], str], text: str, line: int) -> str:
    try:
        return escape(text)
    except ValueError as error:
        raise refusal(line, str(error)) from None
