"""The legacy Kattis/ICPC problem package, which Kattis and DOMjudge read."""

import json
import re
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.files import made_distinct
from checker.base.places import BUNDLE, PACKAGE
from checker.base.records import MIB, group_of
from checker.export.packing import portable_name, zipped
from checker.export.statement import TEX, TEXT, escape_tex, render
from checker.judging.verdict import output_cap
from checker.problem.cases import promised_cases, read_text
from checker.problem.loading import Problem
from checker.problem.mistakes import mistakes_of

LICENSES = ("unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission")

# The format has four verdicts. Its tools report running out of memory as a crash.
VERDICT_FOLDERS = {
    "WA": "wrong_answer",
    "PE": "wrong_answer",
    "TLE": "time_limit_exceeded",
    "RE": "run_time_error",
    "MLE": "run_time_error",
}

INPUT_VALIDATOR = '''"""Exits with 42 if standard input is a valid input, else with 43."""

import sys

from definition.problem import validate

try:
    valid = validate(sys.stdin.buffer.read().decode()) is not False
except (ValueError, AssertionError) as error:
    print(error, file=sys.stderr)
    valid = False
sys.exit(42 if valid else 43)
'''

OUTPUT_VALIDATOR_MAIN = """

if __name__ == "__main__":  # called as: INPUT ANSWER FEEDBACK_FOLDER < OUTPUT
    import sys
    from pathlib import Path

    verdict, message = compare({form!r}, Path(sys.argv[2]).read_bytes(), sys.stdin.buffer.read())
    if verdict != "AC":
        Path(sys.argv[3], "judgemessage.txt").write_text(verdict + ": " + message + "\\n")
    sys.exit(42 if verdict == "AC" else 43)
"""


@dataclass(frozen=True)
class Rights:
    license: str | None = None
    owner: str | None = None


def kattis_package(problem: Problem, rights: Rights) -> bytes:
    if not problem.solutions:
        raise JudgeError(f"a Kattis package needs a solution: add solution.py to {problem.folder}")
    cases = promised_cases(problem)
    output_megabytes = -(-max(output_cap(case.answer) for case in cases) // MIB)
    files = {
        "problem.yaml": _problem_yaml(problem, rights, output_megabytes),
        ".timelimit": f"{problem.limits.seconds:g}\n",
        "problem_statement/problem.en.tex": (
            f"\\problemname{{{escape_tex(problem.title)}}}\n\n{render(problem.statement, TEX)}"
        ),
        "problem_statement/problem.txt": f"{problem.title}\n\n{render(problem.statement, TEXT)}",
        "input_validators/validate/main.py": INPUT_VALIDATOR,
        # One file, because DOMjudge flattens the folder and runs whichever source comes first.
        "output_validators/compare/compare.py": (
            read_text(PACKAGE / "compare.py") + OUTPUT_VALIDATOR_MAIN.format(form=problem.form)
        ),
    }
    for name, path in _validator_sources(problem):
        files[f"input_validators/validate/{name}"] = read_text(path)
    for number, case in enumerate(cases, 1):
        kind = "sample" if group_of(case.name) == "sample" else "secret"
        stem = f"data/{kind}/{number:0{len(str(len(cases)))}}-{portable_name(case.name)}"
        files[f"{stem}.in"], files[f"{stem}.ans"] = case.input.decode(), case.answer.decode()
    programs = [("accepted", path) for path in problem.solutions]
    programs += [(VERDICT_FOLDERS.get(m.verdict, ""), m.path) for m in mistakes_of(problem)]
    stems = made_distinct(portable_name(path.stem) for _, path in programs)
    for stem, (folder, path) in zip(stems, programs, strict=True):
        if folder:
            files[f"submissions/{folder}/{stem}{path.suffix.lower()}"] = read_text(path)
    return zipped({name: text.encode() for name, text in files.items()})


def _problem_yaml(problem: Problem, rights: Rights, output_megabytes: int) -> str:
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
    }
    lines = [
        f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in keys.items() if value
    ]
    lines += ["limits:", f"  memory: {problem.limits.megabytes}", f"  output: {output_megabytes}"]
    return "\n".join(lines) + "\n"


def _validator_sources(problem: Problem) -> Iterator[tuple[str, Path]]:
    """The problem's own code, and the shared code that it imports."""
    found = problem.folder.rglob("*.py")
    own = [path for path in found if path.parent.name not in ("mistakes", "drivers")]
    yield from ((f"definition/{path.relative_to(problem.folder)}", path) for path in own)
    code = "".join(map(read_text, own))
    shared = set(re.findall(r"^(?:from|import) problems\.(\w+)", code, re.MULTILINE))
    for package in shared:
        for path in (BUNDLE / "problems" / package).glob("*.py"):
            yield f"problems/{package}/{path.name}", path
    if shared or "checker.drawing" in code:
        yield "checker/drawing.py", PACKAGE / "drawing.py"
