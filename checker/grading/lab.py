"""Gives each of a student's programs to its problem, in a lab of several."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from checker.base.text import keep_bytes, listed
from checker.execute.source import MAX_SOURCE_BYTES, READS_INPUT, Source
from checker.grading.exercise import Exercise
from checker.grading.judgement import NO_PROGRAM, Examiner, Judgement
from checker.grading.roster.students import Student
from checker.handin.candidates import TEST_NAME
from checker.handin.companions import plain_name
from checker.handin.errors import NoProgram, SeveralPrograms
from checker.handin.listing import Entry
from checker.handin.program import every_program, matches
from checker.handin.reading import read_bytes
from checker.handin.unpacking import (
    by_path,
    own_paths,
    starters_of,
    with_zips_opened,
    without_starters,
)

# What may lie beside a lab's programs without being a missing one. An own zip is looked into.
NEVER_A_PROGRAM = re.compile(
    r"(?i)\.(?:md|html|in|out|ans|csv|json|xml|iml|toml|h|o|exe|class|zip)$"
)
DOCUMENT = re.compile(r"(?i)\.(?:pdf|docx?|odt|png|jpe?g)$")  # a report, unless its path says more
PLAIN_TEXT = re.compile(r"(?i)^[^.]+$|\.txt$")  # which may be notes, or a misnamed source


def programs_of_a_lab(
    examiner: Examiner, student: Student, decided: Mapping[str, Source]
) -> list[Source | Judgement]:
    """Return each exercise's program, or why it has none. `decided` has those that you named."""
    exercises, entries = examiner.exercises, student.files
    for exercise in exercises:
        entries = tuple(without_starters(entries, starters_of(exercise.problem)))
    found: dict[str, dict[str, Source]] = {}  # by problem: only one may take a bare function
    for each in exercises:
        found[each.name], unopened = every_program(
            each.problem, each.settings.sandbox, each.compiler_options, entries
        )
    programs = {path: source for own in found.values() for path, source in own.items()}
    if not programs and not decided:
        exercises[0].choose(entries, None)  # which says why there is none
        raise NoProgram("no whole program")

    taken = [source.text for source in decided.values()]
    paths = [path for path, source in programs.items() if source.text not in taken]
    owners = {p: _named_in(p, exercises) or _passed_by(p, found, examiner, student) for p in paths}
    free = [each for each in exercises if each.name not in (*owners.values(), *decided)]
    owners = {path: owner or _mentioned_in(path, exercises, free) for path, owner in owners.items()}
    left_over = [*(p for p, owner in owners.items() if p not in found.get(owner, ())), *unopened]
    lacks_one = any(each.name not in (*owners.values(), *decided) for each in exercises)

    def program_for(exercise: Exercise) -> Source | Judgement:
        name = exercise.name
        if name in decided:
            return decided[name]
        own = {path: source for path, source in found[name].items() if owners.get(path) == name}
        if len(own) > 1:
            return Judgement(NO_PROGRAM, str(SeveralPrograms(own)))
        if own:  # if it fails, what is left over may be what they meant
            rivals = () if lacks_one else tuple(left_over)
            return replace(*own.values(), passed_over=rivals)
        sources = *programs.values(), *decided.values()
        used = {*programs, *(posixpath.join(s.folder, file) for s in sources for file in s.texts)}
        if maybe := {*left_over, *_unexplained(entries, used, exercise)}:
            return Judgement(NO_PROGRAM, f"no program for it, unless it is {listed(maybe)}")
        return Judgement(NO_PROGRAM, "not handed in", dict.fromkeys(exercise.problem.points, 0))

    return list(map(program_for, exercises))


def _named_in(path: str, exercises: Sequence[Exercise]) -> str:
    """Return the one problem whose --file fits the path, or whose name its file or folder has."""
    names = {plain_name(part).partition(".")[0].casefold() for part in path.split("/")}
    fitting = [each for each in exercises if each.pattern and matches(path, each.pattern)]
    named = fitting or [each for each in exercises if each.name.casefold() in names]
    return named[0].name if len(named) == 1 else ""


def _passed_by(
    path: str, found: Mapping[str, Mapping[str, Source]], examiner: Examiner, student: Student
) -> str:
    """Return the one problem whose samples the program passes."""
    passed = []
    for exercise in (each.samples_only for each in examiner.exercises):
        if exercise.cases and (source := found[exercise.name].get(path)):
            tried = examiner.judgement(exercise, source, student.key)
            if tried.cases_passed == len(exercise.cases):
                passed.append(exercise.name)
    return passed[0] if len(passed) == 1 else ""


def _mentioned_in(path: str, exercises: Sequence[Exercise], free: Sequence[Exercise]) -> str:
    """Return the one problem whose name is a word of the path, if it still has no program."""
    word = r"(?i)(?<![a-z]){}(?![a-z])"
    named = [each for each in exercises if re.search(word.format(re.escape(each.name)), path)]
    return named[0].name if len(named) == 1 and named[0] in free else ""


def _unexplained(entries: Sequence[Entry], used: set[str], exercise: Exercise) -> Iterator[str]:
    """Yield the files that are part of no program, and yet may be the work for this exercise."""
    files = by_path(with_zips_opened(entries)[0])
    for path in set(own_paths(files)) - used:
        name = posixpath.basename(path)
        if PLAIN_TEXT.search(name):
            data = read_bytes(path, files[path])[:MAX_SOURCE_BYTES]
            may_be = b"\0" not in data and bool(READS_INPUT.search(keep_bytes(data)))
        else:
            may_be = not (
                TEST_NAME.search(name) or NEVER_A_PROGRAM.search(name) or DOCUMENT.search(name)
            )
        if may_be or _named_in(path if DOCUMENT.search(name) else name, [exercise]):
            yield path
