"""The page that a student gets back: their mark, what the teacher decided, and the details."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from checker.base.text import keep_bytes, printable_lines
from checker.grading.judgement import JUDGE_FAULT, Judgement
from checker.grading.marks import Row, Scale
from checker.grading.view import View
from checker.judging.marks import format_mark
from checker.problem.loading import Problem
from checker.report.markup import Markup, document, tag
from checker.report.program_page import report_parts
from checker.report.wording import repeat_command

MOST_LINES = 1500  # of a program's listing
LARGEST_INPUT = 100_000  # in bytes, to give whole
CSS = ".exercise { border-top: 3px solid #888; margin-top: 2.5em; padding-top: 0.5em }"


def student_page(
    problems: Sequence[Problem],
    row: Row,
    views: Sequence[View | None],
    scale: Scale,
    setting_words: Sequence[str],
) -> str:
    """Return the page. `setting_words` are the options that give a student the same verdict."""
    name, title = row.student.name, ", ".join(problem.title for problem in problems)
    body = [tag("h1", name), tag("p", title, css="quiet"), *_mark(row, scale)]
    parts = [
        _details(problem, view, scale, setting_words) if view else [_unjudged(judgement)]
        for problem, judgement, view in zip(problems, row.judgements, views, strict=True)
    ]
    body += _exercises(problems, row, parts, scale) if len(problems) > 1 else parts[0]
    return document("grade", f"{name}: {title}", body, CSS)


def _exercises(
    problems: Sequence[Problem], row: Row, parts: Sequence[list[Markup]], scale: Scale
) -> Iterator[Markup]:
    """Yield a lab's marks, each with a link, and then a part for each exercise."""
    titles = [
        f"{p.title}: {'no mark' if points is None else _out_of(points, p.full_mark, scale)}"
        for p, points in zip(problems, row.parts, strict=True)
    ]
    links = (tag("a", title, href=f"#part-{number}") for number, title in enumerate(titles))
    yield tag("ul", *(tag("li", link) for link in links))
    for number, (title, part) in enumerate(zip(titles, parts, strict=True)):
        yield tag("h2", title, css="exercise", id=f"part-{number}")
        if row.judgements[number].verdict == "AC":  # so that what went wrong is near the top
            yield tag("details", tag("summary", "Accepted. Show the details"), *part)
        else:
            yield from part


def _out_of(points: float, most: float, scale: Scale) -> str:
    return f"{format_mark(scale.of(points))} / {format_mark(scale.of(most))}"


def _mark(row: Row, scale: Scale) -> Iterator[Markup]:
    if row.given is None:
        yield tag("p", "No mark yet", css="mark")
    else:
        yield tag("p", f"{format_mark(row.given)} / {format_mark(scale.out_of)}", css="mark")
    if row.changes:
        totals = [j.total for j in row.judgements if j.total is not None]
        earned = (
            f"The judge gave {_out_of(sum(totals), scale.full_mark, scale)}. " if totals else ""
        )
        yield tag("p", f"{earned}Your teacher decided: {'; '.join(row.changes)}.")
    if row.comment:
        yield tag("p", tag("b", "Your teacher writes: "), row.comment, css="comment")


def _unjudged(judgement: Judgement) -> Markup:
    """The judge's own error may quote a hidden case. Any other note names only their files."""
    cause = "the judge could not run it" if judgement.verdict == JUDGE_FAULT else judgement.note
    return tag("p", f"Not judged: {cause}.", css="summary")


def _details(problem: Problem, view: View, scale: Scale, words: Sequence[str]) -> list[Markup]:
    mark = replace(view.mark, points={g: scale.of(p) for g, p in view.mark.points.items()})
    worth = {group: scale.of(points) for group, points in problem.points.items()}
    more = [*_repeat(problem, view, words), tag("h2", "Your program"), *_listings(view)]
    return list(report_parts(problem, view.report, view.cases, mark, more, worth=worth))


def _repeat(problem: Problem, view: View, setting_words: Sequence[str]) -> Iterator[Markup]:
    """Say how to run the case again. One that is not public has no name outside this page."""
    if not (shown := view.report.shown):
        return
    is_small = len(shown.case.input) <= LARGEST_INPUT
    if not (is_small or view.is_public):
        return
    yield tag("h3", "To run this case again")
    if is_small:
        whole = "\n".join(printable_lines(keep_bytes(shown.case.input), LARGEST_INPUT))
        yield tag("p", "Save the whole input as input.txt, and give that to your program.")
        yield tag("details", tag("summary", "The whole input"), tag("pre", whole, css="wide"))
    needs = "minejudge" if problem.bundled else "minejudge and this problem's folder"
    yield tag("p", f"If you have {needs}, this command judges it as it was judged here:")
    program = "." if len(view.files) > 1 else view.report.program
    name = shown.case.name if view.is_public else None
    yield tag("pre", repeat_command(problem, program, name, setting_words))


def _listings(view: View) -> Iterator[Markup]:
    """Yield each file with its lines numbered. The lines that hints point at are marked."""
    room = MOST_LINES
    for name, text in view.files.items():
        hinted = {hint.line for hint in view.report.hints if hint.file == name}
        lines = list(enumerate(printable_lines(text, width=300), 1))
        shown = [(n, line) for n, line in lines if n <= room or n in hinted]
        room -= len(shown)
        yield tag("h3", name)
        spans = (tag("mark" if n in hinted else "span", f"{n:4}  {line}\n") for n, line in shown)
        yield tag("pre", *spans, css="wide listing")
        if len(shown) < len(lines):
            yield tag("p", f"{len(lines) - len(shown)} more lines are left out.", css="quiet")
