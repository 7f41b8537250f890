"""The command `explain`, its page, and the figures."""

import os
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from support import PROBLEMS, ROOT

from checker.drawing import Step
from checker.problem.loading import load_problem
from checker.report.figures import figure_files
from checker.report.steps import steps_page, steps_text

DRAWING = load_problem("hawkins").drawing


def test_a_file_as_windows_saves_it_and_the_page(desk):
    desk.write("b.in", "3 2\r\n121\r\n...".encode("utf-16"))
    assert desk.run("explain", "deduce", "--case", "b.in").stdout.endswith("2  *  ␣  *\n")
    for _ in range(2):  # its own page is replaced
        assert desk.run("explain", "deduce", "--case", "b.in", "--html", "a.html").returncode == 0
    page = (desk.folder / "a.html").read_text()
    assert re.findall(r'<section id="step-(\d)"', page) == list("12345")
    assert set(re.findall(r'href="#?(.*?)"', page)) <= set(
        re.findall(r"""id=["'](.*?)["']""", page)
    )
    assert "<script" not in page


def test_refusals(desk):
    notes = desk.write("notes.html", "mine")
    assert "exists" in desk.refusal("explain", "click", "--case", "sample/1", "--html", notes)
    assert "cannot explain the input: expected" in desk.refusal("explain", "hawkins")
    desk.write("sum/statement.md", "# Sum\n- Time limit: 1 s\n- Memory limit: 64 MB\n")
    assert "sum has no steps" in desk.refusal("explain", "sum")


def test_a_problems_text_stays_text():
    steps, plain = [Step("<b>\x1b", ["<&"], "<i>\x1b")], replace(DRAWING, shape=None)
    page = steps_page("<u>", steps, plain)
    assert not re.search("<[biu]>|\x1b|<&", page + steps_text(steps, plain).replace("<", ""))
    assert ">&lt;</text>" in page


def test_a_large_board_is_cut_to_where_the_step_happens(monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    step = Step("Far", ["." * 100] * 99 + ["." * 99 + "7"], "", changed=frozenset([(99, 99)]))
    text = steps_text([step], DRAWING)
    assert text.endswith("[7]") and "71" in text and text.count("\n") < 40


def test_a_board_is_split_for_a_narrow_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    text = steps_text([Step("Wide", ["B" * 30] * 16, "")], DRAWING)
    assert max(map(len, text.splitlines())) <= 80
    assert text.count("B") == 30 * 16


def test_a_terminal_may_not_know_its_size(monkeypatch):
    with monkeypatch.context() as patch:  # Python 3.10 does not fall back from a size of 0
        patch.setattr("shutil.get_terminal_size", lambda _: os.terminal_size((0, 0)))
        text = steps_text([Step("Wide", ["B" * 30], "Some words.")], DRAWING)
    assert text.splitlines()[-1].count("B") == 30


@pytest.mark.parametrize(("side", "boxes"), [(9, ["240 240"]), (20, ["504 504", "96 120"])])
def test_a_large_board_has_a_close_up_of_the_step_and_its_neighbours(side, boxes):
    step = Step("Near", ["." * side] * side, "", frozenset([(4, 4)]), frozenset([(5, 4)]))
    assert re.findall('viewBox="0 0 (.*?)"', steps_page("", [step], DRAWING)) == boxes


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_figures_are_current_and_used(name):
    problem = load_problem(name)
    files = figure_files(problem)
    assert {p: p.read_bytes() for p in problem.folder.glob("figures/*")} == files, "make testdata"
    pages = "".join(p.read_text() for p in [*problem.folder.glob("*.md"), ROOT / "docs/explain.md"])
    for path, data in files.items():
        assert f"figures/{path.name})" in pages
        assert ElementTree.fromstring(data)[0].get("fill") == "#fff"  # for a dark page
