"""Imports a problem.py, and names the slips that its author is likely to make.

The file is optional, and so is each name in it. docs/adding-a-problem.md lists them.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import importlib
import inspect
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.places import BUNDLE
from checker.base.records import VERDICT_NAMES
from checker.compare import FORMS
from checker.problem.apart import call_problem_code, exited
from checker.problem.faults import Complain, errors_to, refuse

if TYPE_CHECKING:
    from random import Random

    from checker.drawing import Drawing

HOOKS = ("CHECKER", "SECRET_CASES", "PATTERNS")
MAKERS = ("solve", "cases", "generate", "shrink")
FUNCTIONS = ("validate", *MAKERS, "tidy_input", "tidy_answer", "driver", *HOOKS)
VALUES = ("FORM", "DRAWING", "EXPORTS", "ADVICE")


@dataclass(frozen=True, kw_only=True, eq=False)
class Definitions:
    """The names that the file defines, and checked ways to use them.

    Without `validate` every input is valid. Without `solve` or `generate`, a call raises a
    JudgeError that says what to add.
    """

    path: Path
    names: dict[str, Any]
    made_a_case: threading.Event = field(default_factory=threading.Event)

    @property
    def defined(self) -> frozenset[str]:
        """The names that mean something to the judge."""
        return frozenset(name for name in FUNCTIONS + VALUES if self._has(name))

    @property
    def is_broken(self) -> bool:
        """Whether the file could not be imported. Only `verify` goes on after that."""
        return not self.names and self.path.is_file()

    @property
    def validates_by_group(self) -> bool:
        validate = self.names.get("validate")
        return inspect.isfunction(validate) and "group" in inspect.signature(validate).parameters

    def ask_validate(self, text: str, group: str) -> str | None:
        """Return why the input is not valid in this group, or None if it is."""
        if not self._has("validate"):
            return None
        keywords = {"group": group} if self.validates_by_group else {}
        validate = functools.partial(self.names["validate"], **keywords)
        with self._failures_named("validate()"):
            try:
                if call_problem_code(self.path, validate, text) is not False:
                    return None
            except (ValueError, AssertionError) as error:
                if str(error):
                    return str(error)
        return "validate() refuses it"

    def solve(self, text: str) -> str:
        self._need("solve", "(text)", "work out answers")
        return self._lines("solve", self._call("solve", text))

    def generate(self, rng: Random, size: float) -> str:
        self._need("generate", "(rng, size)", "make new inputs without a generator")
        return self._lines("generate", self._call("generate", rng, size))

    def cases(self) -> Iterator[tuple[str, str]]:
        return self._pairs("cases")

    @property
    def secret_cases(self) -> Callable[[Random], Iterator[tuple[str, str]]] | None:
        return functools.partial(self._pairs, "SECRET_CASES") if self._has("SECRET_CASES") else None

    @property
    def patterns(self) -> Callable[..., Any] | None:
        """PATTERNS, which docs/hints.md describes."""

        def listed(*arguments: object) -> list[object]:
            return list(self.names["PATTERNS"](*arguments) or ())

        return functools.partial(self._run, "PATTERNS", listed) if self._has("PATTERNS") else None

    def shrink(self, text: str) -> Iterator[str]:
        return (self._lines("shrink", smaller) for smaller in self._items("shrink", text))

    def tidy_input(self, text: str) -> str:
        return self._rewritten("tidy_input", text)

    def tidy_answer(self, text: str, answer: str) -> str:
        return self._rewritten("tidy_answer", text, answer)

    def driver(self, language: str, source: str) -> Path | None:
        if not self._has("driver"):
            return None
        path = self._call("driver", language, source)
        if path and not (isinstance(path, Path) and path.is_file()):
            raise self._slip(f"driver() must give None or the Path of a file, not {path!r}")
        return path or None

    def call_checker(self, given: str, output: str, answer: str) -> str | None:
        """Ask CHECKER. checker_process.py keeps it apart from the judge."""
        with self._failures_named("CHECKER"):
            try:
                reason = self.names["CHECKER"](given, output, answer)
            except ValueError as error:
                return str(error)
            except SystemExit:
                raise exited(self.path) from None
        if reason is None or isinstance(reason, str):
            return reason
        raise self._slip(
            f"CHECKER must give None to accept, or the reason as text, not {type(reason).__name__}"
        )

    def read_form(self, complain: Complain) -> str:
        form = self.names.get("FORM", "lines")
        if isinstance(form, str) and form in FORMS:
            return form
        complain(f"{self.path}: FORM must be one of {', '.join(FORMS)}")
        return "lines"

    def read_drawing(self, complain: Complain) -> Drawing | None:
        if (drawing := self.names.get("DRAWING")) is None:
            return None
        from checker.drawing import Drawing

        if not isinstance(drawing, Drawing):
            complain(f"{self.path}: DRAWING must be a checker.drawing.Drawing")
            return None
        functions: dict[str, Any] = {
            name: functools.partial(call_problem_code, self.path, value)
            for name, value in vars(drawing).items()
            if callable(value)
        }
        return replace(drawing, **functions)

    def read_exports(self, complain: Complain) -> dict[str, Callable[[str], str]]:
        def export(name: str, solution: str) -> str:
            label = f"EXPORTS[{name!r}]"
            return self._text(label, self._run(label, exports[name], solution))

        exports = self.names.get("EXPORTS") or {}
        if isinstance(exports, Mapping) and all(map(callable, exports.values())):
            return {name: functools.partial(export, name) for name in exports}
        complain(f"{self.path}: EXPORTS must map the name of each format to a function")
        return {}

    def read_advice(self, groups: list[str], complain: Complain) -> dict[tuple[str, str], str]:
        """Return ADVICE. With no pair for a key, the name is the author's own, and is ignored."""
        advice = self.names.get("ADVICE")
        if not (isinstance(advice, Mapping) and any(isinstance(key, tuple) for key in advice)):
            return {}
        for key, text in advice.items():
            if not (isinstance(key, tuple) and len(key) == 2 and isinstance(text, str)):
                example = '{("a", "WA"): ""}'
                complain(f"{self.path}: ADVICE must map a group and a verdict to text: {example}")
                continue
            for word, known in zip(key, (groups, VERDICT_NAMES), strict=True):
                if word not in known:
                    complain(f"{self.path}: ADVICE names {word!r}, not one of {', '.join(known)}")
        return dict(advice)

    def _has(self, name: str) -> bool:
        value = self.names.get(name)
        return callable(value) if name == "PATTERNS" else value is not None  # it may be own data

    def _need(self, name: str, parameters: str, purpose: str) -> None:
        if not self._has(name):
            problem = self.path.parent.name
            raise JudgeError(f"{problem} cannot {purpose}: define {name}{parameters} in problem.py")

    def _call(self, name: str, *arguments: object) -> Any:
        return self._run(f"{name}()", self.names[name], *arguments)

    def _run(self, label: str, function: Callable[..., Any], *arguments: object) -> Any:
        with self._failures_named(label):
            return call_problem_code(self.path, function, *arguments)

    def _rewritten(self, name: str, *texts: str) -> str:
        """Return what the function makes of the last text, or that text if it is not defined."""
        if not self._has(name):
            return texts[-1]
        return self._text(name, self._call(name, *texts))

    def _items(self, name: str, *arguments: object) -> Iterator[object]:
        """Yield what the function gives. A generator's code runs at each step, so guard each."""
        given = self._call(name, *arguments) if self._has(name) else None
        if given is None:
            return
        if isinstance(given, str) or not isinstance(given, Iterable):
            raise self._slip(f"{name}() must yield its items, not give one {type(given).__name__}")
        items, end = iter(given), object()
        while (item := self._run(f"{name}()", next, items, end)) is not end:
            yield item

    def _pairs(self, name: str, *arguments: object) -> Iterator[tuple[str, str]]:
        for case in self._items(name, *arguments):
            if not isinstance(case, tuple | list) or len(case) != 2:
                raise self._slip(f"{name}() must yield pairs of a name and an input")
            yield self._text(name, case[0]), self._lines(name, case[1])

    def _text(self, name: str, value: object) -> str:
        if not isinstance(value, str):
            raise self._slip(f"{name}() must give text, not {type(value).__name__}")
        return value

    def _lines(self, name: str, value: object) -> str:
        """Return an input or an answer as a file of cases gives it, with its last line ended."""
        self.made_a_case.set()
        text = self._text(name, value)
        return text if not text or text.endswith("\n") else text + "\n"

    def _slip(self, cause: str) -> JudgeError:
        return JudgeError(f"{self.path}: {cause}")

    @contextlib.contextmanager
    def _failures_named(self, name: str) -> Iterator[None]:
        """Turn an exception into a JudgeError, after which the rest of a class is still graded."""
        try:
            yield
        except JudgeError:
            raise
        except SyntaxError as error:
            raise JudgeError(f"{error.filename}, line {error.lineno}: {error.msg}") from error
        except Exception as error:
            import traceback

            frames = traceback.extract_tb(error.__traceback__)
            own = [f for f in frames if Path(f.filename).is_relative_to(self.path.parent)]
            place = f"{own[-1].filename}, line {own[-1].lineno}" if own else self.path
            raise JudgeError(f"{place}: {name} failed: {type(error).__name__}: {error}") from error


def import_definitions(folder: Path, complain: Complain = refuse) -> Definitions:
    """Import the folder as a package. It may use what the bundled problems share."""
    path = folder / "problem.py"
    if not path.is_file():
        return Definitions(path=path, names={})
    if not folder.is_relative_to(BUNDLE / "problems"):
        sys.dont_write_bytecode = True  # with bytecode, an edit within one second would be missed
    package = "problem_" + hashlib.sha256(bytes(folder)).hexdigest()[:12]
    for name, place in (("problems", BUNDLE / "problems"), (package, folder)):
        if name not in sys.modules:
            sys.modules[name] = ModuleType(name)
            sys.modules[name].__path__ = [str(place)]
    getattr(sys, "set_int_max_str_digits", lambda digits: None)(0)  # an input may be a long number
    code = Definitions(path=path, names={})
    with errors_to(complain):
        module = code._run("importing it", importlib.import_module, f"{package}.problem")
        code = Definitions(path=path, names=vars(module))
    for name in FUNCTIONS:
        if name in code.defined and not callable(code.names[name]):
            complain(f"{path}: {name} must be a function")
            code.names[name] = None
    if not code.defined and any(map(callable, code.names.values())):
        note(f"{path} has no effect: it defines none of {', '.join(FUNCTIONS + VALUES)}")
    return code
