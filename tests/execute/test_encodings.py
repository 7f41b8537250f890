"""Bytes are not guessed at: a compiler gets those that were saved, and text says what it is."""

import pytest
from support import built, need_toolchain, run_once

from checker.base.errors import JudgeError
from checker.base.text import decode
from checker.handin.given import read_program

# Each prints a word in UTF-8, after a comment in Windows-1252 and one in GBK.
COMMENTS = b" caf\xe9 \x81 " + "注释".encode("gbk") + b"\r\n"
PROGRAMS = {
    "a.c": ("//", 'int puts(const char *); int main(void) { puts("não"); }'),
    "a.cpp": ("//", 'extern "C" int puts(const char *); int main() { puts("não"); }'),
    "a.py": ("#", 'print("não")'),
    "ascii.py": ("# coding: ascii", r'print("n\xe3o")'),
    "a.java": (
        "//",
        'class A { public static void main(String[] a) { System.out.println("não"); }}',
    ),
    "a.js": ("//", 'console.log("não")'),
    "a.rs": ("//", 'fn main() { println!("não"); }'),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_stray_byte_in_a_comment_changes_nothing(name):
    need_toolchain(name)
    comment, code = PROGRAMS[name]
    run = run_once(built(comment.encode() + COMMENTS + code.encode(), name))
    assert run.stdout == "não\n".encode()


def test_c_prints_the_bytes_that_were_saved_even_in_a_header(tmp_path):
    (tmp_path / "word.h").write_bytes(b'#define WORD "n\xe3o"')
    (tmp_path / "a.c").write_text('#include <stdio.h>\n#include "word.h"\nint main() {puts(WORD);}')
    source = read_program(tmp_path)
    assert not source.is_utf8
    assert run_once(built(source)).stdout == b"n\xe3o\n"


@pytest.mark.parametrize(
    ("first_line", "encoding", "is_utf8"),
    [
        ("", "utf-8", True),
        ("", "utf-8-sig", True),
        ("", "utf-16", True),
        ("", "utf-32", True),
        ("# coding: cp1251", "cp1251", True),
        ("# coding: cp1251", "utf-16", True),
        ("", "cp1251", False),
    ],
)
def test_a_source_is_read_as_it_says_and_otherwise_known_not_to_be_utf8(
    tmp_path, first_line, encoding, is_utf8
):
    (tmp_path / "a.py").write_bytes(f"{first_line}\r\nprint('да')\r\n".encode(encoding))
    source = read_program(tmp_path / "a.py")
    assert source.is_utf8 == is_utf8
    assert (run_once(built(source)).stdout == "да\n".encode()) == is_utf8


def test_utf16_without_its_mark_is_not_taken_for_utf8(tmp_path):
    (tmp_path / "a.c").write_bytes("int main() {}".encode("utf-16-le"))
    assert not read_program(tmp_path / "a.c").is_utf8


@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1251"])
def test_the_given_encoding_is_for_a_file_that_does_not_say_its_own(saved):
    assert decode("да\r\n1\r".encode(saved), "a.csv", "cp1251") == "да\n1\n"


@pytest.mark.parametrize("data", [b"caf\xe9", "1 2".encode("utf-16-le"), b"\xff\xfe1"])
def test_other_text_is_refused_by_name_and_the_option_is_named_where_there_is_one(data):
    with pytest.raises(JudgeError, match=r"^a\.csv is not UTF-.*--encoding"):
        decode(data, "a.csv", None)
    with pytest.raises(JudgeError, match=r"^a\.in is not UTF-.*save it as UTF-8$"):
        decode(data, "a.in")
