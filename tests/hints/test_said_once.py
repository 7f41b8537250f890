"""A fault that a pattern tells is not told again as one of form."""

import pytest
from in_process import judged
from support import mistake

pytestmark = pytest.mark.usefixtures("no_second_build")

LAST_ROW_LOST = """rows, columns, *board, y, x = open(0).read().split()
y, x = int(y) - 1, int(x) - 1
shown = [["?"] * len(row) for row in board]
count = sum(row[max(x - 1, 0) : x + 2].count("B") for row in board[max(y - 1, 0) : y + 2])
shown[y][x] = str(count)
for row in shown[:-1]: print("".join(row))"""
COUNTS = [f"edge/count_{count}" for count in range(1, 9)] + ["edge/2x2_three_mines"]  # no flood


def test_a_count_printed_as_a_character_is_told_once():
    text = mistake("hawkins", "zero_printed_as_digit").read_text()
    text = (
        "def print(text):\n"
        "    codes = {48: 46, **{48 + n: n for n in range(1, 9)}}\n"
        "    __builtins__.print(text.translate(codes))\n" + text
    )
    (hint,) = judged("a.py", text, only=["sample/1", *COUNTS]).hints
    assert (hint.kind, "printed as a character" in hint.text) == ("pattern", True)


def test_a_missing_row_is_told_once():
    report = judged("a.py", LAST_ROW_LOST, only=COUNTS)
    assert [hint.kind for hint in report.hints] == ["pattern"]
