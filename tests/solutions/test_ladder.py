"""Each rung passes and fails what the table in the editorial of `deduce` says."""

import re
import subprocess
from dataclasses import replace

import pytest
from support import ROOT

from checker.execute.source import read_source
from checker.judging.answers import load_cases
from checker.judging.judge import default_settings, judge
from checker.problem.loading import load_problem

FOLDER = ROOT / "problems/deduce"
ROW = re.compile(r"^\| \d\. .*?\]\((.*?)\) \| (.*) \| (.*) \|$", re.MULTILINE)
RUNGS = ROW.findall((FOLDER / "editorial.md").read_text())


def verdict(program, cell):
    """Judge the program on the groups and cases that a cell of the table names."""
    problem = load_problem("deduce")
    every, cases = load_cases(problem), []
    for name in re.findall("`(.*?)`", cell):
        named = [case for case in every if name in (case.name, case.name.split("/")[0])]
        assert named, name
        cases += named
    settings = default_settings(problem)
    if cell.startswith("MLE"):  # a slow machine would reach the time limit first
        settings = replace(settings, limits=replace(settings.limits, seconds=10))
    return judge(problem, read_source(FOLDER / program), cases, settings).verdict


def test_the_table_has_every_program():
    programs = {(FOLDER / program).resolve() for program, _, _ in RUNGS}
    assert programs == {*ROOT.glob("solutions/ladder/*.c"), *ROOT.glob("solutions/**/deduce.c")}


@pytest.mark.parametrize(("program", "passes", "fails"), RUNGS, ids=range(1, len(RUNGS) + 1))
def test_rung(program, passes, fails):
    assert verdict(program, passes) == "AC"
    if "`" in fails:
        assert verdict(program, fails) == fails.split()[0]


def test_each_idea_of_the_sweep_saves_most_on_its_board_in_the_exercise(tmp_path):
    source = (ROOT / "solutions/plain/deduce.c").read_text()
    source = source.replace("    free(safe);", 'free(safe); fprintf(stderr, "%d ", front->size);')
    left_out = {
        "hard/minimal_01": ("while (try_all_pairs()) continue;", ""),
        "beyond/promised_diagonal_39167": ("= cheapest_plan()", "= plan_towards(1, 0)"),
        "beyond/unique_slope_climbed": ("fronts[0].size <= fronts[1].size", "true"),
    }
    states = {board: {} for board in left_out}
    for idea, change in left_out.items():
        assert change[0] in source
        build = ["cc", "-O2", "-o", tmp_path / "sweep", "-x", "c", "-"]
        subprocess.run(build, input=source.replace(*change), text=True, check=True)
        for board in states:
            given = (ROOT / f"testdata/deduce/{board}.in").read_bytes()
            run = subprocess.run([tmp_path / "sweep"], input=given, capture_output=True, check=True)
            states[board][idea] = sum(map(int, run.stderr.split()))
    for board, totals in states.items():
        assert f"`{board}`" in (FOLDER / "editorial.md").read_text()
        assert max(totals, key=totals.get) == board
