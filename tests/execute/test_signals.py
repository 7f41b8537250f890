"""A signal acts at once and at any moment, and a closed stream is no crash."""

import os
import signal
import sys

import pytest
from support import ROOT, built, c_program, run_once

from checker.base.errors import JudgeError
from checker.execute.parallel import parallel_map

# Sends the judge Ctrl-C at the moment when it imports a module.
INTERRUPT_AT = f"""
import os, runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
module = sys.argv.pop(1)
sys.addaudithook(lambda event, a: event == "import" and a[0] == module and os.kill(os.getpid(), 2))
runpy.run_path({str(ROOT / "minejudge")!r}, run_name="__main__")
"""
# Two workers are deep in Python code, which no runner's end can stop.
BUSY_WORKERS = """
import os, signal, time
from checker.execute.parallel import parallel_map
def work(number):
    if number:
        os.kill(os.getpid(), signal.SIGINT)
    time.sleep(20)
    print("finished", flush=True)
parallel_map(work, [0, 1], 2)
"""


@pytest.mark.parametrize("module", ["checker.cli", "checker.problem.loading"])
def test_an_early_ctrl_c_is_one_line(desk, module):
    desk.command = [sys.executable, "-c", INTERRUPT_AT, module]
    done = desk.run("show")
    assert (done.returncode, done.stderr) == (130, "minejudge: interrupted\n")


def test_a_signal_does_not_wait_for_busy_workers(desk):
    desk.write("busy/statement.md", (ROOT / "problems/hawkins/statement.md").read_text())
    desk.write("busy/problem.py", BUSY_WORKERS)
    done = desk.run(
        "show", "./busy", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "minejudge: interrupted\n")


def test_programs_run_again_after_a_workers_error():
    def fail(_):
        raise JudgeError("the disk")

    with pytest.raises(JudgeError, match="the disk"):
        parallel_map(fail, [1, 2, 3], 2)
    assert run_once(built(c_program())).stdout == b".\n"


@pytest.mark.parametrize("closed", [(1,), (0, 1, 2)], ids=str)
def test_with_closed_streams_the_status_still_tells(desk, closed):
    def close():
        for number in closed:
            os.close(number)

    done = desk.run("test", *desk.one_case(c_program()), preexec_fn=close)
    assert (done.returncode, "Error" in done.stderr) == (0, False)


def test_a_stdout_that_takes_nothing_is_one_line(desk):
    with open("/dev/full", "w") as full:
        done = desk.run("show", stdout=full)
    assert (done.returncode, done.stderr) == (2, "minejudge: No space left on device\n")


def test_a_program_does_not_inherit_ignored_signals():
    command = built(c_program("raise(SIGUSR1)"))
    before = signal.signal(signal.SIGUSR1, signal.SIG_IGN)
    try:
        assert run_once(command).exit_code == -signal.SIGUSR1
    finally:
        signal.signal(signal.SIGUSR1, before)
