"""Decides which of a hand-in's files could be where its program starts."""

import contextlib
import enum
import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from checker.base.languages import SUFFIXES, Language, language_of
from checker.base.text import listed
from checker.execute.source import READS_INPUT, Driver
from checker.handin.companions import Code, Project, plain_name
from checker.handin.errors import NoProgram

Programs = dict[str, dict[str, str]]  # for each start, what `Project.needed_by` returns

MAX_SOURCES = 200  # so that choosing is always quick
TEST_FOLDER = re.compile(r"(?i)(?:^|/)(?:(?:unit_?|__)?tests?(?:__)?|testing|spec|autograd\w+)/")
TEST_NAME = re.compile(
    r"(?i:(?:^|[_.-])(?:unit|conf|run)?(?:test(?:s|er)?|spec|(?:auto)?grader?)\d*[_.-])"
    r"|Tests?\.|^Test[A-Z]|^(?:setup|check|__init__)\.py$|^build\.rs$"
)
TEST_TOOL = re.compile(r"\b(?:unittest|pytest|subprocess|junit|gtest|child_process|popen)\b")
DEFINES = re.compile(r"^(?:def|class|function|export|module\.exports)\b", re.MULTILINE)
# Beside a program in one of these, a script is more likely part of a saved web page or a tool.
FIRST_LANGUAGES = ("C", "C++", "Python", "Java")


class Rank(enum.IntEnum):
    """How likely a file is to be the program, by its path alone. The first is the likeliest."""

    PLAIN = enum.auto()
    NAMED_LIKE_A_TEST = enum.auto()  # beginners do call their program test.c
    SECOND_CHOICE = enum.auto()  # a notebook, a .txt, JavaScript or Rust
    TEST = enum.auto()


def language_in(path: str) -> Language | None:
    """Return the language of a source file, also if it is a notebook or was saved as text."""
    name = path.lower().removesuffix(".txt")
    return SUFFIXES[".py"] if name.endswith(".ipynb") else language_of(name)


class HandIn:
    """One student's files. `sources` are those of the `paths` that are in a known language."""

    def __init__(
        self,
        paths: Sequence[str],
        sources: Sequence[str],
        load: Callable[[str], Code],
        driver: Driver | None,
    ) -> None:
        top = posixpath.commonpath(map(posixpath.dirname, paths))
        self.ranks = {path: _rank(path[len(top) :]) for path in sources}
        self.project, self.load, self.driver = Project(paths, load), load, driver

    def programs_named(self, named: Sequence[str]) -> Programs:
        """Return the programs that start at the named files or, if none is named, the likeliest.

        A named file that cannot run by itself stands for the programs that use it.
        """
        if not named:
            return self._likeliest(list(self.ranks), refuse_tests=True)
        if not any(_runs_by_itself(self.load(path)) for path in named[:MAX_SOURCES]):
            with contextlib.suppress(NoProgram):
                programs = self._likeliest(list(self.ranks), refuse_tests=True).items()
                if users := {s: p for s, p in programs if not set(named).isdisjoint(p.values())}:
                    return users
        return self._likeliest(named, refuse_tests=False)

    def every_program(self) -> Programs:
        """Return the programs of every rank but tests, as in a hand-in for several problems."""
        paths = list(self.ranks)
        found = {
            start: places
            for start, places in self._programs(paths, Rank.PLAIN).items()
            if self._can_start(self.load(start)) and not self._only_defines(start, places.values())
        }
        for whole in self._whole_ones_after(Rank.PLAIN, paths):
            found |= whole
        return found

    def ways_to_build(self, start: str) -> list[dict[str, str]]:
        """Return the sets of files to try in turn. The last has no helpers, as one may be stale."""
        code = self.load(start)
        ways = list(self.project.ways_to_build(code, self._helpers(self.ranks[start])))
        alone = self.project.needed_by(code, ())
        return ways if alone in ways else [*ways, alone]

    def rivals_of(self, parts: Collection[str]) -> Iterator[str]:
        """Yield the files beside a program's that the student may have meant instead."""
        names = set(map(plain_name, parts))
        for path in [p for p, rank in self.ranks.items() if rank != Rank.TEST][:MAX_SOURCES]:
            with contextlib.suppress(NoProgram):
                code = self.load(path)
                is_program = _runs_by_itself(code) and not TEST_TOOL.search(code.text)
                if path not in parts and (is_program or plain_name(path) in names):
                    yield path

    def _likeliest(self, paths: Sequence[str], refuse_tests: bool) -> Programs:
        """Return the programs of the first rank that has any, unless a later rank's are whole."""
        for rank in sorted({self.ranks[path] for path in paths}):
            if first := self._programs(paths, rank):
                break
        else:
            name = posixpath.basename(paths[0])
            raise NoProgram(self.load(paths[0]).fault or f"the file {name} is empty")
        has_main = any(self.load(s).can_start and not self.load(s).is_script for s in first)
        if (has_main and rank == Rank.PLAIN) or self._whole_ones(first):
            return first
        if whole := next(filter(None, self._whole_ones_after(rank, paths)), None):
            return whole
        is_named_so = rank in (Rank.NAMED_LIKE_A_TEST, Rank.TEST)
        if refuse_tests and is_named_so and all(_is_surely_a_test(self.load(s)) for s in first):
            raise NoProgram(f"no program, only tests: {listed(first)}")
        return first

    def _whole_ones_after(self, rank: Rank, paths: Sequence[str]) -> Iterator[Programs]:
        for later in (Rank.NAMED_LIKE_A_TEST, Rank.SECOND_CHOICE):
            with contextlib.suppress(NoProgram):  # such a file may be damaged, and no matter
                if later > rank:
                    yield self._whole_ones(self._programs(paths, later))

    def _programs(self, paths: Sequence[str], rank: Rank) -> Programs:
        """Return the programs that start at a file of this rank, and are no part of another."""
        equals = [path for path in paths if self.ranks[path] == rank]
        if len(equals) > MAX_SOURCES:
            raise NoProgram(f"more than {MAX_SOURCES} source files")
        written = [code for code in map(self.load, equals) if code.text.strip()]
        starts = list(filter(self._can_start, written)) or written
        helpers = self._helpers(rank)
        programs = {code.path: self.project.needed_by(code, helpers) for code in starts}
        parts = {start: set(places.values()) for start, places in programs.items()}
        outermost = [start for start in programs if not self._is_part_of_another(start, parts)]
        outermost = [s for s in outermost if not self._only_defines(s, parts[s])] or outermost
        found = {start: programs[start] for start in outermost or programs}
        functions = {s: places for s, places in programs.items() if self._is_function(self.load(s))}
        return functions if functions and not self._whole_ones(found) else found  # not a demo

    def _helpers(self, rank: Rank) -> list[Code]:
        rank = max(rank, Rank.NAMED_LIKE_A_TEST)
        near = [path for path, other in self.ranks.items() if other <= rank and _may_link(path)]
        return list(map(self.load, near[:MAX_SOURCES]))

    def _whole_ones(self, programs: Programs) -> Programs:
        """Return the programs that read an input or are a bare function, and test nothing."""

        def is_whole(start: Code, parts: Iterable[str]) -> bool:
            if self.ranks[start.path] != Rank.PLAIN and TEST_TOOL.search(start.text):
                return False
            reads = any(READS_INPUT.search(self.load(path).text) for path in parts)
            return (reads and start.can_start) or self._is_function(start)

        return {s: p for s, p in programs.items() if is_whole(self.load(s), p.values())}

    def _only_defines(self, start: str, parts: Iterable[str]) -> bool:
        """Whether it is a module that no program uses: none of its files reads any input."""
        code = self.load(start)
        if not (code.is_script and DEFINES.search(code.text)) or self._is_function(code):
            return False
        return not any(READS_INPUT.search(self.load(path).text) for path in parts)

    def _can_start(self, code: Code) -> bool:
        return code.can_start or self._is_function(code)

    def _is_function(self, code: Code) -> bool:
        return bool(self.driver and self.driver(code.language, code.text))

    def _is_part_of_another(self, start: str, parts: dict[str, set[str]]) -> bool:
        """Return whether another program uses this file, so that this one is not the start.

        A Python module that can also read its own input stays a candidate beside a script that
        reads none, since that script may only try it out.
        """
        users = [self.load(other) for other in parts if start in parts[other] and other != start]
        if _is_guarded_script(self.load(start)):
            return any(READS_INPUT.search(u.text) or "main" in u.path.lower() for u in users)
        return any(user.path not in parts[start] or _is_guarded_script(user) for user in users)


def _rank(path: str) -> Rank:
    language = language_of(path)
    is_first_choice = language is not None and language.name in FIRST_LANGUAGES
    if TEST_FOLDER.search(path):
        return Rank.TEST
    if TEST_NAME.search(posixpath.basename(path)):
        return Rank.NAMED_LIKE_A_TEST if is_first_choice else Rank.TEST
    return Rank.PLAIN if is_first_choice else Rank.SECOND_CHOICE


def _is_surely_a_test(code: Code) -> bool:
    """Tell `tests/test_board.py` from a beginner's `test/test.c`."""
    has_the_name = re.search(r"/test_[a-z]|_test\.|\wTests?\.", code.path)
    return bool(TEST_TOOL.search(code.text) or (has_the_name and TEST_FOLDER.search(code.path)))


def _may_link(path: str) -> bool:
    language = language_in(path)
    return language is not None and language.name in ("C", "C++", "Java")


def _runs_by_itself(code: Code) -> bool:
    return bool(READS_INPUT.search(code.text)) if code.is_script else code.can_start


def _is_guarded_script(code: Code) -> bool:
    return "__main__" in code.text and bool(READS_INPUT.search(code.text))
