"""A failure can be copied, run again, and shown by a CI server."""

import json
import shlex
import sys
from xml.etree import ElementTree

import pytest
from support import ROOT, c_program, mistake, need, solution

SAMPLE = ROOT / "testdata/hawkins/sample/1.in"
ANSWER = SAMPLE.with_suffix(".ans").read_text()
NO_EIGHT = mistake("hawkins", "count_in_three_bits")


def names(report):
    return [case["name"] for case in report["cases"]]


def test_the_report_ends_with_a_command_that_fails_alike(desk):
    wrong = desk.write("-my program.c", NO_EIGHT.read_bytes())
    lines = desk.run("test", "hawkins", f"./{wrong.name}", "--strict").stdout.splitlines()
    again = desk.run(*shlex.split(lines[-1].removeprefix("Run this case again: "))[1:])
    assert lines[-1].endswith("--case edge/count_8 --strict")
    assert (again.returncode, again.stdout) == (1, "BBB\nB.B\nBBB\n")
    assert again.stderr.startswith("WA Wrong answer")


def test_a_large_first_failure_gives_way_to_a_smaller_one(desk):
    source = desk.write("a.py", "print('?')")
    cases = ["--case", "hard/spiral", "--case", "edge/one_safe_cell"]
    out = desk.run("test", "hawkins", source, *cases, "--verbose").stdout
    assert out.endswith("--case edge/one_safe_cell\n")
    assert "Input:\n1 1\n.\n1 1\n" in out
    assert (
        "more bytes, of 101" in desk.run("test", "hawkins", source, *cases[:2], "--verbose").stdout
    )


def test_run_keeps_stdout_for_the_program(desk):
    source = desk.write(
        "a.py", "import sys; print('note\\x1b', file=sys.stderr); print(end='\\x1b?')"
    )
    with SAMPLE.open() as given:
        done = desk.run("run", "hawkins", source, stdin=given)
    assert (done.returncode, done.stdout) == (1, "\x1b?")
    assert "note\\x1b\nWA " in done.stderr
    done = desk.run("run", "hawkins", solution("hawkins.c"), "--case", SAMPLE)
    assert (done.returncode, done.stdout, done.stderr[:3]) == (0, ANSWER, "AC ")
    done = desk.run("run", "hawkins", desk.write("a.c", "nonsense"), "--case", "sample/1")
    assert (done.returncode, done.stdout, done.stderr[:3]) == (1, "", "CE ")


def test_case_takes_names_and_paths_and_fail_fast_stops(desk):
    desk.write("mine.txt", "1 1\r\nB\r\n1 1")
    desk.write("with/answer.in", "1 1\nB\n1 1\n")
    desk.write("with/answer.out", "wrong\n")
    wanted = ["sample/2", "mine.txt", "with/answer.in"]
    report = desk.report("hawkins", solution("hawkins.c"), *(f"--case={name}" for name in wanted))
    assert (names(report), [c["verdict"] for c in report["cases"]]) == (wanted, ["AC", "AC", "WA"])
    assert "Did you mean 'sample/1'?" in desk.refusal(
        "test", "hawkins", NO_EIGHT, "--case", "sample1"
    )
    report = desk.report("hawkins", NO_EIGHT, "--fail-fast", "--no-hints")
    assert (names(report)[-1], report["hints"]) == ("edge/count_8", [])


def test_the_users_own_command_has_their_folder_and_environment(desk):
    desk.write("answer.txt", ANSWER)
    desk.write("my a.py", "import os\nprint(open(os.environ['WHERE']).read(), end='')")
    arguments = [
        "hawkins",
        "--command",
        f"{shlex.quote(sys.executable)} 'my a.py'",
        "--case",
        "sample/1",
    ]
    report = desk.report(*arguments, env={"WHERE": "answer.txt"})
    assert (report["verdict"], report["sandboxed"]) == ("AC", False)
    (hint,) = desk.report(*arguments)["hints"]
    assert (hint["file"], hint["line"], "KeyError" in hint["text"]) == ("my a.py", 2, True)
    limit = ["--case", "sample/1", "--time-limit", 0.1]
    assert desk.report("hawkins", "--command", "sleep 5", *limit)["verdict"] == "TLE"
    for line, cause in (("nowhere", "not a program"), ("a 'b", "quotation"), (" ", "empty")):
        assert cause in desk.refusal("test", "hawkins", "--command", line)


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("a b.c", "\nnonsense", "src/a b.c:2:"),
        ("a.py", "\nprint '.'", 'File "src/a.py", line 2'),
        ("x.java", "public class A {\nnonsense }", "src/x.java:2:"),
    ],
    ids=["c", "python", "java"],
)
def test_a_compilers_message_has_the_path_as_typed(desk, name, text, place):
    need("javac" if name.endswith(".java") else "cc")
    desk.write(f"src/{name}", text)
    assert place in desk.report("hawkins", f"src/{name}")["message"]


def test_junit_has_each_case_and_keeps_output_as_text(desk):
    source = c_program(r'puts("]]></failure>\033\377"); return 0')
    arguments = ["test", *desk.one_case(source), "--junit", "report.xml"]
    desk.write("one/2.in", "1 1\n.\n1 1\n")
    assert [desk.run(*arguments, "--fail-fast").returncode for _ in range(2)] == [1, 1]
    root = ElementTree.parse(desk.folder / "report.xml").getroot()
    first, second = root.iter("testcase")
    assert (root.get("tests"), root.get("failures"), second[0].tag) == ("2", "1", "skipped")
    assert (first.get("name"), first[0].get("message")) == ("own/1", "WA: line 1 is wrong")
    assert float(first.get("time")) > 0
    assert r"]]></failure>\x1b\xff" in first[0].text
    desk.write("report.xml", "mine")
    assert "already exists" in desk.refusal(*arguments)


def test_solutions_takes_a_group_json_and_junit(desk):
    done = desk.run("solutions", "hawkins", "--group", "sample", "--json", "--junit", "all.xml")
    result = json.loads(done.stdout)
    programs = ["hawkins.c", "plain/hawkins.c", "python/hawkins.py"]
    assert [report["program"] for report in result["solutions"]] == programs
    assert (done.returncode, result["passed"], result["failed"]) == (0, 9, 0)
    assert ElementTree.parse(desk.folder / "all.xml").getroot().get("tests") == "9"


def test_a_language_has_its_own_limits_unless_they_are_overridden(desk):
    def limits(name, *flags):
        report = desk.report("deduce", solution(name), "--case", "sample/3", "--no-hints", *flags)
        return report["time_limit_s"], report["memory_limit_mb"]

    assert (limits("deduce.c"), limits("deduce.py")) == ((1, 128), (5, 288))
    assert limits("deduce.py", "--time-limit", 2) == (2, 288)
    out = desk.run("test", "deduce", solution("deduce.py"), "--case", "sample/3").stdout
    assert "gives Python its own limits: 5 s and 288 MB" in out
