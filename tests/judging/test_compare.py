"""The rules for AC, PE and WA."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.compare import compare

BOARD = b"12 \n   \n* .\n"
MATRIX = b"[[-1, 1], [0, 8]]\n"
LINES = [
    (BOARD, "AC", ""),
    (b"12 \r\n   \r\n* .\r\n", "AC", ""),
    (b"12 \n   \n* .", "AC", ""),
    (BOARD + b"\n\r\n", "AC", ""),
    (b"12\n\n* .\n", "PE", "blanks dropped at the end of line 1"),
    (b"12 \n   \n* . \n", "PE", "blanks added at the end of line 3"),
    (b"\n" + BOARD, "PE", "blank line before line 1"),
    (b"12 \n\n   \n\n* .\n", "PE", "line 2"),
    (BOARD + b" \n", "PE", "line of blanks"),
    (b" 12\n   \n* .\n", "WA", "line 1"),
    (b"12 \n   \n*. \n", "WA", "line 3"),
    (b"12 \n   \n*  .\n", "WA", "line 3"),
    (b"12 \n* .\n", "WA", "line 2"),
    (b"   \n12 \n* .\n", "WA", "line 2"),
    (b"12 \n   \n", "WA", "ends before line 3"),
    (BOARD + b"x\n", "WA", "goes on after line 3"),
    (BOARD + b"\0", "WA", "goes on"),
    (b"\xef\xbb\xbf" + BOARD, "WA", "line 1"),
    (b"", "WA", "printed nothing"),
]
JSON = [
    (b"[[-1,1],[0,8]]", "AC"),
    (b" [\r\n\t[ -1 , 1 ],\n [0, 8]\n]\n\n", "AC"),
    (b"[[- 1, 1], [0, 8]]", "WA"),
    (b"[[-1, true], [0, 8]]", "WA"),
    (b"[[-1, 1.0], [0, 8]]", "WA"),
    (b'[[-1, "1"], [0, 8]]', "WA"),
    (b"[[-1, 1, 0, 8]]", "WA"),
    (b"[[-1, 1], [0, 8],]", "WA"),
    (b"[[-1, 1], [0, 8]", "WA"),
    (MATRIX * 2, "WA"),
    (b"[" * 100_000, "WA"),
]


@pytest.mark.parametrize(("output", "verdict", "message"), LINES)
def test_lines(output, verdict, message):
    got = compare("lines", BOARD, output)
    assert got[0] == verdict
    assert message in got[1]


@pytest.mark.parametrize(("output", "verdict"), JSON, ids=range(len(JSON)))
def test_json(output, verdict):
    assert compare("json", MATRIX, output)[0] == verdict


def test_a_last_row_of_spaces_is_not_a_newline_at_the_end():
    assert compare("lines", b"00\n  \n", b"00\n")[0] == "PE"


@pytest.mark.parametrize(
    ("form", "answer", "output", "message"),
    [
        ("lines", b"1\n", b"1\r\n", "CRLF"),
        ("lines", b"1\n", b"1", "newlines at the very end"),
        ("json", MATRIX, MATRIX.replace(b" ", b""), "spacing"),
    ],
)
def test_strict_forgives_nothing(form, answer, output, message):
    verdict, said = compare(form, answer, output, strict=True)
    assert verdict == "PE"
    assert message in said


@given(st.lists(st.text("1* .", min_size=3, max_size=3), min_size=1, max_size=4), st.data())
def test_any_changed_cell_is_wrong(rows, data):
    answer = "".join(f"{row}\n" for row in rows)
    place = data.draw(st.sampled_from([i for i, symbol in enumerate(answer) if symbol != "\n"]))
    symbol = data.draw(st.sampled_from("1* .".replace(answer[place], "")))
    output = answer[:place] + symbol + answer[place + 1 :]
    assert compare("lines", answer.encode(), output.encode())[0] == "WA"


@pytest.mark.parametrize(
    ("clauses", "answer", "output", "verdict"),
    [
        ("", "a b\nc\n", " a\r\n\n b\tc ", "AC"),
        ("", "a b", "ab", "WA"),
        ("", "a b", "a", "WA"),
        ("", "a b", "a b c", "WA"),
        ("", "Yes", "YES", "WA"),
        ("", "1.0", "1.00", "WA"),
        (", any case", "Yes", "YES", "AC"),
        (", same spacing", "a b\n", "a b\r\n\r\n", "AC"),
        (", same spacing", "a b\n", "a  b\n", "PE"),
        (", within 1e-3", "x 0.0314", "x 3.2e-2", "AC"),
        (", within 1e-3", "0.0314", "0.0325", "WA"),
        (", within 1e-3", "-2000", "-2001.9", "AC"),
        (", within 1e-3 absolute", "2000", "2001.9", "WA"),
        (", within 1e-3 relative", "0.0314", "0.032", "WA"),
        (", within 0 absolute, within 0.5 relative", "10", "14", "AC"),
        (", within 0.5 relative", "10", "5", "AC"),
        (", within 0.5 relative", "10", "16", "WA"),
        (", within 1e-3", "1", "nan", "WA"),
        (", within 1e-3", "10", "1_0", "WA"),
        (", within 1e-3", "1e999", "5", "WA"),
        (", within 1e-3", "nan", "nan", "AC"),
    ],
)
def test_words(clauses, answer, output, verdict):
    assert compare(f"words{clauses}", answer.encode(), output.encode())[0] == verdict
