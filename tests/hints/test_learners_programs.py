"""The programs in programs/ are model-written, as learners write. Each is told its own fault."""

from pathlib import Path

import pytest
from in_process import judged, problem_and_cases, told
from support import need, need_toolchain

from checker.report.diagnosis import print_diagnosis

PROGRAMS = Path(__file__).with_name("programs")
CASES = {
    "recursion_limit.py": ["hard/largest_no_mines"],
    "right.c": None,
}
# The verdict, each hint's kind and line, and words that the hints must have.
EXPECTED = {
    "scanf_without_ampersand.c": ("RE", [("crash", 25), ("warning", 25)], "write & before"),
    "prints_then_crashes.c": ("RE", [("crash", 26)], "null pointer"),
    "missing_return.cpp": ("RE", [("crash", 7), ("warning", 7)], "function go reached its end"),
    "endless_recursion.c": ("MLE", [("crash", 18)], "stack overflowed in go"),
    "reads_outside_the_board.c": ("AC", [("undefined", 9)], "index -1"),
    "recursion_limit.py": ("RE", [("crash", 12)], "sys.setrecursionlimit"),
    "prompts.c": ("WA", [("format", None)], '"Enter rows and columns: ???1..1??"'),
    "debugging_lines.py": ("WA", [("format", None)], "answer is there, among 1 extra line"),
    "cells_with_spaces.py": ("WA", [("format", None)], "cells are right, but there are blanks"),
    "main_never_called.py": ("WA", [("format", None)], "printed nothing"),
    "click_prints_its_result.py": ("WA", [("format", None)], "returned nothing (None"),
    "void_main.c": ("RE", [("warning", 21)], "Write int main"),
    **dict.fromkeys(
        [
            *("click_function.cpp", "click_function.java", "click_function.js", "right.js"),
            *("uses_tmpfile.c", "uses_temp_file.java", "uses_asyncio.py", "reopens_stdout.py"),
            "right.c",
        ],
        ("AC", [], ""),
    ),
}
MESSAGES = {
    "recursion_limit.py": "RecursionError",
    "void_main.c": "output is right",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_learners_program(name, capsys):
    need_toolchain(name)
    problem = "click" if name.startswith("click") else "hawkins"
    report = judged(name, (PROGRAMS / name).read_text(), problem, CASES.get(name, ["sample/1"]))
    verdict, hints, words = EXPECTED[name]
    assert (report.verdict, told(report)) == (verdict, hints)
    assert words in " ".join(hint.text for hint in report.hints)
    assert {hint.file for hint in report.hints if hint.line} <= {name}
    assert report.has_driver == (problem == "click")
    if report.shown:
        assert MESSAGES.get(name, "") in report.shown.result.message
        print_diagnosis(problem_and_cases(problem)[0], report, verbose=True)
        assert "expected '" not in capsys.readouterr().out  # no cell is blamed


@pytest.mark.usefixtures("no_second_build")
def test_enumeration_is_told_where_to_read_on():
    need("g++")
    text = (PROGRAMS / "deduce_enumerates.cpp").read_text()
    hard = [f"hard/minimal_{number:02}" for number in range(1, 13)]
    report = judged("a.cpp", text, "deduce", hard, seconds=0.2)
    assert (report.verdict, told(report)) == ("TLE", [("advice", None)])
    assert "enumeration" in report.hints[0].text
    assert "editorial.md" in report.hints[0].text


def test_every_program_has_its_test():
    others = ("deduce_enumerates.cpp", "miscounts_with_stdc++.cpp", "slips")  # a benchmark's, too
    assert {path.name for path in PROGRAMS.iterdir()} == {*EXPECTED, *others}
