"""The sentences about a whole class that the terminal and the class page share."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence

from checker.base.text import counted, listed
from checker.grading.rows import Row, Scale
from checker.handin.program import matches
from checker.problem.loading import Problem

KINDER_FLAGS = {
    "--marks case": "gives points for each case that passes",
    "--lenient": "forgives white space and the exit status",
}


def class_summary(problem: Problem, rows: Sequence[Row], scale: Scale | None = None) -> str:
    """Return how many students got each verdict, and the mean and median of their marks."""
    scale = scale or Scale(problem.full_mark, problem.full_mark)
    marks = [scale.of(row.settled_mark) for row in rows if row.settled_mark is not None]
    verdicts = Counter(row.verdict for row in rows).most_common()
    text = f"{counted(len(rows), 'student')}: {', '.join(f'{n} {v}' for v, n in verdicts)}."
    if marks:
        mean, median = statistics.mean(marks), round(statistics.median(marks), 2)
        text += f" Mean mark {mean:.1f}, median {median:g}, out of {scale.out_of:g}."
    return text


def class_remarks(rows: Sequence[Row], pattern: str | None) -> Iterator[str]:
    """Yield what the teacher may want to act on. `pattern` is that of --file."""
    if kept := sum(row.was_kept for row in rows):
        anew = sum(row.was_judged for row in rows) - kept
        yield f"Kept the results of {counted(kept, 'student')} from before, and marked {anew} anew."
    if decided := sum(bool(row.decided) for row in rows):
        yield f"Applied your decisions for {counted(decided, 'student')}."
    for flag, effect in KINDER_FLAGS.items():
        if helped := sum(flag in row.helped_by for row in rows):
            yield f"{flag} would help {counted(helped, 'student')}: it {effect}."
    if any(row.has_several and row.review for row in rows):
        yield "Of several programs, a decision picks one for a student, and --file for the class."
    if pattern:
        name = pattern.rpartition("/")[2]
        judged = (row for row in rows if row.file and not row.decided)
        if others := [row.name for row in judged if not _is_named(row.file, name)]:
            yield f"No file fits {pattern} for {listed(others)}, whose only program was judged."
    if late := [row.name for row in rows if row.late]:
        yield f"Late, which changes no mark: {listed(late)}."
    if copies := sum(bool(row.same_as) for row in rows):
        yield f"The same program as another, which changes no mark: {counted(copies, 'student')}."


def _is_named(file: str, pattern: str) -> bool:
    return matches(file.rpartition("_assignsubmission_file_")[2], pattern)
