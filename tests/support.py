"""What the tests share: the real command, run in a folder of its own as a chosen user."""

import json
import os
import re
import shutil
import subprocess
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

import pytest
from forked import run_forked

from checker.base.records import MIB, Case, Limits
from checker.execute.build import build
from checker.execute.run import start_runner
from checker.execute.source import Source, make_source, read_source
from checker.judging.judge import default_settings, judge
from checker.problem.loading import load_problem

ROOT = Path(__file__).resolve().parent.parent
PROBLEMS = ["click", "deduce", "hawkins"]
LONGEST_RUN = 120  # seconds

# A right answer to the case that Desk.judge runs, after whatever the test puts in its main.
C_PROGRAM = """#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
void burn(double seconds) {
    struct timespec t;
    do {
        for (volatile int i = 0; i < 100000; i++) {}
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
    } while (t.tv_sec + t.tv_nsec / 1e9 < seconds);
}
%s
int main(void) { alarm(20); %s; puts("."); return 0; }
"""


def c_program(main="", above=""):
    """It ends by itself within 20 s, whatever the judge does."""
    return C_PROGRAM % (above, main)


def c_menu(mains, above=""):
    """A program that does what `mains` gives for the word that it reads. It is compiled once."""
    branches = "".join(
        f'if (!strcmp(word, "{key}")) {{ {main}; }}\n' for key, main in mains.items()
    )
    return c_program(f'char word[99]; scanf("%98s", word);\n{branches}', above)


def built(source, name="a.c", limits=Limits(1, 128), sandbox=None):  # noqa: B008 (it is frozen)
    """The command that runs this text, these bytes or this Source, built in-process."""
    if not isinstance(source, Source):
        source = make_source(name, source if isinstance(source, bytes) else source.encode())
    return build(load_problem("hawkins"), source, limits, sandbox).command


def run_once(command, stdin=b"", building=False):
    with start_runner(command, building) as runner:
        return runner(stdin, 2 * MIB)


def need(tool):
    if found := shutil.which(tool):
        return found
    return lacking(f"{tool} is not installed")


def need_toolchain(file_name):
    tools = {".cpp": "g++", ".cc": "g++", ".java": "javac", ".js": "node", ".rs": "rustc"}
    tools[".mjs"] = tools[".js"]
    return need(tools.get(Path(file_name).suffix, "cc"))


def lacking(reason):
    (pytest.fail if os.environ.get("MINEJUDGE_NEED_ALL_TOOLS") else pytest.skip)(reason)


def solution(name):
    return ROOT / "solutions" / ("python" if re.fullmatch(r"\w+\.py", name) else "") / name


def mistake(problem, name):
    (path,) = (ROOT / "problems" / problem / "mistakes").glob(f"{name}.*")
    return path


def assert_solves(program, pairs):
    """Judge a bundled solution, byte for byte, on pairs of input and answer."""
    problem = load_problem(Path(program).stem)
    cases = [Case(f"made/{i}", a.encode(), b.encode()) for i, (a, b) in enumerate(pairs)]
    settings = replace(default_settings(problem), strict=True)
    report = judge(problem, read_source(solution(program)), cases, settings)
    assert report.verdict == "AC", report.compile_error or str(report.smallest_failure)[:2000]
    assert len(report.results) == len(cases) > 0


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


@dataclass
class Desk:
    """A user, their folder, and their way to call the judge."""

    folder: Path
    command: list
    env: dict
    identity: dict = field(default_factory=dict)
    usual: tuple = ()  # a command and an environment for which a fork may stand in

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        if self.identity:  # so that only the sandbox stands between a program and this file
            for owned in (path, *(p for p in path.parents if self.folder in p.parents)):
                os.chown(owned, self.identity["user"], self.identity["group"])
        return path

    def start(self, *arguments, env=None, prefix=(), **options):
        streams = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        return subprocess.Popen(
            [*prefix, *self.command, *map(str, arguments)],
            cwd=self.folder,
            env={**self.env, **(env or {})},
            encoding="utf-8",
            **{**streams, **self.identity, **options},
        )

    def run(self, *arguments, **options):
        """Python starts afresh only with an option, or a changed command or environment."""
        if options or (self.command, self.env) != self.usual:
            status, out, err = self._run_afresh(*arguments, **options)
        else:
            words = [str(word) for word in (self.command[-1], *arguments)]
            status, out, err = run_forked(words, self.folder, self.env, LONGEST_RUN)
        assert "Traceback" not in (err or "")
        return subprocess.CompletedProcess(arguments, status, out, err)

    def _run_afresh(self, *arguments, **options):
        with self.start(*arguments, **options) as process:
            try:
                out, err = process.communicate(timeout=LONGEST_RUN)
            except subprocess.TimeoutExpired:
                process.kill()
                raise
        return process.returncode, out, err

    def refusal(self, *arguments, **options):
        """The one line with which the judge declines."""
        done = self.run(*arguments, **options)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done
        return done.stderr

    def report(self, *arguments, **options):
        done = self.run("test", *arguments, "--json", **options)
        assert done.stdout, done.stderr
        report = json.loads(done.stdout)
        assert done.returncode == (report["verdict"] != "AC")
        return report

    def one_case(self, source, name="a.c"):
        """The arguments that judge this source on one case, whose answer is a dot."""
        self.write("one/1.in", "1 1\n.\n1 1\n")
        self.write("one/1.ans", ".\n")
        limits = ["--time-limit", 1, "--memory-limit", 128]
        return ["hawkins", self.write(name, source), "--cases", "one", "--no-hints", *limits]

    def judge(self, source, *flags, name="a.c", **options):
        return self.report(*self.one_case(source, name), *flags, **options)

    def judge_each(self, source, answers, *flags, name="a.c", **options):
        """Start the judge once, on a case for each key of `answers`, whose input is that key.

        Return what the JSON report says of each case, by its key.
        """
        shutil.rmtree(self.folder / "each", ignore_errors=True)
        for key, answer in answers.items():
            self.write(f"each/{key}.in", key)
            self.write(f"each/{key}.ans", answer)
        arguments = ["hawkins", self.write(name, source), "--cases", "each", "--no-hints", *flags]
        report = self.report(*arguments, **options)
        assert len(report["cases"]) == len(answers), report["message"]
        return {case["name"].rpartition("/")[2]: case for case in report["cases"]}

    def use_as_gcc(self, compiler):
        """Make this the C compiler that the judge finds, for its runner too."""
        link = self.folder / "toolchain" / "bin" / "gcc"
        link.parent.mkdir(parents=True)
        link.symlink_to(compiler)
        self.env["PATH"] = f"{link.parent}:{self.env['PATH']}"

    def processes(self):
        """Those that work in a scratch folder of this desk's."""
        found = []
        for link in Path("/proc").glob("[0-9]*/cwd"):
            try:
                if os.readlink(link).startswith(self.env["TMPDIR"]):
                    found.append(int(link.parent.name))
            except OSError:
                continue
        return found

    def scratch(self):
        return os.listdir(self.env["TMPDIR"])
