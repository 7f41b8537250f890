"""The problems' folders: validators, statements, reproducible data, and `verify` itself."""

import re
import subprocess
import sys
from random import Random

import pytest
from support import PROBLEMS, ROOT

from checker.base.records import group_of
from checker.judging.answers import load_cases
from checker.problem.loading import load_problem
from problems.deduce.board import parse
from problems.deduce.counting import arrangements, sweeping
from problems.deduce.oracle import Oracle
from problems.deduce.positions import scattered

SPOILED = {
    "empty": lambda text: "",
    "junk": lambda text: "\x00junk",
    "no_final_newline": lambda text: text[:-1],
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "trailing_blank": lambda text: text.replace("\n", " \n", 1),
    "double_space": lambda text: text.replace(" ", "  ", 1),
    "blank_line": lambda text: text + "\n",
    "extra_line": lambda text: text + "1\n",
    "missing_line": lambda text: text[: text.rindex("\n", 0, -1) + 1],
    "leading_zero": lambda text: re.sub(r"(\d)", r"0\1", text, count=1),
}
INVALID = [
    ("click", "[[false, false]]\n0\n0\n", "from 2 to 100"),
    ("click", f"[{'[false, false], ' * 100}[false, false]]\n0\n0\n", "from 2 to 100"),
    ("click", "[[true, false], [false, false]]\n0\n0\n", "on a mine"),
    ("click", "[[false, false], [false, false]]\n2\n0\n", "off the board"),
    ("click", "[[false, false], [false]]\n0\n0\n", "differ in length"),
    ("click", "[[0, 0], [0, 1]]\n0\n0\n", "true and false"),
    ("click", "[[false, false], [false, false]]\n11\n", "then y"),
    ("hawkins", f"1 101\n{'.' * 101}\n1 1\n", "from 1 to 100"),
    ("hawkins", "1 2\n..\n0 1\n", "off the board"),
    ("hawkins", "2 1\n..\n1 1\n", "stated size"),
    ("hawkins", "1 3\n.*.\n1 1\n", "neither"),
    ("deduce", f"31 1\n{'.' * 31}\n", "30 wide"),
    ("deduce", "1 17\n" + ".\n" * 17, "16 high"),
    ("deduce", "3 1\n1.0\n", "no arrangement"),
    ("deduce", "2 1\n9.\n", "neither"),
    ("deduce", "9 3\n.........\n.4..4..4.\n.........\n", "more than 50000"),  # 70 ** 3
]


@pytest.mark.parametrize("how", SPOILED)
@pytest.mark.parametrize("name", PROBLEMS)
def test_validators_are_strict(name, how):
    problem = load_problem(name)
    text = load_cases(problem)[0].input.decode()
    assert problem.why_invalid(text) is None
    assert problem.why_invalid(SPOILED[how](text))


@pytest.mark.parametrize(("name", "text", "cause"), INVALID, ids=range(len(INVALID)))
def test_validators_check_the_constraints(name, text, cause):
    assert cause in load_problem(name).why_invalid(text)


def test_the_promise_counts_only_cells_next_to_clues():
    assert arrangements(parse("12 3 ............ .4..3..1.... ............")) == 70 * 56 * 8
    path = ROOT / "testdata/deduce/hard/32768_separate_choices.in"
    assert arrangements(parse(path.read_text())) == 32768


def test_the_sweep_counts_as_the_search_does():
    boards = [scattered(Random(seed), 5, 7, 0.4, 0.3) for seed in range(40)]
    for board in [*boards, parse("3 1 1.0"), parse("1 1 ."), parse("3 3 ... .8. ...")]:
        assert list(sweeping(board))[-1] == Oracle(board).count(10**9)


def test_a_board_that_defeats_the_search_is_counted():
    path = ROOT / "testdata/deduce/beyond/promised_diagonal_39167.in"
    assert arrangements(parse(path.read_text())) == 39167


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_statement_shows_every_sample(name):
    problem = load_problem(name)
    examples = problem.statement.split("\n## Examples\n")[1].split("\n## ")[0]
    shown = re.findall(r"```\n(.*?)```", examples, re.DOTALL)
    samples = [case for case in load_cases(problem) if group_of(case.name) == "sample"]
    assert shown == [text.decode() for case in samples for text in (case.input, case.answer)]


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_answers_show_every_digit(name):
    answers = b"".join(case.answer for case in load_cases(load_problem(name)))
    assert set(b"12345678") <= set(answers)


def test_the_judge_names_no_problem():
    code = "".join(
        p.read_text() for p in (ROOT / "checker").rglob("*.*") if p.suffix in (".py", ".c", ".css")
    )
    assert not re.findall(r"(?i)\b(?:click|hawkins|deduce|minesweeper|bombs?)\b", code)


@pytest.mark.portability  # `make verify` compares the same bytes
def test_testdata_is_made_again_byte_for_byte(bundle_copy):
    subprocess.run(["rm", "-r", bundle_copy / "testdata"], check=True)
    subprocess.run([sys.executable, "-m", "checker.judging.testdata"], cwd=bundle_copy, check=True)
    assert subprocess.call(["diff", "-r", bundle_copy / "testdata", ROOT / "testdata"]) == 0


def test_verify_finds_each_kind_of_fault(desk, bundle_copy):
    folder = bundle_copy / "problems/hawkins"
    for path in folder.glob("mistakes/*"):
        path.unlink()
    (folder / "mistakes/claim.c").write_text("/* Verdict: TLE */ int main(void) { return 0; }")
    (folder / "given/sample/2.ans").write_text("?\n")
    (folder / "given/sample/4.in").write_bytes((folder / "given/sample/1.in").read_bytes())
    (bundle_copy / "testdata/hawkins/edge/one_bomb.ans").write_text("?\n")
    done = desk.run("verify", "hawkins")
    assert done.returncode == 1
    for fault in ("sample/2 has another", "same input", "one_bomb.ans differs", "WA, not TLE"):
        assert fault in done.stdout


def test_run_tests_works_from_anywhere_and_fails_on_a_broken_line(desk, bundle_copy):
    desk.command = [bundle_copy / "run_tests.sh"]
    del desk.env["PYTHONPYCACHEPREFIX"]
    before = set(bundle_copy.rglob("*"))
    assert desk.run("hawkins", "--group", "sample").returncode == 0
    assert set(bundle_copy.rglob("*")) == before
    path = bundle_copy / "solutions/hawkins.c"
    path.write_text(path.read_text().replace("cells[run.last] |= OPEN;", ""))
    done = desk.run("hawkins", "--group", "sample")
    assert done.returncode == 1
    assert "hawkins.c: WA" in done.stdout


def test_loading_a_problem_imports_neither_its_generators_nor_its_diagnosis():
    code = "import sys; from checker.problem.loading import load_problem as load\n"
    code += f"for name in {list(PROBLEMS)}: load(name)\nprint(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert "problems.common.grid" in loaded
    assert not re.findall(r"problem\S*\.(?:inputs|oracle|diagnosis|game_slips|slips)\b", loaded)
