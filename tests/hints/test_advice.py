"""Advice is about the program's own verdict."""

import pytest
from in_process import judged, told
from support import c_program

pytestmark = pytest.mark.usefixtures("no_second_build")


def advice(report):
    return [hint.text for hint in report.hints if hint.kind == "advice"]


def test_a_time_out_on_a_sample_is_taken_for_an_endless_loop():
    cases = ["sample/3", "hard/minimal_01"]
    (text,) = advice(judged("a.c", c_program("sleep(5)"), "deduce", cases, seconds=0.05))
    assert "never ends" in text


def test_a_wrong_answer_gets_no_advice_on_a_later_time_out():
    text = c_program("if (getchar() == '3' && getchar() == '0') sleep(5)")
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
