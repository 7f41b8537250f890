"""`minejudge stress` looks for an input on which a program fails, and shrinks it."""

import contextlib
import random
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from checker.base.console import Progress, note, paint_verdict
from checker.base.errors import JudgeError
from checker.base.files import check_writable, write_files
from checker.base.records import Attempt
from checker.base.text import as_word, counted, printable
from checker.commands.choice import declare_choice, problem_and_program
from checker.commands.options import (
    command_line,
    declare_force,
    declare_settings,
    number,
    settings_from,
)
from checker.execute.sandbox import Sandbox
from checker.execute.source import Source
from checker.handin.given import read_program
from checker.hints.find import why_it_fails
from checker.judging.generators import Generator, ProblemsGenerator, UsersGenerator, answered_ahead
from checker.judging.helper import answering, build_helper
from checker.judging.judge import default_settings, prepare, trying
from checker.judging.stress import Stress
from checker.problem.loading import Problem, label_of
from checker.report.diagnosis import print_diagnosis
from checker.report.terminal import print_outcome
from checker.report.wording import how_it_ran


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    declare_choice(parser)
    add("--gen", metavar="FILE", type=Path, help="a program that prints an input, given a seed")
    add("--brute", metavar="FILE", type=Path, help="a program whose answers are right")
    add("--seed", metavar="N", type=int, help="default: a fresh one")
    add("--seconds", metavar="S", type=number(float, 0.001, 10**6), default=10, help="default: 10")
    add("--out", metavar="FILE", type=Path, help="save the input, with its answer beside it")
    add("--no-hints", action="store_true", help="do not look for why the program fails")
    add("--verbose", action="store_true", help="print all that the short report leaves out")
    declare_settings(parser, parallel=False)
    declare_force(parser)


def run(arguments: Namespace) -> int:
    problem, source = problem_and_program(arguments)
    if not (problem.has_folder or (arguments.gen and arguments.brute)):
        raise JudgeError(
            "with no PROBLEM, stress needs --gen, a program that prints an input, "
            "and --brute, a program whose answers are right"
        )
    if arguments.out:
        check_writable(_saved_paths(arguments.out), arguments.force)
    settings = settings_from(arguments, problem, Path(source.folder))
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    # Only the user's own command is outside the sandbox, and not its helpers.
    has_own_command = source.command and not arguments.no_sandbox
    sandbox = default_settings(problem).sandbox if has_own_command else settings.sandbox
    reference, answers = _answers(arguments.brute, problem, source, sandbox)
    program, report = prepare(problem, source, settings)
    if program is None:
        print_outcome(report)
        return 1

    generator = _generator(arguments.gen, problem, sandbox)
    inputs = generator.fresh(seed)
    brute = arguments.brute and build_helper(problem, arguments.brute, sandbox)
    if brute and brute.language.name == "Python":
        inputs = answered_ahead(inputs, brute)
    for sentence in how_it_ran(report):
        note(sentence)
    with (
        answers as answer,
        trying(problem, program, settings) as try_case,
        Progress(f"seed {seed}:") as progress,
    ):
        stress = Stress(problem, generator, answer, try_case, progress.show)
        is_found = stress.find(inputs, arguments.seconds)
        tried = counted(stress.runs, "input")
        failure = stress.shrink() if is_found else None
    origin = printable(f"The answers come from {reference}.")
    if not failure:
        print(
            f"No failure in {tried} of up to {stress.largest} bytes, "
            f"tried for {arguments.seconds:g} s with seed {seed}. {origin}"
        )
        return 0
    saved = _save(failure, arguments.out) if arguments.out else ""
    print(f"{paint_verdict(failure.result.verdict)} after {tried}, {_how_shrunk(stress)}")
    silence = "" if failure.case.answer.strip() else " It printed nothing for this input."
    print(origin + silence, flush=True)
    failures = stress.evidence()
    results = tuple(each.result for each in failures)
    report = replace(report, results=results, smallest_failure=failure, evidence=tuple(failures))
    if not arguments.no_hints:
        report = why_it_fails(problem, source, report, [failure.case], settings)
    print_diagnosis(problem, report, arguments.verbose)
    print("\nRepeat it:", printable(_repeat(arguments, seed)))
    if saved:
        print(printable(saved))
    return 1


def _generator(path: Path | None, problem: Problem, sandbox: Sandbox | None) -> Generator:
    if path is None:
        return ProblemsGenerator(problem)
    with_no_driver = replace(problem, names={})
    return UsersGenerator(str(path), build_helper(with_no_driver, path, sandbox))


def _answers(
    brute: Path | None, problem: Problem, source: Source, sandbox: Sandbox | None
) -> tuple[str, AbstractContextManager[Callable[[bytes], bytes]]]:
    """Return the name of what gives the answers, and a way to start it. It is never `source`."""
    if not brute and "solve" in problem.defined:
        oracle = contextlib.nullcontext(lambda given: problem.solve(given.decode()).encode())
        return "the problem's solve()", oracle
    known = [brute] if brute else problem.solutions
    for path in known:
        if read_program(path, problem.driver).text != source.text:
            name = str(path) if brute else f"the problem's {label_of(path)}"
            return name, answering(problem, path, sandbox)
    lack = f"{known[0]} is the program under test" if known else "the problem has no solution"
    raise JudgeError(f"{lack}: give another program, whose answers are right, with --brute")


def _how_shrunk(stress: Stress) -> str:
    first, _ = stress.failures[0]
    end = " before shrinking was cut short." if stress.cut_short else "."
    if isinstance(stress.generator, ProblemsGenerator) or first.draws:
        return f"and shrunk in {counted(len(stress.failures) - 1, 'step')}{end}"
    return (
        f"and the shortest failure among {stress.others_seen} more was kept{end}\n"
        "To have it shrunk, write the generator in Python, with the module random."
    )


def _repeat(arguments: Namespace, seed: int) -> str:
    words = []
    for option, path in (("--gen", arguments.gen), ("--brute", arguments.brute)):
        if path:
            words += [option, as_word(path)]
    words += ["--seed", str(seed), "--seconds", f"{arguments.seconds:g}"]
    return command_line(arguments, "stress", *words)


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
