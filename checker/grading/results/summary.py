"""The sentences about a whole class that the terminal and the class page share."""

import re
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence

from checker.base.text import counted, listed
from checker.execute.own_options import OwnOptions, ignored_note
from checker.grading.marks import Row, Scale
from checker.grading.results.memory import Memory, Standing
from checker.handin.candidates import language_in
from checker.judging.marks import format_mark

SCALE = "the scale"
KINDER_OPTIONS = {
    "--marks case": "gives points for each case that passes",
    "--lenient": "forgives white space and the exit status",
}


def class_summary(rows: Sequence[Row], scale: Scale) -> str:
    """Return how many students got each verdict, and the mean and median of the marks given."""
    marks = [row.given for row in rows if row.given is not None]
    verdicts = Counter(row.verdict for row in rows).most_common()
    text = f"{counted(len(rows), 'student')}: {', '.join(f'{n} {v}' for v, n in verdicts)}."
    if marks:
        mean, median = statistics.mean(marks), round(statistics.median(marks), 2)
        text += f" Mean mark {mean:.1f}, median {median:g}, out of {scale.out_of:g}."
    return text


def class_remarks(rows: Sequence[Row], compiler_options: OwnOptions | None) -> Iterator[str]:
    """Yield what the teacher may want to act on."""
    judged = [judgement for row in rows for judgement in row.judgements if judgement.key]
    if kept := sum(judgement.was_kept for judgement in judged):
        anew = len(judged) - kept
        yield f"Kept the results of {counted(kept, 'program')}, and judged {anew} anew."
    if decided := sum(bool(row.decided) for row in rows):
        yield f"Applied your decisions for {counted(decided, 'student')}."
    for option, effect in KINDER_OPTIONS.items():
        if helped := sum(any(option in j.helped_by for j in row.judgements) for row in rows):
            yield f"{option} would help {counted(helped, 'student')}: it {effect}."
    if compiler_options and judged:
        yield f"The C and C++ compilers were also given: {compiler_options.text}"
        languages = filter(None, (language_in(judgement.file) for judgement in judged))
        yield from filter(None, [ignored_note(compiler_options, languages)])
    if late := [row.student.name for row in rows if row.student.late]:
        yield f"Late, which changes no mark: {listed(late)}."
    if copies := sum(bool(row.same_as) for row in rows):
        yield f"The same program as another, which changes no mark: {counted(copies, 'student')}."


def changes_since(before: Memory, now: Memory, rows: Sequence[Row], rejudge: bool) -> Iterator[str]:
    """Yield each option and each mark that differs from the last run's, with the cause."""
    if not before.students:
        return
    added = [line for line in now.options if line not in before.options]
    dropped = [line for line in before.options if line not in now.options]
    if now.secret_hash != before.secret_hash:
        added.append("--secret")
    if added and not before.is_old:
        yield f"Now with {', '.join(added)}."
    if dropped:
        yield f"No longer with {', '.join(dropped)}."
    options = {re.split("[ =]", line)[0] for line in added + dropped if line.startswith("--")}
    rules = [] if before.is_old else sorted(options - {"--decisions", "--gradebook", "--out-of"})
    if before.out_of != now.out_of:
        rules.append(SCALE)
    for row in rows:
        past, present = before.students.get(row.student.key), now.students[row.student.key]
        if not past:
            yield f"{present.name} is new: {_mark(present)}."
        elif past.mark != present.mark:
            cause = _cause(row, past, present, rejudge, rules)
            if before.is_old and present.mark is None:
                cause = "this release reviews more"
            yield f"{present.name}: was {_mark(past)}, is {_mark(present)}, as {cause}."
    for key, gone in before.students.items():
        if key not in now.students:
            yield f"{gone.name}: was {_mark(gone)}, and is no longer in the download."


def _mark(standing: Standing) -> str:
    return "under review" if standing.mark is None else format_mark(standing.mark)


def _cause(row: Row, past: Standing, present: Standing, rejudge: bool, rules: Sequence[str]) -> str:
    if past.work not in ("", present.work):
        return "their work changed"
    if row.is_newly_settled or (past.decided != present.decided and SCALE not in rules):
        return "your decision changed"
    if rules:
        return f"{' and '.join(rules)} changed"
    if all(judgement.was_kept or not judgement.key for judgement in row.judgements):
        return "the gradebook changed"
    if rejudge:
        return "it was judged again"
    return "the problem, your file for them, the compiler or the judge changed"
