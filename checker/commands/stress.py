"""`minejudge stress` looks for an input on which a program fails, and shrinks it."""

import random
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from checker.base.console import Progress, note, paint_verdict
from checker.base.errors import JudgeError
from checker.base.files import check_writable, write_files
from checker.base.records import Attempt
from checker.base.text import counted, printable
from checker.commands.options import (
    command_line,
    declare_force,
    declare_problem,
    declare_program,
    declare_settings,
    number,
    program_from,
    settings_from,
)
from checker.hints.find import Hinter
from checker.hints.patterns import Patterns
from checker.judging.judge import prepare, trying
from checker.judging.stress import Stress
from checker.problem.loading import load_problem
from checker.report.terminal import print_failure, print_hints, print_outcome
from checker.report.wording import how_it_ran


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    declare_problem(parser)
    declare_program(parser)
    add("--seed", metavar="N", type=int, help="default: a fresh one")
    add("--seconds", metavar="S", type=number(float, 0.001, 10**6), default=10, help="default: 10")
    add("--out", metavar="FILE", type=Path, help="save the input, with its answer beside it")
    add("--no-hints", action="store_true", help="do not look for why the program fails")
    declare_settings(parser, parallel=False)
    declare_force(parser)


def run(arguments: Namespace) -> int:
    problem = load_problem(arguments.problem)
    source = program_from(arguments, problem)
    if arguments.out:
        check_writable(_saved_paths(arguments.out), arguments.force)
    settings = settings_from(arguments, problem, Path(source.folder))
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    program, report = prepare(problem, source, settings)
    if program is None:
        print_outcome(report)
        return 1

    for sentence in how_it_ran(report):
        note(sentence)
    with trying(problem, program, settings) as try_case, Progress(f"seed {seed}:") as progress:
        stress = Stress(problem, try_case, seed, progress.show)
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
    again = ["--seed", str(seed), "--seconds", f"{arguments.seconds:g}"]
    print("Repeat it:", printable(command_line(arguments, "stress", *again)))
    if saved:
        print(printable(saved))
    report = replace(report, results=(failure.result,), smallest_failure=failure)
    hinter = Hinter(problem, [failure.case], settings, all_cases=False)
    patterns = Patterns() if arguments.no_hints else hinter.patterns(report, source)
    print_failure(problem, replace(failure, focus=patterns.focus), "Smallest failure found")
    if not arguments.no_hints:
        print_hints(hinter.add_to(report, source, patterns).hints)
    return 1


def _saved_paths(out: Path) -> tuple[Path, Path]:
    if not out.name or out.suffix == ".ans":
        raise JudgeError("--out names the input, as in --out cases/found.in")
    return out, out.with_suffix(".ans")


def _save(failure: Attempt, out: Path) -> str:
    """Write the input and its answer, and return what to tell the user."""
    input_path, answer_path = _saved_paths(out)
    write_files({input_path: failure.case.input, answer_path: failure.case.answer})
    hint = "" if out.suffix == ".in" else " For --cases, the input's name must end in .in."
    return f"Wrote {input_path} and {answer_path}.{hint}"
