"""A problem's deliberately wrong programs, each of which says what verdict it must get."""

import re
from dataclasses import dataclass
from pathlib import Path

from checker.base.languages import SUFFIXES, language_of, read_code, sources_among
from checker.problem.case_files import is_clutter, is_visible
from checker.problem.faults import Complain, refuse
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


def mistakes_of(problem: Problem, complain: Complain = refuse) -> list[Mistake]:
    mistakes = []
    entries = [path for path in problem.folder.glob("mistakes/*") if is_visible(path.name)]
    programs = programs_among(entries)
    for program in programs:
        folder = program if program.is_dir() else None
        for path in sources_among(folder.rglob("*")) if folder else [program]:
            text = _text_of(path)
            if stated := VERDICT.search(text):
                sentence, groups = _first_paragraph(text[: stated.start()]), PASSES.search(text)
                passes = tuple(re.split(", *", groups[1])) if groups else None
                mistakes.append(Mistake(path, stated[1], sentence, passes, folder))
                break
        else:
            complain(f"{program} needs a comment like 'Verdict: WA'")
    for path in sorted(set(entries) - set(programs)):
        if path.is_file() and not is_clutter(path.name) and VERDICT.search(_text_of(path)):
            complain(f"{path} is in no language that the judge knows ({' '.join(SUFFIXES)})")
    return mistakes


def editorial_heading(problem: Problem, mistake: Mistake) -> str | None:
    """Return the heading under which the problem's editorial.md links to the mistake."""
    editorial = problem.folder / "editorial.md"
    text = _text_of(editorial) if editorial.is_file() else ""
    before, link, _ = text.partition(f"mistakes/{mistake.path.name}")
    headings = re.findall(r"^#+ (.*)", before, re.MULTILINE)
    return headings[-1] if link and headings else None


def _text_of(path: Path) -> str:
    return read_code(path.read_bytes(), language_of(path.name))[0]


def _first_paragraph(opening: str) -> str:
    if not COMMENT_MARKS.match(opening) or opening.startswith(("#include", "#!")):
        opening = opening.rpartition("\n")[2]  # code comes first, so take the verdict's own line
    paragraph = re.split(r"\n\s*\n", COMMENT_MARKS.sub("", opening).strip())[0]
    return " ".join(paragraph.split())
