"""A slip in the logic is told as a rule. The programs in programs/slips/ are model-written."""

import re
from pathlib import Path

import pytest
from claims import GameClaims
from in_process import cases_up_to, judged, problem_and_cases
from planted import DEDUCE_SLIPS, GAME, patterns_and_runs, planted, small_cases
from support import need_toolchain

from checker.base.records import Case
from checker.execute.source import make_source
from checker.hints.find import why_it_fails
from checker.judging.judge import default_settings, judge
from checker.patterns import Trial
from checker.problem.loading import load_problem

SLIPS = Path(__file__).with_name("programs") / "slips"
pytestmark = pytest.mark.usefixtures("no_second_build")

SMALL = {"hawkins": 100, "click": 120, "deduce": 25}  # bytes of an answer
# The rules that each program is told
TOLD = {
    "count_misses_the_right.c": ["A cell never counts a bomb in the column to its right."],
    "count_never_reset.c": [
        "Its numbers pile up, as if the count were not set back to 0 for each cell."
    ],
    "first_row_not_counted.c": ["A bomb in the first row or the first column is never counted."],
    "flood_misses_a_direction.c": ["The revealing never spreads up and to the left."],
    "return_for_continue.c": [
        "At a neighbour that is off the board, the revealing gives up on the rest."
    ],
    "sweeps_stop_early.c": [
        "The revealing stops early, as if after a fixed number of sweeps over the board, "
        "row by row."
    ],
    "newlines_read_as_cells.c": ["It behaves as if the line ends of the input were cells."],
    "no_room_for_the_terminator.c": ["Rows run together: a row goes on with the rows below it."],
    "click_counts_the_clicked_row.py": [
        "Some numbers outside the clicked row are wrong, and all the others are right."
    ],
    "click_key_uses_rows.java": [
        "The opening skips a cell if it has opened another with the same row * height + column."
    ],
    "click_taken_for_zero.py": ["The clicked cell never counts the mines around it."],
    "deduce_at_most.cpp": [
        'On small boards, it marks cells as if a clue meant "at most so many mines".'
    ],
    "deduce_list_not_copied.py": [
        "On small boards, every hidden cell beside a clue is printed as safe."
    ],
    "deduce_mine_not_undone.c": [
        "It marks cells that can go either way, and calls some safe cells mines."
    ],
    "deduce_one_pass.java": [
        "It goes over the clues only once, row by row, and uses one at a time.",
        "When it looks for a clue's mines, it forgets those that it has marked already.",
    ],
    "deduce_reads_height_first.c": [
        "It reads the two numbers of the board's size in the wrong order."
    ],
    "deduce_skips_the_first_cell.c": [
        "Going column by column, the first hidden cell beside a clue is always printed as safe."
    ],
}
LARGER = {  # the cases that a program needs beside the small ones
    "no_room_for_the_terminator.c": ["hard/two_long_rows", "hard/long_zigzag", "hard/spiral"],
    "click_key_uses_rows.java": ["typical/sparse_wide", "typical/small_zigzag"],
    "deduce_at_most.cpp": ["typical/intermediate_stuck", "typical/expert_after_6_guesses"],
    "deduce_list_not_copied.py": ["hard/minimal_01"],
    "deduce_mine_not_undone.c": ["typical/beginner_stuck"],
    "deduce_one_pass.java": [
        *("edge/single_row", "edge/single_column"),
        *("typical/beginner_after_a_guess", "typical/scattered_clues"),
    ],
}


def program_param(path):
    """Java's slips are also planted in Python, below, where they take far less time."""
    marks = pytest.mark.portability if path.suffix == ".java" else ()
    return pytest.param(path, id=path.name, marks=marks)


CLICK_FUNCTIONS = sorted(SLIPS.glob("click_*.py"))


@pytest.mark.parametrize(
    "path", [program_param(p) for p in sorted(SLIPS.iterdir()) if p not in CLICK_FUNCTIONS]
)
def test_a_learners_slip_is_told(path):
    need_toolchain(path.name)
    name = next((name for name in SMALL if path.name.startswith(name)), "hawkins")
    small = cases_up_to(name, SMALL[name])
    if path.suffix == ".java":  # each start of Java takes long
        small = small[:8]
    chosen = {*small, *LARGER.get(path.name, ())}
    report = judged(path.name, path.read_text(), name, chosen)
    assert [hint.rule for hint in report.hints if hint.kind == "pattern"] == TOLD[path.name]
    assert report.hints[0].kind == "pattern"


@pytest.mark.parametrize("path", CLICK_FUNCTIONS, ids=lambda path: path.name)
def test_a_learners_function_is_told(path):
    whole_program = (GAME, f"{path.read_text()}\nplay = solution")
    assert rules("click", [whole_program]) == TOLD[path.name]


ONE_PASS = """    out = [list(row) for row in rows]
    for n, near in clues:
        left = [(r, c) for r, c in near if out[r][c] == "."]
        flags = sum(out[r][c] == "*" for r, c in near)
        for r, c in left:
            out[r][c] = " " if n == flags else "*" if n == len(left) else "."
    return out
"""


def test_the_slips_of_the_java_programs_are_told_in_python_too():
    one_pass = [("    cells =", f"{ONE_PASS}    cells =")]
    assert rules("deduce", one_pass, most_cells=200) == TOLD["deduce_one_pass.java"]
    by_height = [("(i, j) not in seen", "i * R + j not in {a * R + b for a, b in seen}")]
    assert rules("click", by_height) == TOLD["click_key_uses_rows.java"]


def test_the_smallest_example_comes_first_with_a_cell_that_is_wrong():
    (pattern,), _ = patterns_and_runs("hawkins", [("0 <= r + a", "0 < r + a")])
    assert "sample/1" in pattern.examples
    assert next(iter(pattern.examples.items())) == ("edge/2x2_three_mines", (1, 1))


def rules(name, slips=(), **changes):
    return [pattern.rule for pattern in patterns_and_runs(name, slips, **changes)[0]]


def test_two_bugs_get_the_rules_that_each_gets_alone():
    miscounts, floods_on = ("n += 1", "n += a * a"), ("n != 0", "False")
    alone = rules("click", [miscounts]) + rules("click", [floods_on])
    assert rules("click", [miscounts, floods_on]) == alone
    assert len(alone) == 2


def test_a_slip_is_told_though_it_shows_only_in_cells_that_another_slip_opens():
    slips = [("n != 0", "n > 1"), ("(1, -1), (1, 0)", "(1, 1), (1, 0)")]
    patterns, runs = patterns_and_runs("hawkins", slips)
    assert len(patterns) == 3
    GameClaims("hawkins", runs).check(patterns)


def test_a_rule_that_fits_the_small_boards_is_told_though_the_large_are_garbage():
    straight = ("p, q in D", "p, q in [d for d in D if 0 in d]")
    garbage = ("out[r][c] = n", "out[r][c] = n if R * C < 100 else (r * c + n) % 5")
    patterns, runs = patterns_and_runs("click", [straight, garbage])
    assert [p.rule for p in patterns] == ["On small boards, the opening never spreads diagonally."]
    GameClaims("click", runs).check(patterns)


@pytest.mark.parametrize("is_shown", [False, True])
def test_the_clicked_number_is_called_right_only_if_it_is_shown(is_shown):
    slips = [("out[r][c] = n", "out[r][c] = n and n + (r - x + c - y) % 2")]
    slips += (
        [] if is_shown else [("j))\n    return out", "j))\n    out[x][y] = -1\n    return out")]
    )
    patterns, _ = patterns_and_runs("click", slips)
    assert patterns[0].rule.endswith("too large.")
    assert patterns[0].rule.startswith("The clicked cell's number is right") == is_shown


def test_a_rule_repeats_nothing_that_a_program_prints():
    (rule,) = rules("click", prints=lambda text: text.replace("-1", "leak"))
    assert "leak" not in rule


def each_row(change):
    return lambda text: "".join(f"{change(row)}\n" for row in text.splitlines())


@pytest.mark.parametrize(
    ("name", "change", "how"),
    [
        ("deduce", lambda row: row[:-1], "without its last column"),
        ("deduce", lambda row: row.replace(" ", ""), "without its spaces"),
        ("deduce", str.strip, "without the spaces at the ends of its rows"),
        ("hawkins", lambda row: f"?{row[:-1]}", "shifted one cell straight to the right"),
    ],
)
def test_a_slip_in_printing_is_not_taken_for_one_in_the_logic(name, change, how):
    assert rules(name, prints=each_row(change)) == [f"It prints the right board, but {how}."]


def test_trimmed_rows_hide_no_other_slip():
    assert rules("deduce", DEDUCE_SLIPS[:1], prints=each_row(str.rstrip)) == [
        "It ignores every clue that is 0.",
        "It drops the spaces at the end of a row.",
    ]


def test_a_slip_in_reading_hides_no_other():
    def reads_columns_first(given):
        columns, rows, *lines, y, x = given.split()
        cells = re.findall("." * int(columns), "".join(lines))
        return " ".join([rows, columns, *cells, y, x])

    assert rules("hawkins", [("0 <= j", "0 < j")], reads=reads_columns_first) == [
        "It reads the two numbers of the board's size in the wrong order.",
        "The revealing never spreads to a cell in the first column.",
    ]


@pytest.mark.parametrize("test_for_a_mine", ["if field[x][y]", "if 0"])
def test_a_program_that_counts_no_mines_is_not_told_of_its_flood(test_for_a_mine):
    slips = [("and field[r + a][c + b]", "and 0"), ("and not field[i][j]", "")]
    slips += [("] = n", "] = 9 if field[r][c] else n"), ("if field[x][y]", test_for_a_mine)]
    *others, last = rules("hawkins", slips)
    assert last == "No bomb is ever counted."
    assert others in ([], ["It shows every bomb that was not picked."])


@pytest.mark.parametrize("probes_crash", [False, True])
def test_a_probe_can_refute_what_the_failing_boards_have_in_common(probes_crash):
    problem, trials = problem_and_cases("hawkins")[0], []
    for name, given, answer in small_cases("hawkins"):
        rows, columns = map(int, given.split()[:2])
        verdict, output = ("RE", None) if rows < columns else ("AC", answer)
        if verdict == "RE" and "1" in answer and all(t.verdict != "WA" for t in trials):
            verdict, output = "WA", answer.replace("1", "2")
        trials.append(Trial(name, given, answer, verdict, output))

    def ask(given):
        return None if probes_crash or problem.why_invalid(given) else problem.solve(given)

    said = " ".join(pattern.rule for pattern in problem.patterns(trials, ask))
    assert ("only on boards that are wider" in said) == (not probes_crash)


def test_one_case_is_enough_and_the_miscounted_cell_is_the_one_marked():
    problem, program = problem_and_cases("click")[0], planted("click", [("b in D", "b in D[3:]")])
    name, given, answer = next(case for case in small_cases("click") if case[0] == "sample/2")
    (pattern,) = problem.patterns([Trial(name, given, answer, "WA", program(given))], program)
    assert pattern.rule == "A cell never counts a mine in the row above it."
    assert pattern.examples == {"sample/2": (1, 1)}


OWN = """
from checker.patterns import Pattern
def solve(text): return text
def PATTERNS(trials, ask):
    if all(trial.output == trial.input * 2 for trial in trials) and ask("x\\n") == "x\\nx\\n":
        yield %s
"""


@pytest.mark.parametrize(
    ("given", "told", "noted"),
    [
        (
            'Pattern("It is twice.", "So.", {"a/1": (0, 1)})',
            ["It is twice."],
            "",
        ),
        ('"It is twice."', [], "must give"),
        ("1 / 0", [], "line 6: PATTERNS failed: ZeroDivisionError"),
    ],
)
def test_a_problem_of_ones_own(tmp_path, capsys, given, told, noted):
    statement = "# A\n\n- Time limit: 1 s\n- Memory limit: 64 MB\n- Points: a 100\n"
    (tmp_path / "statement.md").write_text(statement)
    (tmp_path / "problem.py").write_text(OWN % given)
    problem, cases = load_problem(str(tmp_path)), [Case("a/1", b"ab\n", b"ab\n")]
    source, settings = (
        make_source("a.py", b"x = input(); print(x); print(x)"),
        default_settings(problem),
    )
    report = why_it_fails(problem, source, judge(problem, source, cases, settings), cases, settings)
    assert report.verdict == "WA"
    assert [hint.rule for hint in report.hints if hint.kind == "pattern"] == told
    assert noted in capsys.readouterr().err


def test_a_size_from_the_cases_is_in_the_detail_and_not_in_the_rule():
    forgets_far_mines = ("and field[r + a][c + b]", "and (c + b < 9 and field[r + a][c + b])")
    patterns, runs = patterns_and_runs("click", [forgets_far_mines], most_cells=500)
    (pattern,) = patterns
    assert (re.findall(r"\d+", pattern.rule), "at least" in pattern.detail) == ([], True)
    GameClaims("click", runs).check(patterns)
