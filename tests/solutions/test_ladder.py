"""Each rung passes and fails what the table in the editorial of `deduce` says."""

import re

import pytest
from support import ROOT

from checker.execute.source import read_source
from checker.judging.judge import default_settings, judge
from checker.problem.cases import load_cases
from checker.problem.loading import load_problem

FOLDER = ROOT / "problems/deduce"
ROW = re.compile(r"^\| \d\. .*?\]\((.*?)\) \| (.*) \| (.*) \|$", re.MULTILINE)
RUNGS = ROW.findall((FOLDER / "editorial.md").read_text())


def verdict(program, cell):
    """Judge the program on the groups and cases that a cell of the table names."""
    problem, cases = load_problem("deduce"), []
    for name in re.findall("`(.*?)`", cell):
        named = [
            case for case in load_cases(problem) if name in (case.name, case.name.split("/")[0])
        ]
        assert named, name
        cases += named
    return judge(problem, read_source(FOLDER / program), cases, default_settings(problem)).verdict


def test_the_table_has_every_program():
    programs = {(FOLDER / program).resolve() for program, _, _ in RUNGS}
    assert programs == {*ROOT.glob("solutions/ladder/*.c"), *ROOT.glob("solutions/**/deduce.c")}


@pytest.mark.parametrize(("program", "passes", "fails"), RUNGS, ids=range(1, len(RUNGS) + 1))
def test_rung(program, passes, fails):
    assert verdict(program, passes) == "AC"
    if "`" in fails:
        assert verdict(program, fails) == fails.split()[0]
