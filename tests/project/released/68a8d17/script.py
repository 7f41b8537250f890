"""Uses the judge as a library, by the paths of commit 68a8d17."""

from pathlib import Path

import checker.results
from checker.build import build, read_source
from checker.cases import load_cases, select_groups
from checker.judge import Settings, default_settings, judge
from checker.marks import points_earned
from checker.problem import Limits, load_problem
from checker.report.console import table
from checker.report.grades_csv import *
from checker.run import MIB, start_runner
from checker.verdict import attempt

problem = load_problem("./largest")
cases = select_groups(load_cases(problem), (), beyond=False)
source = read_source(Path("class/s02.py"))
report = judge(problem, source, cases, Settings(Limits(2, 128), None))
print(table([[result.name, result.verdict] for result in report.results], "<<"))
print(points_earned(problem, report, cases), checker.results.passed(report.results))
program = build(problem, source, problem.limits, default_settings(problem).sandbox)
with start_runner(program.command) as runner:
    print(runner(b"4 5\n", MIB).stdout, attempt(runner, program, cases[0], "lines", False).stdout)
print(grades_csv(problem, []).decode("utf-8-sig").strip().split(",")[:8])
