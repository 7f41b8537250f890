"""Decides the verdict of one run. docs/verdicts.md states the rules."""

import hashlib
import signal

from checker.base.records import MIB, Attempt, Case, Result
from checker.compare import Checker, Outcome, ask_checker, compare
from checker.execute.build import Program
from checker.execute.run import MAX_THREADS, SCRATCH_MEGABYTES, WALL_FACTOR, Run, Runner

LEAST_OUTPUT_CAP = 2 * MIB
OUTPUT_FACTOR = 4  # times the answer's size, if that is more

EXCEEDED = {
    "cpu": ("TLE", "CPU time passed the limit of {seconds:g} s"),
    "wall": ("TLE", f"wall time passed {WALL_FACTOR} x the limit of {{seconds:g}} s"),
    "memory": ("MLE", "memory passed the limit of {megabytes} MB"),
    "output": ("OLE", "output passed the cap of {cap:.3g} MB"),
    "disk": ("OLE", f"the program wrote more than {SCRATCH_MEGABYTES} MB of files"),
    "threads": ("RE", f"the program had more than {MAX_THREADS} threads or processes"),
}
# The kernel's own limits back up the runner's.
LIMIT_SIGNALS: dict[int, str] = {signal.SIGXCPU: "cpu", signal.SIGXFSZ: "output"}


def output_cap(answer: bytes) -> int:
    return max(LEAST_OUTPUT_CAP, OUTPUT_FACTOR * len(answer))


def attempt(
    runner: Runner,
    program: Program,
    case: Case,
    form: str,
    strict: bool,
    checker: Checker | None = None,
) -> Attempt:
    """Run the program on one case, and return the verdict with its evidence."""

    def compared(strict: bool) -> Outcome:
        if checker:
            return ask_checker(checker, case.input, case.answer, run.stdout)
        return compare(form, case.answer, run.stdout, strict)

    cap = output_cap(case.answer)
    run = runner(case.input, cap)
    verdict, message = fault_of(run, program, cap) or compared(strict)
    nearly_right = verdict == "PE"
    if verdict == "RE" and run.exit_code > 0 and compared(False)[0] == "AC":
        message += ", though its output is right"
        nearly_right = True
    behaviour = "" if verdict == "AC" else verdict + hashlib.sha256(run.stdout).hexdigest()[:8]
    used = run.cpu_ms, run.wall_ms, run.memory_kib
    result = Result(case.name, verdict, message, *used, nearly_right, behaviour)
    return Attempt(case, result, run.stdout, run.stderr)


def fault_of(run: Run, program: Program, cap: int) -> Outcome | None:
    """The verdict of a run that did not end well, whatever it printed."""
    if run.exit_code == 0 and not run.exceeded:
        return None
    exceeded = run.exceeded or LIMIT_SIGNALS.get(-run.exit_code)
    if not exceeded and _ran_out_of_memory(run, program.language.out_of_memory):
        exceeded = "memory"
    if exceeded:
        verdict, message = EXCEEDED[exceeded]
        return verdict, message.format(**vars(program.command.limits), cap=cap / MIB)
    if run.exit_code > 0:
        return "RE", f"exited with status {run.exit_code}"
    number = -run.exit_code
    name = next((known.name for known in signal.Signals if known == number), f"signal {number}")
    return "RE", f"killed by {name} ({signal.strsignal(number) or 'unknown'})"


def _ran_out_of_memory(run: Run, sign: str) -> bool:
    """Look at the last line that is not part of a stack trace, and not at debugging output."""
    lines = [line for line in run.stderr.split("\n") if line and not line.startswith("\t")]
    return bool(sign and lines) and sign in lines[-1]
