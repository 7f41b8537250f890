"""The table of export formats. Each says which files to write for a given --out."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.files import made_distinct
from checker.export.handout import handout_folder, handout_notes
from checker.export.kattis import Rights, kattis_notes, kattis_package
from checker.export.mooshak import PROBLEM_ID, mooshak_folder, mooshak_notes
from checker.export.own_statement import own_statement_notes
from checker.export.packing import portable_name, zipped
from checker.export.statement import Writer, left_out_prose
from checker.export.styles import HTML
from checker.judging.answers import promised_cases
from checker.problem.cases import read_text
from checker.problem.loading import Problem, lack_of_solution

Files = dict[Path, bytes]


def _kattis(problem: Problem, out: Path, rights: Rights) -> Files:
    return {_file(out, f"{problem.name}.zip"): kattis_package(problem, rights)}


def _mooshak(problem: Problem, out: Path, rights: Rights) -> Files:
    _refuse_checker(problem, "mooshak")
    if _is_zip(out) and not PROBLEM_ID.fullmatch(out.stem):
        raise JudgeError(
            "Mooshak names the problem after the zip, so give that a name with only "
            "A to Z, a to z, digits, - and _"
        )
    return _folder_or_zip(out, mooshak_folder(problem))


def _oj(problem: Problem, out: Path, rights: Rights) -> Files:
    _refuse_checker(problem, "oj")
    folder = out if out.name == "test" else out / "test"
    cases = promised_cases(problem)
    stems = made_distinct(portable_name(case.name) for case in cases)
    return {
        folder / f"{stem}{suffix}": data
        for stem, case in zip(stems, cases, strict=True)
        for suffix, data in ((".in", case.input), (".out", case.answer))
    }


def _handout(problem: Problem, out: Path, rights: Rights) -> Files:
    return _folder_or_zip(out, handout_folder(problem))


FORMATS: dict[str, Callable[[Problem, Path, Rights], Files]] = {
    "kattis": _kattis,
    "mooshak": _mooshak,
    "oj": _oj,
    "handout": _handout,
}
NOTES = {"kattis": kattis_notes, "mooshak": mooshak_notes, "handout": handout_notes}
SHORTENS_THE_STATEMENT = ("kattis", "mooshak")


def export_files(problem: Problem, format_name: str, out: Path, rights: Rights) -> Files:
    """Return the files to write. A problem's own format rewrites its reference solution."""
    if format_name != "kattis" and rights != Rights():
        raise JudgeError("only the kattis format takes --license and --rights-owner")
    is_own_handout = format_name == "handout" and format_name in problem.exports
    if format_name in FORMATS and not is_own_handout:
        return FORMATS[format_name](problem, out, rights)
    if format_name not in problem.exports:
        known = ", ".join([*FORMATS, *problem.exports])
        raise JudgeError(f"{problem.name} has no format '{format_name}': its formats are {known}")
    if not problem.solutions:
        raise JudgeError(f"{format_name} is made from a solution, and {lack_of_solution(problem)}")
    reference = problem.solutions[0]
    return {_file(out, reference.name): problem.exports[format_name](read_text(reference)).encode()}


def export_notes(problem: Problem, format_name: str) -> Iterator[str]:
    """Yield each way in which the export differs from the problem as this judge has it."""
    if format_name in NOTES:
        yield from NOTES[format_name](problem)
    if format_name in ("handout", "mooshak"):
        yield from statement_notes(problem, whole=format_name not in SHORTENS_THE_STATEMENT)
    if format_name == "oj" and problem.form.startswith("words"):
        yield "oj compares output exactly, unless you give `oj test` the option --ignore-spaces"
    if format_name in SHORTENS_THE_STATEMENT:
        for heading in left_out_prose(problem.statement):
            yield f"the statement's section '{heading.text}' is left out (line {heading.line})"


def statement_notes(problem: Problem, whole: bool) -> list[str]:
    """Return what a page of the statement leaves as typed or leaves out, each with its line."""
    writer = Writer(HTML, problem.folder)
    writer.body(problem.statement, whole)
    return [*writer.notes, *own_statement_notes(problem)]


def _refuse_checker(problem: Problem, format_name: str) -> None:
    case_matters = "any case" in problem.form and any(
        case.answer.lower() != case.answer.upper() for case in promised_cases(problem)
    )
    if problem.checker or case_matters or "within" in problem.form:
        what = problem.checker_name or f"'Compare: {problem.form}'"
        raise JudgeError(
            f"the {format_name} format cannot carry {what}, so it would refuse right answers "
            f"to {problem.name}. The kattis format can"
        )


def _file(out: Path, name: str) -> Path:
    return out / name if out.is_dir() else out


def _is_zip(out: Path) -> bool:
    return out.suffix.lower() == ".zip" and not out.is_dir()


def _folder_or_zip(out: Path, files: Mapping[str, bytes]) -> Files:
    if _is_zip(out):
        return {out: zipped(files)}
    return {out / name: data for name, data in files.items()}
