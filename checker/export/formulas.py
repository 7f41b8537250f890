"""Writes the simple mathematics of constraints, such as $1 \\le a_i \\le 10^9$, without TeX."""

import html
import re
from collections import deque

from checker.export.markdown import DEEPEST, TOO_DEEP, TooDeep

# TeX's name for each sign. Where a sign has two names, the last is the one that exports write.
_NAMED = """
    leq≤ leqslant≤ le≤ geq≥ geqslant≥ ge≥ neq≠ ne≠ lt< gt> approx≈ equiv≡ sim∼ times× cdot⋅ cdot·
    div÷ pm± oplus⊕ land∧ wedge∧ lor∨ vee∨ neg¬ in∈ notin∉ subset⊂ subseteq⊆ cup∪ cap∩ setminus∖
    emptyset∅ forall∀ exists∃ infty∞ sum∑ prod∏ surd√ mid∣ circ∘ prime′ ellℓ dots… ldots…
    cdots⋯ vdots⋮ lfloor⌊ rfloor⌋ lceil⌈ rceil⌉ langle⟨ rangle⟩ rightarrow→ to→ leftarrow←
    uparrow↑ downarrow↓ leftrightarrow↔ Rightarrow⇒ Leftrightarrow⇔ alphaα betaβ gammaγ deltaδ
    epsilonϵ varepsilonε thetaθ lambdaλ muμ piπ rhoρ sigmaσ tauτ phiϕ varphiφ omegaω DeltaΔ SigmaΣ
    ThetaΘ OmegaΩ
"""
SIGNS = {f"\\{pair[:-1]}": pair[-1] for pair in _NAMED.split()}
MATH_SPELLINGS = {sign: name for name, sign in SIGNS.items()} | {"−": "-", "<": "<", ">": ">"}
READINGS = {
    **SIGNS,
    **{f"\\{sign}": sign for sign in "{}%$#&_"},
    **{f"\\{name}": f"{name} " for name in ("min", "max", "log", "ln", "gcd", "sin", "cos", "tan")},
    **dict.fromkeys((r"\left", r"\right", r"\!", r"\displaystyle", r"\big", r"\Big"), ""),
    **dict.fromkeys((r"\ ", r"\;", r"\:", r"\quad", r"\qquad", "~"), " "),
    **dict.fromkeys((r"\bmod", r"\mod"), " mod "),
    **dict.fromkeys((r"\lvert", r"\rvert", r"\vert"), "|"),
    r"\,": "\N{NARROW NO-BREAK SPACE}",
    "-": "−",
}
UPRIGHT = re.compile(r"\\(?:text(?:rm|tt|bf|it)?|math(?:rm|tt|bf|it)|operatorname|mbox)")
TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\s+|.", re.DOTALL)
ONE_TERM = re.compile(r"−?[\w.]*")


def readable(formula: str, as_html: bool) -> str:
    """Return the formula as HTML or as plain text. Raise ValueError if it needs more of TeX."""
    tokens = deque(TOKEN.findall(re.sub(r"\\not *=", "≠", formula)))

    def argument(depth: int, upright: bool = False) -> str:
        while tokens and tokens[0].isspace():
            tokens.popleft()
        return term(depth + 1, upright)

    def bracketed(text: str) -> str:
        return text if ONE_TERM.fullmatch(re.sub(r"</?i>", "", text)) else f"({text})"

    def term(depth: int, upright: bool = False) -> str:
        if depth > 2 * DEEPEST:  # a command and its braces count as one level
            raise TooDeep(TOO_DEEP)
        token = tokens.popleft() if tokens else "}"
        if token == "{":
            text = ""
            while not tokens or tokens[0] != "}":
                text += term(depth + 1, upright)
            tokens.popleft()
            return text
        if token in ("^", "_"):
            element = "sup" if token == "^" else "sub"
            text = argument(depth)
            return f"<{element}>{text}</{element}>" if as_html else token + bracketed(text)
        if token in (r"\frac", r"\dfrac", r"\tfrac"):
            fraction = f"{bracketed(argument(depth))}/{bracketed(argument(depth))}"
            return fraction if formula.strip().startswith(token) and not tokens else f"({fraction})"
        if token == r"\sqrt" and tokens and tokens[0] != "[":
            return f"√({argument(depth)})"
        if token == r"\pmod":
            return f" (mod {argument(depth)})"
        if UPRIGHT.fullmatch(token):
            return argument(depth, upright=True)
        if token == "}":
            raise ValueError("its braces do not match")
        if token not in READINGS and token.startswith(("\\", "&")):
            raise ValueError(f"only TeX can show {token}")
        text = token if upright and token == "-" else READINGS.get(token, token)
        if not as_html:
            return text
        return f"<i>{text}</i>" if token.isalpha() and not upright else html.escape(text)

    parts = []
    while tokens:
        parts.append(term(0))
    return re.sub(r"[ \n\t]+", " ", "".join(parts)).replace("</i><i>", "").strip()
