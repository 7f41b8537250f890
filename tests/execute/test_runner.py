"""What a command sees of the runner: its streams, its environment and its folder."""

import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from support import built, c_menu, run_once

from checker.base.errors import JudgeError
from checker.base.records import MIB, Limits
from checker.execute.run import Command, start_runner, why_no_sandbox
from checker.execute.runner_program import PLAIN_POSIX
from checker.execute.sandbox import Sandbox

PROGRAM = c_menu(
    {
        "reopen": 'for (int i = 0; i < 3; i++) write(creat("/dev/stdout", 0600), "abc" + i, 1)',
        "map": "struct stat s; fstat(0, &s);"
        "fwrite(mmap(0, s.st_size, PROT_READ, MAP_PRIVATE, 0, 0), s.st_size, 1, stdout)",
        "by_name": 'char b[9]; fputs(fgets(b, 9, fopen("/dev/stdin", "r")), stdout)',
        "stderr": 'int n; scanf("%d", &n); while (n--) fprintf(stderr, "%d", n % 10)',
        "variable": 'fputs(getenv("EXTRA"), stdout)',
    },
    "#include <sys/mman.h>\n#include <sys/stat.h>",
)


@pytest.fixture(params=["linux", pytest.param("plain_posix", marks=pytest.mark.portability)])
def command(request, monkeypatch):
    if request.param == "plain_posix":
        monkeypatch.setenv(PLAIN_POSIX, "1")
    return built(PROGRAM, sandbox=None if why_no_sandbox() else Sandbox())


def users_own(*words, seconds=5):
    limits = Limits(seconds, 128)
    return Command(words, Path(words[0]), Path.cwd(), limits, Sandbox(), users_own=True)


def test_stdout_is_a_pipe_and_stdin_is_a_file(command):
    large = b"map " + b"x" * MIB
    with start_runner(command) as runner:
        assert runner(large, 2 * MIB).stdout == large + b".\n"
        assert runner(b"reopen", MIB).stdout == b"abc.\n"
        assert runner(b"by_name", MIB).stdout == b"by_name.\n"


def test_output_may_fill_the_cap_but_not_pass_it(command):
    with start_runner(command) as runner:
        fits, passes = runner(b"map", 5), runner(b"map", 4)
    assert (fits.exceeded, fits.stdout) == (None, b"map.\n")
    assert (passes.exceeded, passes.stdout) == ("output", b"map.")


def test_the_cut_in_a_long_stderr_is_marked(command):
    def digits(count):
        return "".join(str(n % 10) for n in reversed(range(count)))

    assert run_once(command, b"stderr 8192").stderr == digits(8192)
    whole = digits(20000)
    cut = f"{whole[:4096]}\n[... {20000 - 8192} bytes cut ...]\n{whole[-4096:]}"
    assert run_once(command, b"stderr 20000").stderr == cut


def test_a_command_can_have_more_variables(command):
    command = replace(command, environment=(("EXTRA", "two words"),))
    assert run_once(command, b"variable").stdout == b"two words.\n"


def test_a_program_that_cannot_start_is_the_judges_fault(command):
    with pytest.raises(JudgeError, match="no-such-program: No such file"):
        run_once(replace(command, words=(str(command.folder / "no-such-program"),)))


def test_the_users_own_command_has_their_folder_and_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MINE", "yes")
    (tmp_path / "kept").write_text("kept ")
    script = "cat kept; echo $MINE; head -c 70000000 /dev/zero >large"
    run = run_once(users_own("sh", "-c", script))
    assert (run.exceeded, run.exit_code, run.stdout) == (None, 0, b"kept yes\n")
    assert sorted(os.listdir()) == ["kept", "large"]
    assert os.path.getsize("large") == 70_000_000
    os.remove("large")


def test_the_users_own_command_keeps_to_the_limits():
    assert run_once(users_own("sleep", "5", seconds=0.05)).exceeded == "wall"
    assert run_once(users_own(sys.executable, "-c", "b'x' * (200 << 20)")).exceeded == "memory"
