"""The page that a student gets back: their mark, what the teacher decided, and the details."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from checker.base.records import SAMPLE, Attempt, Case, Mark, Report, Result, group_of
from checker.base.text import keep_bytes, printable_lines
from checker.execute.source import Source
from checker.grading.review import Decision
from checker.grading.rows import JUDGE_FAULT, Row, Scale
from checker.judging.marks import written
from checker.problem.loading import Problem
from checker.report.markup import Markup, document, tag
from checker.report.program_page import page_heading, report_parts
from checker.report.wording import repeat_command

DETAILS, END = "\n<main>\n", "\n</main>\n"  # what is between them can be kept for another run
MOST_LINES = 1500  # of a program's listing
LARGEST_INPUT = 100_000  # in bytes, to give whole
WITHHELD = "this case is secret"


def student_page(
    problem: Problem, row: Row, decision: Decision | None, scale: Scale, details: str
) -> str:
    """Return the page. `details` are what `details_of` gave, in this run or an earlier one."""
    body = [*page_heading(problem, row.name, row.file or row.name), *_mark(row, decision, scale)]
    if not row.was_judged:
        cause = "the judge could not run it" if row.verdict == JUDGE_FAULT else row.note
        body.append(tag("p", f"Your work was not judged: {cause}.", css="summary"))
    body.append(Markup(DETAILS + details + END))
    css = problem.drawing.css() if problem.drawing else ""
    return document("grade", f"{row.name}: {problem.title}", body, css)


def details_in(page: str) -> str:
    return page.partition(DETAILS)[2].rpartition(END)[0]


def details_of(
    problem: Problem,
    source: Source,
    report: Report,
    cases: Sequence[Case],
    mark: Mark,
    secret: bool,
    setting_words: Sequence[str],
) -> str:
    """Return how the program did. Of secret cases, that gives away only the one that is shown."""
    more: list[Markup] = []
    if shown := report.shown:
        program = "." if source.others else source.name
        more += _repeat(problem, program, shown, secret, setting_words)
    if secret:
        report = replace(
            report, results=tuple(_withheld(result, shown) for result in report.results)
        )
    more += [tag("h2", "Your program"), *_listings(source, report)]
    return "\n".join(report_parts(problem, report, cases, mark, more))


def _mark(row: Row, decision: Decision | None, scale: Scale) -> Iterator[Markup]:
    out_of = written(scale.out_of)
    if (points := row.settled_mark) is None:
        yield tag("p", "No mark yet", css="mark")
    else:
        yield tag("p", f"{written(scale.of(points))} / {out_of}", css="mark")
    said = []
    if row.was_judged and (row.teachers_mark is not None or scale.out_of != scale.full_mark):
        earned = f"The judge gave {written(row.total)} of {written(scale.full_mark)} points"
        scaled = f", which is {written(scale.of(row.total))} out of {out_of}"
        said.append(f"{earned}{scaled if scale.out_of != scale.full_mark else ''}.")
    if decision and (changes := decision.changes()):
        said.append(f"Your teacher decided: {'; '.join(changes)}.")
    if said:
        yield tag("p", " ".join(said))
    if row.comment:
        yield tag("p", tag("b", "Your teacher writes: "), row.comment, css="comment")


def _withheld(result: Result, shown: Attempt | None) -> Result:
    """Leave out the message of a secret case, as a program can put its input there."""
    is_known = group_of(result.name) == SAMPLE or (shown and shown.case.name == result.name)
    if is_known or not result.message:
        return result
    return replace(result, message="forgiven" if result.verdict == "AC" else WITHHELD)


def _repeat(
    problem: Problem, program: str, shown: Attempt, secret: bool, setting_words: Sequence[str]
) -> Iterator[Markup]:
    """Say how to run the case again. A secret one has no name outside this page."""
    case = shown.case
    is_public = not secret or group_of(case.name) == SAMPLE
    if not is_public and len(case.input) > LARGEST_INPUT:
        return
    yield tag("h3", "To run this case again")
    needs = "minejudge" if problem.bundled else "minejudge and this problem's folder"
    if len(case.input) <= LARGEST_INPUT:
        whole = "\n".join(printable_lines(keep_bytes(case.input), LARGEST_INPUT))
        yield tag("p", "Save the whole input as input.txt, and give that to your program.")
        yield tag("details", tag("summary", "The whole input"), tag("pre", whole, css="wide"))
    yield tag("p", f"If you have {needs}, this command judges it as it was judged here:")
    name = case.name if is_public else None
    yield tag("pre", repeat_command(problem, program, name, setting_words))


def _listings(source: Source, report: Report) -> Iterator[Markup]:
    """Yield each file with its lines numbered. The lines that hints point at are marked."""
    room = MOST_LINES
    for name, text in source.texts.items():
        hinted = {hint.line for hint in report.hints if hint.file == name}
        lines = list(enumerate(printable_lines(text, width=300), 1))
        shown = [(n, line) for n, line in lines if n <= room or n in hinted]
        room -= len(shown)
        if source.others:
            yield tag("h3", name)
        spans = (tag("mark" if n in hinted else "span", f"{n:4}  {line}\n") for n, line in shown)
        yield tag("pre", *spans, css="wide listing")
        if len(shown) < len(lines):
            yield tag("p", f"{len(lines) - len(shown)} more lines are left out.", css="quiet")
