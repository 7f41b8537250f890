"""Writes a Kattis package's validators, with the code that they need, and runs them once."""

import io
import pprint
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

from checker.base.errors import JudgeError
from checker.base.places import BUNDLE, PACKAGE
from checker.base.records import Case
from checker.base.text import keep_bytes, saved_bytes
from checker.export.packing import program_files
from checker.judging.checking import ACCEPTED, REFUSED, is_testlib_checker
from checker.judging.helper import read_with_testlib
from checker.problem.loading import Problem

INPUT_VALIDATOR_PATH = "input_validators/validate/main.py"
OUTPUT_VALIDATOR_PATH = "output_validators/compare/compare.py"
TRIAL_SECONDS = 60

CARRIED_SUFFIXES = (".py", ".txt", ".csv", ".tsv", ".json", ".dat")  # code, and data that it reads
NOT_CARRIED = ("given", "mistakes", "set_aside", "drivers", "starter.py")
# An import from the bundle, also inside a function. Each word in it may name a module.
IMPORT = re.compile(rb"\b(?:from|import) (?:[\w., ]*, *)?(?:problems|checker)\b[^\n(]*(?:\([^)]*)?")
FOR_AUTHORS = ("compare", "drawing", "patterns")  # the judge's modules that a problem may import

INPUT_VALIDATOR = '''"""Exits with 42 if standard input is a valid input, else with 43."""

import sys

from definition.problem import validate

getattr(sys, "set_int_max_str_digits", int)(0)  # a number may have any length
data = sys.stdin.buffer.read()
for keywords in {keywords!r}:
    try:
        if validate(data.decode(), **keywords) is not False:
            sys.exit(42)
    except (ValueError, AssertionError) as error:
        print(error, file=sys.stderr)
sys.exit(43)
'''
NO_VALIDATE = (
    b'def validate(text):\n    "The problem states no rules, so any UTF-8 text will do."\n'
)

OUTPUT_VALIDATOR_MAIN = """

if __name__ == "__main__":  # called as: INPUT ANSWER FEEDBACK_FOLDER < OUTPUT
    import sys
    from pathlib import Path

    getattr(sys, "set_int_max_str_digits", int)(0)  # a number may have any length
    verdict, message = {call}, Path(sys.argv[2]).read_bytes(), sys.stdin.buffer.read())
    if verdict != "AC":
        Path(sys.argv[3], "judgemessage.txt").write_text(f"{{verdict}}: {{message}}\\n", "utf-8")
    sys.exit(42 if verdict == "AC" else 43)
"""
ASK_CHECKER = """

def decide(given, answer, output):
    import tempfile

    # Unpack the problem's code where a validator is sure to be allowed to write.
    with tempfile.TemporaryDirectory(dir=Path(sys.argv[3]).absolute()) as folder:
        for name, data in FILES.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        sys.path.insert(0, folder)
        try:
            from definition.problem import CHECKER

            return ask_checker(CHECKER, given, answer, output)
        except SystemExit:
            raise RuntimeError("CHECKER must not exit") from None


FILES = """


def validator_files(problem: Problem) -> dict[str, bytes]:
    groups = [{"group": group} for group in problem.points if problem.validates_by_group]
    validates = "validate" in problem.defined
    code = _carried_code(problem) if validates else {"definition/problem.py": NO_VALIDATE}
    return {
        INPUT_VALIDATOR_PATH: INPUT_VALIDATOR.format(keywords=groups or [{}]).encode(),
        **{f"input_validators/validate/{name}": data for name, data in code.items()},
        **{name: saved_bytes(text) for name, text in _output_validator(problem).items()},
    }


def _output_validator(problem: Problem) -> dict[str, str]:
    """Return its files. Ours is one, as DOMjudge flattens the folder and runs its first source."""
    if problem.checker_program:
        if is_testlib_checker(source := read_with_testlib(problem.checker_program)):
            raise JudgeError(
                f"the kattis format cannot carry {problem.checker_name}, which is a testlib "
                "checker: Kattis calls a checker in another way, and wants it to exit with 42 or 43"
            )
        return {f"output_validators/checker/{n}": text for n, text in program_files(source).items()}
    code, call = (PACKAGE / "compare.py").read_text("utf-8"), f"compare({problem.form!r}"
    if problem.checker:
        code += ASK_CHECKER + pprint.pformat(_carried_code(problem)) + "\n"
        call = "decide(Path(sys.argv[1]).read_bytes()"
    return {OUTPUT_VALIDATOR_PATH: code + OUTPUT_VALIDATOR_MAIN.format(call=call)}


def _carried_code(problem: Problem) -> dict[str, bytes]:
    """Return the problem's own files as the package `definition`, with all that they import."""
    files = _package(problem.folder, "definition")
    unread = list(files.values())
    while unread:
        for name in set(re.findall(rb"\w+", b" ".join(IMPORT.findall(unread.pop())))):
            shared = _shared_code(name.decode())
            unread += [data for path, data in shared.items() if path not in files]
            files |= shared
    return dict(sorted(files.items()))


def try_validators(package: bytes, case: Case) -> None:
    """Run both validators from the finished package, and raise JudgeError if one cannot start."""
    with tempfile.TemporaryDirectory(prefix="minejudge-export-") as name:
        folder = Path(name)
        zipfile.ZipFile(io.BytesIO(package)).extractall(folder)
        (folder / "input").write_bytes(case.input)
        (folder / "answer").write_bytes(case.answer)
        (folder / "feedback").mkdir()
        _try("input", [INPUT_VALIDATOR_PATH], case.input, folder, (ACCEPTED,))
        if (folder / OUTPUT_VALIDATOR_PATH).exists():  # a checker program needs nothing of ours
            words = [OUTPUT_VALIDATOR_PATH, "input", "answer", "feedback/"]
            _try("output", words, case.answer, folder, (ACCEPTED, REFUSED))


def _package(folder: Path, name: str) -> dict[str, bytes]:
    files = {}
    for path in folder.rglob("*"):
        parts = path.relative_to(folder).parts
        is_hidden = any(part.startswith(".") for part in parts)
        is_wanted = path.suffix in CARRIED_SUFFIXES and parts[0] not in NOT_CARRIED
        if is_wanted and not is_hidden and path.is_file():
            files["/".join([name, *parts])] = path.read_bytes()
    return files


def _shared_code(name: str) -> dict[str, bytes]:
    """Return the files of one of the bundle's modules, or none if it has no such module."""
    if name not in FOR_AUTHORS:
        return _package(BUNDLE / "problems" / name, f"problems/{name}")
    # With __init__.py, this package comes before any other `checker` that is installed.
    return {"checker/__init__.py": b"", f"checker/{name}.py": (PACKAGE / f"{name}.py").read_bytes()}


def _try(kind: str, words: list[str], given: bytes, folder: Path, statuses: Sequence[int]) -> None:
    """Run a validator with the standard library alone, under PyPy if possible, as Kattis does."""
    python = shutil.which("pypy3") or sys.executable
    try:
        done = subprocess.run(
            [python, "-E", "-S", "-B", *words],
            input=given,
            cwd=folder,
            capture_output=True,
            timeout=TRIAL_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise JudgeError(f"the package's {kind} validator ran for over {TRIAL_SECONDS} s") from None
    if done.returncode not in statuses:
        said = keep_bytes(done.stderr).strip().rpartition("\n")[2]
        raise JudgeError(
            f"the package's {kind} validator fails under {python}: "
            f"{said or f'it exits with status {done.returncode}'}. It can use only the standard "
            "library, the folder's own files, `problems`, `checker.drawing`, `checker.compare` and "
            "`checker.patterns`"
        )
