"""Grades one assignment. `grade_assignment` has the steps, from the download to the files."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from checker.base.console import Progress, note
from checker.base.errors import JudgeError
from checker.base.places import BUNDLE
from checker.base.text import counted
from checker.execute.parallel import parallel_map
from checker.grading.decision_files import read_decisions
from checker.grading.decisions import Decided, decide
from checker.grading.exercise import Exercise, exercise_of
from checker.grading.gradebook.book import Gradebook, read_gradebook
from checker.grading.gradebook.filling import fill
from checker.grading.judgement import Examiner
from checker.grading.marks import Row, Scale, row_of
from checker.grading.options import Options, path_from
from checker.grading.programs import judgements_of, stems_of
from checker.grading.results.copies import same_programs
from checker.grading.results.folder import OPTIONS, PAGES, SOURCES, TABLE, Results
from checker.grading.results.memory import Memory, Standing
from checker.grading.results.summary import changes_since, class_remarks
from checker.grading.results.tables import grades_csv
from checker.grading.results.writing import Outcome, class_files, write_results
from checker.grading.roster.students import Student
from checker.grading.secret import store_secret
from checker.grading.start import Start
from checker.grading.upgrading import on_the_scale, refuse_moved_marks
from checker.judging.answers import check_answers
from checker.judging.judge import Settings


@dataclass(frozen=True)
class Run:
    """What holds for this run alone."""

    settings: Sequence[Settings]  # for each problem
    setting_words: Sequence[str]  # the options that a student needs to get the same verdict
    rejudge: bool


def grade_assignment(start: Start, run: Run, results: Results) -> Outcome:
    """Grade the class. All that the teacher gave is checked before anyone is judged."""
    options, out = start.options, results.out
    exercises = _exercises(start, run, out)
    book = _gradebook(options, start.students)
    full_mark = sum(problem.full_mark for problem in options.problems)
    scale = Scale(full_mark, (book and book.highest_mark(options.out_of)) or full_mark)

    files = [read_decisions(path, out, options.encoding) for path in options.decisions]
    entered = [row for rows, _ in files for row in rows]
    decided = decide(entered, start.students, exercises, book, scale.out_of, start.memory)
    if len(decided.students) > len(start.students):
        book = _gradebook(options, decided.students)
    before = start.memory
    if before.is_old:
        before = on_the_scale(before, decided.students, book, scale)
    pages = [f"{PAGES}/{stem}.html" for stem in stems_of(decided.students)]
    results.refuse_edits([OPTIONS, *class_files(options), *pages, *results.names_in(SOURCES)])

    with results.drafting(start.graded):
        rows = _rows(decided, exercises, scale, start, run, results)
        if before.is_old and not results.force:
            refuse_moved_marks(start.memory, rows, results)
        filled = fill(book, rows, before.cells, results.force) if book else None
        rows = filled.rows if filled else rows

        cells = filled.cells if filled else before.cells
        now = replace(
            _memory(start, exercises, rows, out),
            out_of=scale.out_of,
            decisions=decided.made,
            cells=cells,
        )
        changes = list(changes_since(before, now, rows, run.rejudge))
        remarks = [*start.remarks, *(remark for _, said in files for remark in said)]
        remarks += [*decided.remarks, *class_remarks(rows, options.compiler_options)]
        outcome = Outcome(exercises, rows, scale, changes, remarks)
        outcome = write_results(outcome, start, book, filled, now, run.setting_words, results)
        store_secret(start.secret, out)
    return outcome


def _exercises(start: Start, run: Run, out: Path) -> list[Exercise]:
    """Make each problem's cases, and try one from outside the bundle with its own solutions."""
    options = start.options
    teachers = {options.download.resolve(), *options.teachers_paths(out)}
    closed = [*(p.folder / "given" for p in options.problems), *teachers, BUNDLE / "testdata"]
    opened = options.compiler_options.paths if options.compiler_options else ()
    for folder, path in itertools.product(opened, closed):
        if path.is_relative_to(folder) or folder.is_relative_to(path):
            raise JudgeError(
                f"--compiler-options would let every student's program read {path}: "
                "put the headers in a folder of their own"
            )
    exercises = [
        exercise_of(problem, settings, options, start.secret, teachers)
        for problem, settings in zip(options.problems, run.settings, strict=True)
    ]
    for exercise in exercises:
        if not exercise.problem.bundled and exercise.key not in start.memory.tried:
            check_answers(exercise.problem, exercise.cases, exercise.settings)
    return exercises


def _gradebook(options: Options, students: Sequence[Student]) -> Gradebook | None:
    if options.gradebook:
        return read_gradebook(options.gradebook, options.column, students, options.encoding)
    if options.column or options.out_of:
        raise JudgeError("--column and --out-of are about a gradebook: add --gradebook FILE")
    return None


def _rows(
    decided: Decided,
    exercises: Sequence[Exercise],
    scale: Scale,
    start: Start,
    run: Run,
    results: Results,
) -> list[Row]:
    """Judge and mark everyone, each in one job. After Ctrl-C, the draft has those who are done."""
    problems, students = start.options.problems, decided.students
    examiner = Examiner(exercises, results, run.rejudge, start.copies_sources)
    stems, done = stems_of(students), dict[int, Row]()

    def mark(index: int) -> None:
        work = students[index], stems[index]
        judgements = judgements_of(examiner, *work, decided.decisions[index])
        done[index] = row_of(*work, judgements, decided.decisions[index], problems, scale)
        progress.step()

    try:
        with Progress("grading", len(students)) as progress:
            parallel_map(mark, range(len(students)), run.settings[0].jobs)
    except KeyboardInterrupt:
        results.write(TABLE, grades_csv(problems, list(done.values())))
        note(f"the marks of {counted(len(done), 'student')} so far are in {results.draft}")
        raise
    rows = [done[index] for index in range(len(students))]
    copies = [
        same_programs(problem, [(row.student.name, row.judgements[n].text_hash) for row in rows])
        for n, problem in enumerate(problems)
    ]
    labels = [f"{problem.name}: " if problems[1:] else "" for problem in problems]
    return [
        replace(row, same_as="; ".join(a + b for a, b in zip(labels, same, strict=True) if b))
        for row, *same in zip(rows, *copies, strict=True)
    ]


def _memory(start: Start, exercises: Sequence[Exercise], rows: Sequence[Row], out: Path) -> Memory:
    return Memory(
        run=start.memory.run + 1,
        problems={p.name: (p.title, path_from(out, p.folder)) for p in start.options.problems},
        options=start.options.lines(out),
        secret=start.secret.origin,
        secret_hash=start.secret.hash,
        tried=[exercise.key for exercise in exercises],
        students={
            row.student.key: Standing(row.student.name, row.given, row.decided, row.student.work)
            for row in rows
        },
    )
