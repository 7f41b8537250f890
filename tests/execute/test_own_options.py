"""--compiler-options reaches a C or C++ compiler in the sandbox, and the reports say so."""

import json
import os

import pytest
from support import c_program, need

from checker.base.languages import SUFFIXES, C
from checker.execute.compiling import build_digest
from checker.execute.own_options import OwnOptions, read_options

DOT = '#include <stdio.h>\nint main(void) { %s; puts("."); return 0; }\n'


def verdict(desk, source, options, name="a.c"):
    return desk.judge(source, "--compiler-options", options, name=name)["verdict"]


def rewrite_unnoticed(path, text):
    """Change a file, but neither its size nor its time."""
    before = path.stat()
    assert path.write_text(text) == before.st_size
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_the_options_decide_and_the_judges_own_warnings_do_not(desk):
    careless = DOT % "int a = 0; if (a = 0) return 1"  # only -Wall warns of this
    assert verdict(desk, careless, "-Werror") == "AC"
    assert verdict(desk, DOT % "int unused", "-Wall -Werror") == "CE"
    assert verdict(desk, DOT % "typeof(1) a", "-std=c99") == "CE"


def test_a_standard_for_c_does_not_stop_cpp(desk):
    need("g++")
    assert verdict(desk, DOT % "", "-std=c99 -Werror", "a.cpp") == "AC"


def test_a_language_that_takes_no_options_is_said_not_to(desk):
    arguments = [*desk.one_case("print('.')", "a.py"), "--json", "--compiler-options", "-O0"]
    done = desk.run("test", *arguments)
    assert json.loads(done.stdout)["compiler_options"] == ""
    assert "not used for Python" in done.stderr


def test_the_digest_follows_what_the_options_name_and_not_where_it_lies(tmp_path):
    def digest(course, text="-Ilib"):
        return build_digest.__wrapped__(C, read_options(text, tmp_path / course))

    for folder in ("old/lib", "old/more"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "old/lib/linked").symlink_to("../more")
    (tmp_path / "old/lib/circle").symlink_to(".")
    (tmp_path / "old/more/a.h").write_text("1")
    before = digest("old")
    (tmp_path / "old").rename(tmp_path / "new")
    assert digest("new") == before != digest("new", "-Ilib -DN")
    rewrite_unnoticed(tmp_path / "new/more/a.h", "2")
    assert digest("new") != before
    assert build_digest(SUFFIXES[".py"], OwnOptions()) != build_digest(C, OwnOptions())


@pytest.mark.usefixtures("sandbox")
def test_an_include_path_opens_that_folder_to_the_compiler_alone(desk):
    header = desk.write("my lib/dot.h", '#define SIGN "."')
    source = c_program(
        f'if (fopen("{header}", "r")) return 1; puts(SIGN); return 0', "#include <dot.h>"
    )
    assert verdict(desk, source, "-I 'my lib'") == "AC"
    rewrite_unnoticed(header, '#define SIGN "?"')
    assert verdict(desk, source, "-I 'my lib'") == "WA"
    beside = desk.write("beside.h", "")
    assert verdict(desk, f'#include "{beside}"\n{source}', "-I 'my lib'") == "CE"


def test_the_report_the_page_and_the_repeated_command_give_them(desk):
    arguments = [*desk.one_case(DOT % "puts(SIGN)"), "--html", "a.html"]
    said = desk.run("test", *arguments, "--compiler-options", """-DSIGN='"<b>"'""").stdout
    assert "also given: -DSIGN=" in said
    assert "--compiler-options" in said.splitlines()[-1]
    assert "also given: -DSIGN=&#x27;&quot;&lt;b&gt;" in (desk.folder / "a.html").read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [("-std=c42", "with -std=c42, an empty"), ("-Inowhere", "'nowhere'"), ("'", "cannot be split")],
)
def test_bad_options_are_not_the_programs_fault(desk, options, cause):
    assert cause in desk.refusal("test", *desk.one_case(DOT % ""), "--compiler-options", options)


def test_the_judges_own_c_files_pass_a_strict_course(desk):
    strict = "-std=c99 -Wall -Wextra -pedantic -Werror"
    assert verdict(desk, DOT % "if (!tmpfile()) return 1", strict) == "AC"
    assert desk.run("export", "click", "--format", "codesignal", "--out", "f.c").returncode == 0
    flags = ["--group", "sample", "--no-hints", "--compiler-options", strict]
    assert desk.report("click", "f.c", *flags)["message"] == ""


def test_options_with_which_no_program_runs_are_not_the_programs_fault(desk):
    arguments = [*desk.one_case(DOT % ""), "--compiler-options", "-Wl,--defsym=main=1"]
    assert "cannot run an empty program" in desk.refusal("test", *arguments)
