"""The exported packages, used as the other judges use them."""

import hashlib
import inspect
import os
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest
from support import PROBLEMS, need
from test_compare import BOARD, JSON, LINES, MATRIX

from checker import compare
from checker.base.errors import JudgeError
from checker.export.formats import make_export
from checker.export.kattis import Rights
from checker.export.writing import write_export
from checker.judging.answers import promised_cases
from checker.problem.loading import load_problem
from checker.problem.mistakes import mistakes_of

MOOSHAK = "{http://www.ncc.up.pt/mooshak/}"


@pytest.fixture(autouse=True)
def pypy_only_where_it_matters(request, tmp_path_factory, monkeypatch):
    """An export tries its validators under pypy3, which is slow to start."""
    if request.node.originalname not in (
        "test_kattis_package",
        "test_the_output_validator_asks_the_checker",
    ):
        folder = tmp_path_factory.mktemp("bin")
        (folder / "pypy3").symlink_to(os.path.realpath(sys.executable))
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


def pairs(name):
    return sorted((case.input, case.answer) for case in promised_cases(load_problem(name)))


def pairs_in(folder, suffix):
    return sorted(
        (p.read_bytes(), p.with_suffix(suffix).read_bytes()) for p in folder.rglob("*.in")
    )


def export(desk, problem, form, out):
    write_export(problem, form, make_export(problem, form, desk.folder / out, Rights()), True)
    return desk.folder / out


def kattis_notes(desk, problem):
    return "\n".join(make_export(problem, "kattis", desk.folder, Rights()).notes)


def kattis(desk, problem):
    zipfile.ZipFile(export(desk, problem, "kattis", "p.zip")).extractall(desk.folder / "package")
    return desk.folder / "package"


def own_problem(desk, code=None, lines=""):
    limits = "- Time limit: 1 s\n- Memory limit: 64 MB\n"
    desk.write("echo/statement.md", f"# Écho & co\n\n{limits}{lines}")
    for name in ("é.in", "é.out", "à.in", "à.out"):
        desk.write(f"echo/given/{name}", name[0] + "\n")
    desk.write("echo/solution.py", "if __name__ == '__main__': print(input())")
    if code:
        desk.write("echo/problem.py", code)
    return load_problem(str(desk.folder / "echo"))


def validate_input(package, text):
    command = [sys.executable, "-S", "-B", package / "input_validators/validate/main.py"]
    return subprocess.run(command, input=text, cwd="/", check=False).returncode


def validate_output(desk, answer, output):
    """Run the one file by itself, as DOMjudge does."""
    (validator,) = desk.folder.glob("package/output_validators/*/*")
    files = [desk.write("input", "in\n"), desk.write("answer", answer), desk.folder]
    command = [sys.executable, "-I", "-S", validator, *files]
    return subprocess.run(command, input=output, cwd="/", check=False).returncode


@pytest.mark.parametrize("name", PROBLEMS)
def test_kattis_package(desk, name):
    need("pypy3")
    problem = load_problem(name)
    package = kattis(desk, problem)
    assert pairs_in(package / "data", ".ans") == pairs(name)
    programs = [*problem.solutions, *(m.path for m in mistakes_of(problem) if m.verdict != "OLE")]
    assert len(list(package.glob("submissions/*/*"))) == len(programs)
    assert float((package / ".timelimit").read_text()) == problem.limits.seconds
    assert "license" not in (package / "problem.yaml").read_text()
    assert "verbatim" not in (package / "problem_statement/problem.en.tex").read_text()
    for text, status in ((pairs(name)[0][0], 42), (pairs(name)[0][0] + b"\n", 43), (b"\xff", 43)):
        assert validate_input(package, text) == status


@pytest.mark.parametrize(
    ("form", "answer", "table"),
    [("lines", BOARD, LINES), ("json", MATRIX, JSON)],
    ids=["lines", "json"],
)
def test_the_output_validator_accepts_what_the_judge_does(desk, form, answer, table):
    kattis(desk, own_problem(desk, f"FORM = {form!r}"))
    for verdict, output in {verdict: output for output, verdict, *_ in table}.items():
        assert validate_output(desk, answer, output) == (42 if verdict == "AC" else 43)
    assert (desk.folder / "judgemessage.txt").read_text().startswith(("WA: ", "PE: "))
    validator = desk.folder / "package/output_validators/compare/compare.py"
    assert validator.read_text().startswith(inspect.getsource(compare))


def test_the_validators_take_numbers_of_any_length(desk):
    code = "def validate(text): text.strip().isalpha() or int(text)\n"
    package = kattis(desk, own_problem(desk, code + "def CHECKER(a, out, b): int(out)"))
    long = b"1" * 5000
    assert (validate_input(package, long), validate_output(desk, "1", long)) == (42, 42)


def test_the_output_validator_asks_the_checker(desk):
    desk.write("echo/words.txt", "too small")
    code = """import pathlib, sys
from checker import compare
def CHECKER(given, output, answer):
    if output == "exit": sys.exit(42)
    if output == "true": return True
    if 1 / float(output) > 1 / float(answer) or given != "in\\n":
        return pathlib.Path(__file__).with_name("words.txt").read_text()
"""
    kattis(desk, own_problem(desk, code))
    outputs = {b"5": 42, b"7": 42, b"x": 43, b"0": 1, b"exit": 1, b"true": 1, b"4": 43}
    assert {output: validate_output(desk, "5", output) for output in outputs} == outputs
    assert (desk.folder / "judgemessage.txt").read_text() == "WA: too small\n"


@pytest.mark.parametrize("form", ["mooshak", "oj"])
def test_a_format_that_cannot_carry_a_checker_says_so(desk, form):
    with pytest.raises(JudgeError, match="cannot carry CHECKER"):
        export(desk, own_problem(desk, "def CHECKER(a, b, c): pass"), form, "out")


@pytest.mark.parametrize(
    "imports",
    [
        "from checker import (\n        drawing)",
        "from problems.deduce.board import parse",
        "import sys, problems.hawkins.problem; from problems import deduce",
        "from . import solution; from .parts import helper",
    ],
)
def test_the_input_validator_has_all_that_it_imports(desk, imports):
    """They are on a path that the export's own trial does not take."""
    desk.write("echo/parts/helper.py", "from problems.common import grid")
    code = f"def validate(text):\n  if text == 'rare':\n    {imports}\n    return False"
    assert validate_input(kattis(desk, own_problem(desk, code)), b"rare") == 43


@pytest.mark.parametrize(("kind", "name"), [("input", "validate"), ("output", "CHECKER")])
@pytest.mark.parametrize("module", ["pytest", "checker.base.text"])
def test_a_validator_that_cannot_start_is_not_exported(desk, kind, name, module):
    problem = own_problem(desk, f"import {module}\ndef {name}(*texts): pass")
    with pytest.raises(JudgeError, match=f"{kind} validator fails .* No module named"):
        kattis(desk, problem)


@pytest.mark.parametrize(
    ("lines", "megabytes"), [("", 256), ("- Limits for Python: 5 s, 288 MB\n", 288)]
)
def test_the_memory_leaves_room_for_java_and_for_any_language(desk, lines, megabytes):
    problem = own_problem(desk, lines=lines + "\n## Judging\n\nFairly.\n")
    package = kattis(desk, problem)
    assert f"memory: {megabytes}\n" in (package / "problem.yaml").read_text()
    assert (package / "problem_statement/problem.txt").read_text().split() == ["Écho", "&", "co"]
    said = kattis_notes(desk, problem)
    assert f"{megabytes} MB of memory, not 64" in said
    assert "'Judging' is left out" in said
    assert ("time factors of 5 for Python" in said) == bool(lines)


def test_programs_are_exported_only_as_the_other_judge_can_run_them(desk):
    desk.write("echo/Solution.java", "public class Echo { public static void main(String[] a) {} }")
    desk.write("echo/mistakes/bare.py", "def answer(): pass  # Verdict: WA")
    code = "import pathlib\ndriver = lambda _, source: 'def ' in source and pathlib.Path(__file__)"
    folder = kattis(desk, own_problem(desk, code)) / "submissions"
    assert sorted(str(path.relative_to(folder)) for path in folder.rglob("*.*")) == [
        "accepted/Solution/Echo.java",
        "accepted/solution-2.py",
    ]


def test_the_licence_and_owner_are_options(desk):
    own_problem(desk)
    rights = ["--license", "cc by", "--rights-owner", 'A: "B"']
    desk.run("export", "echo", "--format", "kattis", "--out", "p.zip", *rights)
    assert "already exists" in desk.refusal(
        "export", "echo", "--format", "mooshak", "--out", "p.zip"
    )
    written = zipfile.ZipFile(desk.folder / "p.zip").read("problem.yaml").decode()
    assert 'license: "cc by"\nrights_owner: "A: \\"B\\""\n' in written


def test_mooshak_folder(desk):
    folder = export(desk, load_problem("hawkins"), "mooshak", "A")
    root = ElementTree.parse(folder / "Content.xml").getroot()
    assert (root.tag, root.get("Timeout")) == (f"{MOOSHAK}Problem", "2")
    assert all((folder / root.get(key)).is_file() for key in ("Description", "Program"))
    found, points = [], 0
    for test in root.iter(f"{MOOSHAK}Test"):
        place = folder / test.get("{http://www.w3.org/XML/1998/namespace}id").replace(".", "/")
        found.append(tuple((place / test.get(key)).read_bytes() for key in ("input", "output")))
        points += int(test.get("Points"))
    assert (sorted(found), points) == (pairs("hawkins"), 100)


def test_mooshak_zip_has_no_folder_entry_and_no_name_of_its_own(desk):
    problem = own_problem(desk)
    archive = zipfile.ZipFile(export(desk, problem, "mooshak", "echo.zip"))
    folder = export(desk, problem, "mooshak", "A")
    files = {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("[!.]*.*")}
    assert {name: archive.read(name) for name in archive.namelist()} == files
    root = ElementTree.fromstring(files["Content.xml"].decode("ascii"))
    assert root.get("Title") == "Écho & co"
    assert not any(key.endswith("}id") for key in root.attrib)
    with pytest.raises(JudgeError, match="names the problem after the zip"):
        export(desk, problem, "mooshak", "week 1.zip")


@pytest.mark.parametrize(("out", "folder"), [(".", "test"), ("here/test", "here/test")])
def test_oj_folder(desk, out, folder):
    export(desk, load_problem("deduce"), "oj", out)
    assert pairs_in(desk.folder / folder, ".out") == pairs("deduce")


def test_names_that_become_alike_lose_no_case(desk):
    assert len(list(export(desk, own_problem(desk), "oj", "test").glob("*.in"))) == 2


def test_the_codesignal_function_is_right_and_keeps_no_state(desk):
    source = export(desk, load_problem("click"), "codesignal", "function.c").read_text()
    assert "main(" not in source
    twice = source.replace("arr_arr_integer solution(", "arr_arr_integer once(")
    twice += """arr_arr_integer solution(arr_arr_boolean field, int x, int y) {
        once((arr_arr_boolean){1, &(arr_boolean){2, (bool[]){false, false}}}, 0, 0);
        return once(field, x, y);
    }"""
    for path in ("function.c", desk.write("twice.c", twice)):
        assert desk.report("click", path, "--strict", "--no-hints")["verdict"] == "AC"


@pytest.mark.parametrize("form", ["kattis", "mooshak", "oj", "codesignal", "handout"])
def test_exports_are_reproducible_and_overwrite_only_when_told(desk, form):
    """The first is made in this process, and the second by the command, in another."""
    problem = load_problem("click")
    made = make_export(problem, form, desk.folder / "out", Rights())
    files, command = made.files, ["export", "click", "--format", form, "--out", "out"]
    edited = desk.write(max(files), "mine")
    with pytest.raises(JudgeError, match="already exists"):
        write_export(problem, form, made, force=False)
    assert edited.read_text() == "mine"
    assert desk.run(*command, "--force").returncode == 0
    assert {path: path.read_bytes() for path in files} == files


@pytest.mark.parametrize(
    ("form", "mine", "has_list"),
    [
        ("handout", "samples/mine.in", True),
        ("handout", "samples/mine.in", False),
        ("oj", "test/sample-mine.in", True),
        ("oj", "test/sample-mine.in", False),
        ("mooshak", "tests/mine.txt", True),
    ],
)
def test_exporting_again_leaves_only_its_files_and_the_users_own(desk, form, mine, has_list):
    def files_in(folder):
        return {path.relative_to(folder) for path in folder.rglob("*")}

    head = "# A\n- Time limit: 1 s\n- Memory limit: 64 MB\n- Points: sample 0, main 100\n"
    folder = desk.write("a/statement.md", head).parent
    for name in ("sample/1", "sample/2", "main/3", "main/4"):
        for suffix in (".in", ".ans"):
            desk.write(f"a/given/{name}{suffix}", name[-1] + "\n")
    out = export(desk, load_problem(str(folder)), form, "out")
    for path in folder.glob("given/sample/2.*"):
        path.rename(folder / "given/main" / path.name)
    for path in folder.glob("given/main/4.*") if has_list else out.rglob(".minejudge-*"):
        path.unlink()
    for place in ("out", "fresh"):
        desk.write(f"{place}/{mine}", "9\n")
        export(desk, load_problem(str(folder)), form, place)
    assert files_in(out) == files_in(desk.folder / "fresh") and (out / mine).exists()


def test_a_file_that_the_user_changed_or_that_lies_outside_is_not_removed(desk):
    problem = own_problem(desk)
    folder = export(desk, problem, "oj", "test")
    record, outside = folder / ".minejudge-oj", desk.write("outside", "é\n")
    digest = hashlib.sha256(outside.read_bytes()).hexdigest()
    record.write_text(f"{digest}  ../outside\n{digest}  changed\n{digest}  old\n")
    paths = [outside, desk.write("test/changed", "mine"), desk.write("test/old", "é\n")]
    export(desk, problem, "oj", "test")
    assert [path.exists() for path in paths] == [True, True, False]


def test_mooshak_shows_students_the_samples_and_no_other_test(desk):
    problem = load_problem("hawkins")
    files = make_export(problem, "mooshak", desk.folder, Rights()).files
    tests = ElementTree.fromstring(files[desk.folder / "Content.xml"]).iter(f"{MOOSHAK}Test")
    names = {test.get("input") for test in tests if test.get("Show")}
    shown = sorted(data for path, data in files.items() if path.name in names)
    assert shown == sorted(path.read_bytes() for path in problem.folder.glob("given/sample/*.in"))


def test_words_are_compared_alike_in_kattis_and_refused_where_they_cannot_be(desk):
    problem = own_problem(desk, lines="- Compare: words, within 0.1\n")
    kattis(desk, problem)
    assert [validate_output(desk, "1 2", out) for out in (b"1.05\n2", b"1.2 2")] == [42, 43]
    with pytest.raises(JudgeError, match="cannot carry 'Compare: words"):
        export(desk, problem, "mooshak", "out")


def test_a_checker_program_is_the_packages_validator(desk):
    desk.write("echo/checker.c", "int main(void) { return 42; }\n")
    desk.write("echo/checker.args", "a  b\n")
    package = kattis(desk, own_problem(desk))
    assert [path.name for path in package.glob("output_validators/*/*")] == ["checker.c"]
    assert 'validator_flags: "a b"' in (package / "problem.yaml").read_text()
    assert "output_validators/checker/" in zipfile.ZipFile(desk.folder / "p.zip").namelist()


def test_a_testlib_checker_is_exported_only_with_a_header_changed_for_kattis(desk):
    desk.write("echo/checker.cpp", '#include "testlib.h"\nint main() { return OK_EXIT_CODE; }\n')
    desk.write("echo/testlib.h", "#define OK_EXIT_CODE 0\n")
    for form in ("kattis", "mooshak", "oj"):
        with pytest.raises(JudgeError, match=r"cannot carry checker\.cpp"):
            export(desk, own_problem(desk), form, "out")
    desk.write("echo/testlib.h", "#define OK_EXIT_CODE 42\n")
    names = {path.name for path in kattis(desk, own_problem(desk)).glob("output_validators/*/*")}
    assert names == {"checker.cpp", "testlib.h"}


@pytest.mark.parametrize("form", ["kattis", "mooshak", "oj", "handout"])
def test_answers_from_the_folders_solution_are_carried(desk, form):
    limits = "- Time limit: 1 s\n- Memory limit: 64 MB\n"
    desk.write("a/statement.md", f"# A\n{limits}- Output limit: 16 MB\n")
    desk.write("a/given/sample/1.in", "21\n")
    desk.write("a/solution.py", "print(2 * int(input()))")
    problem = load_problem(str(desk.folder / "a"))
    out = kattis(desk, problem) if form == "kattis" else export(desk, problem, form, "out")
    assert any(path.read_bytes() == b"42\n" for path in out.rglob("*.*") if path.is_file())
    assert form != "kattis" or "output: 16\n" in (out / "problem.yaml").read_text()


def test_the_input_validator_takes_what_any_group_would(desk):
    code = "def validate(text, group): return len(text) <= {'main': 2}[group]"
    package = kattis(desk, own_problem(desk, code))
    assert [validate_input(package, text) for text in (b"a\n", b"ab\n")] == [42, 43]


def test_kattis_gets_the_pictures_that_tex_takes_and_a_plain_title(desk):
    for name in ("a b.png", "c.svg"):
        desk.write(f"echo/{name}", name)
    problem = own_problem(desk, lines="\n![](a%20b.png) ![Two cells](c.svg)\n")
    folder = kattis(desk, problem) / "problem_statement"
    tex = (folder / "problem.en.tex").read_text()
    assert "\n%% plainproblemname: Écho & co\n" in tex
    assert "{a-b.png} (Picture: Two cells)" in tex
    assert (folder / "a-b.png").read_text() == "a b.png"
    assert "line 6: the picture c.svg is left out" in kattis_notes(desk, problem)


def test_the_teachers_own_pdf_is_carried_where_tex_would_lose_text(desk):
    problem = own_problem(desk, lines="\nЭхо\n")
    with pytest.raises(JudgeError, match="line 6: Kattis's PDF would leave out 'Э'"):
        kattis(desk, problem)
    desk.write("echo/statement.pdf", "%PDF")
    assert (kattis(desk, problem) / "problem_statement/problem.pdf").read_text() == "%PDF"
    folder = export(desk, problem, "mooshak", "A")
    assert (folder / ElementTree.parse(folder / "Content.xml").getroot().get("PDF")).is_file()
