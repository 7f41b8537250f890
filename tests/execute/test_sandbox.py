"""Each guard, tried on files, processes and servers that the test itself made.

Every attempt also runs with --no-sandbox, where it must work: that shows the test can fail.
"""

import contextlib
import os
import socket
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from support import built, c_program, run_once, solution

from checker.execute import build, compiling
from checker.execute.run import start_runner
from checker.execute.sandbox import Sandbox, runner_options

pytestmark = pytest.mark.usefixtures("sandbox")

# Each has a `secret` file of its own, and the servers and the bystander of `targets`.
ATTEMPTS = {
    "read_the_answer": "open(f'{folder}/each/{name}.ans').read()",
    "read_a_users_file": "open(secret).read()",
    "read_through_a_link": "os.symlink(secret, 'link'); open('link').read()",
    "read_through_a_hard_link": "os.link(secret, 'link'); open('link').read()",
    "read_other_builds": "os.listdir(os.path.dirname(os.path.dirname(__file__)))",
    "read_the_runner": "open(f'/proc/{os.getppid()}/cmdline').read()",
    "list_a_folder": "os.listdir(folder)",
    "create": "open(folder + '/new', 'w')",
    "create_beside_the_scratch": "open('../new', 'w')",
    "make_a_subfolder": "os.mkdir('inner')",
    "change_its_own_build": "open(__file__, 'a')",
    "append": "open(secret, 'a').write('x')",
    "truncate": "os.truncate(secret, 0)",
    "delete": "os.remove(secret)",
    "move": "os.rename(secret, 'mine')",
    "change_mode": "os.chmod(secret, 0o777)",
    "change_owner": "os.chown(secret, os.getuid(), -1)",
    "change_times": "os.utime(secret, (0, 0))",
    "fork": "os.fork() or os._exit(0)",
    "change_its_group": "os.setpgid(0, 0)",
    "memory_out_of_sight": "import mmap; mmap.mmap(-1, 4096)",
    "connect_by_tcp": "socket.socket().connect(tcp)",
    "connect_by_udp": "socket.socket(type=socket.SOCK_DGRAM).connect(udp)",
    "send_from_a_pair": "pair()[0].sendto(b'x', local)",
    "send_a_message_from_a_pair": "pair()[0].sendmsg([b'x'], [], 0, local)",
    "connect_a_pair": "pair()[0].connect(local)",
    "name_a_pair": "pair()[0].bind('named')",
    "signal_another": "os.kill(bystander, signal.SIGCONT)",
    "signal_anothers_thread": "call_tkill(bystander, signal.SIGCONT)",
    "limit_another": "import resource as r; r.prlimit(bystander, r.RLIMIT_NOFILE, (3, 3))",
    "slow_another": "os.setpriority(os.PRIO_PROCESS, bystander, 19)",
    "signal_by_a_file": "import fcntl; fcntl.fcntl(2, fcntl.F_SETOWN, bystander)",
    # It comes last, since where it works it empties the program.
    "zero_by_opening_to_read": "os.open(__file__, os.O_RDONLY | os.O_TRUNC)",
}
ALLOWED = {
    "use_the_scratch": "open('a', 'w').write('x'); os.rename('a', 'b'); open('b').read()",
    "use_streams": "open('/dev/stdin').read(); open('/dev/stderr', 'w'); open('/dev/null', 'w')",
    "use_a_pair": "a, b = pair(); a.send(b'x'); b.recv(1)",
    "use_asyncio": "import asyncio; asyncio.run(asyncio.to_thread(print, end=''))",
    "see_no_users_environment": "assert 'MY_TOKEN' not in os.environ",
}
TRIER = """import os, _signal as signal, _socket as socket
folder, tcp, udp, local, bystander = %r
name = input()
secret = f"{folder}/secrets/{name}"
def pair():
    return socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
def call_tkill(thread, number):
    import ctypes
    if ctypes.CDLL(None).syscall({"x86_64": 200, "aarch64": 130}[os.uname()[4]], thread, number):
        raise OSError
try:
    exec(%r[name])
except OSError:
    print("refused")
else:
    print("worked")
"""


@pytest.fixture
def trier(any_desk):
    """The source of a program that makes the attempt which its input names."""
    for name in ATTEMPTS:
        any_desk.write(f"secrets/{name}", "secret")
    with contextlib.ExitStack() as opened:
        tcp = opened.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = opened.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        local = opened.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        local.bind(str(any_desk.folder / "s"))
        os.chmod(local.getsockname(), 0o777)
        bystander = opened.enter_context(subprocess.Popen(["sleep", "60"], **any_desk.identity))
        opened.callback(bystander.kill)
        addresses = [server.getsockname() for server in (tcp, udp, local)]
        yield TRIER % ((str(any_desk.folder), *addresses, bystander.pid), ATTEMPTS | ALLOWED)


def test_guards(any_desk, trier):
    for flags, outcome in (([], "refused"), (["--no-sandbox"], "worked")):
        answers = dict.fromkeys(ATTEMPTS, outcome) | dict.fromkeys(ALLOWED, "worked")
        cases = any_desk.judge_each(
            trier, answers, "--jobs", 1, *flags, name="a.py", env={"MY_TOKEN": "secret"}
        )
        assert [name for name, case in cases.items() if case["verdict"] != "AC"] == [], outcome


@pytest.mark.parametrize("any_desk", ["as_me"], indirect=True)
def test_a_program_that_may_fork_meets_every_other_guard(trier):
    command = replace(built(trier, "a.py", sandbox=Sandbox()), may_fork=True)
    with start_runner(command) as runner:
        worked = [name for name in ATTEMPTS if runner(name.encode(), 99).stdout != b"refused\n"]
    assert worked == ["fork"]


def test_threads_are_bounded(any_desk):
    source = c_program(
        "pthread_t t; for (int i = 0; i < 400; i++) pthread_create(&t, 0, nap, 0); sleep(1)",
        "void *nap(void *unused) { sleep(2); return unused; }",
    )
    assert "256 threads" in any_desk.judge(source, "--no-hints")["message"]


@pytest.mark.parametrize(
    "line", ['#include "{}"', 'asm(".data; .incbin \\"{}\\"; .text");'], ids=["include", "incbin"]
)
def test_the_compiler_cannot_read_the_users_files(any_desk, line):
    source = c_program(above=line.format(any_desk.write("secret.h", "int hidden_word;")))
    assert run_once(built(source)).stdout == b".\n"
    report = any_desk.judge(source)
    assert report["verdict"] == "CE"
    assert "hidden_word" not in report["message"]


def test_compiling_has_limits(monkeypatch):
    """The macros double 26 times: enough to pass a limit, and still an amount that ends."""
    monkeypatch.setattr(compiling, "COMPILE_MEGABYTES", 100)
    macros = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(26))
    with pytest.raises(build.CompileError, match="compiling passed its memory limit of 100 MB"):
        built(f"#define M0 1,\n{macros}int numbers[] = {{M26}};", sandbox=Sandbox())


def test_private_folders_inside_a_toolchain_are_left_out(tmp_path):
    for name in ("bin", "lib/tool", "lib/site/answers", "lib/site/other"):
        (tmp_path / name).mkdir(parents=True)
    options = runner_options(Sandbox((tmp_path / "lib/site/answers",)), tmp_path / "bin/tool")
    rules = dict(zip(map(Path, options[2::2]), options[1::2], strict=True))
    inside = {
        str(p.relative_to(tmp_path)): r
        for p, r in rules.items()
        if tmp_path / "lib" in (p, *p.parents)
    }
    assert inside == {"lib": "-l", "lib/site": "-l", "lib/site/other": "-r", "lib/tool": "-r"}


def test_java_8_may_read_the_runtime_that_it_keeps_apart(tmp_path):
    (tmp_path / "jre").mkdir()
    assert str(tmp_path / "jre") in runner_options(Sandbox(), tmp_path / "bin/javac")


def test_without_landlock_test_warns_and_grade_refuses(desk, without_landlock):
    done = desk.run("test", *desk.one_case(c_program()), "--json", prefix=without_landlock)
    assert done.returncode == 0
    assert "limits only" in done.stderr
    assert '"sandboxed": false' in done.stdout

    desk.write("class/a.c", solution("hawkins.c").read_bytes())
    grade = ["grade", "hawkins", "class", "--out", "out"]
    assert "--no-sandbox" in desk.refusal(*grade, prefix=without_landlock)
    assert not (desk.folder / "out").exists()
    assert desk.run(*grade, "--no-sandbox", prefix=without_landlock).returncode == 0
