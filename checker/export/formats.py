"""The table of export formats. Each says what to write for a given --out."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.files import made_distinct
from checker.export.handout import handout_folder, handout_notes
from checker.export.kattis import Rights, kattis_package
from checker.export.mooshak import PROBLEM_ID, mooshak_folder, mooshak_notes
from checker.export.packing import portable_name, zipped
from checker.judging.answers import promised_cases
from checker.problem.cases import read_text
from checker.problem.loading import Problem, lack_of_solution


@dataclass(frozen=True)
class Export:
    files: Mapping[Path, bytes]
    notes: Iterable[str] = ()  # each way in which it differs from the problem
    folder: Path | None = None  # that holds the files, unless the export is one file


def _kattis(problem: Problem, out: Path, rights: Rights) -> Export:
    package, notes = kattis_package(problem, rights)
    return Export({_file(out, f"{problem.name}.zip"): package}, notes)


def _mooshak(problem: Problem, out: Path, rights: Rights) -> Export:
    _refuse_checker(problem, "mooshak")
    if _is_zip(out) and not PROBLEM_ID.fullmatch(out.stem):
        raise JudgeError(
            "Mooshak names the problem after the zip, so give that a name with only "
            "A to Z, a to z, digits, - and _"
        )
    return _folder_or_zip(out, mooshak_folder(problem), mooshak_notes(problem))


def _oj(problem: Problem, out: Path, rights: Rights) -> Export:
    _refuse_checker(problem, "oj")
    cases, files, notes = promised_cases(problem), dict[str, bytes](), []
    stems = made_distinct(portable_name(case.name) for case in cases)
    for stem, case in zip(stems, cases, strict=True):
        files |= {f"{stem}.in": case.input, f"{stem}.out": case.answer}
    if problem.form.startswith("words"):
        notes = ["oj compares output exactly, unless you give `oj test` the option --ignore-spaces"]
    return _folder_or_zip(out if out.name == "test" else out / "test", files, notes)


def _handout(problem: Problem, out: Path, rights: Rights) -> Export:
    return _folder_or_zip(out, handout_folder(problem), handout_notes(problem))


FORMATS: dict[str, Callable[[Problem, Path, Rights], Export]] = {
    "kattis": _kattis,
    "mooshak": _mooshak,
    "oj": _oj,
    "handout": _handout,
}


def make_export(problem: Problem, format_name: str, out: Path, rights: Rights) -> Export:
    """A problem's own format rewrites its reference solution."""
    if format_name != "kattis" and rights != Rights():
        raise JudgeError("only the kattis format takes --license and --rights-owner")
    if format_name in FORMATS and format_name not in problem.exports:
        return FORMATS[format_name](problem, out, rights)
    if format_name not in problem.exports:
        known = ", ".join([*FORMATS, *problem.exports])
        raise JudgeError(f"{problem.name} has no format '{format_name}': its formats are {known}")
    if not problem.solutions:
        raise JudgeError(f"{format_name} is made from a solution, and {lack_of_solution(problem)}")
    text = problem.exports[format_name](read_text(problem.solutions[0]))
    return Export({_file(out, problem.solutions[0].name): text.encode()})


def _refuse_checker(problem: Problem, format_name: str) -> None:
    case_matters = "any case" in problem.form and any(
        case.answer.lower() != case.answer.upper() for case in promised_cases(problem)
    )
    if problem.checker or case_matters or "within" in problem.form:
        what = problem.checker_name or f"'Compare: {problem.form}'"
        raise JudgeError(
            f"the {format_name} format cannot carry {what}, so it would refuse right answers "
            f"to {problem.name}. The kattis format can, unless it is a testlib checker"
        )


def _file(out: Path, name: str) -> Path:
    return out / name if out.is_dir() else out


def _is_zip(out: Path) -> bool:
    return out.suffix.lower() == ".zip" and not out.is_dir()


def _folder_or_zip(out: Path, files: Mapping[str, bytes], notes: Iterable[str]) -> Export:
    if _is_zip(out):
        return Export({out: zipped(files)}, list(notes))
    return Export({out / name: data for name, data in files.items()}, list(notes), out)
