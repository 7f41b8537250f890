"""deduce.c past the statement's limits, and down each of its internal paths.

The answers come from the stored CaDiCaL outputs, the Python oracle, or a symmetry argument.
"""

import functools
import random
import resource
import subprocess

import pytest
from support import ROOT

from bench import boards, variants
from problems.deduce.problem import solve

GIVEN = ROOT / "problems" / "deduce" / "given"
MEMORY_CAP = 80 << 20  # of address space: the solver's 64 MiB, and the C library
LIMITS = {
    **variants.LIMITS,
    "impatient": {"MAX_WORK": 1000},
    "search_only": {"MAX_BLOCKS": 3, "STORE_SIZE": 3000},
}


@pytest.fixture(scope="module")
def deduce(tmp_path_factory):
    """Runs a copy of deduce.c with the named limits."""
    folder = tmp_path_factory.mktemp("deduce")

    @functools.cache
    def build(name):
        source = folder / f"{name}.c"
        source.write_text(variants.with_limits(LIMITS[name]))
        subprocess.run(["cc", "-O1", source, "-o", folder / name], check=True)
        return folder / name

    def run(board, limits="shipped", **options):
        options |= {"input": board, "capture_output": True, "text": True, "timeout": 60}
        done = subprocess.run([build(limits)], check=False, **options)
        return done.returncode, done.stdout, done.stderr

    return run


def stored(name):
    """The rows of a stored board and of its answer."""
    (path,) = GIVEN.glob(f"*/{name}.in")
    return path.read_text().splitlines()[1:], path.with_suffix(".ans").read_text().splitlines()


def as_input(rows):
    return f"{len(rows[0])} {len(rows)}\n" + as_output(rows)


def as_output(rows):
    return "".join(f"{row}\n" for row in rows)


def solved(rows):
    return 0, as_output(rows), ""


def transposed(rows):
    return ["".join(column) for column in zip(*rows, strict=True)]


def tiled(tiles, safe):
    """Fifteen 30x16 tiles, walled apart by lines of zeros with a `safe` cell on either side."""
    bands = [
        [f"{safe}0{safe}".join(parts) for parts in zip(*tiles[i : i + 3], strict=True)]
        for i in range(0, 15, 3)
    ]
    beside_wall = f"{safe}0{safe}".join([safe * 30] * 3)
    wall = [beside_wall, "0" * len(beside_wall), beside_wall]
    return [row for band in bands for row in wall + band][len(wall) :]


def fours(mask, width, height):
    """A 4 on each inner cell of a mask on which clues never touch.

    Mines in a chessboard pattern fit, and so does the opposite pattern: no cell is forced.
    """
    return [
        "".join(
            "4" if 0 < x < width - 1 and 0 < y < height - 1 and boards.REGULAR[mask](x, y) else "."
            for x in range(width)
        )
        for y in range(height)
    ]


def assert_fails(result, cause):
    status, out, err = result
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


@pytest.mark.parametrize("clicks", [20, 50])
def test_largest_real_game(deduce, clicks):
    board = boards.played(random.Random(clicks), 100, 100, clicks).text()
    assert deduce(board) == (0, solve(board), "")


def test_many_hard_regions_on_one_board(deduce):
    """The search alone would run out of steps on the slow_sat tiles, so this needs the sweep."""
    names = ["slow_sat_1", "minimal_01", "slow_sweep_1", "slow_sat_2", "diagonal3"] * 3
    inputs, answers = zip(*map(stored, names), strict=True)
    assert deduce(as_input(tiled(inputs, "."))) == solved(tiled(answers, " "))


@pytest.mark.parametrize("mask", ["knight4", "knight5"])
def test_one_region_too_wide_for_the_sweep(deduce, mask):
    rows = fours(mask, 100, 100)
    assert deduce(as_input(rows)) == solved(rows)


def test_tall_region_is_swept_lengthwise(deduce):
    rows, answer = stored("slow_sat_1")
    assert deduce(as_input(transposed(rows))) == solved(transposed(answer))


def test_longest_chain_both_ways(deduce):
    rows = ["0." + "1." * 49]
    answer = ["0 " + "1*1 " * 24 + "1*"]
    assert deduce(as_input(rows)) == solved(answer)
    assert deduce(as_input(transposed(rows))) == solved(transposed(answer))


def test_entangled_board_is_refused_in_bounded_memory(deduce):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    board = boards.masked("lattice", random.Random(1), 100, 100).text()
    assert_fails(deduce(board, preexec_fn=cap_memory), "too entangled")


def test_only_boards_past_the_statement_are_refused(deduce):
    rows, answer = stored("slow_sat_2")
    assert deduce(as_input(rows), "impatient") == solved(answer)
    assert_fails(deduce(as_input([*rows, "." * 30]), "impatient"), "too entangled")


@pytest.mark.parametrize("limits", ["short_turns", "cramped", "search_only"])
def test_each_path_on_stored_boards(deduce, limits):
    names = [path.stem for path in GIVEN.glob("*/*.in") if not path.name.startswith("slow_")]
    assert names
    for name in names:
        rows, answer = stored(name)
        assert deduce(as_input(rows), limits) == solved(answer), name


@pytest.fixture(scope="module")
def small_boards():
    """Pairs of a board and its answer, which is None where tampering left no arrangement."""
    rng, pairs = random.Random(1), []
    for _ in range(120):
        size = rng.randint(4, 11), rng.randint(4, 11)
        board = boards.masked(rng.choice(boards.BEYOND), rng, *size).text()
        for _ in range(rng.randrange(6)):
            board = boards.mutate(board, rng)
        try:
            pairs.append((board, solve(board)))
        except ValueError:
            pairs.append((board, None))
    assert 20 < sum(answer is None for _, answer in pairs) < 100
    return pairs


@pytest.mark.parametrize("limits", ["shipped", "short_turns", "cramped", "search_only"])
def test_each_path_on_small_and_contradictory_boards(deduce, small_boards, limits):
    for board, answer in small_boards:
        if answer is None:
            assert_fails(deduce(board, limits), "no arrangement")
        else:
            assert deduce(board, limits) == (0, answer, ""), board


@pytest.mark.parametrize("limits", ["shipped", "short_turns"])
def test_contradiction_by_a_count_over_the_whole_board(deduce, limits):
    """Colour the clues of a lattice like a chessboard. Each cell between them touches as many
    of one colour as of the other, so with no mines on the rim the two colours' sums are equal."""
    rim = {(x, y) for x, y in boards.points(29, 15) if x in (0, 28) or y in (0, 14)}
    inside = boards.masked("lattice", random.Random(1), 29, 15)
    position = boards.Position(29, 15, inside.mines - rim, inside.revealed | rim)
    rows = [list(row) for row in position.text().splitlines()[1:]]
    rows[7][15] = str(int(rows[7][15]) + 1)
    assert_fails(deduce(as_input(["".join(row) for row in rows]), limits), "no arrangement")
