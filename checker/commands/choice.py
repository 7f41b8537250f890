"""Chooses the cases that `test` and `run` are asked for."""

import difflib
import os
from collections.abc import Sequence

from checker.base.errors import JudgeError
from checker.base.records import Case
from checker.judging.own_cases import read_own_case
from checker.problem.loading import Problem


def named_cases(problem: Problem, cases: Sequence[Case], wanted: Sequence[str]) -> list[Case]:
    """Return the cases that --case names, each as GROUP/NAME or as the path of an input."""
    by_name = {case.name: case for case in cases}
    chosen = []
    for name in dict.fromkeys(wanted):
        if name in by_name:
            chosen.append(by_name[name])
        elif os.path.exists(name) and not os.path.isdir(name):
            chosen.append(read_own_case(problem, name))
        else:
            close = difflib.get_close_matches(name, by_name, n=1, cutoff=0.4)
            guess = f" Did you mean '{close[0]}'?" if close else ""
            raise JudgeError(f"'{name}' is neither a case, as GROUP/NAME, nor a file.{guess}")
    return chosen
