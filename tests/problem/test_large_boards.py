"""A failure on a huge board is drawn in memory near the size of its text, and not waited for."""

import json
import math
import time
import tracemalloc

import pytest

from problems.click import problem as click
from problems.hawkins import problem as hawkins

SIDE = 400
ROWS = ["." + "B" * (SIDE - 1)] * SIDE
CLICK = json.dumps([[symbol == "B" for symbol in row] for row in ROWS]) + "\n0\n0\n"
HAWKINS = "\n".join([f"{SIDE} {SIDE}", *ROWS, "1 1", ""])
CLOSED = [["-1"] * SIDE] * SIDE
READINGS = {
    "click_input": (
        lambda text: click.DRAWING.read_input(text).grid,
        CLICK,
        [["false", *["true"] * (SIDE - 1)]] * SIDE,
    ),
    "click_output": (click.DRAWING.read_output, str([[-1] * SIDE] * SIDE), CLOSED),
    "click_output_in_one_row": (click.DRAWING.read_output, "-1 " * SIDE**2, [["-1"] * SIDE**2]),
    "click_tidy_input": (click.tidy_input, CLICK.title(), CLICK),
    "hawkins_input": (lambda text: hawkins.DRAWING.read_input(text).grid, HAWKINS, ROWS),
    "hawkins_output": (hawkins.DRAWING.read_output, "\n".join(ROWS), ROWS),
    "hawkins_tidy_input": (hawkins.tidy_input, HAWKINS.replace("\n", " \n"), HAWKINS),
}


@pytest.mark.parametrize("name", READINGS)
def test_reading_takes_memory_near_the_size_of_the_text(name):
    read, text, expected = READINGS[name]
    tracemalloc.start()
    try:
        result, (_, peak) = read(text), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert result == expected
    assert peak < 6 * len(text)


@pytest.mark.parametrize(("module", "text"), [(click, CLICK), (hawkins, HAWKINS)], ids=["c", "h"])
def test_no_reason_is_sought_on_a_huge_board(module, text):
    with pytest.raises(TimeoutError):
        module.DRAWING.explain(text, (0, 0), "1", math.inf)


@pytest.mark.parametrize("module", [click, hawkins], ids=["click", "hawkins"])
def test_a_reason_is_given_only_before_its_deadline(module):
    text = dict(module.cases())["beyond/flood_150x250"]
    assert module.DRAWING.explain(text, (0, 0), "1", time.monotonic() + 1.5).text
    with pytest.raises(TimeoutError):
        module.DRAWING.explain(text, (0, 0), "1", time.monotonic())
