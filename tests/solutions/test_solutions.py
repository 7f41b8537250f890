"""Each solution gives the very bytes of each committed answer."""

import pytest
from support import PROBLEMS, ROOT, assert_solves

from checker.judging.answers import load_cases
from checker.problem.cases import select_groups
from checker.problem.loading import load_problem

SOLUTIONS = [
    path.relative_to(ROOT / "solutions").as_posix()
    for name in PROBLEMS
    for path in load_problem(name).solutions
]


@pytest.mark.parametrize("program", SOLUTIONS)
def test_every_case(program):
    name = program.rpartition("/")[2].partition(".")[0]
    cases = select_groups(load_cases(load_problem(name)), (), beyond="/" not in program)
    assert_solves(program, [(case.input.decode(), case.answer.decode()) for case in cases])


def test_each_problem_has_three():
    forms = ("{}.c", "plain/{}.c", "python/{}.py")
    assert [form.format(name) for name in PROBLEMS for form in forms] == SOLUTIONS
