"""A full disk, a lost build or an inherited limit is named, and is never a program's verdict."""

import csv
import os
import shutil
import subprocess
from dataclasses import replace

import pytest
from support import ROOT, built, c_menu, c_program, need, run_once, solution

from checker.base.errors import JudgeError
from checker.execute.health import check_machine
from checker.execute.run import start_runner, why_no_sandbox
from checker.execute.sandbox import Sandbox

PROGRAM = c_menu(
    {
        "crash": "*(volatile int *)0 = 1",
        "complain": 'fputs("No space left on device; Cannot allocate memory", stderr); return 1',
        "stack": "dive(20 * 1024)",
        "cpu": "burn(1.3)",
        "heap": "void *volatile block = malloc(2L << 30); if (!block) abort()",
        "file": 'static char block[1500000]; int file = creat("a", 0600);'
        "write(file, block, sizeof block); write(file, block, 1)",
        "files": 'for (int i = 0; i < 100; i++) if (open("/dev/null", O_RDONLY) < 0) abort()',
        "threads": "pthread_t t; for (int i = 0; i < 150; i++)"
        "if (pthread_create(&t, 0, nap, 0)) abort()",
    },
    "int dive(int n) { volatile char frame[1024] = {1}; return n ? dive(n - 1) + *frame : 0; }"
    "void *nap(void *unused) { sleep(2); return unused; }",
)
# For each limit: its figure for ulimit, and the behaviour that needs more.
TIGHT = {
    "-s": (8192, "stack"),
    "-t": (1, "cpu"),
    "-v": (1500000, "heap"),
    "-d": (1500000, "heap"),
    "-f": (1000, "file"),
    "-n": (30, "files"),
}
JAVA = 'class Main { public static void main(String[] a) { System.out.println("."); } }'
USES_A_FILE = """import tempfile
with tempfile.TemporaryFile(dir=".") as file:
    file.write(bytes(1500000))
print(".")"""


def under(limits):
    """The words that start a command under these limits."""
    return ["bash", "-c", f'ulimit {limits} && exec "$@"', "bash"]


def on_small_disk(folder, size):
    """The words that start a command which alone sees a small disk at this folder."""
    folder.mkdir(exist_ok=True)
    mount = f'mount -t tmpfs -o size={size} small "$0" && exec "$@"'
    words = [need("unshare"), "--map-root-user", "--mount", "sh", "-c", mount, folder]
    if subprocess.run([*words, "true"], capture_output=True, check=False).returncode:
        pytest.skip("this system lets no one mount a disk of their own")
    return words


def one_case(desk, behaviour):
    """The arguments that judge this behaviour. The program is built first, with no limits."""
    arguments = [*desk.one_case(PROGRAM), "--time-limit", 2]
    desk.write("one/1.in", behaviour)
    built(PROGRAM, sandbox=None if why_no_sandbox() else Sandbox())
    return arguments


def judge_each(desk, behaviours, limits):
    answers = dict.fromkeys(behaviours, ".\n")
    cases = desk.judge_each(PROGRAM, answers, "--time-limit", 2, prefix=under(limits))
    return {behaviour: case["verdict"] for behaviour, case in cases.items()}


def test_soft_limits_are_lifted(desk):
    limits = " ".join(f"{flag} {figure}" for flag, (figure, _) in TIGHT.items())
    behaviours = [behaviour for _, behaviour in TIGHT.values()]
    assert judge_each(desk, behaviours, f"-S {limits}") == dict.fromkeys(behaviours, "AC")


@pytest.mark.parametrize("flag", TIGHT)
def test_a_hard_limit_in_the_way_is_named(desk, flag):
    figure, behaviour = TIGHT[flag]
    said = desk.refusal("test", *one_case(desk, behaviour), prefix=under(f"{flag} {figure}"))
    assert f"(ulimit {flag} {figure})" in said


@pytest.mark.portability
def test_a_hard_limit_on_processes_is_named(nobodys_desk):
    arguments = nobodys_desk.one_case(PROGRAM)
    nobodys_desk.write("one/1.in", "threads")
    assert "(ulimit -u 140)" in nobodys_desk.refusal("test", *arguments, prefix=under("-u 140"))


def test_java_under_a_limit_on_address_space_is_no_runtime_error(desk):
    need("javac")
    done = desk.run("test", *desk.one_case(JAVA, "a.java"), prefix=under("-v 2000000"))
    assert (done.returncode, "(ulimit -v 2000000)" in done.stderr) == (2, True), done


def test_the_judge_says_when_it_runs_out_of_cpu_time_itself(desk):
    desk.write("endless/statement.md", (ROOT / "problems/hawkins/statement.md").read_text())
    desk.write("endless/problem.py", "import time\nwhile time.process_time() < 5: pass")
    assert "(ulimit -t 1)" in desk.refusal("show", "./endless", prefix=under("-t 1"))


def test_harmless_hard_limits_change_no_verdict(desk):
    """The stack's is that of a Mac."""
    harmless = "-s 65520 -t 600 -n 256 -u 2666 -f 1000000 -v 100000000"
    verdicts = judge_each(desk, ["stack", "crash", "complain"], harmless)
    assert verdicts == {"stack": "AC", "crash": "RE", "complain": "RE"}
    assert desk.judge(c_program("nonsense"), prefix=under(harmless))["verdict"] == "CE"


def test_a_full_cache_disk_gives_no_one_a_compile_error(desk):
    for number in range(6):
        desk.write(
            f"class/s{number}.c", f"int student{number};\n{solution('hawkins.c').read_text()}"
        )
    cache = desk.folder / "small"
    done = desk.run(
        *["grade", "hawkins", "class", "--out", "out", "--no-sandbox"],
        prefix=on_small_disk(cache, "2500k"),
        env={"XDG_CACHE_HOME": str(cache)},
    )
    assert done.returncode == 2
    assert f"the disk that holds the cache, {cache}" in done.stdout + done.stderr
    with (desk.folder / "out/grades.csv").open(encoding="utf-8-sig") as grades:
        assert {row["verdict"] for row in csv.DictReader(grades)} - {"AC"} == {"ERROR"}


def test_a_cache_disk_too_small_for_the_runner_is_named(desk):
    cache = desk.folder / "small"
    options = {"prefix": on_small_disk(cache, "8k"), "env": {"XDG_CACHE_HOME": str(cache)}}
    assert "the disk that holds the cache" in desk.refusal("solutions", "hawkins", **options)


def test_a_full_temporary_disk_is_named(desk):
    prefix = on_small_disk(desk.folder / ".tmp", "1m")
    said = desk.refusal("test", *desk.one_case(USES_A_FILE, "a.py"), prefix=prefix)
    assert f"the disk that holds the temporary folder, {desk.env['TMPDIR']}" in said
    assert desk.judge(c_program(), prefix=prefix)["verdict"] == "AC"


def test_a_disk_that_was_full_only_during_the_run_is_named():
    command = built(PROGRAM)
    run = run_once(command, b"complain")
    assert abs(run.least_free_bytes - shutil.disk_usage(run.workplace.scratch.parent).free) < 2**30
    check_machine(command, run)
    with pytest.raises(JudgeError, match="is full"):
        check_machine(command, replace(run, least_free_bytes=4096))


@pytest.mark.parametrize("built_again", [False, True])
def test_a_build_deleted_during_its_use_is_named(own_cache, built_again):
    command = built("print('.')", "a.py")
    with start_runner(command) as runner:
        assert runner(b"", 99).stdout == b".\n"
        shutil.rmtree(command.folder)
        run = runner(b"", 99)
    if built_again:
        assert built("print('.')", "a.py") == command
    with pytest.raises(JudgeError, match="was deleted or damaged"):
        check_machine(command, run)


def test_a_compiled_program_damaged_during_its_use_is_named(own_cache):
    command = built(c_program())
    with start_runner(command) as runner, pytest.raises(JudgeError, match="deleted or damaged"):
        os.remove(command.words[0])
        runner(b"", 99)


def test_a_program_that_spoils_its_own_build_keeps_its_verdict(desk):
    source = "open(__file__, 'w'); print('wrong')"
    assert desk.judge(source, "--no-sandbox", name="a.py")["verdict"] == "WA"


def test_a_huge_local_array_under_a_small_stack_is_named_and_a_plain_crash_is_not(desk):
    above = "__attribute__((noinline)) void use(void) { volatile char a[40 << 20]; a[0] = 1; }"
    program = c_menu({"array": "use()", "crash": "*(volatile int *)0 = 1"}, above)
    arguments = desk.one_case(program)
    desk.write("one/1.in", "array")
    assert "(ulimit -s 8192)" in desk.refusal("test", *arguments, prefix=under("-s 8192"))
    desk.write("one/1.in", "crash")
    assert desk.report(*arguments, prefix=under("-s 8192"))["verdict"] == "RE"
