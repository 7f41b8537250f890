"""Lists the files on which a problem's behaviour may depend, and those that nothing uses."""

import difflib
import importlib.util
import os
import re
import sys
from collections import Counter
from collections.abc import Container, Iterator
from pathlib import Path

from checker.base.places import holds_results
from checker.base.text import keep_bytes
from checker.problem.case_files import is_clutter, is_visible
from checker.problem.definitions import FUNCTIONS
from checker.problem.loading import Problem, programs_among

# Imports are read from the text, as one inside a function may not have been run yet.
IMPORT = re.compile(rb"\bfrom +(\w+)[\w.]* +import\b|(?:^|[;:]) *\t*import +([\w., ]+)", re.M)
KNOWN_NAMES = re.compile(
    r"statement\..*|starter\..*|problem\.py|checker\.args|testlib\.h"
    r"|given|solutions|mistakes|set_aside"
)


def unused_files(problem: Problem) -> list[str]:
    """Return what is in the folder for no reason that the judge can see, as after a typing slip.

    It counts as a reason that the problem's code names it, or that the statement links to it.
    """
    folder, words = problem.folder, _words_in_code(problem)
    used = {*problem.solutions, problem.checker_program, *programs_among(folder.glob("mistakes/*"))}
    unknown = [path for path in folder.iterdir() if not KNOWN_NAMES.fullmatch(path.name)]
    unnamed = [path for path in unknown if path.stem not in words]
    unnamed = [path for path in unnamed if f"]({path.name}" not in problem.statement]
    return [
        path.relative_to(folder).as_posix() + "/" * path.is_dir()
        for path in (*unnamed, *folder.glob("solutions/*"), *folder.glob("mistakes/*"))
        if path not in used and is_visible(path.name) and not is_clutter(path.name)
    ]


def misnamed_functions(problem: Problem) -> Iterator[str]:
    """Yield each function of problem.py that nothing calls, if its name is nearly the judge's."""
    lacking = {name.lower(): name for name in FUNCTIONS if name not in problem.defined}
    words = _words_in_code(problem)
    for name, value in problem.names.items():
        if callable(value) and words[name] == 1:
            for close in difflib.get_close_matches(name.lower(), lacking, n=1, cutoff=0.8):
                yield f"problem.py's {name} is never called: the judge looks for {lacking[close]}"


def _words_in_code(problem: Problem) -> Counter[str]:
    files = problem.folder.glob("*.py") if problem.path.is_file() else ()
    return Counter(re.findall(r"[\w-]+", keep_bytes(b"\n".join(map(Path.read_bytes, files)))))


def files_of(problem: Problem, skipped: Container[Path] = ()) -> list[Path]:
    """Return the files of its folder, and of the modules from elsewhere that its code imports.

    Links are followed. The judge and Python's own library are left out, and so are folders of
    results and the paths in `skipped`, which are resolved ones.
    """
    seen: set[Path] = set()
    files: list[Path] = []
    waiting = [problem.folder, *problem.solutions, *filter(None, [problem.checker_program])]
    modules = {"checker", *sys.stdlib_module_names}
    while waiting:
        path = waiting.pop()
        real = Path(os.path.realpath(path))
        if real in skipped or (real in seen and path.is_dir()):
            continue
        seen.add(real)
        if path.is_dir() and os.access(path, os.R_OK) and not holds_results(path):
            waiting += sorted(p for p in path.iterdir() if is_visible(p.name) or p.is_file())
        elif path.is_file() and os.access(path, os.R_OK):
            files.append(path)
            if problem.names and path.suffix == ".py":
                for name in sorted({*_imported_by(path)} - modules):
                    modules.add(name)
                    waiting += _places_of(name)
    return sorted(set(files))


def _imported_by(path: Path) -> Iterator[str]:
    for source, names in IMPORT.findall(path.read_bytes()):
        yield from re.findall(r"(?:^|,) *(\w+)", (source or names).decode())


def _places_of(module: str) -> list[Path]:
    """Return a module's file, or a package's folders. An installed package is too large to read."""
    if loaded := sys.modules.get(module):
        file, folders = getattr(loaded, "__file__", None), getattr(loaded, "__path__", None)
    elif spec := importlib.util.find_spec(module):
        file, folders = spec.origin, spec.submodule_search_locations
    else:
        return []
    is_installed = file and {"site-packages", "dist-packages"} & {*Path(file).parts}
    return [Path(place) for place in (folders if folders and not is_installed else [file]) if place]
