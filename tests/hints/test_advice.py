"""Advice is about the program's own verdict."""

import pytest
from in_process import judged, told
from support import c_program

pytestmark = pytest.mark.usefixtures("no_second_build")


def advice(report):
    return [hint.text for hint in report.hints if hint.kind == "advice"]


def test_a_time_out_on_a_sample_is_not_put_down_to_the_hard_cases():
    cases = ["sample/3", "hard/minimal_01"]
    (text,) = advice(judged("a.c", c_program("burn(1)"), "deduce", cases, seconds=0.05))
    assert "even on a sample" in text


def test_a_wrong_answer_gets_no_advice_on_a_later_time_out():
    text = c_program("if (getchar() == '3' && getchar() == '0') burn(1)")
    report = judged("a.c", text, "deduce", ["sample/3", "hard/minimal_01"], seconds=0.05)
    assert ([result.verdict for result in report.results], advice(report)) == (["WA", "TLE"], [])


def test_one_list_for_every_row_is_pointed_at_only_if_the_output_shows_it():
    text = "\nrows = [['?'] * 9] * 9\nrows[0][0] = '1'\n%s\nfor row in rows: print(''.join(row))"
    assert told(judged("a.py", text % "")) == [("advice", 2)]
    assert told(judged("a.py", text % "rows[1] = '?' * 9")) == []


def test_a_header_beside_the_file(desk):
    desk.write("mine/board.h", "")
    for header, count in (("board.h", 1), ("other.h", 0)):
        report = desk.report("hawkins", desk.write("mine/a.c", f'#include "{header}"'))
        assert sum("give their folder" in hint["text"] for hint in report["hints"]) == count


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.c", c_program('\nif (!freopen("input.txt", "r", stdin)) return 0')),
        ("a.py", "import sys\nsys.stdin = open('board.in')\nprint(input())"),
        ("a.py", "from pathlib import Path\nNAME = 'input.txt'\nprint(Path(NAME).read_text())"),
    ],
    ids=["c", "python", "by a name"],
)
def test_a_program_that_opens_its_input_is_told_so_first(name, text):
    hint = judged(name, text, only=["sample/1", "sample/2"]).hints[0]
    assert (hint.kind, ".in" in hint.code or "input.txt" in hint.code) == ("input_file", True)


@pytest.mark.parametrize(
    "text",
    [
        "import os\nif os.path.exists('input.txt'): open('input.txt')\nprint(1)",
        "NAME = 'input.txt'\nprint(open(0).read())",
        "# open('input.txt')\nprint(1)",
        "open('output.txt', 'w')",
    ],
)
def test_a_file_that_is_not_why_it_fails_is_not_blamed(text):
    report = judged("a.py", text, only=["sample/1", "edge/count_8"])
    assert (report.verdict, "input_file" in dict(told(report))) == ("WA", False)


@pytest.mark.parametrize(
    ("main", "verdict"), [("", "AC"), ('puts("1")', "WA"), ("no such code", "CE")]
)
def test_a_source_that_is_not_utf8_is_told_so_if_it_fails(main, verdict):
    text = c_program(main, "// café").encode("cp1252")
    report = judged("a.c", text, only=["edge/one_safe_cell"])
    assert (report.verdict, "encoding" in dict(told(report))) == (verdict, verdict != "AC")


def test_a_time_out_on_an_ordinary_game_is_told_why_trying_everything_is_too_slow():
    report = judged(
        "a.c", c_program("burn(1)"), "deduce", ["typical/beginner_after_a_guess"], seconds=0.05
    )
    (text,) = advice(report)
    assert "doubles" in text


@pytest.mark.parametrize(
    ("case", "words"), [("typical/sparse_wide", "queue"), ("sample/1", "even")]
)
def test_a_slow_flood_gets_one_piece_of_advice(case, words):
    report = judged(
        "a.c", c_program("burn(1)"), "click", [case, "typical/sparse_wide"], seconds=0.05
    )
    (text,) = advice(report)
    assert words in text
