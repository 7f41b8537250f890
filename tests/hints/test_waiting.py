"""What keeps `test` quick after an edit: it stops after three time-outs, and precompiles."""

import os

import pytest
from support import c_program, need

from checker.base.records import MIB
from checker.execute import precompiled
from checker.execute.build import CompileError, build
from checker.execute.own_options import read_options
from checker.execute.run import start_runner
from checker.execute.source import make_source
from checker.judging.judge import default_settings
from checker.problem.loading import load_problem

INCLUDE = "#include <bits/stdc++.h>\n"


@pytest.mark.parametrize("flags", [[], ["--all"], ["--json"], ["--html", "a"], ["--junit", "a"]])
def test_only_the_terminal_stops_after_three_time_outs(desk, flags):
    cases = [word for n in range(1, 6) for word in ("--case", f"edge/count_{n}")]
    limits = ["--time-limit", 0.01, "--jobs", 1, "--no-hints"]
    program = desk.write("a.c", c_program("burn(1)"))
    done = desk.run("test", "hawkins", program, *cases, *limits, "--verbose", *flags)
    assert done.returncode == 1
    assert ("2 were not run" in done.stdout) == ("--all runs" in done.stdout) == (not flags)
    assert ("edge/count_5" in done.stdout) == bool(flags)


def test_stress_takes_no_hints(desk):
    arguments = ("stress", "hawkins", desk.write("a.py", "pass"), "--seed", 1)
    assert "Form of the output" in desk.run(*arguments).stdout
    done = desk.run(*arguments, "--no-hints")
    assert (done.returncode, "Form of the output" in done.stdout) == (1, False)


class Edits:
    """Builds ever new programs against a bits/stdc++.h that is small, and so quick to compile."""

    def __init__(self, folder):
        self.problem, self.count = load_problem("hawkins"), 0
        self.sandbox = default_settings(self.problem).sandbox
        self.header = folder / "library/bits/stdc++.h"
        self.header.parent.mkdir(parents=True)
        self.header.write_text("#pragma once\n#include <stdio.h>\n#ifndef N\n#define N 1\n#endif\n")
        (folder / "library/cstdio").touch()  # for the empty program that tries the compiler
        self.options = f"-H -nostdinc++ -idirafter {self.header.parents[1]}"

    def run(self, start=INCLUDE, main='printf("%d", N);', options=""):
        """Return the program's output, and whether a precompiled header went into it."""
        self.count += 1
        source = make_source("a.cpp", f"{start}int main() {{ {main} }} // {self.count}".encode())
        source = source.built_with(read_options(f"{self.options} {options}"))
        program = build(self.problem, source, self.problem.limits, self.sandbox)
        with start_runner(program.command) as runner:
            return runner(b"", MIB).stdout, ".gch" in program.warnings().partition("\n")[0]


@pytest.fixture
def edits(tmp_path, own_cache):
    need("g++")
    return Edits(tmp_path)


def headers():
    return list(precompiled.cache_folder().glob(f"*/{precompiled.PRECOMPILED}"))


def test_the_header_is_made_for_the_third_edit_and_changes_nothing(edits):
    assert [edits.run() for _ in range(3)] == [(b"1", False), (b"1", False), (b"1", True)]
    assert edits.run(f"// mine\n{INCLUDE}{INCLUDE}") == (b"1", True)
    assert edits.run(f"#define N 2\n{INCLUDE}") == (b"2", False)
    assert edits.run(options="-DN=3") == (b"3", False)
    with pytest.raises(CompileError, match=r"header\.h: No such file") as error:
        edits.run(f'{INCLUDE}#include "header.h"\n')
    assert ".gch" not in str(error.value)
    newest = max(headers(), key=os.path.getmtime)
    if edits.sandbox:
        assert edits.run(main=f'printf("%d", !fopen("{newest}", "a"));') == (b"1", True)
    with newest.open("ab") as file:
        file.write(b"damage")
    assert edits.run() == (b"1", False)


def test_old_and_stale_headers_go(edits, monkeypatch, tmp_path):
    monkeypatch.setattr(precompiled, "FREE_COMPILES", 0)
    monkeypatch.setattr(precompiled, "MOST_HEADERS", 2)
    edits.sandbox, system = None, tmp_path / "system.h"
    edits.header.write_text(f'#include <stdio.h>\n#include "{system}"\n')
    for number in (4, 5):
        system.write_text(f"#define N {number}\n")
        assert edits.run() == (str(number).encode(), True)
    assert all(edits.run(options=f"-DOTHER={n}")[1] for n in range(2))
    assert len(headers()) == 2
