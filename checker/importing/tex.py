"""Rewrites a statement's TeX as Markdown. Formulas, and commands that it does not know, stay."""

import itertools
import re
import unicodedata
from collections.abc import Callable

from checker.export.markdown import DEEPEST, TOO_DEEP, TooDeep

INSIDE = r"(?:\\.|[^{}\\])"
for _ in range(3):  # so deep may braces be nested in an argument
    INSIDE = rf"(?:\\.|[^{{}}\\]|\{{{INSIDE}*\}})"
ARGUMENT = rf"\s*\{{({INSIDE}*)\}}"
OPTION = r"(?:\s*\[[^\]]*\])?"
WHOLE = r"(?![a-zA-Z])"
# What the rewriting must not touch.
LITERAL = re.compile(
    r"""\\begin\{(?P<block>[vV]erbatim|lstlisting)\}(?:\[[^\]]*\])?[ ]*\n?
      (?P<lines>.*?)\\end\{(?P=block)\}
    | \\verb(?P<bar>[^a-zA-Z*])(?P<code>.*?)(?P=bar)
    | \\url\{(?P<url>[^{}]*)\} | \\href\{(?P<href>[^{}]*)\}
    | (?:\$\$|\\\[|\\begin\{(?:equation|displaymath)\*?\})(?P<display>.+?)
      (?:\$\$|\\\]|\\end\{(?:equation|displaymath)\*?\})
    | (?:\$|\\\()(?P<math>(?:\\[^)]|[^\\$])+?)(?:\$|\\\))
    | \\(?P<sign>[&%$\#_{}]) | (?<![^\s({])(?P<star>\*)(?=[\w*])
    | \\\\ | (?P<comment>%[^\n]*(?:\n[ \t]*(?=\S))?)""",
    re.VERBOSE | re.DOTALL,
)
ACCENTS = {"`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", '"': "\u0308", "c": "\u0327"}
SIGNS = {"textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^", "textbar": "|"}
SIGNS |= {"dots": "…", "ldots": "…", "aa": "å", "o": "ø", "ae": "æ", "ss": "ß"}
LAYOUT = (
    r"noindent|centering|ragged(?:right|left)|[hv]fill|(?:small|med|big)skip|(?:new|clear)page|"
    r"hline|(?:h|top|mid|bottom)rule|tiny|small|(?:script|footnote|normal)size|[lL]arge|LARGE|"
    r"[hH]uge|nextsample|remainingsamples"
)
WRAPPERS = r"center|centering|figure\*?|table|quote|quotation|flushleft|flushright|Input|Output"
BOXES = rf"(?:wrapfigure\}}{OPTION}\{{\w\}}|minipage\}}{OPTION}){ARGUMENT}"
# Each is applied in turn, until it changes nothing more.
REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (rf"\\(?:label|[hv]space\*?|cline){ARGUMENT}|\\[hv]skip *-?[\d.]+ *\w\w", ""),
    (rf"\\(?:{LAYOUT}){WHOLE}", ""),
    (r"\\begin\{(Input|Output)\}", r"\n\n## \1\n\n"),
    (rf"\\begin\{{{BOXES}|\\end\{{(?:wrapfigure|minipage)\}}", "\n\n"),
    (rf"\\(?:begin|end)\{{(?:{WRAPPERS})\}}(?:\[[!a-zH]*\])?", "\n\n"),
    (rf"\\section\*?{ARGUMENT}", r"\n\n## \1\n\n"),
    (rf"\\(?:(?:sub)+section|paragraph)\*?{ARGUMENT}", r"\n\n### \1\n\n"),
    (rf"\\illustration{ARGUMENT}{ARGUMENT}(?:{ARGUMENT})?", r"\n\n![](\2)\n\n\3\n\n"),
    (rf"\\includegraphics{OPTION}{ARGUMENT}", r"![](\1)"),
    (rf"\\href(\0\d+\0){ARGUMENT}", r"[\2](\1)"),
    (rf"\\caption\*?{ARGUMENT}|\\par{WHOLE}", r"\n\n\1\n\n"),
    (rf"\\footnote{ARGUMENT}", r" (\1)"),
    (r"\\([`'^~\"]|c\b) ?(?:\{\\?(\w)\}|(\w))", lambda f: (f[2] or f[3]) + ACCENTS[f[1]]),
    (r"(?<!\\)``|''", '"'),
    (r"`([^`']*)'", r"‘\1’"),
    (r"\\(texttt|textbf|emph) +(\w)", r"\\\1{\2}"),
    (rf"\{{\\(tt|bf|it|em){WHOLE}\s*({INSIDE}*)\}}", r"\\text\1{\2}"),
    (rf"\\texttt{ARGUMENT}", lambda f: "`" + re.sub(r"\\text\w\w(?=\{)|(?<=-)", "{}", f[1]) + "`"),
    (rf"\\textbf{ARGUMENT}", lambda f: f"**{f[1].strip()}**"),
    (rf"\\(?:emph|text(?:it|em|sl)){ARGUMENT}", lambda f: f"*{f[1].strip()}*"),
    (rf"\\(?:text(?:rm|sc|sf|normal)?|underline|mbox){ARGUMENT}", r"\1"),
    (r"(?<!-)---?(?!-)", lambda f: "–" if len(f[0]) == 2 else "—"),
    (r"~|(?<!\\)\\[ ,;\n]|\\q?quad\b", " "),
    (r"(?<!\\)\\[-/@]", ""),
]
LISTS = "itemize|enumerate|description"
LIST_START = rf"\\begin\{{(?:{LISTS})\}}"
INNERMOST_LIST = re.compile(rf"(?s){LIST_START}((?:(?!{LIST_START}).)*?)\\end\{{({LISTS})\}}")
TABLE = re.compile(rf"(?s)\\begin\{{tabular\}}{OPTION}{ARGUMENT}(.*?)\\end\{{tabular\}}")
MACRO = re.compile(rf"(?m)^ *\\(?:newcommand|def)\{{?\\([a-zA-Z]+)\}}?{ARGUMENT}")
NESTING = re.compile(r"(\{|\\begin\{[^{}]*\})|\}|\\end\{[^{}]*\}")
KEPT = r"\0(\d+)\0"
TITLE = re.compile(rf"\\problemname{ARGUMENT}")
# Braces that only group are dropped. Those of a command that stays as typed stay with it.
BRACES = re.compile(rf"(\\[a-zA-Z]+\*?{OPTION}(?:{ARGUMENT})+)|[{{}}]")


def as_markdown(tex: str, path: str) -> tuple[str, str]:
    """Return the title and the body."""
    kept: list[str] = []

    def keep(text: str) -> str:
        """Hide finished text from the later steps."""
        kept.append(text)
        return f"\0{len(kept) - 1}\0"

    def literal(found: re.Match[str]) -> str:
        if found["block"]:
            lines = ["```", *found["lines"].splitlines(), "```"]
            return "\n\n" + "\n".join(map(keep, lines)) + "\n\n"
        if address := (found["url"] or found["href"] or "").replace("\\", ""):
            return keep(f"<{address}>") if found["url"] else f"\\href{keep(address)}"
        if formula := " ".join((found["display"] or found["math"] or "").split()):
            return f"\n\n{keep(f'$${formula}$$')}\n\n" if found["display"] else keep(f"${formula}$")
        if found["code"]:
            return keep(f"`{found['code']}`")
        if sign := found["sign"] or found["star"]:
            return keep(sign)
        return "" if found["comment"] else found[0]

    def restored(found: re.Match[str]) -> str:
        """Escape a sign that Markdown would take for its own, unless it is in `code`."""
        if not found[1]:
            return re.sub(KEPT, lambda inner: kept[int(inner[1])], found[0])
        text = kept[int(found[1])]
        return f"\\{text}" if text in ("$", "_", "*", "\\") else text

    def finished(text: str) -> str:
        text = re.sub(r"\n\s*\n", "\n\n", BRACES.sub(r"\1", text))
        text = re.sub(rf"`[^`]*`|{KEPT}", restored, text)
        return unicodedata.normalize("NFC", text).strip()

    macros, text = dict(MACRO.findall(tex)), MACRO.sub("", tex.replace("\0", ""))
    text = re.sub(r"\\([a-zA-Z]+)", lambda found: macros.get(found[1], found[0]), text)
    text = re.sub(r"(?m)^[ \t]+|[ \t]+$", "", LITERAL.sub(literal, text))
    steps = (1 if found[1] else -1 for found in NESTING.finditer(text))
    if max(itertools.accumulate(steps), default=0) > DEEPEST:
        raise TooDeep(f"{path}: {TOO_DEEP}")
    text = re.sub(rf"\\({'|'.join(SIGNS)}){WHOLE}", lambda found: keep(SIGNS[found[1]]), text)
    for pattern, replacement in REWRITES:
        before = None
        while text != before:
            before, text = text, re.sub(pattern, replacement, text, flags=re.DOTALL)
    text = TABLE.sub(_table, text)
    text = re.sub(rf"\s*(?:\\\\{OPTION}|\\newline{WHOLE})[ \t]*\n?", "  \n", text)
    while INNERMOST_LIST.search(text):
        text = INNERMOST_LIST.sub(_list, text)
    title = TITLE.search(text)
    return finished(title[1] if title else ""), finished(TITLE.sub("", text))


def _table(found: re.Match[str]) -> str:
    lines = filter(str.strip, re.split(rf"\\\\{OPTION}", found[2]))
    rows = [[" ".join(cell.split()) for cell in line.split("&")] for line in lines] or [[""]]
    rows.insert(1, ["---"] * max(map(len, rows)))
    return "\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows) + "\n"


def _list(found: re.Match[str]) -> str:
    items = []
    for number, item in enumerate(re.split(rf"\\item{WHOLE}", found[1])[1:], 1):
        marker = f"{number}. " if found[2] == "enumerate" else "- "
        text = re.sub(r"^\[(?:\d+\.)?([^\]]*)\](?!\()", r"\1 ", item.strip()).strip()
        items.append(marker + text.replace("\n", "\n" + " " * len(marker)))
    return "\n\n" + "\n".join(items) + "\n\n"
