"""Writes the problem's folder from what a package holds. It appears whole, or not at all."""

import itertools
import math
import re
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.files import check_writable, made_distinct, write_files
from checker.base.records import MIB, SAMPLE, Limits
from checker.base.text import listed, saved_bytes
from checker.export.markdown import TooDeep
from checker.export.own_statement import PAGE, PDF, page_notes
from checker.export.packing import portable_name, program_files
from checker.handin.errors import NoProgram
from checker.importing.kattis import read_kattis
from checker.importing.mooshak import CONTENT, read_mooshak
from checker.importing.package import Found, Package, Refusal, open_package
from checker.importing.programs import (
    ROOMY_SECONDS,
    Submission,
    placed,
    read_submissions,
    source_in,
    try_all,
)
from checker.judging.answers import promised_cases
from checker.judging.judge import default_settings
from checker.problem.cases import as_text
from checker.problem.loading import BEYOND, load_problem
from checker.problem.statement import SETTINGS

USUAL_MEGABYTES, USUAL_OUTPUT_MEGABYTES = 2048, 8  # what the Kattis format gives as typical
MAX_CASES_MEGABYTES = 2048  # links could repeat a file any number of times
READABLE_GROUPS = 10


@dataclass(frozen=True)
class Imported:
    submissions: list[Submission]
    notes: list[str]  # what was left out or assumed


def import_package(path: Path, out: Path) -> Imported:
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise JudgeError(f"{out} already exists: choose a new or empty folder")
    check_writable([out / "statement.md"], force=False)
    package = open_package(path)
    found = read_mooshak(package) if CONTENT in package.files else read_kattis(package)
    if package.lost:
        found.notes.append(f"left out, as they link to nothing inside it: {listed(package.lost)}")
    beside = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
    with tempfile.TemporaryDirectory(prefix=".minejudge-", dir=beside) as name:
        draft = Path(name).resolve()
        try:
            submissions = _write(package, found, draft)
        except JudgeError as error:
            raise JudgeError(str(error).replace(f"{draft}/", "")) from None
        out.mkdir(parents=True, exist_ok=True)
        for made in list(draft.iterdir()):
            made.rename(out / made.name)
    notes = [note.replace(f"{draft}/", "") for note in dict.fromkeys(found.notes)]
    return Imported(submissions, notes)


def _write(package: Package, found: Found, folder: Path) -> list[Submission]:
    def write(texts: Mapping[str, str]) -> None:
        write_files({folder / name: saved_bytes(text) for name, text in texts.items()})

    points = _points(found)
    for name, data in itertools.chain(found.files.items(), _cases(package, found, list(points))):
        write_files({folder / name: data})
    write(_checker(package, found))
    if not found.megabytes:
        found.notes.append(f"assumed a memory limit of {USUAL_MEGABYTES} MB: the package has none")
    longest = max(path.stat().st_size for path in folder.glob("given/*/*.ans"))
    roomy = max(USUAL_OUTPUT_MEGABYTES, 2 * longest / MIB)
    found.output_megabytes = found.output_megabytes or roomy
    limits = Limits(found.seconds or ROOMY_SECONDS, math.ceil(found.megabytes or USUAL_MEGABYTES))
    write({"statement.md": _statement(found, points, limits, {})})
    problem = load_problem(str(folder))
    list(_statement_notes(found, folder))  # refuse it now, and not after the programs have run
    cases, settings = promised_cases(problem), default_settings(problem)
    if found.checker and not problem.checker:
        raise Refusal(f"its output validator {found.checker} does not exit with 42 or 43")
    submissions, settings = try_all(
        problem, cases, settings, read_submissions(package, found), found
    )
    write(dict(placed(submissions, found.notes)))
    write({"statement.md": _statement(found, points, settings.limits, settings.language_limits)})
    found.notes += _statement_notes(found, folder)
    return submissions


def _points(found: Found) -> dict[str, int]:
    """Return whole points, in the same proportions, under names that a statement can give."""
    if not any(group.points for group in found.groups):
        raise JudgeError("the package has no cases that earn points")
    taken = [BEYOND] if found.groups[0].name == SAMPLE else [BEYOND, SAMPLE]
    names = made_distinct([*taken, *(portable_name(group.name) for group in found.groups)])
    exact = [group.points for group in found.groups]
    scale = 1
    while any(0 < worth * scale < 1 for worth in exact):  # rounding could leave it none
        scale *= 10
    if scale > 1:
        total, exact = sum(exact), [worth * scale for worth in exact]
        found.notes.append(
            f"multiplied the points by {scale}, as some groups have less than one: "
            f"grade with --out-of {total:g}"
        )
    if (single := sum(len(group.cases) == 1 for group in found.groups)) > READABLE_GROUPS:
        found.notes.append(
            f"{single} cases are each a group, as each earns its own points. For shorter reports, "
            "put those of equal points in one group, and add the line '- Marks: case'"
        )
    # round() takes 1.5 and 2.5 both to 2, which would leave the group between them nothing.
    sums = [0, *(math.floor(total + 0.5) for total in itertools.accumulate(exact))]
    whole = [after - before for before, after in itertools.pairwise(sums)]
    if not all(map(math.isclose, whole, exact)):
        found.notes.append("rounded the points of some groups, as a statement gives whole points")
    return dict(zip(names[len(taken) :], whole, strict=True))


def _cases(package: Package, found: Found, names: list[str]) -> Iterator[tuple[str, bytes]]:
    size, repeats, changed = 0, [], []
    for name, group in zip(names, found.groups, strict=True):
        seen = set()
        stems = made_distinct(portable_name(stem) for stem, _, _ in group.cases)
        for stem, (_, *paths) in zip(stems, group.cases, strict=True):
            given, answer = map(package.read, paths)
            if (size := size + len(given) + len(answer)) > MAX_CASES_MEGABYTES * MIB:
                raise JudgeError(f"the cases hold more than {MAX_CASES_MEGABYTES} MB")
            texts = as_text(given, paths[0]).encode(), as_text(answer, paths[1]).encode()
            if "exact spacing" in found.form and texts[1] != answer:
                raise Refusal(f"spacing must be exact, but not every line of {paths[1]} ends in LF")
            if texts in seen:
                repeats.append(paths[0])
                continue
            seen.add(texts)
            changed += paths[:1] if texts[0] != given else []
            yield f"given/{name}/{stem}.in", given
            yield f"given/{name}/{stem}.ans", answer
    if repeats:
        found.notes.append(f"left out, as their group has the same case already: {listed(repeats)}")
    if changed:
        found.notes.append(
            f"programs get these as UTF-8 with LF after each line: {listed(changed)}"
        )


def _checker(package: Package, found: Found) -> dict[str, str]:
    if not found.checker:
        return {}
    try:
        source = source_in(package, found.checker, found.fill_in)
    except NoProgram as error:
        raise Refusal(f"its output validator {found.checker} cannot be used ({error})") from None
    return {f"checker/{name}": text for name, text in program_files(source).items()}


def _statement(
    found: Found, points: Mapping[str, int], limits: Limits, by_language: Mapping[str, Limits]
) -> str:
    items = {
        "Time limit": f"{limits.seconds:.3f}".rstrip("0").rstrip(".") + " s",
        "Memory limit": f"{limits.megabytes} MB",
        **{
            f"Limits for {n}": f"{own.seconds} s, {own.megabytes} MB"
            for n, own in by_language.items()
        },
        "Output limit": f"{math.ceil(found.output_megabytes or 0)} MB",
        "Points": ", ".join(f"{group} {worth}" for group, worth in points.items()),
        "Compare": "" if found.checker else found.form,
        **{what: who for what, who in found.credits.items() if f"- {what}: " not in found.text},
    }
    lines = [
        f"- {label}: {' '.join(text.split())}" for label, text in items.items() if text.strip()
    ]
    own = " and ".join(name for name in (PDF, PAGE) if name in found.files)
    # An item of the text that looks like one of our settings gets another kind of bullet.
    text = re.sub(rf"(?im)^[-*](?= (?:{'|'.join(SETTINGS)}))", "+", found.text)
    text = text or (f"The statement is in {own}." if own else "")
    return f"# {' '.join(found.title.split())}\n\n" + "\n".join(lines) + f"\n\n{text}\n"


def _statement_notes(found: Found, folder: Path) -> Iterator[str]:
    if not (found.text or found.files.keys() & {PDF, PAGE}):
        yield "the package has no statement: write one in statement.md"
    try:
        yield from page_notes(load_problem(str(folder)), whole=True)
    except TooDeep:
        raise
    except JudgeError as error:
        yield str(error)
