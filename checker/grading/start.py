"""Decides what a run starts from: which assignment this is, its options, and its students."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.text import listed
from checker.grading.gradebook.book import Gradebook
from checker.grading.gradebook.filling import cells_holding
from checker.grading.marks import Row, Scale
from checker.grading.options import Options, path_from
from checker.grading.results.folder import (
    DECIDED,
    OPTIONS,
    REVIEW,
    SOURCES,
    Results,
    check_apart,
    free_path,
)
from checker.grading.results.memory import Memory, read_memory
from checker.grading.roster.students import Reading, Student, find_students
from checker.grading.secret import Secret, secret_for
from checker.handin.listing import list_handins
from checker.judging.marks import format_mark


@dataclass(frozen=True)
class Start:
    options: Options
    memory: Memory  # empty for a new assignment
    graded: tuple[str, ...]  # stands for the assignment in the folder's record
    students: list[Student]
    remarks: list[str]
    secret: Secret
    filled_review: Path | None  # where review.csv goes, if the teacher has filled it in
    copies_sources: bool


def start_of(typed: Options, remembered: Options, secret: str | None, results: Results) -> Start:
    """Go on with the folder's assignment, unless the problem or the whole class is another."""
    out, memory = results.out, read_memory(results)
    if not (typed.problems or remembered.problems):
        raise JudgeError(f"{out} remembers no assignment: give the problem and the download")
    options = remembered.updated_by(typed)
    if not _has_its_problems(memory, options, out):
        options, memory = _anew(typed, options), Memory()
    students, remarks = _roster(options, out)
    if memory.students and not (memory.knows_any(students) or _is_read_anew(typed, remembered)):
        options, memory = _anew(typed, options), Memory()
        students, remarks = _roster(options, out)
    is_same = bool(memory.problems) or not results.record.graded
    graded = results.record.graded if memory.problems else ()

    if secret:
        options = replace(options, public_cases=False)
    if memory.is_from_table:  # the defaults of the release that wrote the folder
        options = replace(options, marks=options.marks or "group")
        options = replace(options, public_cases=not secret and options.problems[0].bundled)
    has_review = is_same and REVIEW in results.read and results.own_file(REVIEW) is None
    review = free_path(out, DECIDED) if has_review else None
    given = [path for path in options.decisions if path.resolve() != (out / REVIEW).resolve()]
    for path in filter(None, (options.gradebook, *given)):
        _check_given(path, path in (typed.gradebook, *typed.decisions), results, path in given)
    options = replace(options, decisions=(*given, *filter(None, [review])))

    sources = (out / SOURCES).resolve()
    is_theirs = sources.is_file() or options.download.resolve().is_relative_to(sources)
    if is_theirs:
        remarks.append(f"The programs were not copied, since {out / SOURCES} is yours.")
    graded = graded or (options.problems[0].name, secrets.token_hex(4))
    chosen = secret_for(options, secret, results, memory)
    return Start(options, memory, graded, students, remarks, chosen, review, not is_theirs)


def _has_its_problems(memory: Memory, options: Options, out: Path) -> bool:
    """A problem is known by its name, and its title or its place. Either of those may change."""
    if memory.problems and memory.problems.keys() != {p.name for p in options.problems}:
        return False
    return all(
        not known or problem.title in known or path_from(out, problem.folder) in known
        for problem in options.problems
        for known in [memory.problems.get(problem.name)]
    )


def _anew(typed: Options, options: Options) -> Options:
    """A new assignment keeps only what was typed. An edited assignment.txt counts as typed."""
    return Options().updated_by(typed) if typed.problems else options


def _is_read_anew(typed: Options, remembered: Options) -> bool:
    """Whether the same download may have other students, because it is read in another way."""
    is_same = not typed.problems or typed.download.resolve() == remembered.download.resolve()
    ways = ("layout", "lone_folder", "encoding")
    return is_same and any(getattr(typed, w) not in (None, getattr(remembered, w)) for w in ways)


def _roster(options: Options, out: Path) -> tuple[list[Student], list[str]]:
    download, names = options.download, [problem.name for problem in options.problems]
    if len({name.casefold() for name in names}) < len(names):
        raise JudgeError(f"two problems have the same name, among {listed(names)}: rename a folder")
    check_apart(out, download)
    entries = list_handins(download, options.encoding, note, options.teachers_paths(out))
    if not entries:
        raise JudgeError(f"{download} holds no submission")
    folder = download.resolve().name.removesuffix(".zip")
    return find_students(entries, Reading(folder, names, options.layout, options.lone_folder))


def _check_given(path: Path, is_typed: bool, results: Results, is_decisions: bool) -> None:
    if not (is_typed or path.exists()):
        raise JudgeError(
            f"{path} is gone, and {results.out / OPTIONS} remembers it: "
            "put it back, or take it out of that file"
        )
    name = path_from(results.out, path).removeprefix("./")
    if is_decisions and results.own_file(name) and not path.match(DECIDED.format("*")):
        raise JudgeError(f"each run writes {path} anew: keep your decisions in another file")


def upgraded(
    memory: Memory, students: Sequence[Student], book: Gradebook | None, scale: Scale
) -> Memory:
    """Return what a folder from before version 2.0 would have remembered."""
    if not memory.is_from_table:
        return memory
    standings = {
        key: replace(past, mark=past.mark and scale.of(past.mark))
        for key, past in memory.students.items()
    }
    marks = [standings[s.key].mark if s.key in standings else None for s in students]
    return replace(memory, students=standings, cells=cells_holding(book, marks) if book else {})


def refuse_moved_marks(memory: Memory, rows: Sequence[Row], results: Results) -> None:
    """Such a folder has not kept its options, so a mark that moves may mean that one is missing."""
    for row in rows if memory.is_from_table and not results.force else ():
        past = memory.students.get(row.student.key)
        if not past or past.mark in (None, row.points) or row.decided not in ("", past.decided):
            continue
        old = {results.record.hashes[name] for name in results.names_in(f"{SOURCES}/{row.stem}")}
        copies = (results.draft / name for one in row.judgements for name in one.copies)
        new = {hashlib.sha256(path.read_bytes()).hexdigest() for path in copies if path.exists()}
        if old and new and old != new and row.decided == past.decided:
            continue
        raise JudgeError(
            f"{results.out} is from an earlier release, and the mark of {row.student.name} would "
            f"go from {format_mark(past.mark or 0)} to {format_mark(row.points or 0)}: give all "
            "the options that it was graded with once more, or add --force"
        )
