"""Each guard, tried on files, processes and servers that the test itself made.

Every attempt also runs with --no-sandbox, where it must work: that shows the test can fail.
"""

import os
import socket
import subprocess
from pathlib import Path

import pytest
from support import c_program, need, solution

from checker.execute.sandbox import Sandbox, runner_options

pytestmark = pytest.mark.usefixtures("sandbox")

FILE_ATTEMPTS = {
    "read_the_answer": "open(folder + '/one/1.ans').read()",
    "read_a_users_file": "open(secret).read()",
    "read_through_a_link": "os.symlink(secret, 'link'); open('link').read()",
    "read_through_a_hard_link": "os.link(secret, 'link'); open('link').read()",
    "read_other_builds": "os.listdir(os.path.dirname(os.path.dirname(__file__)))",
    "read_the_runner": "open(f'/proc/{os.getppid()}/cmdline').read()",
    "list_a_folder": "os.listdir(folder)",
    "create": "open(folder + '/new', 'w')",
    "create_beside_the_scratch": "open('../new', 'w')",
    "change_its_own_build": "open(__file__, 'a')",
    "append": "open(secret, 'a').write('x')",
    "truncate": "os.truncate(secret, 0)",
    "truncate_by_opening": "os.open(__file__, os.O_RDONLY | os.O_TRUNC)",
    "delete": "os.remove(secret)",
    "move": "os.rename(secret, 'mine')",
    "change_mode": "os.chmod(secret, 0o777)",
    "change_times": "os.utime(secret, (0, 0))",
    "fork": "os.fork() or os._exit(0)",
    "memory_out_of_sight": "import mmap; mmap.mmap(-1, 4096)",
}

# Runs a command on a kernel that seems to have no Landlock.
WITHOUT_LANDLOCK = r"""
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(int argc, char **argv) {
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, 444, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, code});
    return execv(argv[1], argv + 1);
}
"""


def outcome(desk, attempt, *flags):
    source = f"""import os, socket, resource
folder = {str(desk.folder)!r}
secret = folder + "/secret.txt"
try:
    {attempt}
except OSError:
    print(".")
else:
    print("it worked")
"""
    return {"AC": "refused", "WA": "worked"}[desk.judge(source, *flags, name="a.py")["verdict"]]


def assert_guarded(desk, attempt):
    assert outcome(desk, attempt) == "refused"
    assert outcome(desk, attempt, "--no-sandbox") == "worked"


@pytest.mark.parametrize("name", FILE_ATTEMPTS)
def test_guard(any_desk, name):
    any_desk.write("secret.txt", "secret")
    assert_guarded(any_desk, FILE_ATTEMPTS[name])


def test_the_scratch_folder_and_standard_streams_work(any_desk):
    attempt = (
        "open('notes', 'w').write('x'); os.rename('notes', 'more'); open('more').read(); "
        "open('/dev/stdin').read(); open('/dev/stderr', 'w'); open('/dev/null', 'w')"
    )
    assert outcome(any_desk, attempt) == "worked"


def test_the_users_environment_is_not_passed_on(any_desk):
    source = c_program('if (getenv("MY_TOKEN")) return 1')
    assert any_desk.judge(source, env={"MY_TOKEN": "secret"})["verdict"] == "AC"


@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_no_network(any_desk, kind):
    with socket.socket(type=getattr(socket, kind)) as server:
        server.bind(("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            server.listen()
        assert_guarded(
            any_desk, f"socket.socket(type=socket.{kind}).connect({server.getsockname()})"
        )


def test_no_local_sockets_even_from_a_pair(any_desk):
    path = str(any_desk.folder / "s")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as server:
        server.bind(path)
        os.chmod(path, 0o777)
        assert_guarded(
            any_desk, f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {path!r})"
        )


@pytest.mark.parametrize(
    "attempt",
    [
        "os.kill(%d, 15)",
        "resource.prlimit(%d, resource.RLIMIT_NOFILE, (3, 3))",
        "os.setpriority(os.PRIO_PROCESS, %d, 19)",
        "import fcntl; fcntl.fcntl(2, fcntl.F_SETOWN, %d)",
    ],
)
def test_no_reaching_other_processes(any_desk, attempt):
    with subprocess.Popen(["sleep", "20"], **any_desk.identity) as bystander:
        try:
            assert_guarded(any_desk, attempt % bystander.pid)
        finally:
            bystander.kill()


def test_threads_are_bounded(any_desk):
    source = c_program(
        "pthread_t t; for (int i = 0; i < 400; i++) pthread_create(&t, 0, nap, 0); sleep(1)",
        "void *nap(void *unused) { sleep(2); return unused; }",
    )
    assert "256 threads" in any_desk.judge(source)["message"]


@pytest.mark.parametrize(
    "line", ['#include "{}"', 'asm(".data; .incbin \\"{}\\"; .text");'], ids=["include", "incbin"]
)
def test_the_compiler_cannot_read_the_users_files(any_desk, line):
    source = c_program(above=line.format(any_desk.write("secret.h", "int hidden_word;")))
    assert any_desk.judge(source, "--no-sandbox")["verdict"] == "AC"
    report = any_desk.judge(source)
    assert report["verdict"] == "CE"
    assert "hidden_word" not in report["message"]


def test_compiling_has_limits(desk):
    """The macros double 26 times: enough to pass a limit, and still an amount that ends."""
    macros = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(26))
    report = desk.judge(f"#define M0 1,\n{macros}int numbers[] = {{M26}};")
    assert report["verdict"] == "CE"
    assert "compiling passed its" in report["message"]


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


def test_without_landlock_test_warns_and_grade_refuses(desk):
    wrapper = desk.folder / "wrapper"
    subprocess.run(["cc", "-o", wrapper, desk.write("wrapper.c", WITHOUT_LANDLOCK)], check=True)
    done = desk.run("test", *desk.one_case(c_program()), "--json", prefix=[wrapper])
    assert done.returncode == 0
    assert "limits only" in done.stderr
    assert '"sandboxed": false' in done.stdout

    desk.write("class/a.c", solution("hawkins.c").read_bytes())
    grade = ["grade", "hawkins", "class", "--out", "out"]
    assert "--no-sandbox" in desk.refusal(*grade, prefix=[wrapper])
    assert not (desk.folder / "out").exists()
    assert desk.run(*grade, "--no-sandbox", prefix=[wrapper]).returncode == 0


def test_a_wrapper_in_the_home_folder_opens_nothing_beside_it(desk):
    wrapper = desk.write("bin/gcc", f'#!/bin/sh\nexec {need("gcc")} "$@"\n')
    wrapper.chmod(0o755)
    desk.env["PATH"] = f"{wrapper.parent}:{desk.env['PATH']}"
    source = c_program(f'if (fopen("{desk.write("conf/notes", "secret")}", "r")) abort()')
    assert [desk.judge(source, *flag)["verdict"] for flag in ([], ["--no-sandbox"])] == ["AC", "RE"]
