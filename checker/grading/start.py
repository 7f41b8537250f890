"""Decides what a run starts from: which assignment this is, its options, and its students."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from checker.base.console import note
from checker.base.errors import JudgeError
from checker.base.text import listed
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
from checker.grading.results.memory import MEMORY, Memory, read_memory
from checker.grading.roster.students import Reading, Student, find_students
from checker.grading.secret import Secret, secret_for
from checker.grading.upgrading import memory_from_table, with_old_defaults
from checker.handin.listing import list_handins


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
    out, record = results.out, results.record
    if not (typed.problems or remembered.problems):
        raise JudgeError(f"{out} remembers no assignment: give the problem and the download")
    is_old = bool(record.graded) and MEMORY not in record.hashes
    memory = memory_from_table(results) if is_old else read_memory(results)
    options = remembered.updated_by(typed)
    _refuse_gone([options.download], typed, out)
    is_same = _has_its_problems(memory, options, out)
    if is_same:
        students, remarks = _roster(options, out)
        is_same = memory.knows_any(students) or _is_read_anew(typed, remembered)
    if not is_same:
        options, memory = Options(options.problems, options.download).updated_by(typed), Memory()
        students, remarks = _roster(options, out)
    graded = record.graded if is_same else ()

    if memory.is_old:
        options, memory = with_old_defaults(options, memory, bool(secret), results)
    elif secret:
        options = replace(options, public_cases=False)
    is_filled = is_same and REVIEW in results.read and results.own_file(REVIEW) is None
    review = free_path(out, DECIDED) if is_filled else None
    decisions = (*_own_decisions(options, typed, results), *filter(None, [review]))

    sources = (out / SOURCES).resolve()
    is_theirs = sources.is_file() or options.download.resolve().is_relative_to(sources)
    if is_theirs:
        remarks.append(f"The programs were not copied, since {out / SOURCES} is yours.")
    is_lost = is_same and bool(remembered.problems) and not memory.run
    return Start(
        replace(options, decisions=decisions),
        memory,
        graded or (options.problems[0].name, secrets.token_hex(4)),
        students,
        remarks,
        secret_for(
            options, secret, results, replace(memory, secret="given") if is_lost else memory
        ),
        review,
        copies_sources=not is_theirs,
    )


def _has_its_problems(memory: Memory, options: Options, out: Path) -> bool:
    """A problem is known by its name, and its title or its place. Either of those may change."""
    if memory.problems and memory.problems.keys() != {p.name for p in options.problems}:
        return False
    for problem in options.problems:
        known = memory.problems.get(problem.name)
        if known and problem.title not in known and path_from(out, problem.folder) not in known:
            return False
    return True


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


def _own_decisions(options: Options, typed: Options, results: Results) -> list[Path]:
    """Return the files of decisions but for review.csv, which counts with no option."""
    out = results.out
    paths = [path for path in options.decisions if path.resolve() != (out / REVIEW).resolve()]
    _refuse_gone(filter(None, (options.gradebook, *paths)), typed, out)
    for path in paths:
        is_written = results.own_file(path_from(out, path).removeprefix("./"))
        if is_written and not path.match(DECIDED.format("*")):
            raise JudgeError(f"each run writes {path} anew: keep your decisions in another file")
    return paths


def _refuse_gone(paths: Iterable[Path], typed: Options, out: Path) -> None:
    for path in paths:
        if not (path.exists() or path in (typed.download, typed.gradebook, *typed.decisions)):
            raise JudgeError(
                f"{path} is gone, and {out / OPTIONS} remembers it: put it back, or edit that file"
            )
