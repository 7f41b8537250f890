"""What the judge tells a learner about a mistake or a time-out must be true of one thing only."""

import re

import pytest
from support import PROBLEMS, ROOT

from checker.execute.build import build
from checker.execute.run import start_runner
from checker.execute.source import read_source
from checker.judging.answers import load_cases
from checker.judging.judge import default_settings
from checker.problem.cases import select_groups
from checker.problem.loading import load_problem
from checker.problem.mistakes import mistakes_of
from problems.deduce.problem import ADVICE


def outputs(problem, path, cases):
    """Yield what the program prints on each case, or None where it does not end by itself."""
    settings = default_settings(problem)
    built = build(problem, read_source(path), settings.limits, settings.sandbox)
    with start_runner(built.command) as runner:
        for case in cases:
            done = runner(case.input, 1 << 20)
            yield done.stdout if done.exit_code == 0 else None


@pytest.mark.parametrize("name", PROBLEMS)
def test_no_two_mistakes_print_the_same(name):
    """Each case is run only by the programs that no earlier case has told apart."""
    problem = load_problem(name)
    cases = select_groups(load_cases(problem), (), beyond=False)
    cases.sort(
        key=lambda case: ("typical", "sample", "hard", "edge").index(case.name.split("/")[0])
    )
    running = {m.path.name: outputs(problem, m.path, cases) for m in mistakes_of(problem)}
    alike = [list(running)]
    for _ in cases:
        by_output = {}
        for index, programs in enumerate(alike):
            for program in programs:
                by_output.setdefault((index, next(running[program])), []).append(program)
        alike = [programs for programs in by_output.values() if len(programs) > 1]
    for generator in running.values():
        generator.close()
    assert alike == []


def test_the_advice_names_a_heading_of_the_editorial():
    path, heading = re.search(r'(\S+\.md), from "(.+)"', ADVICE["hard", "TLE"]).groups()
    assert f"\n## {heading}\n" in (ROOT / path).read_text()
