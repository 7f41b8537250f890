"""The exported packages, used as the other judges use them."""

import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest
from support import PROBLEMS, need
from test_compare import BOARD, JSON, LINES, MATRIX

from checker.problem.cases import promised_cases
from checker.problem.loading import load_problem
from checker.problem.mistakes import mistakes_of

MOOSHAK = "{http://www.ncc.up.pt/mooshak/}"


def pairs(name):
    return sorted((case.input, case.answer) for case in promised_cases(load_problem(name)))


def pairs_in(folder, suffix):
    return sorted(
        (p.read_bytes(), p.with_suffix(suffix).read_bytes()) for p in folder.rglob("*.in")
    )


def kattis(desk, name, *options):
    assert (
        desk.run("export", name, "--format", "kattis", "--out", "p.zip", *options).returncode == 0
    )
    zipfile.ZipFile(desk.folder / "p.zip").extractall(desk.folder / name)
    return desk.folder / name


@pytest.mark.parametrize("name", PROBLEMS)
def test_kattis_package(desk, name):
    package, problem = kattis(desk, name), load_problem(name)
    assert pairs_in(package / "data", ".ans") == pairs(name)
    assert len(list(package.glob("submissions/*/*"))) == len(
        problem.solutions + mistakes_of(problem)
    )
    assert float((package / ".timelimit").read_text()) == problem.limits.seconds
    assert "license" not in (package / "problem.yaml").read_text()
    assert "verbatim" not in (package / "problem_statement/problem.en.tex").read_text()
    validator = [need("pypy3"), "-B", package / "input_validators/validate/main.py"]
    for text, status in ((pairs(name)[0][0], 42), (pairs(name)[0][0] + b"\n", 43), (b"\xff", 43)):
        assert subprocess.run(validator, input=text, cwd="/", check=False).returncode == status


@pytest.mark.parametrize(
    ("name", "answer", "table"),
    [("deduce", BOARD, LINES), ("click", MATRIX, JSON)],
    ids=["lines", "json"],
)
def test_the_output_validator_accepts_what_the_judge_does(desk, name, answer, table):
    validator = kattis(desk, name) / "output_validators/compare/compare.py"
    command = [
        sys.executable,
        "-S",
        validator,
        "/dev/null",
        desk.write("answer", answer),
        desk.folder,
    ]
    for output, verdict, *_ in table:
        status = subprocess.run(command, input=output, cwd="/", check=False).returncode
        assert status == (42 if verdict == "AC" else 43)
    assert (desk.folder / "judgemessage.txt").read_text().startswith("WA: ")


def test_the_licence_and_owner_are_options(desk):
    package = kattis(desk, "hawkins", "--license", "cc by", "--rights-owner", 'A: "B"')
    assert (
        'license: "cc by"\nrights_owner: "A: \\"B\\""\n' in (package / "problem.yaml").read_text()
    )


def test_mooshak_folder(desk):
    desk.run("export", "hawkins", "--format", "mooshak", "--out", "A")
    folder = desk.folder / "A"
    root = ElementTree.parse(folder / "Content.xml").getroot()
    assert (root.tag, root.get("Timeout")) == (f"{MOOSHAK}Problem", "2")
    assert all((folder / root.get(key)).is_file() for key in ("Description", "Program"))
    found, points = [], 0
    for test in root.iter(f"{MOOSHAK}Test"):
        place = folder / test.get("{http://www.w3.org/XML/1998/namespace}id").replace(".", "/")
        found.append(tuple((place / test.get(key)).read_bytes() for key in ("input", "output")))
        points += int(test.get("Points"))
    assert (sorted(found), points) == (pairs("hawkins"), 100)


@pytest.mark.parametrize(("out", "folder"), [(".", "test"), ("here/test", "here/test")])
def test_oj_folder(desk, out, folder):
    desk.run("export", "deduce", "--format", "oj", "--out", out)
    assert pairs_in(desk.folder / folder, ".out") == pairs("deduce")


def test_the_codesignal_function_is_right_and_keeps_no_state(desk):
    desk.run("export", "click", "--format", "codesignal", "--out", "function.c")
    source = (desk.folder / "function.c").read_text()
    assert "main(" not in source
    twice = source.replace("arr_arr_integer solution(", "arr_arr_integer once(")
    twice += """arr_arr_integer solution(arr_arr_boolean field, int x, int y) {
        once((arr_arr_boolean){1, &(arr_boolean){2, (bool[]){false, false}}}, 0, 0);
        return once(field, x, y);
    }"""
    for path in ("function.c", desk.write("twice.c", twice)):
        assert desk.report("click", path, "--strict")["verdict"] == "AC"


@pytest.mark.parametrize("form", ["kattis", "mooshak", "oj", "codesignal", "handout"])
def test_exports_are_reproducible_and_overwrite_only_when_told(desk, form):
    def export(out, *options):
        status = desk.run("export", "click", "--format", form, "--out", out, *options).returncode
        root = desk.folder / out
        return status, {
            p.relative_to(root): p.read_bytes() for p in (root, *root.rglob("*")) if p.is_file()
        }

    status, files = export("first")
    assert (status, files) == export("second")
    assert status == 0
    edited = desk.write(f"first/{max(files)}".removesuffix("/."), "mine")
    assert export("first")[0] == 2
    assert edited.read_text() == "mine"
    assert export("first", "--force") == (0, files)
