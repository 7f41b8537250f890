"""A setting in a statement is read, or refused. Prose stays prose."""

from pathlib import Path

import pytest

from checker.base.errors import JudgeError
from checker.base.records import Limits
from checker.problem.faults import refuse
from checker.problem.statement import read_statement

HEAD = "# Echo\n\n- Time limit: 1 s\n- Memory limit: 64 MB\n"


def read(text):
    return read_statement(Path("statement.md"), text, refuse)


def test_every_setting_is_read():
    lines = "- Limits for c++: 2.5 s, 99 MB (ours)\n- Points: a 1, b 2\n- Marks: case\n"
    stated = read(HEAD + lines + "* Compare:\u00a0words.\n- Output limit: 16MB\n")
    assert stated.limits == Limits(1, 64)
    assert stated.language_limits == {"C++": Limits(2.5, 99)}
    assert (stated.points, stated.marks_by_case) == ({"a": 1, "b": 2}, True)
    assert (stated.form, stated.output_megabytes) == ("words", 16)
    assert not read(HEAD + "- Marks: group").marks_by_case


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("- Limits for Python: 5 s", "write it like '- Limits for Python: 5 s, 288 MB'"),
        ("- Limits for Python: five seconds", "write it like"),
        ("- limits for Python 5 s, 288 MB", "write it like"),
        ("- Limit for Java: 5 s, 288 MB", "write it like"),
        ("- Limits for C: 0 s, 288 MB", "from 0.01 to 600 s, not 0"),
        ("- Limits for Pyhton: 5 s, 288 MB", "no language 'Pyhton': choose from C, C++"),
        ("- Limits for C: 1 s, 9 MB\n- Limits for C: 2 s, 9 MB", "the limits for C are given"),
        ("- Time limit: 5 s", "'Time limit' is given twice"),
        ("- Output limit: 0 MB", "from 1 to"),
        ("- Points: a 1, a 2", "the points for a are given twice"),
        ("- Points: a 1.5", "'- Points: "),
        ("- Pionts: a 1", "'- Points: "),
        ("- Compare: words, within 1e6", "1e-6"),
        *((f"- Marks: {x}", "'- Marks: case'") for x in ("by case", "Case", "cases", "per test")),
        *((f"- Compare: {x}", "'- Compare: ") for x in ("word", "words within 1", "within 0.1")),
        *(
            (f"{x} words", "'- Compare: ")
            for x in (
                "- Comapre:",
                "Compare:",
                "- **Compare:**",
                "-Compare:",
                "\u2022 Compare:",
                "  - compare :",
            )
        ),
        ("\nText.\n\n## Output\n\n- compare: words", "'- Compare: "),
    ],
)
def test_a_slip_is_refused_with_its_line(line, cause):
    with pytest.raises(JudgeError) as refusal:
        read(HEAD + line)
    number = (HEAD + line).count("\n") + 1
    assert str(refusal.value).startswith(f"statement.md, line {number}: ")
    assert cause in str(refusal.value)


@pytest.mark.parametrize("limit", ["0 s", "2000 s", "0 MB", "262144 MB"])
def test_a_limit_that_can_only_be_a_slip_is_refused(limit):
    with pytest.raises(JudgeError, match="a limit must be from"):
        read(HEAD.replace("1 s" if limit.endswith("s") else "64 MB", limit))


@pytest.mark.parametrize(
    ("text", "is_noted"),
    [
        ("- Author: somebody\n- Limits for c: 1 to 9\n- Limits for rows: 9", False),
        ("\nTime limit: 3 s\n\n- Time limit: 3 s\n+ Compare: words", False),
        ("\n## Steps\n\n- Compare: the two\n- Marks: 0 to 20\n- Prints: a 1\nPoints: a 3", False),
        ("- Remarks: test cases are random\n- Hints: 2\n- Limits: 1 to 9", False),
        ("- Compare: exact match", True),
        ("- Marks: 20", True),
        ("- Tolerance: 1e-6", True),
        ("- Python time limit: 5 s", True),
    ],
)
def test_prose_sets_nothing(capsys, text, is_noted):
    assert read(HEAD + text) == read(HEAD)
    assert ("line 5 is taken as text" in capsys.readouterr().err) == is_noted


@pytest.mark.parametrize(
    ("limits", "is_noted"),
    [
        ("1 s, or 5 s for Python", True),
        ("1 s\n- Limits for C: 2 s, 9 MB; Java: 3 s, 99 MB", True),
        ("1 s for each of 20 cases\n- Limits for C: 2 s, 9 MB", False),
    ],
)
def test_a_second_limit_in_a_line_is_not_passed_over_in_silence(capsys, limits, is_noted):
    assert read(HEAD.replace("1 s", limits)).limits == Limits(1, 64)
    assert ("sets only its first limit" in capsys.readouterr().err) == is_noted
