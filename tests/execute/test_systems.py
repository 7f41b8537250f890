"""The judge on systems other than Linux with glibc. test_verdicts.py has their verdicts."""

import subprocess
import sys

import pytest
from support import ROOT, c_program, need

from checker.execute.run import unenforced, why_no_sandbox
from checker.execute.runner_program import PLAIN_POSIX

pytestmark = pytest.mark.portability

# Starts the judge in a Python that lacks what Python lacks on Windows.
AS_ON_WINDOWS = f"""
import asyncio, os, shutil, signal, subprocess, sys, tempfile, urllib.request, uuid, zipfile
for module in ("fcntl", "resource", "pwd", "grp", "termios"):
    sys.modules[module] = None
for name in ("getuid", "geteuid", "fork", "killpg", "sched_getaffinity", "statvfs", "O_NOFOLLOW"):
    delattr(os, name)
on_windows = "SIGABRT SIGFPE SIGILL SIGINT SIGSEGV SIGTERM SIG_DFL SIG_IGN".split()
for name in dir(signal):
    if name.startswith(("SIG", "ITIMER", "setitimer", "alarm")) and name not in on_windows:
        delattr(signal, name)
shutil.which = lambda name, **options: None
sys.platform = "win32"
sys.path.insert(0, {str(ROOT)!r})
from checker.cli import main
sys.exit(main())
"""


@pytest.fixture
def windows(desk):
    desk.command = [sys.executable, "-c", AS_ON_WINDOWS]
    return desk


def test_plain_posix_says_what_it_cannot_enforce(monkeypatch):
    monkeypatch.setenv(PLAIN_POSIX, "1")
    assert why_no_sandbox()
    assert "memory is judged after the run" in unenforced()
    assert "process group" in unenforced()
    assert "\n" not in unenforced()


def test_linux_enforces_everything(sandbox):
    assert unenforced() is None


def test_plain_posix_grades_only_when_told(plain_desk):
    plain_desk.write("class/a.c", c_program())
    assert "--no-sandbox" in plain_desk.refusal("grade", "hawkins", "class", "--out", "out")


@pytest.mark.parametrize("processor", ["aarch64", "x86_64"])
def test_the_runner_compiles_for_macos(tmp_path, processor):
    zig = need("zig")
    sources = sorted((ROOT / "checker" / "runner").glob("*.c"))
    flags = ["-target", f"{processor}-macos", "-Wall", "-Wextra", "-Werror"]
    subprocess.run([zig, "cc", *flags, "-c", *sources], cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    "words",
    [
        "--help",
        "show hawkins",
        "export hawkins --format kattis --out a.zip",
        "test --help",
        "grade --help",
    ],
)
def test_on_windows_what_runs_no_program_works(windows, words):
    done = windows.run(*words.split())
    assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


@pytest.mark.parametrize(
    "words", ["test hawkins a.c", "run hawkins a.c", "grade hawkins . --out o", "solutions"]
)
def test_on_windows_the_rest_says_to_use_wsl(windows, words):
    assert "use WSL" in windows.refusal(*words.split())


def test_run_tests_finds_the_judge_through_a_chain_of_links(desk):
    (desk.folder / "inner").mkdir()
    (desk.folder / "inner" / "first").symlink_to(ROOT / "run_tests.sh")
    (desk.folder / "second").symlink_to("inner/first")
    desk.command = [desk.folder / "second"]
    assert "minejudge solutions" in desk.run("--help").stdout
