"""Whatever slips a program has, every sentence about it is true of its outputs."""

import dataclasses
import itertools
import random

import pytest
from claims import GameClaims
from deduce_claims import DeduceClaims
from planted import DEDUCE_SLIPS, GAME_SLIPS, patterns_and_runs

KINDS = {
    "click": (GAME_SLIPS, GameClaims),
    "hawkins": (GAME_SLIPS, GameClaims),
    "deduce": (DEDUCE_SLIPS, DeduceClaims),
}
PAIRS = 20  # of slips, for each problem


@pytest.mark.parametrize("name", KINDS)
def test_every_sentence_holds_for_one_slip_and_for_two(name):
    slips, claims = KINDS[name]
    pairs = random.Random(name).sample(list(itertools.combinations(slips, 2)), PAIRS)
    singles = [] if name == "click" else [[slip] for slip in slips]  # hawkins has the same
    untold = []
    for chosen in (*singles, *pairs):
        patterns, runs = patterns_and_runs(name, chosen)
        claims(name, runs).check(patterns)
        if not patterns and sum(run.verdict == "WA" for run in runs) > 1:
            untold.append(chosen)
    assert not untold


@pytest.mark.parametrize("name", KINDS)
def test_a_right_program_has_no_pattern_and_is_not_probed(name):
    patterns, runs = patterns_and_runs(name, [])
    assert (patterns, {run.verdict for run in runs}) == ([], {"AC"})


@pytest.mark.parametrize(
    ("name", "slip", "true", "false"),
    [
        ("hawkins", ("0 <= r + a", "0 < r + a"), "first row", "last row"),
        ("click", ("p, q in D", "p, q in D[3:]"), "above", "below"),
        ("deduce", ('"012345678"', '"12345678"'), "is 0", "is 1"),
    ],
)
def test_the_checks_refuse_a_false_sentence(name, slip, true, false):
    (pattern,), runs = patterns_and_runs(name, [slip])
    assert true in pattern.rule
    lie = dataclasses.replace(pattern, rule=pattern.rule.replace(true, false))
    with pytest.raises(AssertionError):
        KINDS[name][1](name, runs).check([lie])
