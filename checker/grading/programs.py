"""Finds a student's program for each exercise, and has it judged. It guesses at nothing."""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from checker.base.errors import JudgeError
from checker.base.files import made_distinct
from checker.base.text import listed
from checker.execute.source import Source
from checker.grading.decisions import Decision
from checker.grading.exercise import Exercise
from checker.grading.judgement import JUDGE_FAULT, NO_PROGRAM, Judgement, judgement_of
from checker.grading.results.copies import source_files
from checker.grading.results.folder import SOURCES, Results
from checker.grading.roster.students import Student
from checker.handin.companions import plain_name
from checker.handin.errors import NoProgram, SeveralPrograms
from checker.handin.program import every_program, matches, program_named
from checker.handin.unpacking import by_path, with_zips_opened

NOT_HANDED_IN = "not handed in"
LONGEST_NAME = 50


@dataclass(frozen=True)
class Examiner:
    """Judges students, and writes what is kept of that into the draft. Threads may share one."""

    exercises: Sequence[Exercise]
    results: Results
    rejudge: bool
    copies_sources: bool

    def judgements(
        self, student: Student, stem: str, decisions: Sequence[Decision]
    ) -> tuple[Judgement, ...]:
        """Return one for each exercise. What goes wrong for one student stops nobody else."""
        decided = {one.program_for: one.program for one in decisions if one.program}
        programs: Sequence[Source | Judgement]
        try:
            if len(self.exercises) > 1:
                programs = self._programs_of_a_lab(student, decided)
            else:
                programs = [*decided.values()][-1:] or [_only_program(self.exercises[0], student)]
        except Exception as error:
            programs = [decided.get(e.problem.name) or _unjudged(error) for e in self.exercises]
        return tuple(
            self._judgement(exercise, program, student, stem)
            if isinstance(program, Source)
            else program
            for exercise, program in zip(self.exercises, programs, strict=True)
        )

    def _judgement(
        self, exercise: Exercise, source: Source, student: Student, stem: str
    ) -> Judgement:
        source = replace(source, folder="")
        folder = f"{SOURCES}/{exercise.problem.name}" if self.exercises[1:] else SOURCES
        copies = {f"{folder}/{stem}/{path}": data for path, data in source_files(source).items()}
        for name, data in copies.items() if self.copies_sources else ():
            self.results.write(name, data)
        try:
            judgement = judgement_of(exercise, source, student.key, self.results, self.rejudge)
        except Exception as error:
            judgement = _unjudged(error)
        return replace(judgement, file=_name_in_download(student, source), copies=tuple(copies))

    def _programs_of_a_lab(
        self, student: Student, decided: Mapping[str, Source]
    ) -> list[Source | Judgement]:
        """Give each program to the problem that it is named for, or whose samples it passes."""
        found, left_over = {}, set()
        for exercise in self.exercises:  # each may see other programs, such as a bare function
            problem, sandbox = exercise.problem, exercise.settings.sandbox
            programs, unopened = every_program(
                problem, sandbox, exercise.compiler_options, student.files
            )
            found[problem.name] = programs
            left_over.update(unopened)
        taken = [source.text for source in decided.values()]
        paths = {path: s.text for programs in found.values() for path, s in programs.items()}
        if not paths and not decided:
            self.exercises[0].choose(student.files, None)  # which says why there is none
            raise NoProgram("no whole program")
        owners = {
            path: self._named_in(path) or self._passed_by(path, found, student)
            for path, text in paths.items()
            if text not in taken
        }
        left_over.update(path for path, owner in owners.items() if path not in found.get(owner, ()))
        files = by_path(with_zips_opened(student.files)[0]).keys() - paths.keys()

        def program_for(problem: Exercise) -> Source | Judgement:
            name = problem.problem.name
            if name in decided:
                return decided[name]
            own = {path: s for path, s in found[name].items() if owners.get(path) == name}
            if len(own) > 1:
                return _unjudged(SeveralPrograms(own))
            if own:
                is_whole = found.keys() <= {*owners.values(), *decided} and not decided
                return replace(*own.values(), passed_over=tuple(sorted(left_over)) * is_whole)
            if maybe := left_over | {path for path in files if self._named_in(path) == name}:
                return Judgement(NO_PROGRAM, f"no program for it, unless it is {listed(maybe)}")
            return Judgement(NO_PROGRAM, NOT_HANDED_IN, dict.fromkeys(problem.problem.points, 0))

        return list(map(program_for, self.exercises))

    def _named_in(self, path: str) -> str:
        """Return the one problem whose --file fits the path, or else whose name is in it."""
        names = {plain_name(part).partition(".")[0].casefold() for part in path.split("/")}
        fitting = [e for e in self.exercises if e.pattern and matches(path, e.pattern)]
        named = fitting or [e for e in self.exercises if e.problem.name.casefold() in names]
        return named[0].problem.name if len(named) == 1 else ""

    def _passed_by(
        self, path: str, found: Mapping[str, Mapping[str, Source]], student: Student
    ) -> str:
        """Return the one problem whose samples the program passes."""
        passed = []
        for exercise in (each.samples_only for each in self.exercises):
            if exercise.cases and (source := found[exercise.problem.name].get(path)):
                source = replace(source, folder="")
                tried = judgement_of(exercise, source, student.key, self.results, self.rejudge)
                if tried.cases_passed == len(exercise.cases):
                    passed.append(exercise.problem.name)
        return passed[0] if len(passed) == 1 else ""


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
