"""Decides the verdict of one run. docs/verdicts.md states the rules."""

import hashlib
import re
import signal
from collections.abc import Callable
from dataclasses import replace

from checker.base.records import MIB, Attempt, Case, Result
from checker.base.text import shorten
from checker.compare import Outcome, compare
from checker.execute.build import Program, check_runtime, in_users_terms
from checker.execute.health import check_machine
from checker.execute.run import MAX_THREADS, SCRATCH_MEGABYTES, WALL_FACTOR, Run, Runner
from checker.judging.crash import read_crash
from checker.problem.loading import Problem

Check = Callable[[bytes, bytes, bytes], Outcome]  # takes the input, the answer and the output

LEAST_OUTPUT_CAP = 2 * MIB
OUTPUT_FACTOR = 4  # times the answer's size, if that is more
LONGEST_EXCEPTION_NAME = 60

EXCEEDED = {
    "cpu": ("TLE", "CPU time passed the limit of {seconds:g} s"),
    "wall": ("TLE", f"wall time passed {WALL_FACTOR} x the limit of {{seconds:g}} s"),
    "memory": ("MLE", "memory passed the limit of {megabytes} MB"),
    "output": ("OLE", "output passed the cap of {cap:.3g} MB"),
    "disk": ("OLE", f"the program wrote more than {SCRATCH_MEGABYTES} MB of files"),
    "threads": ("RE", f"the program had more than {MAX_THREADS} threads or processes"),
}
# The kernel's own limits back up the runner's. Windows has neither signal.
LIMIT_SIGNALS: dict[int, str] = {
    getattr(signal, name): limit
    for name, limit in (("SIGXCPU", "cpu"), ("SIGXFSZ", "output"))
    if hasattr(signal, name)
}


def output_cap(answer: bytes) -> int:
    return max(LEAST_OUTPUT_CAP, OUTPUT_FACTOR * len(answer))


def attempt(
    problem: Problem,
    program: Program,
    runner: Runner,
    check: Check | None,
    strict: bool,
    case: Case,
) -> Attempt:
    """Run the program on one case, and return the verdict with its evidence.

    Raises JudgeError if the machine or the problem's checker, and not the program, is at fault.
    """

    def outcome_of(output: bytes, strict: bool = False) -> Outcome:
        if check:
            return check(case.input, case.answer, output)
        verdict, message = compare(problem.form, case.answer, output, strict)
        if problem.drawing:  # a board has no words to quote: the report draws it
            message = re.sub(r"^(line \d+)[:,].*", r"\1 is wrong", message)
        return verdict, message

    cap = problem.output_megabytes * MIB or output_cap(case.answer)
    run = runner(case.input, cap)
    if run.stderr:
        run = replace(run, stderr=in_users_terms(run.stderr, program.paths))
    verdict, message = fault_of(run, program, cap) or outcome_of(run.stdout, strict)
    if verdict != "AC":
        _rule_out_the_machine(program, run, verdict)
    used = run.cpu_ms, run.wall_ms, run.memory_kib
    behaviour = _behaviour(verdict, run, program, problem.form)
    result = Result(case.name, verdict, message, *used, behaviour=behaviour)
    tried = Attempt(case, result, run.stdout, run.stderr, run.exit_code)
    if verdict not in ("WA", "PE", "RE"):
        return tried
    from checker.judging.other_form import with_other_form  # a right program starts without it

    return replace(tried, result=with_other_form(problem, tried, outcome_of))


def fault_of(run: Run, program: Program, cap: int) -> Outcome | None:
    """Return the verdict of a run that did not end well, whatever it printed."""
    if run.exit_code == 0 and not run.exceeded:
        return None
    exceeded = run.exceeded or LIMIT_SIGNALS.get(-run.exit_code)
    if not exceeded and _ran_out_of_memory(run, program.language.out_of_memory):
        exceeded = "memory"
    if exceeded:
        verdict, message = EXCEEDED[exceeded]
        return verdict, message.format(**vars(program.command.limits), cap=cap / MIB)
    if run.exit_code > 0:
        message = f"exited with status {run.exit_code}"
    else:
        number = -run.exit_code
        message = f"killed by {signal_name(number)} ({signal.strsignal(number) or 'unknown'})"
    if crash := read_crash(program, run.stderr):
        message += f" after {shorten(crash.name, LONGEST_EXCEPTION_NAME)}"
        message += f" at line {crash.line}" if crash.line else ""
    return "RE", message


def signal_name(number: int) -> str:
    return next((known.name for known in signal.Signals if known == number), f"signal {number}")


def _rule_out_the_machine(program: Program, run: Run, verdict: str) -> None:
    command = program.command
    if command.users_own or run.exceeded:
        return
    check_machine(command, run)
    if verdict == "RE":
        check_runtime(program.language, command.limits, command.sandbox, program.options)


def _behaviour(verdict: str, run: Run, program: Program, form: str) -> str:
    """Return what a run did, leaving out what the verdict forgives and what varies by machine."""
    if verdict in ("WA", "PE"):
        output = run.stdout.replace(b"\r\n", b"\n").rstrip(b"\n")
        if form == "json":
            output = output.translate(None, b" \t\n")
        return f"{verdict} {hashlib.sha256(output).hexdigest()[:16]}"
    if verdict == "RE":
        crash = read_crash(program, run.stderr)
        return f"RE {crash.name if crash else min(run.exit_code, 1)}"
    return "" if verdict == "AC" else verdict


def _ran_out_of_memory(run: Run, sign: str) -> bool:
    """Return whether the runtime's last word, before any stack trace or note, is that sign."""
    lines = run.stderr.split("\n")
    said = [line for line in lines if line and not line.startswith(("\t", "note: "))]
    return bool(sign and said) and sign in said[-1]
