"""`minejudge stress` looks for an input on which a program fails, and shrinks it."""

import random
import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from checker.base.console import Progress, paint_verdict
from checker.base.errors import JudgeError
from checker.base.files import check_writable, write_files
from checker.base.records import Attempt, Report
from checker.base.text import counted, printable, printable_lines
from checker.commands.options import (
    declare_force,
    declare_problem,
    declare_settings,
    number,
    settings_from,
)
from checker.execute.build import CompileError, build, read_source
from checker.execute.run import start_runner
from checker.judging.stress import Stress
from checker.judging.verdict import attempt
from checker.problem.loading import Problem, load_problem
from checker.report.terminal import print_failure, print_outcome

LONGEST_INPUT_PRINTED = 600  # bytes


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    declare_problem(parser)
    add("file", metavar="FILE", type=Path, help="the program's source")
    add("--seed", metavar="N", type=int, help="default: a fresh one")
    add("--seconds", metavar="S", type=number(float, 0.001, 10**6), default=10, help="default: 10")
    add("--out", metavar="FILE", type=Path, help="save the input, with its answer beside it")
    declare_settings(parser, parallel=False)
    declare_force(parser)


def run(arguments: Namespace) -> int:
    problem = load_problem(arguments.problem)
    source = read_source(arguments.file)
    if arguments.out:
        check_writable(_saved_paths(arguments.out), arguments.force)
    settings = settings_from(arguments, problem, arguments.file.parent)
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    try:
        program = build(problem, source, settings.limits, settings.sandbox)
    except CompileError as error:
        print_outcome(Report(source.name, settings.limits, False, compile_error=str(error)))
        return 1

    with start_runner(program.command) as runner, Progress(f"seed {seed}:") as progress:
        stress = Stress(
            problem,
            lambda case: attempt(
                runner, program, case, problem.form, settings.strict, problem.checker
            ),
            seed,
            progress.show,
        )
        found = stress.find(arguments.seconds)
        tried = counted(stress.runs, "input")
        failure = found and stress.shrink(found)
    if not failure:
        print(
            f"No failure in {tried} of up to {stress.largest} bytes, "
            f"tried for {arguments.seconds:g} s with seed {seed}."
        )
        return 0
    saved = _save(failure, arguments.out) if arguments.out else ""
    print(
        f"{paint_verdict(failure.result.verdict)} after {tried}, "
        f"and shrunk in {counted(stress.steps, 'step')}"
        + (" before shrinking was cut short." if stress.cut_short else ".")
    )
    print("Repeat it:", printable(_repeating_command(arguments, seed)))
    if saved:
        print(printable(saved))
    _print_finding(problem, failure)
    return 1


def _saved_paths(out: Path) -> tuple[Path, Path]:
    if not out.name or out.suffix == ".ans":
        raise JudgeError("--out names the input, as in --out cases/found.in")
    return out, out.with_suffix(".ans")


def _save(failure: Attempt, out: Path) -> str:
    """Returns what to tell the user."""
    input_path, answer_path = _saved_paths(out)
    write_files({input_path: failure.case.input, answer_path: failure.case.answer})
    hint = "" if out.suffix == ".in" else " For --cases, the input's name must end in .in."
    return f"Wrote {input_path} and {answer_path}.{hint}"


def _print_finding(problem: Problem, failure: Attempt) -> None:
    if problem.drawing and len(failure.case.input) <= LONGEST_INPUT_PRINTED:
        print("", *printable_lines(failure.case.input.decode(), LONGEST_INPUT_PRINTED), sep="\n")
    print_failure(problem, failure, "Smallest failure found")


def _repeating_command(arguments: Namespace, seed: int) -> str:
    program = sys.argv[0] if Path(sys.argv[0]).name == "minejudge" else "minejudge"
    file = str(arguments.file)
    words = [program, "stress", arguments.problem, f"./{file}" if file[0] == "-" else file]
    words += ["--seed", str(seed), "--seconds", f"{arguments.seconds:g}"]
    for option in ("time_limit", "memory_limit", "strict", "no_sandbox"):
        if value := getattr(arguments, option):
            words += [f"--{option.replace('_', '-')}", *([] if value is True else [str(value)])]
    return shlex.join(words)
