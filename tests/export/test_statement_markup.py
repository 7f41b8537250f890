"""An exported statement says what its author typed."""

import functools

import pytest

from checker.base.errors import JudgeError
from checker.export.statement import Writer
from checker.export.styles import HTML, TEX, TEXT

AS_TYPED = [
    "2*n*m and 3*k",
    "a * b * c",
    "(a+b)*c*(d+e)",
    "2**10 and 3**4",
    "n*m*(k)",
    "a_1 and b_2, or _ and _ and _i_j",
    "*.in and *.out",
    "It costs $5 or $6.",
    "a[i](j) and [1, 2] (or 3)",
    "from 1 to\n100. Then stop",
    "a \\n b \\(x\\)",
    "#1 is first",
]
IN_HTML = [
    ("*one* **two *three* `*`**", "<p><i>one</i> <b>two <i>three</i> <code>*</code></b></p>"),
    ("_not_ &le; &#65; a\\\nb \\#", "<p><i>not</i> ≤ A a<br>\nb #</p>"),
    ("\\[ a_1 \\] \\[ &lt;b&gt; &x;", "<p>\\[ a_1 \\] [ &lt;b&gt; &amp;x;</p>"),
    ("\\*one\\* \\$", "<p>*one* $</p>"),
    ("``a`b`` `$x$`", "<p><code>a`b</code> <code>$x$</code></p>"),
    ("$a *b* < c$", "<p><i>a</i> *<i>b</i>* &lt; <i>c</i></p>"),
    ("Then:\n- a\n  b\n- c", "<p>Then:</p>\n\n<ul>\n<li>a\nb</li>\n<li>c</li>\n</ul>"),
    ("1. a\n\n1. b\n1) c", "<ol>\n<li>a</li>\n<li>b</li>\n<li>c</li>\n</ol>"),
    (
        "Then:\n3. a\n4. b",
        '<p>Then:</p>\n\n<ol>\n<li value="3">a</li>\n<li value="4">b</li>\n</ol>',
    ),
    ("- a\n  - b\n- c", "<ul>\n<li>a\n\n<ul>\n<li>b</li>\n</ul></li>\n<li>c</li>\n</ul>"),
    ("- a\n  ```\n   x\n  ```", "<ul>\n<li>a\n\n<pre> x\n</pre></li>\n</ul>"),
    ("~~~\n\n# x\n```\n~~~", "<pre>\n\n# x\n```\n</pre>"),
    ("a | b\n--|--\n1 | 2 | 3", "<pre>a | b\n--|--\n1 | 2 | 3\n</pre>"),
    ("$1 \\le a_i \\le 10^{18}$", "<p>1 ≤ <i>a</i><sub><i>i</i></sub> ≤ 10<sup>18</sup></p>"),
    ("$10^10$", "<p>10<sup>1</sup>0</p>"),
    ("[*a*](https://x.example/?a&b)", '<p><a href="https://x.example/?a&amp;b"><i>a</i></a></p>'),
    ("[a](javascript:go())", "<p>a (javascript:go())</p>"),
    ("    N  M\n    *a*", "<pre>    N  M\n    *a*\n</pre>"),
    ("N  \nM", "<p>N<br>\nM</p>"),
    ("Input\n-----\n### In C#", "<h2>Input</h2>\n\n<h3>In C#</h3>"),
    ("# Part two", "<h2>Part two</h2>"),
    ("## Judging the dogs\nWoof", "<h2>Judging the dogs</h2>\n\n<p>Woof</p>"),
    ("## Examples\n### Input\n1\n## Notes", "<h2>Notes</h2>"),
    ("- Points: each has an x", "<ul>\n<li>Points: each has an x</li>\n</ul>"),
    ("- Points: a 1\n- Limits for C: 1 s, 9 MB (as\n  there)\nAdd.", "<p>Add.</p>"),
]
IN_TEX = [
    ("$1 \\le a_i ≤ 10^9$ for $5", "$1 \\le a_i \\le  10^9$ for \\$5"),
    ("_not_ &le; 1", "\\emph{not} $\\le$ 1"),
    ("$a % b$", "$a \\% b$"),
    ("$$\na\n+ b\n$$", "\\[\na\n+ b\n\\]"),
    ("`i--  |` <= <<", "\\texttt{i-{}- \\ \\textbar{}} $<$= $<${}$<$"),
    ("n ≤ 10⁹, a₁₂ ∈ ⌊x⌋", "n $\\le$ 10$^{9}$, a$_{12}$ $\\in$ $\\lfloor$x$\\rfloor$"),
    ("$10⁻⁹ é$", "$10^{-9} \\text{é}$"),
    ("<https://x.example/#a_b>", "\\href{https://x.example/\\#a_b}{https://x.example/\\#a\\_b}"),
    ("## In & out", "\\section*{In \\& out}"),
    (
        "- `a_b` is **50%** <x>",
        "\\begin{itemize}\n\\item \\texttt{a\\_b} is \\textbf{50\\%} $<$x$>$\n\\end{itemize}",
    ),
]


def body(text, style):
    return Writer(style).body(f"# Title\n\n- Time limit: 1 s\n\n{text}\n").removesuffix("\n")


@pytest.mark.parametrize("text", AS_TYPED)
def test_what_is_not_markup_stays_as_typed(text):
    assert body(text, HTML) == f"<p>{text}</p>"
    assert body(text, TEXT) == text


@pytest.mark.parametrize(("text", "written"), IN_HTML)
def test_html(text, written):
    assert body(text, HTML) == written


@pytest.mark.parametrize(("text", "written"), IN_TEX)
def test_tex(text, written):
    assert body(text, TEX) == written


def test_plain_text_keeps_numbers_and_nesting():
    assert body("1. a\n   - b\n2. c", TEXT) == "1. a\n  \n  - b\n2. c"


@pytest.mark.parametrize(
    "text", ["a\n```\nb", "a\n$\\frac{1}{2$", "\n```\n\\end{verbatim}\n```", "`a`\nда", "a\n$日$"]
)
def test_a_refusal_gives_the_line(text):
    with pytest.raises(JudgeError, match="line 6: "):
        body(text, TEX)


def test_only_left_out_prose_is_worth_a_note():
    text = "# T\n## Example 1\n```\n1\n```\n## Example 2\nWhy.\n\nAnd why.\n## End\nKept."
    writer = Writer(HTML)
    writer.body(text)
    assert writer.notes == ["statement.md, line 6: the section 'Example 2' is left out"]


@pytest.mark.parametrize("nest", ["- {}", "1. {}", "\\frac{{1}}{{{}}}", "x^{{{}}}"])
def test_nesting_has_a_stated_depth(nest):
    def nested(depth):
        text = functools.reduce(lambda inner, _: nest.format(inner), range(depth), "a")
        return body(f"${text}$" if "}}" in nest else text, HTML)

    assert "a" in nested(20)
    for depth in (21, 3000):
        with pytest.raises(JudgeError, match="line 5: this is nested more than 20 deep"):
            nested(depth)


@pytest.mark.parametrize(
    ("formula", "read"),
    [
        (r"-10^{9} \leq x_{i+1} < 2 \cdot 10^5", "−10^9 ≤ x_(i+1) < 2 · 10^5"),
        (r"\left\lfloor \frac{a+b}{2} \right\rfloor", "⌊ ((a+b)/2) ⌋"),
        (r"x / \frac12", "x / (1/2)"),
        (r"\{1, \ldots, n\} \text{ if well-known}", "{1, …, n} if well-known"),
    ],
)
def test_a_simple_formula_can_be_read_without_tex(formula, read):
    assert body(f"${formula}$", TEXT) == read


def test_a_table_keeps_its_cells_and_their_alignment():
    table = "| n | size |\n|:-:|--:|\n| `a|b` | $|S|$ |\n| \\| |"
    assert body(table, TEXT) == "n | size\n'a|b' | |S|\n| | "
    row = '<td align="center"><code>a|b</code></td><td align="right">|<i>S</i>|</td>'
    assert row in body(table, HTML)
    assert "{|c|r|}\n\\hline\nn & size \\\\ \\hline\n" in body(table, TEX)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (r"$\binom{n}{k}$", r"a formula is left as typed, since only TeX can show \binom"),
        ("$x^$", "a formula is left as typed"),
        (r"$ 1 \le n $", r"\le is left as typed"),
        (r"\[ x^2 \]", r"\[ is left as typed"),
        ("***very***", "left as typed"),
        ("a ~~gone~~", "left as typed"),
        ("<em>a</em>", "left as typed"),
        ("> Quoted", "left as typed"),
        ('<img src="a.png">', "left as typed"),
        ("[why](editorial.md)", "the link to editorial.md is only text"),
        ("![](missing.png)", "the picture missing.png is left out"),
        ("![](../outside.png)", "no file in the problem's folder"),
        ("![](link.png)", "no file in the problem's folder"),
        ("![](solution.py)", "a page takes only .png"),
    ],
)
def test_what_a_page_cannot_show_gets_a_line(tmp_path, text, said):
    folder = tmp_path / "problem"
    folder.mkdir()
    for path in (tmp_path / "outside.png", folder / "solution.py"):
        path.write_text("private")
    (folder / "link.png").symlink_to(tmp_path / "outside.png")
    writer = Writer(HTML, folder)
    assert "<img" not in writer.body(f"# T\n\nFirst.\n\n{text}")
    (note,) = writer.notes
    assert note.startswith("statement.md, line 5: ") and said in note
