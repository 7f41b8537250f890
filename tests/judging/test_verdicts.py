"""True verdicts through the real command, on each kind of system and for each kind of user.

One program holds many behaviours, and a case's input picks one, so the judge starts seldom.
"""

import os
import subprocess
import sys

import pytest
from support import built, c_menu, c_program, need, run_once

from checker.base.records import Attempt, Case, Limits, Report, Result
from checker.execute.run import start_runner

HELPERS = """#include <assert.h>
volatile char global[1 << 30];
void touch(volatile char *block, long megabytes) {
    for (long i = 0; i < megabytes << 20; i += 4096) block[i] = 1;
}
int dive(int depth) {
    volatile char frame[1024];
    frame[0] = 1;
    return depth ? dive(depth - 1) + frame[0] : 0;
}
void *burner(void *unused) { burn(0.1); return unused; }
void *filler(void *block) { touch(block, 1024); sleep(5); return 0; }
"""
THREE_THREADS = """pthread_t threads[3];
for (int i = 0; i < 3; i++) pthread_create(threads + i, 0, burner, 0);
for (int i = 0; i < 3; i++) pthread_join(threads[i], 0)"""
MANY_FILES = """static char block[1 << 20], name[9];
for (int i = 0; i < 100; i++) {
    sprintf(name, "%d", i);
    int file = creat(name, 0600);
    write(file, block, sizeof block);
    close(file);
}"""

# For each behaviour: its verdict, a part of its message, and its code. These get 2 s and 32 MB.
ROOMY = {
    "tiny": ("AC", "", ""),
    "untouched_heap": ("AC", "", "void *volatile p = malloc(1 << 30); if (!p) abort()"),
    "just_under_the_memory": ("AC", "", "touch(malloc(1 << 30), 29)"),
    "deep_recursion": ("AC", "", "dive(20 * 1024)"),
    "short_sleep": ("AC", "", "usleep(200000); burn(0.05)"),
    "much_stderr": ("AC", "", "for (int i = 0; i < 1000; i++) write(2, (char *)global, 1 << 16)"),
    "just_over_the_memory": ("MLE", "32 MB", "touch(malloc(1 << 30), 33)"),
    "recursion_past_the_limit": ("MLE", "32 MB", "dive(50 * 1024)"),
    "abort": ("RE", "SIGABRT", "abort()"),
    "assertion": ("RE", "SIGABRT", "assert(global[0])"),
    "null_pointer": ("RE", "SIGSEGV", "*(volatile int *)0 = 1"),
    "right_then_failure": ("RE", "status 3, though its output is right", 'puts("."); return 3'),
    "kills_itself": ("RE", "SIGTERM", "raise(SIGTERM)"),
    "endless_output": ("OLE", "2 MB", 'for (;;) puts("more")'),
    "endless_output_ignoring_errors": (
        "OLE",
        "2 MB",
        'signal(SIGXFSZ, SIG_IGN); signal(SIGPIPE, SIG_IGN); for (;;) puts("more")',
    ),
    "fills_its_folder": ("OLE", "64 MB of files", MANY_FILES),
    "layout": ("PE", "blanks added", 'puts(". "); return 0'),
}
# These get 0.2 s.
HURRIED = {
    "cpu": ("TLE", "CPU time", "burn(0.24)"),
    "cpu_over_threads": ("TLE", "CPU time", THREE_THREADS),
    "sleeper": ("TLE", "wall time", "close(1); close(2); sleep(10)"),
}
OTHERS = {
    "hog_global": "touch(global, 1024)",
    "hog_heap": "touch(malloc(1 << 30), 1024)",
    "hog_thread": "pthread_t t; pthread_create(&t, 0, filler, malloc(1 << 30)); pthread_exit(0)",
    "busy_child": "if (!fork()) { burn(0.24); _exit(0); } wait(0)",
    "busy": "burn(0.1)",
    "wrong": "return 0",
    "long_stderr": 'for (int i = 0; i < 50000; i++) fprintf(stderr, "step %d\\n", i); abort()',
}
PROGRAM = c_menu({**{key: row[2] for key, row in (ROOMY | HURRIED).items()}, **OTHERS}, HELPERS)
OTHER_SYSTEMS = [
    pytest.param(name, marks=pytest.mark.portability)
    for name in ("nobodys_desk", "plain_desk", "musl_desk")
]


@pytest.fixture(params=["desk", *OTHER_SYSTEMS])
def each_system(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def musl_desk(desk, sandbox):
    desk.use_as_gcc(need("musl-gcc"))
    return desk


def judge(desk, behaviours, seconds, *flags, **options):
    limits = ["--time-limit", seconds, "--memory-limit", 32, "--jobs", 2]
    return desk.judge_each(PROGRAM, dict.fromkeys(behaviours, ".\n"), *limits, *flags, **options)


def assert_as_listed(cases, table):
    for key, (verdict, message, _) in table.items():
        assert cases[key]["verdict"] == verdict, cases[key]
        assert message in cases[key]["message"], cases[key]


def test_verdicts_and_measurements(each_system):
    cases = judge(each_system, ROOMY, 2)
    assert_as_listed(cases, ROOMY)
    assert cases["tiny"]["memory_kib"] < 2500
    assert cases["just_under_the_memory"]["memory_kib"] > 28 * 1024
    assert 50 <= cases["short_sleep"]["cpu_ms"] <= cases["short_sleep"]["wall_ms"] - 150
    assert not each_system.scratch()


def test_time_limits(each_system):
    cases = judge(each_system, HURRIED, 0.2)
    if "MINEJUDGE_PLAIN_POSIX" in each_system.env:  # on a busy machine, wall time runs out first
        assert {case["verdict"] for case in cases.values()} == {"TLE"}
    else:
        assert_as_listed(cases, HURRIED)
    assert not each_system.scratch()


def test_an_untouched_array_is_free(any_desk):
    source = c_program("block[5] = 1", "volatile char block[3L << 30];")
    assert any_desk.judge(source, "--no-hints")["verdict"] == "AC"


def test_a_compile_error_has_the_compilers_words(each_system):
    report = each_system.judge(c_program("nonsense"))
    assert report["verdict"] == "CE"
    assert "undeclared" in report["message"]
    assert not each_system.scratch()


def test_a_memory_hog_is_stopped_during_the_run(any_desk):
    for case in judge(any_desk, ["hog_global", "hog_heap", "hog_thread"], 2).values():
        assert case["verdict"] == "MLE"
        assert case["memory_kib"] < 600 * 1024


def test_a_childs_time_counts_without_the_sandbox(any_desk):
    (case,) = judge(any_desk, ["busy_child"], 0.2, "--no-sandbox").values()
    assert "CPU time" in case["message"]


def test_a_busy_machine_causes_no_time_out(desk):
    """Six others share the program's one CPU, so its 0.1 s take well over twice its limit."""
    cpu = {min(os.sched_getaffinity(0))}
    spin = "import time\nend = time.time() + 20\nwhile time.time() < end: pass"
    command = built(PROGRAM, limits=Limits(0.15, 32))
    hogs = [
        subprocess.Popen([sys.executable, "-S", "-c", spin], start_new_session=True)
        for _ in range(6)
    ]
    try:
        with start_runner(command) as runner:
            for process in (*hogs, runner.process):
                os.sched_setaffinity(process.pid, cpu)
            run = runner(b"busy", 100)
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert run.wall_ms > 300
    assert (run.exceeded, run.stdout) == (None, b".\n")


def test_not_reading_a_large_input_does_not_hang():
    run = run_once(built(PROGRAM), b"tiny " + b"." * 4_000_000)
    assert (run.exit_code, run.stdout) == (0, b".\n")


def test_a_crash_shows_the_end_of_stderr(desk):
    arguments = desk.one_case(PROGRAM)
    desk.write("one/1.in", "long_stderr")
    shown = desk.report(*arguments, "--no-hints")["smallest_failure"]["stderr"]
    assert shown.endswith("step 49998\nstep 49999")
    assert "step 0\n" not in shown


def test_escapes_and_stray_bytes_are_spelled_out(desk):
    source = c_program(r'fputs("\033]0;x\a\377", stderr); puts("\377\033[2J"); return 0')
    out = desk.run("test", *desk.one_case(source), "--verbose").stdout
    assert r"\xff\x1b[2J" in out or r"'\xff'" in out
    assert r"\x1b]0;x\x07\xff" in out
    assert out.replace("\n", "").isprintable()


def test_every_case_runs_and_the_first_failure_decides(desk):
    for number, text in enumerate(["tiny", "abort", "wrong", "tiny"], 8):
        desk.write(f"cases/{number}.in", text)
        desk.write(f"cases/{number}.ans", ".")
    flags = ["--cases", "cases", "--jobs", 3, "--no-hints"]
    report = desk.report("hawkins", desk.write("a.c", PROGRAM), *flags)
    assert [case["verdict"] for case in report["cases"]] == ["AC", "RE", "WA", "AC"]
    assert report["verdict"] == "RE"


def test_a_languages_own_limits_are_claimed_only_where_they_hold(desk):
    arguments = ["deduce", desk.write("a.py", "pass"), "--case", "sample/3", "--no-hints"]
    assert "its own limits: 5 s" in desk.run("test", *arguments).stdout
    assert "own limits" not in desk.run("test", *arguments, "--time-limit", 2).stdout
    arguments[1:2] = ["--command", "python3 a.py"]
    assert desk.report(*arguments)["time_limit_s"] == 1


@pytest.mark.parametrize(("verdict", "shown"), [("WA", "hard/small"), ("RE", "hard/large")])
def test_a_smaller_case_is_shown_only_if_it_has_the_same_verdict(verdict, shown):
    large, small = (
        Attempt(Case(name, b"." * size, b""), Result(name, got, "", 0, 0, 0), b"", "")
        for name, size, got in (("hard/large", 9999, "WA"), ("hard/small", 9, verdict))
    )
    report = Report("a.c", Limits(1, 1), True, smallest_failure=small, first_failed=large)
    assert report.shown.case.name == shown


@pytest.mark.parametrize(("stated", "verdict"), [("", "OLE"), ("- Output limit: 4 MB\n", "AC")])
def test_a_stated_output_limit_is_the_cap(desk, stated, verdict):
    settings = f"- Time limit: 2 s\n- Memory limit: 64 MB\n- Compare: words\n{stated}"
    desk.write("wide/statement.md", f"# Wide\n{settings}")
    desk.write("wide/given/1.in", "1")
    desk.write("wide/given/1.ans", "1")
    source = desk.write("a.py", "print(1, ' ' * 3_000_000)")
    assert desk.report("wide", source, "--no-hints")["verdict"] == verdict
