"""Reads a hand-in's files as code, each when it is first needed, and only so much in all."""

import functools
import posixpath
from collections.abc import Callable, Mapping

from checker.base.errors import JudgeError
from checker.base.languages import read_code
from checker.base.records import MIB
from checker.execute.source import MAX_SOURCE_BYTES, READS_INPUT
from checker.handin.candidates import language_in
from checker.handin.companions import Code
from checker.handin.errors import NoProgram
from checker.handin.listing import NotAFile
from checker.handin.notebooks import script_of

Files = Mapping[str, Callable[[], bytes]]  # by relative path, with / between folders

MAX_FILE_BYTES = 32 * MIB  # a notebook holds its pictures too. Readers may stop one byte later
MAX_SOURCES_MEGABYTES = 4  # so that choosing is always quick


def read_bytes(path: str, read: Callable[[], bytes]) -> bytes:
    """Return a file's content. If it cannot be read, that is never the student's fault."""
    try:
        return read()
    except OSError as error:
        kind = NoProgram if isinstance(error, NotAFile) else JudgeError
        cause = error.strerror or error
        raise kind(f"{posixpath.basename(path)} cannot be read: {cause}") from error


def code_loader(files: Files) -> Callable[[str], Code]:
    sizes: list[int] = []

    @functools.cache
    def load(path: str) -> Code:
        code = _code(path, read_bytes(path, files[path]))
        sizes.append(len(code.text))
        if sum(sizes) > MAX_SOURCES_MEGABYTES * MIB:
            raise NoProgram(f"the source files hold more than {MAX_SOURCES_MEGABYTES} MB")
        return code

    return load


def _code(path: str, data: bytes) -> Code:
    """Return the file's code. One that is too large, and reads no input, is taken for data."""
    name, language = posixpath.basename(path), language_in(path)
    if name.lower().removesuffix(".txt").endswith(".ipynb") and 0 < len(data) <= MAX_FILE_BYTES:
        try:
            data = script_of(data).encode(errors="replace")
        except ValueError as error:
            raise NoProgram(f"{name} cannot be read as a notebook") from error
    text, is_utf8 = read_code(data, language)
    code = Code(path, language.name if language else "", text, is_utf8=is_utf8)
    if len(data) <= MAX_SOURCE_BYTES:
        return code
    fault = f"{name} is larger than {MAX_SOURCE_BYTES // MIB} MB"
    if READS_INPUT.search(text):
        raise NoProgram(fault)
    return Code(path, code.language, "", fault)
