"""What a release stored still opens. stored/ has a folder for each release, which wrote it."""

import csv
import json
import shutil
from pathlib import Path

import pytest

STORED = Path(__file__).with_name("stored")


@pytest.fixture
def stored(desk, release):
    shutil.copytree(STORED / release, desk.folder, dirs_exist_ok=True)
    return desk.folder


@pytest.mark.parametrize("release", ["68a8d17"])
def test_own_cases_and_a_problems_folder_give_the_same_json(stored, desk):
    old = json.loads((stored / "report.json").read_text())
    new = desk.report("./largest", "class/s02.py", "--cases", "own_cases", "--no-sandbox")
    for report in (old, new):
        report["sandboxed"] = type(report["sandboxed"])
        for part in (report, *report["cases"]):
            varying = part.keys() & {"cpu_ms", "wall_ms", "memory_kib", "message"}
            part.update({key: type(part[key]) for key in varying})
    assert {key: new[key] for key in old} == old
    assert desk.run("verify", "./largest").returncode == 0


def marks_in(results):
    with (results / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return [(row["name"], row["verdict"], row["mark"]) for row in csv.DictReader(file)]


BOOK = "--gradebook canvas.csv --column Lab --out-of 20"


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize(
    ("release", "words", "forgotten"),
    [
        ("68a8d17", "./largest class", "./largest class --marks case"),
        (
            "75448a1",
            f"./either class {BOOK} --secret kept",
            f"./either class {BOOK} --secret kept --time-limit 0.001",
        ),
        (
            "07d093e",
            f"hawkins class {BOOK} --no-hints",
            f"hawkins class {BOOK} --no-hints --marks case",
        ),
    ],
)
def test_a_results_folder_keeps_its_marks_and_then_remembers(stored, desk, words, forgotten):
    results = stored / "results"
    marks, table = marks_in(results), (results / "grades.csv").read_bytes()
    assert "give the problem" in desk.refusal("grade", "--out", "results")
    assert "earlier release" in desk.refusal("grade", *forgotten.split(), "--out", "results")
    assert (results / "grades.csv").read_bytes() == table
    for arguments in (words.split(), []):
        assert desk.run("grade", *arguments, "--out", "results").returncode == 0
        assert (marks_in(results), list(results.glob("earlier*"))) == (marks, [])
    assert (results / "grades.csv").read_bytes().startswith(table.splitlines()[0])


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize("release", ["75448a1"])
def test_new_work_replaces_the_mark_that_an_old_folder_wrote(stored, desk):
    shutil.copy(stored / "results/gradebook.csv", stored / "canvas.csv")
    shutil.copy(stored / "class/one_1001_501_a.py", stored / "class/two_LATE_1002_502_a.py")
    desk.run("grade", "./either", "class", "--out", "results", *BOOK.split(), "--secret", "kept")
    assert (stored / "results/gradebook.csv").read_text().splitlines()[-1].endswith("1002,A,20")


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize("release", ["75448a1"])
@pytest.mark.parametrize(
    ("words", "missing"), [(BOOK, "--secret"), ("--secret kept", "--gradebook")]
)
def test_an_old_folder_asks_for_an_option_that_its_files_show(stored, desk, words, missing):
    assert missing in desk.refusal("grade", "./either", "class", "--out", "results", *words.split())


@pytest.mark.parametrize("release", ["07d093e"])
def test_an_imported_problem_gives_its_authors_verdicts(stored, desk):
    assert desk.run("verify", "./half").returncode == 0
    assert desk.report("./half", "half/mistakes/one_byte.py", "--no-hints")["verdict"] == "WA"
