"""Finds what a problem's author may have meant the judge to use, though it does not."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from checker.base.text import keep_bytes
from checker.problem.case_files import is_clutter, is_visible
from checker.problem.definitions import FUNCTIONS
from checker.problem.loading import Problem, programs_among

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
