"""An exported statement says what its author typed."""

import pytest

from checker.base.errors import JudgeError
from checker.export.statement import HTML, TEX, TEXT, left_out_prose, render

AS_TYPED = [
    "2*n*m and 3*k",
    "a * b * c",
    "(a+b)*c*(d+e)",
    "2**10 and 3**4",
    "n*m*(k)",
    "a_1 and b_2, or _this_",
    "*.in and *.out",
    "It costs $5 or $6.",
    "[a link](to/here)",
    "from 1 to\n100. Then stop",
    "a \\n b \\(x\\)",
    "#1 is first",
]
IN_HTML = [
    ("*one* **two *three* `*`**", "<p><i>one</i> <b>two <i>three</i> <code>*</code></b></p>"),
    ("\\*one\\* \\$", "<p>*one* $</p>"),
    ("``a`b`` `$x$`", "<p><code>a`b</code> <code>$x$</code></p>"),
    ("$a *b* < c$", "<p>$a *b* &lt; c$</p>"),
    ("Then:\n- a\n  b\n- c", "<p>Then:</p>\n\n<ul>\n<li>a\nb</li>\n<li>c</li>\n</ul>"),
    ("1. a\n\n1. b\n1) c", "<ol>\n<li>a</li>\n<li>b</li>\n<li>c</li>\n</ol>"),
    (
        "Then:\n3. a\n4. b",
        '<p>Then:</p>\n\n<ol>\n<li value="3">a</li>\n<li value="4">b</li>\n</ol>',
    ),
    ("- a\n  - b\n- c", "<ul>\n<li>a\n\n<ul>\n<li>b</li>\n</ul></li>\n<li>c</li>\n</ul>"),
    ("- a\n  ```\n   x\n  ```", "<ul>\n<li>a\n\n<pre> x\n</pre></li>\n</ul>"),
    ("~~~\n\n# x\n```\n~~~", "<pre>\n\n# x\n```\n</pre>"),
    ("See:\n| a | b |\n|---|---|", "<p>See:</p>\n\n<pre>| a | b |\n|---|---|\n</pre>"),
    ("a | b\n--|--\n1 | 2", "<pre>a | b\n--|--\n1 | 2\n</pre>"),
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
    ("$a % b$", "$a \\% b$"),
    ("$$\na\n+ b\n$$", "\\[\na\n+ b\n\\]"),
    ("`i--  |` <= <<", "\\texttt{i-{}- \\ \\textbar{}} $<$= $<${}$<$"),
    ("## In & out", "\\section*{In \\& out}"),
    (
        "- `a_b` is **50%** <x>",
        "\\begin{itemize}\n\\item \\texttt{a\\_b} is \\textbf{50\\%} $<$x$>$\n\\end{itemize}",
    ),
]


def body(text, style):
    return render(f"# Title\n\n- Time limit: 1 s\n\n{text}\n", style).removesuffix("\n")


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


@pytest.mark.parametrize("text", ["a\n```\nb", "a\n$\\frac{1}{2$", "\n```\n\\end{verbatim}\n```"])
def test_a_refusal_gives_the_line(text):
    with pytest.raises(JudgeError, match="line 6: "):
        body(text, TEX)


def test_only_left_out_prose_is_worth_a_note():
    text = "# T\n## Example 1\n```\n1\n```\n## Example 2\nWhy.\n\nAnd why.\n## End\nKept."
    assert [(block.line, block.text) for block in left_out_prose(text)] == [(6, "Example 2")]
