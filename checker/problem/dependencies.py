"""Lists the files on which a problem's behaviour depends, so that a change in one is noticed."""

import importlib.util
import os
import re
import sys
from collections.abc import Container, Iterator
from pathlib import Path
from types import FunctionType, ModuleType

from checker.base.places import holds_results
from checker.problem.case_files import is_visible
from checker.problem.loading import Problem

# Imports are read from the text, as one inside a function may not have been run yet.
IMPORT = re.compile(rb"\bfrom +(\w+)[\w.]* +import\b|(?:^|[;:]) *\t*import +([\w., ]+)", re.M)


def files_of(problem: Problem, skipped: Container[Path] = ()) -> list[Path]:
    """Return the files of its folder, and of the modules from elsewhere that its code imports.

    Links are followed. The judge and Python's own library are left out, and so are folders of
    results and the paths in `skipped`, which are resolved ones.
    """
    seen: set[Path] = set()
    files: list[Path] = []
    waiting = [problem.folder, *problem.solutions, *filter(None, [problem.checker_program])]
    modules = {"checker", *sys.stdlib_module_names}
    waiting += _loaded_by_path(problem)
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


def _loaded_by_path(problem: Problem) -> Iterator[Path]:
    """Yield the file of each module or function that problem.py has, but not by an import."""
    for value in problem.names.values():
        if isinstance(value, ModuleType | FunctionType):
            names = value.__globals__ if isinstance(value, FunctionType) else vars(value)
            if names.get("__name__") not in sys.modules and names.get("__file__"):
                yield Path(names["__file__"])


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
