"""Brings in a package's programs, and tries them in the sandbox for what the package leaves open.

That is each wrong program's exact verdict and the groups that it passes, and often the time limit.
"""

import ast
import functools
import math
import posixpath
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from checker.base.errors import JudgeError
from checker.base.files import made_distinct
from checker.base.languages import find_tool, language_of
from checker.base.records import Case, Limits
from checker.execute.parallel import parallel_map, usable_cpus
from checker.execute.source import Source
from checker.export.packing import portable_name, program_files
from checker.handin.errors import NoProgram
from checker.handin.program import choose_program
from checker.importing.package import Found, Package, Refusal
from checker.judging.checking import start_checker
from checker.judging.judge import Settings, prepare
from checker.judging.trials import ROOM_FACTOR, Tryout, trial
from checker.problem.loading import Problem
from checker.problem.mistakes import PASSES, VERDICT

ROOMY_SECONDS = 10  # for a right program while the limit is open, and the limit if none can be run
PYTHON = "Python"
RENAMED = {".C": ".cpp", ".py3": ".py"}
PYTHON_2 = re.compile(r"\A#!.*(?:python2|pypy2)|\b(?:raw_input|xrange)\(")


@dataclass(frozen=True)
class Submission:
    path: str
    source: Source
    verdicts: tuple[str, ...]  # that its folder allows
    tried: Tryout | None = None

    @property
    def is_right(self) -> bool:
        return self.verdicts == ("AC",)

    @property
    def verdict(self) -> str:
        return self.tried.report.verdict if self.tried else self.verdicts[0]


def source_in(package: Package, path: str, fill_in: Callable[[str], str]) -> Source:
    """Return the program in a file or a folder, or raise NoProgram with the reason."""
    files = {}
    for inner in package.under(path) or [path]:
        stem, suffix = posixpath.splitext(inner[len(path) + 1 :] or posixpath.basename(path))
        files[stem + RENAMED.get(suffix, suffix)] = functools.partial(package.read, inner)
    if not any(map(language_of, files)):
        raise NoProgram("in a language that this judge lacks")
    source = choose_program(files)
    others = tuple((name, fill_in(text)) for name, text in source.others)
    source = replace(source, text=fill_in(source.text), others=others)
    if source.language.name == PYTHON and _is_python_2(source.text):
        raise NoProgram("in Python 2")
    return source


def _is_python_2(text: str) -> bool:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return bool(re.search(r"\bprint +[^ (]", text) or PYTHON_2.search(text))
    return bool(PYTHON_2.search(text)) and not re.search(r"\b(?:raw_input|xrange) *=|= *raw_", text)


def read_submissions(package: Package, found: Found) -> list[Submission]:
    submissions, left_out = [], dict[str, list[str]]()
    for path, verdicts in found.programs.items():
        try:
            submissions.append(Submission(path, source_in(package, path, found.fill_in), verdicts))
        except (NoProgram, JudgeError) as error:
            left_out.setdefault(str(error), []).append(path.removeprefix("submissions/"))
    found.notes += [f"left out, {cause}: {', '.join(paths)}" for cause, paths in left_out.items()]
    return submissions


def try_all(
    problem: Problem,
    cases: Sequence[Case],
    settings: Settings,
    submissions: Sequence[Submission],
    found: Found,
) -> tuple[list[Submission], Settings]:
    """Try the right programs, settle the time limits by them, and then try the wrong ones."""

    def can_run(one: Submission) -> bool:
        try:
            if not settings.sandbox:
                raise JudgeError("this system has no sandbox")
            return bool(find_tool(one.source.language))
        except JudgeError as error:
            found.notes.append(f"some programs were not tried, as {error}")
            return False

    def try_wrong(limited: Settings, one: Submission) -> Submission:
        by_group = not one.verdicts[0] and sum(map(bool, problem.points.values())) > 1
        try:
            return replace(one, tried=trial(problem, one.source, cases, limited, by_group))
        except JudgeError as error:  # as when the checker cannot cope with a wrong output
            found.notes.append(f"{one.path} cannot be judged: {error}")
            return replace(one, verdicts=("",))

    runnable = list(filter(can_run, submissions))
    roomy = replace(problem.limits, seconds=max(ROOMY_SECONDS, 3 * (found.seconds or 0)))
    first = replace(settings, language_limits={PYTHON: roomy}, jobs=usable_cpus())
    # Fill the cache first, so that no CPU waits for a compiler later.
    builds: list[Callable[[], object]] = [functools.partial(_try_checker, problem, cases[0], first)]
    builds += [functools.partial(prepare, problem, one.source, first) for one in runnable]
    parallel_map(lambda build: build(), builds, first.jobs)
    right = [
        replace(one, tried=trial(problem, one.source, cases, first, by_group=False))
        for one in runnable
        if one.is_right
    ]
    if right and all(one.verdict in ("WA", "PE", "OLE") for one in right) and right[0].tried:
        raise Refusal(f"no accepted program passes: {right[0].path} gets {right[0].tried.outcome}")
    wrong = [one for one in runnable if not one.is_right]
    settings = replace(settings, jobs=first.jobs if len(wrong) == 1 else 1)
    limited, notes = _with_time_limits(settings, right, found)
    tried = parallel_map(functools.partial(try_wrong, limited), wrong, first.jobs)
    if any(one.verdicts == ("TLE",) and one.verdict != "TLE" for one in tried):
        # Kattis times Python under PyPy, so the Python here may have made the limit too long.
        shorter, its_notes = _with_time_limits(settings, right, found, counts_python=False)
        if shorter.limits.seconds < limited.limits.seconds:
            limited, notes = shorter, its_notes
            tried = parallel_map(functools.partial(try_wrong, limited), wrong, first.jobs)
    found.notes += notes
    return right + tried + [one for one in submissions if one not in runnable], limited


def _try_checker(problem: Problem, case: Case, settings: Settings) -> None:
    """It must at least build, and give a verdict."""
    if not (settings.sandbox and problem.checker):
        return
    try:
        with start_checker(problem, settings.sandbox) as check:
            check(case.input, case.answer, case.answer)
    except JudgeError as error:
        raise Refusal(f"its output validator in {error}") from None


def _with_time_limits(
    settings: Settings, right: Sequence[Submission], found: Found, counts_python: bool = True
) -> tuple[Settings, list[str]]:
    """Work out a missing limit as Kattis does. Python gets its own if it needs one."""
    timed = [(one.tried.seconds, one) for one in right if one.tried and one.verdict == "AC"]
    in_python = max((s for s, one in timed if one.source.language.name == PYTHON), default=0)
    counted = [s for s, one in timed if counts_python or one.source.language.name != PYTHON]
    limits, own, notes = settings.limits, {}, []
    if not found.seconds and counted:
        steps = max(1, math.ceil(max(counted) * found.time_factor / found.time_step))
        limits = replace(limits, seconds=steps * found.time_step)
        notes.append(
            f"assumed a time limit of {limits.seconds:g} s, as the package has none: at least "
            f"{found.time_factor:g} times the {max(counted) * 1000:.0f} ms of its slowest accepted "
            + ("program" if counts_python else "program outside Python")
        )
    elif not found.seconds:
        notes.append(f"assumed a time limit of {limits.seconds:g} s, with nothing to go by")
    if ROOM_FACTOR * in_python > limits.seconds:
        own[PYTHON] = Limits(math.ceil(ROOM_FACTOR * in_python), limits.megabytes)
        notes.append(
            f"gave Python a time limit of {own[PYTHON].seconds} s: an accepted program takes "
            f"{in_python:.2f} s here, where Python is not the faster PyPy"
        )
    return replace(settings, limits=limits, language_limits=own), notes


def placed(submissions: Sequence[Submission], notes: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each program's files. One that is not right or wrong, as it should be, is set aside."""
    taken: dict[tuple[str, str], list[str]] = {}  # the names, by folder and suffix
    for one in submissions:
        folder, source = "solutions" if one.is_right else "mistakes", one.source
        if one.verdict in ("", "CE") or one.is_right != (one.verdict == "AC"):
            folder = "set_aside"
        elif not one.is_right:
            source = replace(source, text=_with_claim(one))
        if one.tried and one.verdict not in one.verdicts:
            notes.append(f"{one.path} gets {one.tried.outcome} here, and is in {folder}/")
        suffix = "" if source.others else PurePosixPath(source.name).suffix
        names = taken.setdefault((folder, suffix), [])
        names.append(portable_name(PurePosixPath(one.path).stem))
        path = f"{folder}/{made_distinct(names)[-1]}{suffix}"
        for inner, text in program_files(source).items():
            yield f"{path}/{inner}" if source.others else path, text
    if unknown := [one.path for one in submissions if not one.verdict]:
        notes.append(f"in set_aside/, as their verdicts are not known: {', '.join(unknown)}")


def _with_claim(mistake: Submission) -> str:
    """Return the source with a first line that says what `verify` should hold it to."""
    text, stated = mistake.source.text, VERDICT.search(mistake.source.text)
    passes = mistake.tried.passes if mistake.tried else ()
    if stated and stated[1] == mistake.verdict and not (passes or PASSES.search(text)):
        return text
    mark = "#" if mistake.source.language.name == PYTHON else "//"
    claim = f"Verdict: {mistake.verdict}" + (f". Passes: {', '.join(passes)}" if passes else "")
    text = re.sub(r"\A#!.*\n", "", PASSES.sub(r"Passed: \1", text))
    return f"{mark} {claim}\n{text}"
