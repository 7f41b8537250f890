"""True verdicts through the real command. Every case has 1 s and 128 MB."""

import os
import subprocess
import sys

import pytest
from support import c_program

TOUCH = "for (long i = 0; i < %d << 20; i += 4096) ((volatile char *)block)[i] = 1"
DIVE = """int dive(int depth) {
    volatile char frame[1024];
    frame[0] = 1;
    return depth ? dive(depth - 1) + frame[0] : 0;
}"""
BURNER = "void *burner(void *unused) { burn(0.4); return unused; }"
THREE_THREADS = """pthread_t threads[3];
for (int i = 0; i < 3; i++) pthread_create(threads + i, 0, burner, 0);
for (int i = 0; i < 3; i++) pthread_join(threads[i], 0)"""
FILLER = f"void *filler(void *block) {{ {TOUCH % 1024}; sleep(5); return 0; }}"

PROGRAMS = {
    "untouched_array": ("AC", "", c_program("block[5] = 1", "volatile char block[3L << 30];")),
    "untouched_heap": ("AC", "", c_program("void *volatile p = malloc(1 << 30); if (!p) abort()")),
    "just_under_the_memory": ("AC", "", c_program(f"void *block = malloc(1 << 30); {TOUCH % 120}")),
    "deep_recursion": ("AC", "", c_program("dive(64 * 1024)", DIVE)),
    "short_sleep": ("AC", "", c_program("usleep(300000)")),
    "much_stderr": (
        "AC",
        "",
        c_program("static char b[1 << 16]; for (int i = 0; i < 1000; i++) write(2, b, sizeof b)"),
    ),
    "just_over_the_memory": (
        "MLE",
        "128 MB",
        c_program(f"void *block = malloc(1 << 30); {TOUCH % 130}"),
    ),
    "recursion_past_the_limit": ("MLE", "128 MB", c_program("dive(200 * 1024)", DIVE)),
    "abort": ("RE", "SIGABRT (Aborted)", c_program("abort()")),
    "null_pointer": ("RE", "SIGSEGV (Segmentation fault)", c_program("*(volatile int *)0 = 1")),
    "right_answer_then_failure": (
        "RE",
        "status 3, though its output is right",
        c_program('puts("."); return 3'),
    ),
    "kills_itself": ("RE", "SIGKILL", c_program("raise(SIGKILL)")),
    "cpu": ("TLE", "CPU time", c_program("burn(1.2)")),
    "cpu_over_threads": ("TLE", "CPU time", c_program(THREE_THREADS, BURNER)),
    "sleeper": ("TLE", "wall time", c_program("close(1); close(2); sleep(10)")),
    "endless_output": ("OLE", "2 MB", c_program('for (;;) puts("more")')),
    "endless_output_ignoring_errors": (
        "OLE",
        "2 MB",
        c_program('signal(SIGXFSZ, SIG_IGN); for (;;) puts("more")'),
    ),
    "fills_its_folder": (
        "OLE",
        "64 MB of files",
        c_program(
            "static char b[1 << 20], name[9];"
            'for (int i = 0; i < 200; i++) { sprintf(name, "%d", i);'
            " int f = creat(name, 0600); write(f, b, sizeof b); close(f); }"
        ),
    ),
    "layout": ("PE", "blanks added", c_program('puts(". "); return 0')),
    "syntax": ("CE", "undeclared", c_program("nonsense")),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_verdict(any_desk, name):
    verdict, message, source = PROGRAMS[name]
    report = any_desk.judge(source)
    assert report["verdict"] == verdict
    assert message in report["message"]
    assert not any_desk.scratch()


def test_a_tiny_program_is_measured_as_tiny(any_desk):
    (case,) = any_desk.judge(c_program())["cases"]
    assert 100 < case["memory_kib"] < 2500


def test_cpu_time_is_the_programs_own(any_desk):
    (case,) = any_desk.judge(c_program("usleep(200000); burn(0.1)"))["cases"]
    assert 100 <= case["cpu_ms"] <= case["wall_ms"] - 150


@pytest.mark.parametrize(
    "source",
    [
        c_program(TOUCH % 1024, "char block[1 << 30];"),
        c_program(f"void *block = malloc(1 << 30); {TOUCH % 1024}"),
        c_program(
            "pthread_t t; pthread_create(&t, 0, filler, malloc(1 << 30)); pthread_exit(0)", FILLER
        ),
    ],
    ids=["global", "heap", "after_the_main_thread_ends"],
)
def test_a_memory_hog_is_stopped_during_the_run(any_desk, source):
    (case,) = any_desk.judge(source)["cases"]
    assert case["verdict"] == "MLE"
    assert case["memory_kib"] < 600 * 1024


def test_a_childs_time_counts_without_the_sandbox(any_desk):
    source = c_program("if (!fork()) { burn(1.2); _exit(0); } wait(0)")
    assert "CPU time" in any_desk.judge(source, "--no-sandbox")["message"]


def test_a_busy_machine_causes_no_time_out(desk):
    """Six others share the program's one CPU, so its 0.2 s take well over twice its limit."""
    cpu = {min(os.sched_getaffinity(0))}
    pinned = {"preexec_fn": lambda: os.sched_setaffinity(0, cpu)}
    spin = "import time\nend = time.time() + 20\nwhile time.time() < end: pass"
    source = c_program("burn(0.2)")
    assert desk.judge(source)["verdict"] == "AC"  # builds it while the machine is quiet
    hogs = [
        subprocess.Popen([sys.executable, "-S", "-c", spin], start_new_session=True, **pinned)
        for _ in range(6)
    ]
    try:
        (case,) = desk.judge(source, "--time-limit", 0.3, **pinned)["cases"]
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert case["wall_ms"] > 600
    assert case["verdict"] == "AC"


def test_not_reading_a_large_input_does_not_hang(any_desk):
    arguments = any_desk.one_case(c_program())
    any_desk.write("one/1.in", ("." * 999 + "\n") * 4000)
    assert any_desk.report(*arguments)["verdict"] == "AC"


def test_a_crash_shows_the_end_of_stderr(any_desk):
    source = c_program('for (int i = 0; i < 50000; i++) fprintf(stderr, "step %d\\n", i); abort()')
    out = any_desk.run("test", *any_desk.one_case(source)).stdout
    assert out.endswith("  step 49998\n  step 49999\n")
    assert "step 0\n" not in out


def test_escapes_and_stray_bytes_are_spelled_out(any_desk):
    source = c_program(r'fputs("\033]0;x\a\377", stderr); puts("\377\033[2J"); return 0')
    out = any_desk.run("test", *any_desk.one_case(source)).stdout
    assert r"got '\xff'" in out
    assert r"\x1b]0;x\x07\xff" in out
    assert out.replace("\n", "").isprintable()


def test_every_case_runs_and_the_first_failure_decides(desk):
    for number, text in enumerate(["ok", "crash", "wrong", "ok"], 8):
        desk.write(f"cases/{number}.in", text)
        desk.write(f"cases/{number}.ans", ".")
    source = c_program("int c = getchar(); if (c == 'c') abort(); if (c == 'w') return 0")
    report = desk.report("hawkins", desk.write("a.c", source), "--cases", "cases", "--jobs", 3)
    assert [case["verdict"] for case in report["cases"]] == ["AC", "RE", "WA", "AC"]
    assert report["verdict"] == "RE"
