"""A problem's deliberately wrong programs, each of which says what verdict it must get."""

import re
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.languages import sources_among
from checker.base.text import decode
from checker.problem.loading import Problem


@dataclass(frozen=True)
class Mistake:
    path: Path
    verdict: str


def mistakes_of(problem: Problem) -> list[Mistake]:
    mistakes = []
    for path in sources_among(problem.folder.glob("mistakes/*")):
        stated = re.search(r"\bVerdict: (PE|WA|TLE|MLE|OLE|RE)\b", decode(path.read_bytes()))
        if not stated:
            raise JudgeError(f"{path} needs a comment like 'Verdict: WA'")
        mistakes.append(Mistake(path, stated[1]))
    return mistakes
