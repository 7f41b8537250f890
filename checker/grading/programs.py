"""Finds a student's program for each exercise, copies it to sources/, and has it judged."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from checker.base.errors import JudgeError
from checker.base.files import made_distinct
from checker.base.text import listed
from checker.execute.source import Source
from checker.grading.decisions import Decision
from checker.grading.exercise import Exercise
from checker.grading.judgement import JUDGE_FAULT, NO_PROGRAM, Examiner, Judgement
from checker.grading.lab import programs_of_a_lab
from checker.grading.results.copies import source_files
from checker.grading.results.folder import SOURCES
from checker.grading.roster.students import Student
from checker.handin.errors import NoProgram
from checker.handin.program import program_named
from checker.handin.unpacking import by_path

LONGEST_NAME = 50


def judgements_of(
    examiner: Examiner, student: Student, stem: str, decisions: Sequence[Decision]
) -> tuple[Judgement, ...]:
    """Return one for each exercise. What goes wrong for one student stops nobody else."""
    exercises = examiner.exercises
    is_lab = len(exercises) > 1
    decided = {d.problem or exercises[0].name: d.program for d in decisions if d.program}
    programs: Sequence[Source | Judgement]
    try:
        if is_lab:
            programs = programs_of_a_lab(examiner, student, decided)
        else:
            programs = list(decided.values()) or [_only_program(exercises[0], student)]
    except Exception as error:
        programs = [decided.get(exercise.name) or _unjudged(error) for exercise in exercises]

    def judged(exercise: Exercise, source: Source | Judgement) -> Judgement:
        if isinstance(source, Judgement):
            return source
        folder = f"{SOURCES}/{exercise.name}/{stem}" if is_lab else f"{SOURCES}/{stem}"
        if examiner.copies_sources:
            for path, data in source_files(source).items():
                examiner.results.write(f"{folder}/{path}", data)
        try:
            judgement = examiner.judgement(exercise, source, student.key)
        except Exception as error:
            judgement = _unjudged(error)
        return replace(judgement, file=_name_in_download(student, source))

    return tuple(map(judged, exercises, programs))


def stems_of(students: Sequence[Student]) -> list[str]:
    """Return the name of each student's page, and of their folder in sources/.

    Where names would look alike, each gets the student's id or a hash of their whole name. So a
    page's name does not depend on who comes first.
    """

    def safe(text: str) -> str:
        return re.sub(r"\W+", "-", text)[:LONGEST_NAME].strip("-")

    stems = [safe(student.name) or "student" for student in students]
    uses = Counter(stem.casefold() for stem in stems)
    for index, student in enumerate(students):
        if uses[stems[index].casefold()] > 1:
            digest = hashlib.sha256(ascii(student.name).encode()).hexdigest()
            stems[index] += "-" + (safe(student.id)[:12] or digest[:6])
    return made_distinct(stems)


def _only_program(exercise: Exercise, student: Student) -> Source:
    if exercise.pattern and student.files:
        if source := program_named(student.files, exercise.pattern, exercise.choose):
            return source
        raise NoProgram(
            f"no program fits {exercise.pattern}, among {listed(by_path(student.files))}"
        )
    return exercise.choose(student.files, None)


def _unjudged(error: Exception) -> Judgement:
    if isinstance(error, NoProgram):
        return Judgement(NO_PROGRAM, str(error))
    is_known = isinstance(error, JudgeError)
    return Judgement(JUDGE_FAULT, str(error) if is_known else f"{type(error).__name__}: {error}")


def _name_in_download(student: Student, source: Source) -> str:
    """Return the program's file name. In Moodle's flat download, that has a long start."""
    tops = (entry.parts[0] for entry in student.files if not source.others)
    ending = f"_assignsubmission_file_{source.name}"
    return next((top for top in tops if top.endswith(ending)), source.name)
