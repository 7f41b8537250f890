"""The sandbox lets real toolchains work, also when they hide behind a script."""

import subprocess
from pathlib import Path

import pytest
from support import c_program, lacking, need, run_once

from checker.base.records import MIB, Limits
from checker.execute.run import Command, start_runner
from checker.execute.sandbox import Sandbox

pytestmark = pytest.mark.usefixtures("sandbox")

OVERRUN = """#include <stdlib.h>
const char *__asan_default_options(void) { return "detect_leaks=0"; }
int main(int count, char **words) {
    volatile int sum = 2147483647 + count;
    return ((int *)malloc(4))[count];
}"""
JAVA = 'class Main { public static void main(String[] a) { System.out.println("."); } }'


def command(tool, folder, *words, **more):
    return Command(tuple(map(str, words)), Path(tool), folder, Limits(20, 1024), Sandbox(), **more)


def compile_program(tool, folder, name, source, *flags):
    (folder / name).write_text(source)
    with start_runner(command(tool, folder, tool, *flags, "-o", "program", name), True) as compiler:
        run = compiler(b"", 100 * MIB)
    assert run.exit_code == 0, run.stderr
    (folder / "program").chmod(0o700)
    return folder / "program"


def put_on_path(desk, name, script):
    path = desk.write(name, f"#!/usr/bin/env bash\nset -e\n{script}\n")
    path.chmod(0o755)
    desk.env["PATH"] = f"{path.parent}:{desk.env['PATH']}"


def test_node(tmp_path):
    node = need("node")
    script = "console.log(require('fs').readFileSync('/dev/stdin', 'utf8').repeat(100000))"
    run = run_once(command(node, tmp_path, node, "--openssl-config=/dev/null", "-e", script), b"ab")
    assert (run.stderr, run.stdout) == ("", b"ab" * 100000 + b"\n")


def test_rust(tmp_path):
    asked = subprocess.run([need("rustc"), "--print", "sysroot"], capture_output=True, check=False)
    if asked.returncode != 0:
        lacking("rustc has no toolchain")
    rustc = Path(asked.stdout.decode().strip(), "bin", "rustc")
    source = 'fn main() { std::thread::spawn(|| println!(".")).join().unwrap(); }'
    program = compile_program(rustc, tmp_path, "a.rs", source)
    assert run_once(command(rustc, tmp_path, program)).stdout == b".\n"


@pytest.mark.parametrize("name", ["gcc", pytest.param("clang", marks=pytest.mark.portability)])
def test_sanitizers_give_line_numbers(tmp_path, name):
    tool = need(name)
    program = compile_program(tool, tmp_path, "a.c", OVERRUN, "-g", "-fsanitize=address,undefined")
    said = run_once(command(tool, tmp_path, program, may_fork=name == "clang")).stderr
    assert "a.c:4" in said
    assert "in main a.c:5" in said


def test_a_wrapper_keeps_its_options_and_opens_nothing_beside_it(desk):
    put_on_path(desk, "bin/gcc", f'exec {need("gcc")} -DWRAPPED=1 "$@"')
    notes = desk.write("conf/notes", "secret")
    source = c_program(f'if (!WRAPPED || fopen("{notes}", "r")) abort()')
    assert desk.judge(source, "--no-hints")["verdict"] == "AC"
    assert desk.judge(source, "--no-hints", "--no-sandbox")["verdict"] == "RE"


@pytest.mark.portability
def test_a_shim_that_needs_the_home_folder_leads_to_its_compiler(desk):
    """The compiler is a copy of gcc's driver, in a place that nothing else opens."""
    gcc = Path(need("gcc")).resolve()
    real = desk.write(".manager/versions/1/bin/gcc", gcc.read_bytes())
    real.chmod(0o755)
    for part in ("lib", "libexec"):
        (real.parent.parent / part).symlink_to(gcc.parent.parent / part)
    setting = desk.write(".manager/chosen", str(real))
    put_on_path(desk, ".manager/shims/gcc", 'exec "$(cat ~/.manager/chosen)" "$@"')
    assert (
        desk.judge(c_program(f'if (fopen("{setting}", "r")) abort()'), "--no-hints")["verdict"]
        == "AC"
    )


@pytest.mark.portability
def test_a_javac_that_is_a_script_needs_no_java_beside_it(desk):
    put_on_path(desk, "bin/javac", f'exec {need("javac")} "$@"')
    assert desk.judge(JAVA, "--time-limit", 5, name="a.java")["verdict"] == "AC"
