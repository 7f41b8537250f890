"""Nothing survives a case or the judge, and judges do not disturb each other."""

import json
import os
import signal

import pytest
from support import c_program, solution, wait_until

ESCAPE = "if (!fork()) { setsid(); if (fork()) _exit(0); sleep(15); _exit(0); } usleep(100000)"
MODES = pytest.mark.parametrize("flags", [[], ["--no-sandbox"]], ids=["sandbox", "no_sandbox"])


@MODES
@pytest.mark.parametrize(("ending", "verdict"), [("", "AC"), ("sleep(15)", "TLE")])
def test_nothing_survives_a_case(any_desk, flags, ending, verdict):
    report = any_desk.judge(c_program(f"{ESCAPE}; {ending}"), "--time-limit", 0.2, *flags)
    assert report["verdict"] == verdict
    assert not any_desk.processes()


@MODES
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=str)
def test_nothing_survives_the_judge(any_desk, flags, number):
    source = c_program(f'{ESCAPE}; creat("ready", 0600); sleep(15)')
    arguments = ["hawkins", any_desk.write("a.c", source), "--jobs", 2, "--time-limit", 30, *flags]
    with any_desk.start(
        "test",
        *arguments,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as judge:
        wait_until(lambda: len(list(any_desk.folder.glob(".tmp/*/ready"))) == 2)
        assert len(any_desk.processes()) >= (6 if flags else 4)
        os.killpg(judge.pid, number)
        _, said = judge.communicate(timeout=10)
    if number == signal.SIGKILL:
        wait_until(lambda: not any_desk.processes(), seconds=10)
    else:
        assert (judge.returncode, said) == (130, "minejudge: interrupted\n")
    assert not any_desk.processes()
    assert not any_desk.scratch()


def test_a_program_dies_with_its_runner(any_desk):
    source = c_program('dprintf(creat("runner", 0600), "%d.", getppid()); sleep(15)')
    with any_desk.start("test", *any_desk.one_case(source), "--time-limit", 30) as judge:
        wait_until(lambda: any(path.read_text() for path in any_desk.folder.glob(".tmp/*/runner")))
        runner = int(next(any_desk.folder.glob(".tmp/*/runner")).read_text().rstrip("."))
        assert runner in any_desk.processes()
        os.kill(runner, signal.SIGKILL)
        assert "the runner failed" in judge.communicate(timeout=10)[1]
    assert judge.returncode == 2
    wait_until(lambda: not any_desk.processes(), seconds=10)


def test_a_case_starts_in_an_empty_folder(desk):
    arguments = desk.one_case(c_program('if (open("note", O_CREAT | O_EXCL, 0) < 0) return 1'))
    desk.write("one/2.in", "1 1\n.\n1 1\n")
    assert desk.report(*arguments, "--jobs", 1)["verdict"] == "AC"


def test_judges_can_share_a_new_cache_at_once(any_desk):
    source = any_desk.write("a.c", solution("hawkins.c").read_bytes())
    env = {"XDG_CACHE_HOME": str(any_desk.folder / "new cache")}
    judges = [any_desk.start("test", "hawkins", source, "--json", env=env) for _ in range(2)]
    assert [json.loads(judge.communicate()[0])["verdict"] for judge in judges] == ["AC", "AC"]
