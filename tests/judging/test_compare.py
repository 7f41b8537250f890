"""The rules for AC, PE and WA."""

import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.compare import compare, tolerance_slip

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
        (", exact spacing, any case", "a b\n", "A b\n", "AC"),
        (", exact spacing", "a b\n", "a b", "PE"),
        (", exact spacing", "a b\n", "a b\n\n", "PE"),
        (", exact spacing", "a b\n", "a b\r\n", "PE"),
        (", exact spacing", " a\n", "a \n", "PE"),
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


@pytest.mark.parametrize(
    ("form", "answer", "output", "message"),
    [
        ("lines", "-2\n", "0\n", "line 1: expected -2, got 0"),
        ("words", "-2\n", "0\n", "line 1: expected -2, got 0"),
        ("lines", "a\n1 2 3\n", "a \n1 2 4\n", "line 2, word 3: expected 3, got 4"),
        ("lines", "1 2\n3\n", "1\n2 3\n", "line 1, word 2: expected 2, got nothing"),
        ("lines", "1\n", "1 2\n", "line 1, word 2: expected nothing, got 2"),
        ("lines", "1 2\n", "1  2\n", "line 1: only the blanks differ"),
        ("words, any case", "A\nB C\n", "a b d", "line 2, word 2: expected C, got d"),
        ("words, within 0.1", "1 2\n", "1.01 3\n", "line 1, word 2: expected 2, got 3"),
        ("words", "1\n2\n", "1\n", "line 2: expected 2, got nothing"),
        ("words", "1\n", "1 2\n", "the output goes on after the answer, with 2"),
        ("words", "é", "\x1b[2J", "line 1: expected é, got \\x1b[2J"),
        ("words", "7" * 99 + "1", "7" * 99 + "2", f"got ...{'7' * 15}2"),
    ],
)
def test_the_message_names_the_first_wrong_word(form, answer, output, message):
    assert compare(form, answer.encode(), output.encode())[1].endswith(message)


@pytest.mark.parametrize(
    "size", ["1e6", "1E+9 absolute", "1e2 absolute", "1", "5 relative", "1e999"]
)
def test_a_tolerance_that_can_only_be_a_slip(size):
    assert size in tolerance_slip(f"words, within 1e-6 absolute, within {size}")


@pytest.mark.parametrize(
    "size", ["0", "1e-6", "10e-6", "0.5 relative", "1 absolute", "1e0 absolute"]
)
def test_a_tolerance_that_may_be_meant(size):
    assert tolerance_slip(f"words, within {size}") == ""


@pytest.mark.parametrize("form", ["lines", "json", "words, any case, within 1e-6"])
@pytest.mark.parametrize("piece", [b"12,\n", b"12345678, ", b"abcd"])
def test_a_large_output_is_never_split_whole(form, piece):
    answer, output = (piece * (1_000_000 // len(piece)) + last for last in (b"1\n", b"2\n"))
    tracemalloc.start()
    try:
        assert compare(form, answer, output)[0] == "WA"
        assert tracemalloc.get_traced_memory()[1] < 2.5 * len(answer)
    finally:
        tracemalloc.stop()
