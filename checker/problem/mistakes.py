"""A problem's deliberately wrong programs, each of which says what verdict it must get."""

import re
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.languages import sources_among
from checker.base.text import decode
from checker.problem.loading import Problem

VERDICT = re.compile(r"\bVerdict: (PE|WA|TLE|MLE|OLE|RE)\b")
COMMENT_MARKS = re.compile(r'^\s*(?:"""|/\*+|\*+|//+|#+)|"""|\*/', re.MULTILINE)


@dataclass(frozen=True)
class Mistake:
    path: Path
    verdict: str
    sentence: str = ""  # what its opening comment says before the verdict


def mistakes_of(problem: Problem) -> list[Mistake]:
    mistakes = []
    for path in sources_among(problem.folder.glob("mistakes/*")):
        text = decode(path.read_bytes())
        stated = VERDICT.search(text)
        if not stated:
            raise JudgeError(f"{path} needs a comment like 'Verdict: WA'")
        mistakes.append(Mistake(path, stated[1], _first_paragraph(text[: stated.start()])))
    return mistakes


def editorial_heading(problem: Problem, mistake: Mistake) -> str | None:
    """Return the heading under which the problem's editorial.md links to the mistake."""
    editorial = problem.folder / "editorial.md"
    text = decode(editorial.read_bytes()) if editorial.is_file() else ""
    before, link, _ = text.partition(f"mistakes/{mistake.path.name}")
    headings = re.findall(r"^#+ (.*)", before, re.MULTILINE)
    return headings[-1] if link and headings else None


def _first_paragraph(opening: str) -> str:
    if not COMMENT_MARKS.match(opening) or opening.startswith(("#include", "#!")):
        opening = opening.rpartition("\n")[2]  # code comes first, so take the verdict's own line
    paragraph = re.split(r"\n\s*\n", COMMENT_MARKS.sub("", opening).strip())[0]
    return " ".join(paragraph.split())
