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
        for case in report["cases"]:
            case.update({key: type(case[key]) for key in ("cpu_ms", "wall_ms", "memory_kib")})
    assert {key: new[key] for key in old} == old
    assert desk.run("verify", "./largest").returncode == 0


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize("release", ["68a8d17"])
def test_a_results_folder_is_graded_into_and_keeps_its_columns(stored, desk):
    def rows():
        with (stored / "results/grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    record, old = stored / "results/.minejudge.json", rows()
    record.write_text(record.read_text().replace("CLASS", str(stored / "class")))
    done = desk.run("grade", "./largest", "class", "--out", "results")
    assert (done.returncode, list(stored.glob("results/earlier*"))) == (0, [])
    note = old[0].index("note")
    assert [row[:note] for row in rows()] == [row[:note] for row in old]
    assert [row[note] for row in rows()[:3]] == [row[note] for row in old[:3]]
    assert len(list(stored.glob("results/students/*"))) == 3


@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize("release", ["75448a1"])
def test_a_class_with_a_secret_and_a_gradebook_gets_the_same_marks_again(stored, desk):
    results = stored / "results"
    record = results / ".minejudge.json"
    record.write_text(record.read_text().replace("CLASS", str(stored / "class")))
    files = set(results.rglob("*"))
    table, book = ((results / name).read_bytes() for name in ("grades.csv", "gradebook.csv"))
    flags = ["--secret", "kept", "--gradebook", "canvas.csv", "--column", "Lab", "--out-of", 20]
    done = desk.run("grade", "./either", "class", "--out", "results", *flags)
    assert (done.returncode, list(results.glob("earlier*"))) == (0, [])
    assert files <= set(results.rglob("*"))
    assert (results / "gradebook.csv").read_bytes() == book
    lines = zip(table.splitlines(), (results / "grades.csv").read_bytes().splitlines(), strict=True)
    assert all(new.startswith(old) for old, new in lines)
