"""A verdict depends neither on timing nor on what else happens on the machine."""

import sys

import pytest
from support import built, c_program, need, run_once

from checker.base.errors import JudgeError
from checker.execute.health import check_machine

# It stands in for gcc. Its first runs on a program end as gcc's do when cc1 is killed.
KILLED_COMPILER = """#!/bin/sh
case "$*" in *solution.c*)
    echo >>"{tally}"
    if [ "$(wc -l <"{tally}")" -le {times} ]; then
        echo "gcc: fatal error: Killed signal terminated program cc1" >&2
        exit 1
    fi
esac
exec {gcc} "$@"
"""


@pytest.mark.parametrize("own_command", [False, True])
def test_node_loses_no_output_when_it_exits(desk, own_command):
    need("node")
    for number in range(3):
        desk.write(f"cases/{number}.in", "")
        desk.write(f"cases/{number}.ans", ("x" * 99 + "\n") * 9000)
    desk.write(
        "a.js", "process.stdout.write(('x'.repeat(99) + '\\n').repeat(9000)); process.exit(0)"
    )
    program = ["--command", "node a.js"] if own_command else ["a.js"]
    assert desk.report("hawkins", *program, "--cases", "cases", "--no-hints")["verdict"] == "AC"


def test_a_program_that_is_killed_once_gets_another_try(desk):
    once = "import os\nif not os.path.exists('seen'): open('seen', 'w'); os.kill(os.getpid(), 9)\n"
    arguments = desk.one_case(once + "print('.')", "a.py")
    arguments[1:2] = ["--command", f"'{sys.executable}' a.py"]
    assert desk.report(*arguments)["verdict"] == "AC"


def test_a_program_that_is_killed_twice_gets_no_verdict():
    command = built(c_program("raise(SIGKILL)"))
    with pytest.raises(JudgeError, match="killed twice"):
        check_machine(command, run_once(command))


@pytest.mark.parametrize(("times", "status"), [(1, 0), (2, 2)])
def test_a_killed_compiler_is_no_compile_error(desk, times, status):
    script = KILLED_COMPILER.format(tally=desk.folder / "tally", times=times, gcc=need("gcc"))
    desk.write("killed", script).chmod(0o755)
    desk.use_as_gcc(desk.folder / "killed")
    done = desk.run("test", *desk.one_case(c_program()), "--no-sandbox")
    assert (done.returncode, "killed twice" in done.stderr) == (status, status == 2)
