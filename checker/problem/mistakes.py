"""A problem's deliberately wrong programs, each of which says what verdict it must get."""

import re
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.languages import sources_among
from checker.base.text import decode
from checker.problem.loading import Problem, programs_among

VERDICT = re.compile(r"\bVerdict: (PE|WA|TLE|MLE|OLE|RE)\b")
PASSES = re.compile(r"\bPasses: (\w[\w.-]*(?<!\.)(?:, *\w[\w.-]*(?<!\.))*)")
COMMENT_MARKS = re.compile(r'^\s*(?:"""|/\*+|\*+|//+|#+)|"""|\*/', re.MULTILINE)


@dataclass(frozen=True)
class Mistake:
    path: Path
    verdict: str
    sentence: str = ""  # what its opening comment says before the verdict
    passes: tuple[str, ...] | None = None  # the groups that it passes, if it says
    folder: Path | None = None  # of a program of several files, where `path` has the comment

    @property
    def program(self) -> Path:
        return self.folder or self.path


def mistakes_of(problem: Problem) -> list[Mistake]:
    mistakes = []
    for program in programs_among(problem.folder.glob("mistakes/*")):
        folder = program if program.is_dir() else None
        for path in sources_among(folder.rglob("*")) if folder else [program]:
            text = decode(path.read_bytes())
            if stated := VERDICT.search(text):
                sentence, groups = _first_paragraph(text[: stated.start()]), PASSES.search(text)
                passes = tuple(re.split(", *", groups[1])) if groups else None
                mistakes.append(Mistake(path, stated[1], sentence, passes, folder))
                break
            if not folder:
                raise JudgeError(f"{path} needs a comment like 'Verdict: WA'")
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
