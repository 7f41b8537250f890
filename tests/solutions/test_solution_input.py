"""The solutions read files as people save them, and name what is wrong with broken ones."""

import functools

import pytest
from support import ROOT, solution

from checker.execute.build import build
from checker.execute.run import start_runner
from checker.execute.source import read_source
from checker.judging.judge import default_settings
from checker.problem.loading import load_problem

C_PROGRAMS = ["click.c", "hawkins.c", "deduce.c"]
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "no_final_newline": lambda text: text.rstrip("\n").encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "trailing_blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "blank_lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "indented": lambda text: ("  " + text.replace("\n", "\n  ")).encode(),
}
FIELD = "[[false, true, true], [true, false, true], [false, false, true]]"
NOTATIONS = {
    "statement": f"field = {FIELD} \n\nx = 1, and y = 1",
    "statement_on_one_line": f"field = {FIELD} x = 1, and y = 1,\n",
    "codesignal": "field:\n" + FIELD.replace(" ", "").replace("],", "],\n ") + "\nx: 1\ny: 1\n",
    "python": FIELD.title() + "\n1\n1\n",
}
BROKEN = [
    ("click.c", "", "empty"),
    ("click.c", "[[true, false], [fa", "cut short"),
    ("click.c", "[[true, false], [true, false]]\n0\n", "cut short"),
    ("click.c", "[[true, false], [true]]\n0\n1\n", "row 1 has 1 cells"),
    ("click.c", "[[true], [true, false]]\n1\n1\n", "row 1 has 2 cells"),
    ("click.c", "[[]]\n0\n0\n", "stray character ']'"),
    ("click.c", "[[true,, false]]\n0\n1\n", "stray character ','"),
    ("click.c", "[[true, maybe]]\n0\n1\n", "stray character 'm'"),
    ("click.c", "[[true, \x1bfalse]]\n0\n1\n", "stray byte 0x1B"),
    ("click.c", "[[true, false]]\n0\n1.5\n", "stray character '.'"),
    ("click.c", "[[true, false]]\n0\n2\n", "off the board"),
    ("click.c", "[[true, false]]\n1\n0\n", "swapped"),
    ("click.c", "[[true, false]]\n-1\n1\n", "negative"),
    ("click.c", "[[true, false]]\n4294967296\n1\n", "too large"),
    ("click.c", "[[true, false]]\n0\n0\n", "on a mine"),
    ("click.c", f"[[{'false,' * 2000}false]] 0 0", "more than 2000 columns"),
    ("click.c", f"[{'[false],' * 2000}[false]] 0 0", "more than 2000 rows"),
    ("hawkins.c", " \n", "empty"),
    ("hawkins.c", "2 2\n..\n", "cut short"),
    ("hawkins.c", "2 2\n..\n1 1\n", "1 of its 2 rows"),
    ("hawkins.c", "2 2\n..\n..\n1", "cut short"),
    ("hawkins.c", "1 2\n..\n..\n1 1\n", "more than its 1 rows"),
    ("hawkins.c", "2 2\n..\n...\n1 1\n", "row 2 has 3 cells"),
    ("hawkins.c", "2 2\n..\n.*\n1 1\n", "stray character '*'"),
    ("hawkins.c", "1 1\n.\n1 1\0\n", "zero byte"),
    ("hawkins.c", "1 1\n.\n1 1 1\n", "nothing after the move"),
    ("hawkins.c", "1 2\n..\n2 1\n", "row of the move is 2, outside 1..1"),
    ("hawkins.c", "1 2\n..\n1 0\n", "column of the move is 0"),
    ("hawkins.c", "18446744073709551617 1\n.\n1 1\n", "18446744073709551617, outside"),
    ("hawkins.c", "3 2\n...\n...\n1 1\n", "swapped"),
    ("hawkins.c", "2001 1\n", "outside 1..2000"),
    ("deduce.c", "", "empty"),
    ("deduce.c", "2 2\n..\n", "1 of 2 rows"),
    ("deduce.c", "2 2\n..\n...\n", "row 2"),
    ("deduce.c", "2 1\n.9\n", "'9'"),
    ("deduce.c", "2 3\n121\n...\n", "swapped"),
    ("deduce.c", "101 1\n" + "." * 101, "100"),
    ("deduce.c", "4294967297 1\n.\n", "100"),
    ("deduce.c", "3 1\n1.0\n", "no arrangement"),
    ("deduce.c", "2 1\n10\n", "no arrangement"),
    ("click.py", "[[true, false]]\n0\n2\n", "off the board"),
    ("click.py", "", "expected a matrix"),
    ("hawkins.py", "2 2\n..\n...\n1 1\n", "stated size"),
    ("deduce.py", "3 1\n1.0\n", "no arrangement"),
    ("deduce.py", "3 2\n.2.\n.3.\n", "no arrangement"),  # the two clues have the same cells
]


@functools.cache
def command(program):
    problem = load_problem(program.partition(".")[0])
    settings = default_settings(problem)
    return build(problem, read_source(solution(program)), settings.limits, settings.sandbox).command


def run(program, data):
    with start_runner(command(program)) as runner:
        return runner(data, 1 << 20)


def sample(program):
    path = ROOT / "problems" / program.partition(".")[0] / "given" / "sample" / "1.in"
    return path.read_text(), path.with_suffix(".ans").read_bytes()


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("program", [*C_PROGRAMS, "click.py", "hawkins.py", "deduce.py"])
def test_saved_forms(program, form):
    text, answer = sample(program)
    assert run(program, SAVED[form](text)).stdout == answer


@pytest.mark.parametrize("program", C_PROGRAMS)
def test_utf_16_is_refused_by_a_solution_and_tidied_by_the_judge(desk, program):
    text, answer = sample(program)
    data = text.replace("\n", "\r\n").encode("utf-16")
    done = run(program, data)
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (1, b"", 1)
    desk.write("own/1.in", data)
    desk.write("own/1.ans", answer.decode().encode("utf-16"))
    assert desk.report(program[:-2], solution(program), "--cases", "own")["verdict"] == "AC"


def test_the_judge_tidies_the_no_break_spaces_of_a_web_page():
    pasted = NOTATIONS["statement_on_one_line"].replace(" ", "\u00a0")
    assert load_problem("click").tidy_input(pasted) == sample("click.c")[0]
    assert "stray byte 0xC2" in run("click.c", pasted.encode()).stderr


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("program", ["click.c", "click.py"])
def test_click_notations(program, notation):
    text, answer = sample(program)
    assert run(program, NOTATIONS[notation].encode()).stdout == answer
    assert load_problem("click").tidy_input(NOTATIONS[notation]) == text


@pytest.mark.parametrize("comma", [",", ", ", " ,", ",\n\t"])
@pytest.mark.parametrize("last", ["false", "False"])
def test_click_reads_mixed_spellings_and_a_comma_after_the_last_cell(comma, last):
    text = f"[[true{comma}True{comma}false{comma}{last}{comma}]{comma}] 0 3"
    assert run("click.c", text.encode()).stdout == b"[[-1, -1, 1, 0]]\n"


def test_click_reads_across_the_end_of_its_buffer():
    text = "[[" + "true, " * 10 + "false]]\n0\n10\n"
    for padding in range((1 << 14) - len(text) - 2, (1 << 14) + 2):
        assert run("click.c", (" " * padding + text).encode()).stdout == b"[[%s1]]\n" % (
            b"-1, " * 10
        )


@pytest.mark.parametrize(
    ("program", "text", "cause"), BROKEN, ids=[f"{p}-{cause}" for p, _, cause in BROKEN]
)
def test_broken_input(program, text, cause):
    done = run(program, text.encode())
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (1, b"", 1)
    assert cause in done.stderr
