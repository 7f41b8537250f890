"""Rewrites a statement's TeX as Markdown. Formulas, and commands that it does not know, stay."""

import re
import unicodedata
from collections.abc import Callable

_INNER = r"(?:\\.|[^{}\\])"
for _ in range(3):
    _INNER = rf"(?:\\.|[^{{}}\\]|\{{{_INNER}*\}})"
ARGUMENT = rf"\s*\{{({_INNER}*)\}}"
OPTION = r"(?:\s*\[[^\]]*\])?"
WHOLE = r"(?![a-zA-Z])"
LITERAL = re.compile(
    rf"""\\begin\{{(?P<block>[vV]erbatim|lstlisting)\}}(?:\[[^\]]*\])?[ ]*\n?
      (?P<lines>.*?)\\end\{{(?P=block)\}}
    | \\verb(?P<bar>[^a-zA-Z*])(?P<code>.*?)(?P=bar)
    | \\(?:url|href)\{{(?P<url>[^{{}}]*)\}}(?:{ARGUMENT})?
    | (?:\$\$|\\\[|\\begin\{{(?:equation|displaymath)\*?\}})(?P<display>.+?)
      (?:\$\$|\\\]|\\end\{{(?:equation|displaymath)\*?\}})
    | (?:\$|\\\()(?P<math>(?:\\[^)]|[^\\$])+?)(?:\$|\\\))
    | \\(?P<sign>[&%$\#_{{}}]) | \\\\ | (?P<comment>%[^\n]*(?:\n[ \t]*(?=\S))?)""",
    re.VERBOSE | re.DOTALL,
)
ACCENTS = dict(
    zip("`'^~\"cv=.", "\u0300\u0301\u0302\u0303\u0308\u0327\u030c\u0304\u0307", strict=True)
)
SIGNS = {
    **dict.fromkeys(("dots", "ldots", "textellipsis"), "…"),
    "textbackslash": "\\",
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textbar": "|",
    "textless": "<",
    "textgreater": ">",
    "aa": "å",
    "o": "ø",
    "ae": "æ",
    "ss": "ß",
}
LAYOUT = (
    r"noindent|centering|raggedright|[hv]fill|(?:small|med|big)skip|(?:new|clear)page|hline|hrule|"
    r"(?:top|mid|bottom)rule|tiny|small|(?:script|footnote|normal)size|[lL]arge|LARGE|[hH]uge|"
    r"nextsample|remainingsamples"
)
WRAPPERS = r"center|centering|figure\*?|table|quote|quotation|flushleft|flushright"
# Each is applied in turn, until it changes nothing more.
REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (rf"\\(?:label|[hv]space\*?|cline){ARGUMENT}|\\[hv]skip *-?[\d.]+ *\w\w", ""),
    (
        rf"\\(?:{LAYOUT}){WHOLE}",
        "",
    ),
    (r"\\begin\{(Input|Output)\}", r"\n\n## \1\n\n"),
    (rf"\\begin\{{(?:wrapfigure{OPTION}\}}{OPTION}\{{\w\}}|minipage\}}{OPTION}){ARGUMENT}", "\n\n"),
    (
        rf"\\(?:begin|end)\{{(?:{WRAPPERS}|Input|Output|wrapfigure|minipage)\}}(?:\[[!a-zH]*\])?",
        "\n\n",
    ),
    (rf"\\section\*?{ARGUMENT}", r"\n\n## \1\n\n"),
    (rf"\\(?:(?:sub)+section|paragraph)\*?{ARGUMENT}", r"\n\n### \1\n\n"),
    (rf"\\illustration{ARGUMENT}{ARGUMENT}{ARGUMENT}", r"\n\n![](\2)\n\n\3\n\n"),
    (rf"\\includegraphics{OPTION}{ARGUMENT}", r"![](\1)"),
    (rf"\\caption\*?{ARGUMENT}|\\par{WHOLE}", r"\n\n\1\n\n"),
    (rf"\\footnote{ARGUMENT}", r" (\1)"),
    (
        r"\\([`'^~\"=.]|[cv](?=[ {])) ?(?:\{\\?(\w)\}|(\w))",
        lambda f: (f[2] or f[3]) + ACCENTS[f[1]],
    ),
    (r"(?<!\\)``|''", '"'),
    (r"`([^`']*)'", r"‘\1’"),
    (r"\\(texttt|textbf|emph) +(\w)", r"\\\1{\2}"),
    (rf"\{{\\(tt|bf|it|em){WHOLE}\s*({_INNER}*)\}}", r"\\text\1{\2}"),
    (
        rf"\\texttt{ARGUMENT}",
        lambda f: "`" + re.sub(r"\\text\w\w(?=\{)", "", f[1]).replace("--", "-{}-") + "`",
    ),
    (rf"\\textbf{ARGUMENT}", lambda f: f"**{f[1].strip()}**"),
    (rf"\\(?:emph|text(?:it|em|sl)){ARGUMENT}", lambda f: f"*{f[1].strip()}*"),
    (rf"\\(?:text(?:rm|sc|sf|normal)?|underline|mbox){ARGUMENT}", r"\1"),
    (r"(?<!-)---?(?!-)", lambda f: "–" if len(f[0]) == 2 else "—"),
    (r"~|(?<!\\)\\[ ,;\n]|\\q?quad\b", " "),
    (r"(?<!\\)\\[-/@]", ""),
]
LIST = re.compile(
    rf"\\begin\{{(itemize|enumerate|description)\}}{OPTION}((?:(?!\\begin\{{(?:itemize|enumerate|description)).)*?)\\end\{{\1\}}",
    re.DOTALL,
)
TABLE = re.compile(rf"\\begin\{{tabular\}}{OPTION}{ARGUMENT}(.*?)\\end\{{tabular\}}", re.DOTALL)
KEPT = re.compile("\0(\\d+)\0")


def as_markdown(tex: str) -> tuple[str, str]:
    """Return the title and the body."""
    kept: list[str] = []

    def keep(text: str) -> str:
        """Hide finished text from the later steps."""
        kept.append(text)
        return f"\0{len(kept) - 1}\0"

    def literal(found: re.Match[str]) -> str:
        if found["block"]:
            return (
                f"\n\n{keep('```')}\n"
                + "".join(keep(line) + "\n" for line in found["lines"].splitlines())
                + f"{keep('```')}\n\n"
            )
        if found["url"]:
            url, label = keep(found["url"].replace("\\", "")), found[6]
            return f"[{LITERAL.sub(literal, label) if label else url}]({url})"
        if formula := " ".join((found["display"] or found["math"] or "").split()):
            return f"\n\n{keep(f'$${formula}$$')}\n\n" if found["display"] else keep(f"${formula}$")
        if found["code"] or found["sign"]:
            return keep(
                f"`{found['code']}`" if found["code"] else found["sign"].replace("$", "\\$")
            )
        return "" if found["comment"] else found[0]

    text = re.sub(r"(?m)^[ \t]+", "", LITERAL.sub(literal, tex.replace("\0", "")))
    text = re.sub(rf"\\({'|'.join(SIGNS)}){WHOLE}", lambda found: keep(SIGNS[found[1]]), text)
    for pattern, replacement in REWRITES:
        before = None
        while text != before:
            before, text = text, re.sub(pattern, replacement, text, flags=re.DOTALL)
    text = TABLE.sub(_table, text)
    text = re.sub(rf"\s*(?:\\\\{OPTION}|\\newline{WHOLE})[ \t]*\n?", "  \n", text)
    while LIST.search(text):
        text = LIST.sub(_list, text)
    # Braces that only group go. Those of a command that stays as typed stay with it.
    text = re.sub(
        rf"(\\[a-zA-Z]+\*?{OPTION}(?:{ARGUMENT})+)|[{{}}]",
        r"\1",
        re.sub(rf"\\problemname{ARGUMENT}", "\1\\1\1", text, count=1),
    )
    text = re.sub(r"\n\s*\n", "\n\n", text)
    text = unicodedata.normalize("NFC", KEPT.sub(lambda found: kept[int(found[1])], text))
    before, title, after = text.split("\1", 2) if text.count("\1") > 1 else ("", "", text)
    return title, (before + after).strip()


def _table(found: re.Match[str]) -> str:
    lines = filter(str.strip, re.split(rf"\\\\{OPTION}", found[2]))
    rows = [[" ".join(cell.split()) for cell in line.split("&")] for line in lines] or [[""]]
    rows.insert(1, ["---"] * max(map(len, rows)))
    return "\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows) + "\n"


def _list(found: re.Match[str]) -> str:
    items = []
    for number, item in enumerate(re.split(rf"\\item{WHOLE}", found[2])[1:], 1):
        marker = f"{number}. " if found[1] == "enumerate" else "- "
        text = re.sub(r"^\[(?:\d+\.)?([^\]]*)\](?!\()", r"\1 ", item.strip()).strip()
        items.append(marker + text.replace("\n", "\n" + " " * len(marker)))
    return "\n\n" + "\n".join(items) + "\n\n"
