"""Each solution on each committed case."""

import pytest
from support import PROBLEMS, assert_solves

from checker.problem.cases import load_cases, select_groups
from checker.problem.loading import load_problem


def solutions_and_cases():
    for problem in map(load_problem, PROBLEMS):
        cases = load_cases(problem)
        for path in problem.solutions:
            for case in select_groups(cases, (), beyond=path.suffix == ".c"):
                yield pytest.param(path.name, case, id=f"{path.name}-{case.name}")


@pytest.mark.parametrize(("program", "case"), list(solutions_and_cases()))
def test_case(program, case):
    assert_solves(program, [(case.input.decode(), case.answer.decode())])
