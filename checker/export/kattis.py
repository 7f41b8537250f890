"""Writes the legacy Kattis/ICPC problem package, which Kattis and DOMjudge read."""

import json
import math
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.files import made_distinct
from checker.base.records import MIB, SAMPLE, Case, group_of
from checker.base.text import saved_bytes
from checker.export.own_statement import PAGE, PDF, own_statements
from checker.export.packing import portable_name, program_files, zipped
from checker.export.statement import Writer, escaped
from checker.export.styles import TEX, TEXT, escape_tex
from checker.export.validators import try_validators, validator_files
from checker.handin.given import read_program
from checker.judging.answers import promised_cases
from checker.judging.verdict import output_cap
from checker.problem.loading import Problem, lack_of_solution
from checker.problem.mistakes import mistakes_of
from checker.problem.statement import title_line

# DOMjudge takes 128 MB of the limit for Java's own use. If none is left, the first Java
# submission is an internal error, which turns Java off for the whole installation.
LEAST_MEGABYTES = 256

LICENSES = ("unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission")

# The format has four verdicts. Its tools report running out of memory as a crash.
VERDICT_FOLDERS = {
    "WA": "wrong_answer",
    "PE": "wrong_answer",
    "TLE": "time_limit_exceeded",
    "RE": "run_time_error",
    "MLE": "run_time_error",
}


@dataclass(frozen=True)
class Rights:
    license: str | None = None
    owner: str | None = None


def kattis_package(problem: Problem, rights: Rights) -> tuple[bytes, list[str]]:
    """Return the zip, once its validators have been seen to start, and notes on what differs."""
    if not problem.solutions:
        raise JudgeError(f"a Kattis package needs a solution, and {lack_of_solution(problem)}")
    cases = promised_cases(problem)
    statements, notes = _statements(problem)
    largest = max(output_cap(case.answer) for case in cases)
    files = {
        "problem.yaml": _problem_yaml(problem, rights, math.ceil(largest / MIB)).encode(),
        ".timelimit": f"{problem.limits.seconds:g}\n".encode(),
        **{f"problem_statement/{name}": data for name, data in statements.items()},
        **validator_files(problem),
        **dict(_data(cases)),
        **{name: saved_bytes(text) for name, text in _submissions(problem)},
    }
    package = zipped(files, with_folders=True)
    try_validators(package, cases[0])
    return package, [*notes, *_notes_on_limits(problem)]


def _notes_on_limits(problem: Problem) -> Iterator[str]:
    megabytes = _megabytes(problem)
    if megabytes != problem.limits.megabytes:
        causes = []
        if problem.limits.megabytes < LEAST_MEGABYTES:
            causes.append("DOMjudge sets 128 MB aside to start Java")
        if megabytes > LEAST_MEGABYTES:
            causes.append("all languages share one limit")
        allowed = f"the package allows {megabytes} MB of memory, not {problem.limits.megabytes}"
        yield f"{allowed}: {', and '.join(causes)}"
    factors = [
        f"{limits.seconds / problem.limits.seconds:.3g} for {language}"
        for language, limits in problem.language_limits.items()
        if limits.seconds != problem.limits.seconds
    ]
    if factors:
        listed = ", ".join(factors)
        yield f"the package has one time limit: on DOMjudge, use time factors of {listed}"


def _statements(problem: Problem) -> tuple[dict[str, bytes], list[str]]:
    """Return the statement as TeX with its pictures, the teacher's own files, and what is lost."""
    own, writer = own_statements(problem), Writer(TEX, problem.folder)
    files = {f"problem{Path(name).suffix}": own[name] for name in (PDF, PAGE) if name in own}
    files["problem.txt"] = f"{problem.title}\n\n{Writer(TEXT).body(problem.statement)}".encode()
    if own:
        shown = PDF if PDF in own else PAGE
        writer.notes.append(f"DOMjudge shows {shown}, and Kattis shows statement.md")
    if PDF not in own and len(own) > 1:
        writer.notes.append(f"DOMjudge cannot show the pictures of {PAGE}: add a {PDF}")
    try:
        title = escaped(escape_tex, problem.title, title_line(problem.statement))
        heading = f"\\problemname{{{title}}}\n%% plainproblemname: {problem.title}\n\n"
        files["problem.en.tex"] = (heading + writer.body(problem.statement)).encode()
    except JudgeError as error:
        if PDF not in own:
            raise
        return files, [f"the package has {PDF} for DOMjudge, but no TeX for Kattis: {error}"]
    return files | writer.pictures, writer.notes


def _megabytes(problem: Problem) -> int:
    stated = [problem.limits, *problem.language_limits.values()]
    return max(LEAST_MEGABYTES, *(limits.megabytes for limits in stated))


def _problem_yaml(problem: Problem, rights: Rights, output_cap_megabytes: int) -> str:
    if rights.license not in (None, *LICENSES):
        raise JudgeError(f"--license must be one of: {', '.join(LICENSES)}")
    if rights.license == "public domain" and rights.owner:
        raise JudgeError("a problem in the public domain has no --rights-owner")
    if rights.license not in (None, "unknown", "public domain") and not rights.owner:
        raise JudgeError(f"the licence '{rights.license}' needs a --rights-owner")
    keys = {
        "name": problem.title,
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, f"minejudge:{problem.name}:{problem.title}")),
        "license": rights.license,
        "rights_owner": rights.owner,
        "validation": "custom",
        "validator_flags": " ".join(problem.checker_arguments),
    }
    lines = [
        f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in keys.items() if value
    ]
    output = problem.output_megabytes or output_cap_megabytes
    lines += ["limits:", f"  memory: {_megabytes(problem)}", f"  output: {output}"]
    return "\n".join(lines) + "\n"


def _data(cases: Sequence[Case]) -> Iterator[tuple[str, bytes]]:
    """Yield the cases' files. The format needs secret cases, so samples alone serve as both."""
    shown = {(case.input, case.answer) for case in cases if group_of(case.name) == SAMPLE}
    only_samples = all((case.input, case.answer) in shown for case in cases)
    seen = set()  # groups may share a case, but a package needs it only once
    for number, case in enumerate(cases, 1):
        stem = f"{number:0{len(str(len(cases)))}}-{portable_name(case.name)}"
        kind = "sample" if (case.input, case.answer) in shown else "secret"
        if (case.input, case.answer) in seen:
            continue
        seen.add((case.input, case.answer))
        for folder in (kind, "secret") if only_samples else (kind,):
            yield f"data/{folder}/{stem}.in", case.input
            yield f"data/{folder}/{stem}.ans", case.answer


def _submissions(problem: Problem) -> Iterator[tuple[str, str]]:
    """Yield the solutions and mistakes, but for bare functions, which need this judge's driver."""
    programs = [("accepted", path) for path in problem.solutions]
    programs += [(VERDICT_FOLDERS.get(m.verdict, ""), m.program) for m in mistakes_of(problem)]
    stems = made_distinct(portable_name(path.stem) for _, path in programs)
    for stem, (folder, path) in zip(stems, programs, strict=True):
        source = read_program(path, problem.driver)
        if folder and not problem.driver(source.language.name, source.text):
            for name, text in program_files(source).items():
                needs_folder = source.others or source.language.names
                ending = f"/{name}" if needs_folder else Path(name).suffix.lower()
                yield f"submissions/{folder}/{stem}{ending}", text
