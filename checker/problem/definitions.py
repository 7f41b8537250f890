"""Imports a problem.py, and names the slips that its author is likely to make."""

import contextlib
import hashlib
import importlib
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from checker.base.errors import JudgeError
from checker.base.places import BUNDLE

REQUIRED = ("validate", "solve", "cases", "generate")


@dataclass(frozen=True)
class Definitions:
    """The names that the file defines, and checked ways to call the required ones."""

    path: Path
    names: dict[str, Any]

    def why_invalid(self, text: str) -> str | None:
        try:
            if self._call("validate", text) is not False:
                return None
        except (ValueError, AssertionError) as error:
            if str(error):
                return str(error)
        return "validate() refuses it"

    def solve(self, text: str) -> str:
        answer = self._text("solve", self._call("solve", text))
        return answer if not answer or answer.endswith("\n") else answer + "\n"

    def generate(self, rng: Random, size: float) -> str:
        return self._text("generate", self._call("generate", rng, size))

    def cases(self) -> Iterator[tuple[str, str]]:
        for case in self._items("cases"):
            if not isinstance(case, tuple | list) or len(case) != 2:
                raise JudgeError(f"{self.path}: cases() must yield pairs of a name and an input")
            yield self._text("cases", case[0]), self._text("cases", case[1])

    def shrink(self, text: str) -> Iterator[str]:
        if "shrink" in self.names:
            yield from (self._text("shrink", smaller) for smaller in self._items("shrink", text))

    def _call(self, name: str, *arguments: object) -> Any:
        return _kept_apart(self.path, self.names[name], *arguments)

    def _items(self, name: str, *arguments: object) -> Iterator[object]:
        items, end = iter(self._call(name, *arguments) or ()), object()
        while (item := _kept_apart(self.path, next, items, end)) is not end:
            yield item

    def _text(self, name: str, value: object) -> str:
        if not isinstance(value, str):
            raise JudgeError(f"{self.path}: {name}() must give text, not {type(value).__name__}")
        return value


def import_definitions(folder: Path) -> Definitions:
    """Import the folder as a package. It may use what the bundled problems share."""
    package = "problem_" + hashlib.sha256(bytes(folder)).hexdigest()[:12]
    for name, place in (("problems", BUNDLE / "problems"), (package, folder)):
        if name not in sys.modules:
            sys.modules[name] = ModuleType(name)
            sys.modules[name].__path__ = [str(place)]
    path = folder / "problem.py"
    names = vars(_kept_apart(path, importlib.import_module, f"{package}.problem"))
    for name in REQUIRED:
        if name not in names:
            raise JudgeError(f"{path} does not define {name}()")
    return Definitions(path, names)


def _kept_apart(path: Path, function: Callable[..., Any], *arguments: object) -> Any:
    """A problem's code may neither print into a report nor choose the exit status."""
    try:
        with contextlib.redirect_stdout(sys.stderr):
            return function(*arguments)
    except SystemExit:
        raise JudgeError(f"{path} must not exit: return a value, or raise ValueError") from None
