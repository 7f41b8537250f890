"""Writes the handout's check.py, with which students try a program on the samples."""

import re
from pathlib import Path

from checker.base.places import PACKAGE
from checker.problem.cases import read_text
from checker.problem.loading import Problem

FILES = Path(__file__).with_name("handout_files")
LEAST_SECONDS = 5  # the script only stops endless loops, and a student's computer may be slow


def check_script(problem: Problem) -> str:
    """Return check.py with this problem's settings, and with compare.py in place of its import."""
    longest = max(limits.seconds for limits in (problem.limits, *problem.language_limits.values()))
    settings = {
        "FORM": problem.form,
        "SECONDS": max(LEAST_SECONDS, 2 * longest),
        "MANY_ANSWERS": bool(problem.checker),
    }
    script = read_text(FILES / "check.py")
    for name, value in settings.items():
        script = re.sub(rf"(?m)^{name} = \S+", f"{name} = {value!r}", script)
    comparison = read_text(PACKAGE / "compare.py").partition("import annotations\n\n")[2]
    return script.replace("from checker.compare import compare\n", comparison)
