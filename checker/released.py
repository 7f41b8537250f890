"""Keeps the import paths of earlier releases working, for programs that were written against it.

Nothing in the project uses these paths.
"""

import functools
import importlib
import re
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

# For each module of a release, the modules that hold its names.
MOVED = {
    "arguments": "commands.parser commands.options",
    "build": "execute.build execute.compiling execute.source",
    "cache": "execute.cache",
    "cases": "problem.cases",
    "commands.grade": "grading.assignment",
    "commands.stress": "base.records",
    "definitions": "problem.definitions",
    "errors": "base.errors",
    "execute.build": "execute.compiling",
    "export.handout": "export.handout_script",
    "export.statement": "export.markdown export.styles",
    "files": "base.files",
    "grading.class_page": "",
    "grading.gradebook": "grading.matching",
    "grading.grades_csv": "grading.sheet",
    "grading.handins": "handin.listing",
    "grading.students": "handin.unpacking grading.sites grading.lone_folder handin.program "
    "handin.candidates handin.errors handin.listing handin.reading base.text",
    "grading.unpacking": "handin.unpacking",
    "hints.form": "hints.form_text",
    "hints.sanitizer": "hints.sanitizer_reports",
    "hints.warnings": "hints.likely_bugs",
    "java": "base.java",
    "judge": "judging.judge",
    "judging.candidates": "handin.candidates handin.errors base.text",
    "judging.companions": "handin.companions",
    "judging.sources": "handin.program handin.reading handin.unpacking handin.listing",
    "languages": "base.languages",
    "marks": "judging.marks",
    "mistakes": "problem.mistakes",
    "own_cases": "judging.own_cases",
    "parallel": "execute.parallel",
    "places": "base.places",
    "problem": "problem.loading base.records",
    "report.class_page": "grading.class_page",
    "report.console": "base.console",
    "report.grades_csv": "grading.grades_csv grading.sheet",
    "results": "base.records",
    "run": "execute.run base.records",
    "sandbox": "execute.sandbox",
    "stress": "judging.stress",
    "testdata": "problem.testdata",
    "text": "base.text",
    "verdict": "judging.verdict",
    "verify": "judging.verify",
}
# Constants of a release that the judge no longer uses, by their module.
RETIRED: dict[str, dict[str, object]] = {
    "checker.grading.class_page": {"FAILURES_LISTED": 10},
    "checker.judging.candidates": {"MAX_STARTS": 50},
    "checker.judging.companions": {
        "PYTHON_IMPORT": re.compile(
            r"\b(?:from[ \t]+([\w.]{1,200})[ \t]+)?"
            r"import[ \t]+(\([\w\s,]{1,999}\)|[\w \t.,*]{1,999})"
        )
    },
    "checker.judging.sources": {
        "NOTEBOOK_COMMAND": re.compile(r"(?m)^([ \t]*)(?=%{1,2}[a-z]+(?: [^\n]*)?$|![a-z./])")
    },
}
# All that an old module holds if its file is gone. `python -m checker.testdata` runs it.
RUN_MAIN = "if __name__ == '__main__': __import__('importlib').import_module({!r}).main()"


def keep_old_paths() -> None:
    sys.meta_path.insert(0, _Finder())


def _new_homes(old: str) -> list[str]:
    return [f"checker.{new}" for new in MOVED[old.removeprefix("checker.")].split()]


def _look_up(old: str, name: str) -> object:
    """Return what the old module called `name`. Its new homes are imported only now."""
    if name.startswith("__") and name != "__all__":
        raise AttributeError(name)
    homes = [vars(importlib.import_module(new)) for new in _new_homes(old)]
    homes.append(RETIRED.get(old, {}))
    if name == "__all__":
        everything = [vars(sys.modules[old]), *homes]
        return [key for names in everything for key in names if not key.startswith("_")]
    for names in homes:
        if name in names:
            return names[name]
    raise AttributeError(f"module {old!r} has no attribute {name!r}")


class _Loader(SourceFileLoader):
    """Loads the file that still has the old path, if any, and then adds the names that moved."""

    def get_code(self, fullname: str) -> CodeType | None:
        if self.path == __file__:
            return compile(RUN_MAIN.format(_new_homes(fullname)[0]), __file__, "exec")
        return super().get_code(fullname)

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = functools.partial(_look_up, self.name)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith("checker.") or name.removeprefix("checker.") not in MOVED:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None, origin=__file__)
        spec.loader = _Loader(name, str(spec.origin))
        return spec
