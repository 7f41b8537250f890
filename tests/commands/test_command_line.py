"""Options, the user's own cases, and bad input to the command itself."""

import os
import pty
import re
from pathlib import Path

import pytest
from support import c_program, mistake, solution

from checker.base.errors import JudgeError
from checker.commands.parser import COMMANDS, make_parser

REFUSALS = [
    ("test hawkin a.c", "Did you mean 'hawkins'?"),
    ("show Deduce", "Did you mean 'deduce'?"),
    ("test one a.c", "statement.md"),
    ("test hawkins missing.c", "missing.c does not exist"),
    ("test hawkins one", "no source file"),
    ("test hawkins one/1.in", "no language"),
    ("test hawkins a.c --group harder", "sample, edge, typical, hard, beyond"),
    ("test hawkins a.c --cases nowhere", "not a folder"),
    ("test hawkins a.c --cases .tmp", "no .in file"),
    ("test hawkins a.c --time-limit nan", "--time-limit"),
    ("test hawkins a.c --memory-limit 0", "--memory-limit"),
    ("test hawkins a.c --jobs many", "--jobs"),
    ("test hawkins a.c --html a.c", "already exists"),
    ("test hawkins a.c --html a.c/page.html", "cannot write"),
    ("test hawkins", "FILE"),
    ("test hawkins a.c --command true", "either as FILE or with --command"),
    ("test hawkins a.c --html a --junit a", "a file each"),
    ("stress hawkins a.c --out one/1.in", "already exists"),
    ("grade hawkins a.c --out out", "cannot be read as a zip"),
    ("grade hawkins .tmp --out out", "no submission"),
    ("grade hawkins one --out one", "among the submissions"),
    ("grade hawkins one --out a.c", "not a folder"),
    ("export hawkins --format codesignal --out out", "kattis, mooshak, oj"),
    ("export hawkins --format kattis --license cc0 --out out", "--rights-owner"),
    ("test a.c", "there are no cases"),
    ("test a.c --compare word", "--compare takes"),
    ("test a.c --checker gone.cpp", "gone.cpp does not exist"),
    ("test a.c --checker a.c --compare words", "only one"),
    ("test hawkins a.c --compare words", "no PROBLEM"),
    ("stress a.c --gen a.c", "--brute"),
    ("judge", "invalid choice"),
]


@pytest.mark.parametrize(("line", "cause"), REFUSALS, ids=[line for line, _ in REFUSALS])
def test_refusal(desk, monkeypatch, line, cause):
    desk.one_case(c_program())
    monkeypatch.chdir(desk.folder)
    with pytest.raises(JudgeError, match=re.escape(cause)):
        arguments = make_parser(line.split()).parse_args(line.split())
        arguments.run(arguments)
    assert (desk.folder / "a.c").read_text() == c_program()


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        make_parser([command]).parse_args([command, "--help"])
    assert f"example:\n  minejudge {command} " in capsys.readouterr().out


def test_bytecode_is_kept_where_no_program_can_write(desk, bundle_copy, sandbox):
    del desk.env["PYTHONPYCACHEPREFIX"]
    assert desk.run("show").returncode == 0
    kept = Path(desk.env["XDG_CACHE_HOME"], "minejudge/bytecode", *bundle_copy.parts[1:])
    module = next(kept.rglob("parser.*.pyc"))
    source = f'if (fopen("{module}", "a") || fopen("{kept}/new.pyc", "w")) abort()'
    assert desk.judge(c_program(source))["verdict"] == "AC"
    assert not list(bundle_copy.rglob("*.pyc"))


def test_only_the_reference_runs_beyond_unasked(desk):
    def groups(*arguments):
        cases = desk.report("hawkins", *arguments, "--no-hints")["cases"]
        return {case["name"].split("/")[0] for case in cases}

    copy = desk.write("copy.c", solution("hawkins.c").read_bytes())
    assert groups(solution("hawkins.c")) == {"sample", "edge", "typical", "hard", "beyond"}
    assert groups(copy) == {"sample", "edge", "typical", "hard"}
    assert groups(copy, "--group", "beyond", "--group", "edge") == {"edge", "beyond"}


def test_options_may_come_before_the_file(desk):
    flags = ["--group", "sample", "--no-hints"]
    assert desk.report("hawkins", *flags, solution("plain/hawkins.c"))["verdict"] == "AC"


def test_strict(desk):
    source = c_program('printf("."); return 0')
    assert [desk.judge(source, *flags)["verdict"] for flags in ([], ["--strict"])] == ["AC", "PE"]


def test_own_cases_as_people_save_them(desk):
    desk.write("cases/a.in", "\ufeff3 2 \r\n\r\n121\r\n...")
    desk.write("cases/a.out", "121\r\n* *\r\n".encode("utf-16"))
    desk.write("cases/b.IN", "2 2\n00\n..\n")
    desk.write("cases/b.ans", "00\n")  # an editor has stripped the row of spaces
    desk.write("cases/week 2/c.in", "2 1\n1.\n")
    desk.write("cases/._a.in", "litter")
    report = desk.report("deduce", solution("deduce.c"), "--cases", "cases", "--strict")
    assert {case["name"]: case["verdict"] for case in report["cases"]} == {
        "own/a": "AC",
        "own/b": "AC",
        "week 2/c": "AC",
    }
    assert os.listdir(desk.folder / "cases/week 2") == ["c.in"]


def test_own_click_cases_in_any_notation(desk):
    desk.write("cases/a.in", "[[false, True], [false, false]]\n0\n0\n")
    desk.write("cases/a.ans", "solution(field, x, y) = [[1, -1], [-1, -1]]")
    desk.write("cases/b.ans", "")
    done = desk.run("test", "click", mistake("click", "no_flood"), "--cases", "cases")
    assert done.returncode == 0
    assert "b.ans is ignored" in done.stderr


def test_a_missing_answer_is_supplied_or_refused(desk):
    desk.write("cases/a.in", "field:\n[[false,false],\n [false,false]]\nx: 0\ny: 1\n")
    arguments = ["test", "click", mistake("click", "no_flood"), "--cases", "cases"]
    assert "expected '0', got '-1'" in desk.run(*arguments).stdout
    desk.write("cases/b.in", "[[false]]\n5\n5\n")
    refusal = desk.refusal(*arguments)
    assert "b.in" in refusal
    assert "off the board" in refusal


@pytest.mark.parametrize(
    ("text", "answer", "doubt"),
    [("1 2\n.\n1 1", "..", "row 1 has 1 cells"), ("1 1\n.\n1 1", "1", "line 1 is wrong")],
)
def test_a_faulty_case_is_pointed_out(desk, text, answer, doubt):
    arguments = ["test", *desk.one_case(c_program("abort()"))]
    assert not desk.run(*arguments).stderr
    desk.write("one/1.in", text)
    desk.write("one/1.ans", answer)
    assert doubt in desk.run(*arguments).stderr


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_and_progress_on_a_terminal(desk, env, coloured):
    ours, theirs = pty.openpty()
    arguments = desk.one_case(c_program('puts("?"); return 0'))
    desk.start("test", *arguments, stdout=theirs, stderr=theirs, env=env).wait()
    screen = os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    assert b"\r\x1b[Ka.c" in screen
    assert (b"\x1b[1;31mWA" in screen) == coloured
