"""Programs written against a release keep working, and what it stored still opens.

released/ has a folder for each release, whose commit made all that is in it. names.txt lists
its public names, with each callable's parameters; `=` marks one that has a default.
"""

import csv
import functools
import importlib
import inspect
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

RELEASED = Path(__file__).with_name("released")
each_release = pytest.mark.parametrize("release", ["68a8d17", "75448a1"])


@pytest.fixture
def stored(desk, release):
    shutil.copytree(RELEASED / release, desk.folder, dirs_exist_ok=True)
    return desk.folder


def takes_the_same_calls(function, released):
    now = list(inspect.signature(function).parameters.values())
    old, new = now[: len(released)], now[len(released) :]
    return (
        [parameter.name for parameter in old] == [name.strip("*=") for name in released]
        and all(
            p.default is not p.empty for p, name in zip(old, released, strict=True) if "=" in name
        )
        and all(
            p.default is not p.empty or p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in new
        )
    )


@each_release
def test_every_name_and_parameter_is_still_there(release):
    broken = []
    for line in (RELEASED / release / "names.txt").read_text().splitlines():
        module, _, rest = line.partition(" ")
        name, is_callable, parameters = rest.removesuffix(")").partition("(")
        try:
            found = functools.reduce(getattr, name.split("."), importlib.import_module(module))
        except (AttributeError, ImportError):
            broken.append(line)
            continue
        if is_callable and not takes_the_same_calls(found, parameters.split()):
            broken.append(line)
    assert not broken, "\n".join(broken)


@each_release
def test_a_script_prints_the_same(stored, desk):
    environment = {**desk.env, "PYTHONPATH": str(ROOT)}
    output = subprocess.check_output([sys.executable, "script.py"], cwd=stored, env=environment)
    assert output == (stored / "script.out").read_bytes()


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
