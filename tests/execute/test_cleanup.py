"""Nothing survives a case or the judge, and judges do not disturb each other."""

import json
import os
import signal

import pytest
from support import built, c_menu, wait_until

from checker.execute.run import start_runner

ESCAPE = "if (!fork()) { setsid(); if (fork()) _exit(0); sleep(15); _exit(0); } usleep(50000)"
STAY_IN_GROUP = "if (!fork()) { sleep(15); _exit(0); }"
PROGRAM = c_menu(
    {
        "escape": ESCAPE,
        "escape_and_sleep": f'{ESCAPE}; creat("ready", 0600); sleep(15)',
        "child": STAY_IN_GROUP,
        "child_and_sleep": f'{STAY_IN_GROUP}; creat("ready", 0600); sleep(15)',
        "name_the_runner": 'dprintf(creat("runner", 0600), "%d.", getppid()); sleep(15)',
        "leave_a_note": 'if (open("note", O_CREAT | O_EXCL, 0) < 0) return 1',
    }
)
MODES = pytest.mark.parametrize("flags", [[], ["--no-sandbox"]], ids=["sandbox", "no_sandbox"])


def start_judge(desk, behaviour, cases, *flags):
    for number in range(cases):
        desk.write(f"cases/{number}.in", behaviour)
        desk.write(f"cases/{number}.ans", ".\n")
    return desk.start(
        *["test", "hawkins", desk.write("a.c", PROGRAM), "--cases", "cases", *flags],
        *["--jobs", cases, "--time-limit", 30],
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def assert_signal_ends_all(desk, judge, number, running):
    with judge:
        wait_until(lambda: len(list(desk.folder.glob(".tmp/*/ready"))) == 2)
        assert len(desk.processes()) >= running
        os.killpg(judge.pid, number)
        _, said = judge.communicate(timeout=10)
    if number != signal.SIGKILL:
        assert (judge.returncode, said.splitlines()[-1]) == (130, "minejudge: interrupted")


@MODES
def test_nothing_survives_a_case(any_desk, flags):
    answers = {"escape": ".\n", "escape_and_sleep": ".\n"}
    cases = any_desk.judge_each(PROGRAM, answers, "--time-limit", 0.1, *flags)
    assert [cases[key]["verdict"] for key in answers] == ["AC", "TLE"]
    assert not any_desk.processes()


@MODES
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=str)
def test_nothing_survives_the_judge(any_desk, flags, number):
    judge = start_judge(any_desk, "escape_and_sleep", 2, *flags)
    assert_signal_ends_all(any_desk, judge, number, running=6 if flags else 4)
    if number == signal.SIGKILL:
        wait_until(lambda: not any_desk.processes(), seconds=10)
    assert not any_desk.processes()
    assert not any_desk.scratch()


@pytest.mark.portability
def test_plain_posix_ends_the_programs_group(plain_desk):
    assert plain_desk.judge_each(PROGRAM, {"child": ".\n"})["child"]["verdict"] == "AC"
    wait_until(lambda: not plain_desk.processes(), seconds=10)
    judge = start_judge(plain_desk, "child_and_sleep", 2)
    assert_signal_ends_all(plain_desk, judge, signal.SIGKILL, running=6)
    wait_until(lambda: not plain_desk.processes(), seconds=10)
    assert not plain_desk.scratch()


def test_a_program_dies_with_its_runner(any_desk):
    with start_judge(any_desk, "name_the_runner", 1) as judge:
        wait_until(lambda: any(path.read_text() for path in any_desk.folder.glob(".tmp/*/runner")))
        runner = int(next(any_desk.folder.glob(".tmp/*/runner")).read_text().rstrip("."))
        assert runner in any_desk.processes()
        os.kill(runner, signal.SIGKILL)
        assert "the runner failed" in judge.communicate(timeout=10)[1]
    assert judge.returncode == 2
    wait_until(lambda: not any_desk.processes(), seconds=10)


def test_a_case_starts_in_an_empty_folder():
    with start_runner(built(PROGRAM)) as runner:
        assert [runner(b"leave_a_note", 99).exit_code for _ in range(2)] == [0, 0]


def test_judges_can_share_a_new_cache_at_once(any_desk):
    arguments = any_desk.one_case(PROGRAM)
    env = {"XDG_CACHE_HOME": str(any_desk.folder / "new cache")}
    judges = [any_desk.start("test", *arguments, "--json", "--no-hints", env=env) for _ in range(2)]
    assert [json.loads(judge.communicate()[0])["verdict"] for judge in judges] == ["AC", "AC"]
