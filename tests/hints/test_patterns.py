"""A slip in the logic is told as a rule. The programs in programs/slips/ are model-written."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from in_process import cases_up_to, judged, problem_and_cases
from planted import DEDUCE_SLIPS, GAME, GAME_SLIPS, patterns_and_runs, small_cases
from support import need_toolchain

from checker.base.records import Case
from checker.execute.source import make_source
from checker.hints import find
from checker.judging.judge import default_settings, judge
from checker.patterns import Trial
from checker.problem.loading import load_problem
from checker.report.picture import picture_of, reason_for
from checker.report.terminal import print_failure

SLIPS = Path(__file__).with_name("programs") / "slips"
TOLD = {
    "count_misses_the_right.c": ["never counts a mine in the column to its right."],
    "count_never_reset.c": ["first number is right, and later ones only grow", "set back to 0"],
    "flood_misses_a_direction.c": ["never steps up and to the left.", "Every number is right."],
    "return_for_continue.c": ["flood is right, except from cells on the edge of the board"],
    "sweeps_stop_early.c": ["stops early", "Every number is right.", "No safe cell is opened wr"],
    "newlines_read_as_cells.c": ["as if the line ends of the input were cells"],
    "no_room_for_the_terminator.c": ["Rows run together", "100 wide, though the true limit may"],
    "click_counts_the_clicked_row.py": ["outside the clicked row are wrong, and all the others"],
    "click_key_uses_rows.java": ["Every number is right.", "only on boards that are wider than"],
    "deduce_reads_height_first.c": [
        "size in the wrong order",
        "only on boards that are not square",
    ],
    "deduce_mine_not_undone.c": ["either way", "safe cells mines", "never misses a forced mine"],
    "deduce_skips_the_first_cell.c": [
        "one cell on a board is wrong, and it is always printed as s"
    ],
}
SMALL = {"hawkins": 300, "click": 300, "deduce": 100}  # bytes of an answer
CASES = {
    "no_room_for_the_terminator.c": None,
    "click_key_uses_rows.java": [  # each start of Java takes long
        *("sample/1", "sample/2", "edge/numbers_do_not_spread", "typical/sparse_wide"),
        *("typical/small_zigzag", "typical/expert_wide", "typical/sparse_tall"),
        *("typical/beginner", "typical/expert_tall", "edge/2x2_no_mines", "edge/count_1"),
        *("edge/count_2", "edge/count_3", "edge/count_4", "edge/count_5", "edge/count_6"),
    ],
}

pytestmark = pytest.mark.usefixtures("no_second_build")


@pytest.mark.parametrize("path", sorted(SLIPS.iterdir()), ids=lambda path: path.name)
def test_a_slip_is_told_first(path, capsys):
    need_toolchain(path.name)
    problem = next((name for name in SMALL if path.name.startswith(name)), "hawkins")
    cases = CASES.get(path.name, cases_up_to(problem, SMALL[problem]))
    report = judged(path.name, path.read_text(), problem, cases)
    hint = report.hints[0]
    assert (hint.kind, [words for words in TOLD[path.name] if words not in hint.text]) == (
        "pattern",
        [],
    )
    assert hint.text.startswith(hint.rule)
    assert [hint.kind for hint in report.hints].count("pattern") == 1
    assert report.evidence == ()
    print_failure(problem_and_cases(problem)[0], report.shown, "Failure")
    assert not re.search("columns .* of 106", capsys.readouterr().out)


def test_two_bugs_get_two_rules_which_other_programs_share():
    typo, floods_on = GAME_SLIPS[2], ("n != 0", "False")
    counting, flooding = (p.rule for p in patterns_and_runs("click", [typo, floods_on])[0])
    assert "never counts a mine down and to the left of it, and counts one down and" in counting
    assert "goes on from every safe cell" in flooding
    assert [p.rule for p in patterns_and_runs("hawkins", [floods_on])[0]] == [flooding]


def rules(name, slips=(), **changes):
    return [pattern.rule for pattern in patterns_and_runs(name, slips, **changes)[0]]


def each_row(change):
    return lambda text: "".join(f"{change(row)}\n" for row in text.splitlines())


@pytest.mark.parametrize(
    ("name", "change", "how"),
    [
        ("deduce", lambda row: row[:-1], "without its last column"),
        ("deduce", lambda row: row.replace(" ", ""), "without its spaces"),
        ("deduce", str.strip, "without the spaces at the ends of its rows"),
        ("hawkins", lambda row: f"?{row[:-1]}", "moved one cell straight to the right"),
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
        "The flood never steps onto a cell in the first column.",
    ]


@pytest.mark.parametrize("test_for_a_mine", ["if field[x][y]", "if 0"])
def test_a_program_that_counts_no_mines_is_not_told_of_its_flood(test_for_a_mine):
    slips = [("and field[r + a][c + b]", "and 0"), ("and not field[i][j]", "")]
    slips += [("] = n", "] = 9 if field[r][c] else n"), ("if field[x][y]", test_for_a_mine)]
    *others, last = rules("hawkins", slips)
    assert last == "No mine is ever counted: every number is 0."
    assert others in ([], ["It shows every mine that was not clicked."])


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
    problem = problem_and_cases("click")[0]
    text = GAME.replace("a, b in D", "a, b in D[3:]").replace("def play", "def solution")
    report = judged("a.py", text, "click", ["sample/2"])
    assert report.hints[0].rule == "A cell never counts a mine in the row above it."
    assert "extra inputs" in report.hints[0].text
    plain, marked = (
        picture_of(problem, f) for f in (replace(report.shown, focus=None), report.shown)
    )
    assert "stays closed" in reason_for(problem, report.shown, plain).text
    assert "counts the marked mines" in reason_for(problem, report.shown, marked).text


def test_a_secret_case_is_not_pointed_into():
    text = (SLIPS / "flood_misses_a_direction.c").read_text().replace("b(y+1,x+1);", "0;")
    cases = cases_up_to("hawkins", 30)
    for secret in (False, True):
        report = judged("a.c", text, only=cases, secret=secret)
        named = {name for name in cases for hint in report.hints if f"{name}." in hint.text}
        assert len(report.hints) == 2
        assert (named == {report.shown.case.name}) == secret


OWN = """
from checker.patterns import Pattern
def solve(text): return text
def PATTERNS(trials, ask):
    if all(trial.output == trial.input * 2 for trial in trials) and ask("x\\n") == "x\\nx\\n":
        yield %s
"""


@pytest.mark.parametrize(
    ("given", "texts", "noted"),
    [
        (
            'Pattern("It is twice.", "So.", {"a/1": (0, 1)})',
            ["It is twice. So. See row 1, column 2."],
            "",
        ),
        ('"It is twice."', [], "must give"),
        ("1 / 0", [], "line 6: PATTERNS failed: ZeroDivisionError"),
    ],
)
def test_a_problem_of_ones_own(tmp_path, capsys, given, texts, noted):
    statement = "# A\n\n- Time limit: 1 s\n- Memory limit: 64 MB\n- Points: a 100\n"
    (tmp_path / "statement.md").write_text(statement)
    (tmp_path / "problem.py").write_text(OWN % given)
    problem, cases = load_problem(str(tmp_path)), [Case("a/1", b"ab\n", b"ab\n")]
    source, settings = (
        make_source("a.py", b"x = input(); print(x); print(x)"),
        default_settings(problem),
    )
    report = find.Hinter(problem, cases, settings).add_to(
        judge(problem, source, cases, settings), source
    )
    assert report.verdict == "WA"
    assert [hint.text for hint in report.hints if hint.kind == "pattern"] == texts
    assert noted in capsys.readouterr().err


def test_a_fault_that_needs_a_large_board_is_not_blamed_on_the_logic():
    forgets_far_mines = ("and field[r + a][c + b]", "and (c + b < 12 and field[r + a][c + b])")
    text = GAME.replace(*forgets_far_mines).replace("def play", "def solution")
    hint = judged("a.py", text, "click", None).hints[0]
    assert "true limit may be lower. Check for a fixed size or limit" in hint.text
    assert "counting" not in hint.text
