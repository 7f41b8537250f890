"""--compiler-options reaches a C or C++ compiler in the sandbox, and the reports say so."""

import pytest
from support import c_program, need

DOT = '#include <stdio.h>\nint main(void) { %s; puts("."); return 0; }\n'


def verdict(desk, source, options, name="a.c"):
    return desk.judge(source, "--compiler-options", options, name=name)["verdict"]


def test_the_options_decide_and_the_judges_own_warnings_do_not(desk):
    careless = DOT % "int a = 0; if (a = 0) return 1"  # only -Wall warns of this
    assert verdict(desk, careless, "-Werror") == "AC"
    assert verdict(desk, DOT % "int unused", "-Wall -Werror") == "CE"
    assert verdict(desk, DOT % "typeof(1) a", "-std=c99") == "CE"


def test_a_standard_for_c_does_not_stop_cpp_and_python_is_not_said_to_use_it(desk):
    need("g++")
    assert verdict(desk, DOT % "", "-std=c99 -Werror", "a.cpp") == "AC"
    report = desk.judge("print('.')", "--compiler-options", "-O0", name="a.py")
    assert (report["verdict"], report["compiler_options"]) == ("AC", "")


@pytest.mark.usefixtures("sandbox")
def test_an_include_path_opens_that_folder_to_the_compiler_alone(desk):
    header = desk.write("my lib/dot.h", '#define SIGN "."')
    source = c_program(
        f'if (fopen("{header}", "r")) return 1; puts(SIGN); return 0', "#include <dot.h>"
    )
    assert verdict(desk, source, "-I 'my lib'") == "AC"
    desk.write("my lib/dot.h", '#define SIGN "wrong"')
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
