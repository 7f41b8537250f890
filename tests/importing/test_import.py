"""Packages as files, their programs, Mooshak's problems, and our own exports brought back."""

import re
import zipfile

import pytest
from packages import PLAIN, RIGHT, SMALL_ONLY, cases, exported, imported, inputs, write
from test_kattis import SUBTASKS

from checker.base.errors import JudgeError
from checker.judging.answers import promised_cases
from checker.judging.verify import verify
from checker.problem.loading import load_problem
from checker.problem.mistakes import mistakes_of

IN_C = '#include <stdio.h>\n#include <time.h>\nint main(void) { puts("4"); }'
CONTENT = """<?xml version="1.0" encoding="ISO-8859-1"?>
<Problem xmlns="http://www.ncc.up.pt/mooshak/" Title="Dobro" Description="a.html" Timeout="2" {}>
<Tests xml:id="tests">
<Test xml:id="tests.T2" input="in" output="out" Points="7"/>
<Test xml:id="tests.T1" input="in" output="out" Points="" Show="yes"/>
</Tests></Problem>"""
MOOSHAK = {
    "Content.xml": CONTENT.format(""),
    "a.html": "<IMG\n SRC='./cake.png'>",
    "images/cake.png": "picture",
    **{f"tests/T{n}/{name}": f"{n * k}\n" for n in (1, 2) for name, k in (("in", 1), ("out", 2))},
}


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o120777 if text.startswith("-> ") else 0o100644) << 16
            archive.writestr(entry, text.removeprefix("-> "))
    return path


def faults(problem):
    return [fault for _, found in verify(problem, 1) for fault in found]


def test_the_command_takes_a_zip_with_links_and_overwrites_nothing(desk):
    links = {f"data/secret/large/2.{end}": f"-> ../small/2.{end}" for end in ("in", "ans")}
    files = SUBTASKS | links | {".timelimit": "3"}
    zipped(desk.folder / "p.zip", {f"twice/{name}": text for name, text in files.items()})
    done = desk.run("import", "p.zip", "--out", "new/twice")
    assert "5 cases in 3 groups" in done.stdout
    assert "assumed a memory limit" in done.stderr
    problem = load_problem(str(desk.folder / "new/twice"))
    assert (inputs(problem)["large"], problem.limits.seconds) == ([2, 30], 3)
    assert "already exists" in desk.refusal("import", "p.zip", "--out", "new/twice")


@pytest.mark.parametrize("pack", [write, zipped])
def test_nothing_outside_the_package_is_read(tmp_path, pack):
    private = write(tmp_path, {"private.png": "2\n"}) / "private.png"
    picture = {"statement/problem.en.md": "![](a.png) ![](../../private.png)"}
    package = pack(tmp_path / "a", PLAIN | picture | {"statement/a.png": f"-> {private}"})
    problem, said = imported(tmp_path, package=package)
    assert not list(problem.folder.rglob("*.png"))
    assert "link to nothing inside it: statement/a.png" in said
    package = pack(tmp_path / "b", PLAIN | {"data/secret/2.in": "-> ../../../private.png"})
    with pytest.raises(JudgeError, match=r"2\.in is a link"):
        imported(tmp_path / "again", package=package)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (PLAIN | {"../escapes": ""}, "escapes its folder"),
        ({"a/problem.yaml": "", "b/problem.yaml": ""}, r"several problems \(a/, b/\)"),
        ({"notes.txt": ""}, "neither the problem.yaml"),
        ({"problem.yaml": ""}, "no cases in data/secret"),
        ({"Content.xml": "<Problem"}, "Content.xml cannot be read"),
        (MOOSHAK | {"Content.xml": CONTENT.format('Dynamic_corrector="x"')}, "dynamic corrector"),
    ],
)
def test_a_zip_that_is_not_one_usable_problem(tmp_path, files, cause):
    with pytest.raises(JudgeError, match=cause):
        imported(tmp_path, package=zipped(tmp_path / "p.zip", files))


@pytest.mark.usefixtures("sandbox")
def test_each_program_is_tried_and_placed_by_its_verdict(tmp_path):
    programs = {
        "accepted/right.py": RIGHT,
        "accepted/two/main.py": "from helper import twice\nprint(twice(int(input())))",
        "accepted/two/helper.py": "def twice(n): return 2 * n",
        "accepted/crashes.py": "1 / 0",
        "accepted/old.py": "print 2 * input()",
        "accepted/other.hs": "",
        "partially_accepted/small.py": SMALL_ONLY,
        "wrong_answer/passes.py": RIGHT,
        "slow_accepted/slow.py": RIGHT,
    }
    problem, said = imported(
        tmp_path, SUBTASKS | {f"submissions/{n}": t for n, t in programs.items()}
    )
    assert [path.name for path in problem.solutions] == ["right.py", "two"]
    assert [(m.verdict, m.passes) for m in mistakes_of(problem)] == [("WA", ("sample", "small"))]
    assert sorted(p.name for p in problem.folder.glob("set_aside/*")) == ["crashes.py", "passes.py"]
    for words in ("crashes.py gets RE", "passes.py gets AC", "Python 2: accepted/old.py"):
        assert words in said
    for words in ("lacks: accepted/other.hs", "slow_accepted", "assumed a time limit of 1 s"):
        assert words in said
    assert faults(problem) == []


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize(
    ("limits", "for_all", "for_python"),
    [("time_limit: 0.3", 0.3, 1), ("time_multiplier: 12, time_resolution: 1.5", 3, None)],
)
def test_a_slow_accepted_python_program_sets_the_limit_or_gets_its_own(
    tmp_path, limits, for_all, for_python
):
    files = cases("secret", 2) | {
        "problem.yaml": f"limits: {{{limits}}}",
        "submissions/accepted/a.py": "import time\nwhile time.process_time() < 0.17: 0\n" + RIGHT,
        "submissions/accepted/b.c": IN_C,
    }
    problem, _ = imported(tmp_path, files)
    own = problem.language_limits.get("Python")
    assert (problem.limits.seconds, own and own.seconds) == (for_all, for_python)


@pytest.mark.usefixtures("sandbox")
def test_python_does_not_set_a_limit_that_lets_a_slow_program_pass(tmp_path):
    busy = "import time\nwhile time.process_time() < 0.08: 0\n" + RIGHT
    files = cases("secret", 2) | {
        "problem.yaml": "limits: {time_resolution: 0.2}",
        "submissions/accepted/a.py": busy,
        "submissions/accepted/b.c": IN_C,
        "submissions/time_limit_exceeded/c.c": IN_C.replace("{", "{ while (clock() < 300000);"),
    }
    problem, _ = imported(tmp_path, files)
    assert (problem.limits.seconds, [m.verdict for m in mistakes_of(problem)]) == (0.2, ["TLE"])


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize(("limits", "megabytes"), [("output: 16", 9), ("", 3)])
def test_an_output_may_be_as_long_as_the_package_allows(tmp_path, limits, megabytes):
    files = cases("secret", 2) | {
        "problem.yaml": f"limits: {{{limits}}}",
        "submissions/accepted/a.py": f"print(4, ' ' * {megabytes}_000_000)",
    }
    assert len(imported(tmp_path, files)[0].solutions) == 1


@pytest.mark.usefixtures("sandbox")
def test_the_output_validator_decides_with_its_flags(tmp_path):
    code = "import sys\nsys.exit(42 if sys.argv[4:] == ['ends', '!'] and '!' in input() else 43)"
    files = PLAIN | {
        "problem.yaml": "validation: custom\nvalidator_flags: ends !",
        "output_validators/mine/check.py": code,
        "submissions/accepted/a.py": "print('yes!')",
        "submissions/wrong_answer/b.py": RIGHT,
    }
    problem, _ = imported(tmp_path, files)
    assert (len(problem.solutions), len(mistakes_of(problem)), faults(problem)) == (1, 1, [])
    with pytest.raises(JudgeError, match="no accepted program passes"):
        imported(tmp_path / "again", files | {"submissions/accepted/a.py": RIGHT})


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize(
    ("validator", "cause"),
    [
        ("exit(0)", "does not exit with 42 or 43"),
        ("exit(42 / 0)", "its output validator in checker.* must exit with 42 or 43"),
        ("exit(42)", "a.py gets OLE"),
    ],
)
def test_a_validator_that_fails_or_an_output_beyond_the_limit_is_refused(
    tmp_path, validator, cause
):
    files = PLAIN | {
        "problem.yaml": "validation: custom\nlimits: {output: 1}",
        "output_validators/check.py": validator,
        "submissions/accepted/a.py": "print('1' * 3_000_000)",
    }
    with pytest.raises(JudgeError, match=f"as its authors meant: .*{cause}"):
        imported(tmp_path, files)


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize(("yes", "no", "place"), [(0, 1, 2), (42, 43, 0)])
def test_a_testlib_validator_is_called_as_its_header_expects(tmp_path, yes, no, place):
    output = f'fopen(v[{place}], "r")' if place else "stdin"
    code = f"int main(int n, char **v) {{ return getc({output}) == 'y' ? OK_EXIT_CODE : {no}; }}"
    files = PLAIN | {
        "problem.yaml": "validation: custom",
        "output_validators/v/check.cpp": f'#include "testlib.h"\n{code}',
        "output_validators/v/testlib.h": f"#include <stdio.h>\n#define OK_EXIT_CODE {yes}\n",
        "submissions/accepted/a.py": "print('yes')",
        "submissions/wrong_answer/b.py": RIGHT,
    }
    problem, _ = imported(tmp_path, files)
    assert (len(problem.solutions), len(mistakes_of(problem))) == (1, 1)


def test_without_a_sandbox_nothing_is_run(tmp_path, desk, without_landlock):
    code = f"open({str(tmp_path / 'ran')!r}, 'w'); exit(42)"
    names = ("output_validators/a.py", "submissions/accepted/a.py", "submissions/wrong_answer/b.py")
    files = PLAIN | dict.fromkeys(names, code) | {"problem.yaml": "validation: custom"}
    package, out = write(tmp_path / "package", files), tmp_path / "out"
    done = desk.run("import", package, "--out", out, prefix=without_landlock)
    problem, said = load_problem(str(out)), done.stdout + done.stderr
    assert not (tmp_path / "ran").exists()
    assert (len(problem.solutions), mistakes_of(problem)[0].verdict) == (1, "WA")
    assert "no sandbox" in said and "assumed a time limit of 10 s" in said


def test_a_mooshak_problem(tmp_path):
    problem, _ = imported(tmp_path, MOOSHAK)
    assert (problem.title, problem.limits.seconds, problem.form) == ("Dobro", 2, "lines")
    assert (problem.points, inputs(problem)) == ({"sample": 0, "T2": 7}, {"sample": [1], "T2": [2]})
    handout = exported(problem, "handout", tmp_path)
    assert handout[tmp_path / "cake.png"] == b"picture"
    assert b"<IMG" in handout[tmp_path / "statement.html"]


def test_a_page_in_another_encoding_keeps_its_bytes(tmp_path):
    page = b"<meta charset=latin1>\xe9 <img src=cake.png>"
    folder = imported(tmp_path, MOOSHAK | {"a.html": page})[0].folder
    assert ((folder / "statement.html").read_bytes(), (folder / "cake.png").exists()) == (
        page,
        True,
    )


@pytest.mark.parametrize(
    ("edits", "points"),
    [
        ({'Points="7"': 'Points=""'}, {"sample": 0, "secret": 100}),
        ({'Points="7"': 'Points="7" Show="yes"', 'Points=""': 'Points="3"'}, {"sample": 10}),
    ],
)
def test_mooshak_tests_that_have_no_points_or_are_shown(tmp_path, edits, points):
    content = MOOSHAK["Content.xml"]
    for old, new in edits.items():
        content = content.replace(old, new)
    assert imported(tmp_path, MOOSHAK | {"Content.xml": content})[0].points == points


@pytest.mark.usefixtures("sandbox")
def test_a_shared_case_that_fails_counts_against_each_of_its_groups(tmp_path):
    files = (
        SUBTASKS | cases("secret/small", 30) | {"submissions/partially_accepted/a.py": SMALL_ONLY}
    )
    problem, _ = imported(tmp_path, files)
    assert mistakes_of(problem)[0].passes == ("sample",)


def test_rounding_leaves_each_group_a_point(tmp_path):
    scores = {"data/secret/small/testdata.yaml": "accept_score: 1.5\ngrader_flags: min"}
    scores["data/secret/tiny/testdata.yaml"] = "accept_score: 1\ngrader_flags: min"
    problem, _ = imported(tmp_path, SUBTASKS | cases("secret/tiny", 4) | scores)
    assert problem.points == {"sample": 0, "large": 70, "small": 2, "tiny": 1}


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize(
    ("format_name", "form", "verdicts"),
    [
        ("kattis", "lines", ["PE"]),
        ("kattis", "words, within 0.5", []),
        ("mooshak", "json", []),
        ("mooshak", "words, any case", []),
    ],
)
def test_our_own_exports_come_back(tmp_path, format_name, form, verdicts):
    limits = "- Time limit: 2 s\n- Memory limit: 256 MB\n- Points: sample 0, main 100\n"
    files = {n.replace("data", "given").replace("secret", "main"): t for n, t in PLAIN.items()}
    files |= {"statement.md": f"# A & B\n{limits}- Compare: {form}\n", "solution.py": RIGHT}
    files |= {"mistakes/a.py": "print(2 * int(input()), '')  # Verdict: PE"} if verdicts else {}
    before = load_problem(str(write(tmp_path / "own", files)))
    exported(before, format_name, tmp_path / "p.zip")
    after, _ = imported(tmp_path, package=tmp_path / "p.zip")
    texts = [{(case.input, case.answer) for case in promised_cases(p)} for p in (before, after)]
    assert (texts[0], before.limits) == (texts[1], after.limits)
    assert (after.title, after.form, after.checker, after.full_mark) == ("A & B", form, None, 100)
    assert ([m.verdict for m in mistakes_of(after)], len(after.solutions)) == (verdicts, 1)


def test_an_imported_problem_goes_out_and_comes_back_with_nothing_twice(tmp_path):
    files = SUBTASKS | cases("secret/large", 2) | {"submissions/accepted/a.py": RIGHT}
    files |= {"problem.yaml": "type: scoring\nlicense: cc0", "statement/problem.en.md": "Twice."}
    problem, _ = imported(tmp_path, files)
    exported(problem, "kattis", tmp_path / "p.zip")
    after, said = imported(tmp_path / "again", package=tmp_path / "p.zip")
    assert (inputs(after)["secret"], "same case" in said) == ([1, 2, 3, 30], False)
    exported(after, "kattis", tmp_path / "q.zip")
    with zipfile.ZipFile(tmp_path / "q.zip") as package:
        assert sum(name.endswith(".in") for name in package.namelist()) == 4
    assert re.findall("Licence: .*", after.statement) == ["Licence: cc0"]


def test_any_case_keeps_only_answers_with_letters_from_mooshak(tmp_path):
    problem, _ = imported(tmp_path, PLAIN)
    assert tmp_path / "Content.xml" in exported(problem, "mooshak", tmp_path)
    write(problem.folder, {"given/secret/2.ans": "four"})
    with pytest.raises(JudgeError, match="cannot carry 'Compare: words, any case'"):
        exported(problem, "mooshak", tmp_path)
