"""The table of export formats. Each says which files to write for a given --out."""

from collections.abc import Callable
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.files import made_distinct
from checker.export.handout import handout_folder
from checker.export.kattis import Rights, kattis_package
from checker.export.mooshak import mooshak_folder
from checker.export.packing import portable_name
from checker.problem.cases import promised_cases, read_text
from checker.problem.loading import Problem

Files = dict[Path, bytes]


def _kattis(problem: Problem, out: Path, rights: Rights) -> Files:
    return {_file(out, f"{problem.name}.zip"): kattis_package(problem, rights)}


def _mooshak(problem: Problem, out: Path, rights: Rights) -> Files:
    return {out / name: data for name, data in mooshak_folder(problem).items()}


def _oj(problem: Problem, out: Path, rights: Rights) -> Files:
    folder = out if out.name == "test" else out / "test"
    cases = promised_cases(problem)
    stems = made_distinct(portable_name(case.name) for case in cases)
    return {
        folder / f"{stem}{suffix}": data
        for stem, case in zip(stems, cases, strict=True)
        for suffix, data in ((".in", case.input), (".out", case.answer))
    }


def _handout(problem: Problem, out: Path, rights: Rights) -> Files:
    return {out / name: data for name, data in handout_folder(problem).items()}


FORMATS: dict[str, Callable[[Problem, Path, Rights], Files]] = {
    "kattis": _kattis,
    "mooshak": _mooshak,
    "oj": _oj,
    "handout": _handout,
}


def export_files(problem: Problem, format_name: str, out: Path, rights: Rights) -> Files:
    """A problem may add formats of its own, each a rewriting of its reference solution."""
    if format_name != "kattis" and rights != Rights():
        raise JudgeError("only the kattis format takes --license and --rights-owner")
    if format_name in FORMATS:
        return FORMATS[format_name](problem, out, rights)
    if format_name not in problem.exports or not problem.solutions:
        known = ", ".join([*FORMATS, *problem.exports])
        raise JudgeError(f"{problem.name} has no format '{format_name}': its formats are {known}")
    reference = problem.solutions[0]
    return {_file(out, reference.name): problem.exports[format_name](read_text(reference)).encode()}


def _file(out: Path, name: str) -> Path:
    return out / name if out.is_dir() else out
