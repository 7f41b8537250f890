"""deduce.c past the statement's limits, and down each of its internal paths.

The answers come from the stored CaDiCaL outputs, the Python oracle, or a symmetry argument.
"""

import functools
import json
import random
import resource
import subprocess

import pytest
from support import ROOT

from bench import boards, variants, weighted
from problems.deduce.problem import solve

GIVEN = ROOT / "problems" / "deduce" / "given"
MEMORY_CAP = 80 << 20  # of address space: the solver's 64 MiB, and the C library
LIMITS = {
    **variants.LIMITS,
    # A large board has almost no steps and no memory.
    "stingy": {"MAX_WORK": 1000, "LARGE_BOARD_BLOCKS": 3, "LARGE_BOARD_STORE": 1000},
    "straight_only": {**variants.LIMITS["sweep_only"], "GREEDY_PLANS": 0},
}
PATHS = ["short_turns", "cramped", "sweep_only", "search_only"]
# How the names of the boards made to be slow begin.
HARDEST = ("blocked_", "promised_", "slow_", "unique_")
MOST_STEPS = 2_000_000  # for a stored board, in all; about 0.2 s


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """Compiles the text of a C program, once."""

    @functools.cache
    def compiled(text):
        source = tmp_path_factory.mktemp("deduce") / "deduce.c"
        source.write_text(text)
        subprocess.run(["cc", "-O1", source, "-o", source.with_suffix("")], check=True)
        return source.with_suffix("")

    return compiled


def run(program, board, **options):
    options |= {"input": board, "capture_output": True, "text": True, "timeout": 20}
    done = subprocess.run([program], check=False, **options)
    return done.returncode, done.stdout, done.stderr


@pytest.fixture(scope="module")
def deduce(build):
    """Runs deduce.c as it is."""
    return functools.partial(run, build(variants.with_limits({})))


@pytest.fixture(scope="module")
def counted(build):
    """Runs a copy with the named limits. Returns its result, and its counts if it answered."""
    program = functools.cache(lambda name: build(variants.counter_with_limits(LIMITS[name])))

    def run_and_count(board, limits):
        status, out, err = run(program(limits), board)
        return ((0, out, ""), json.loads(err)) if status == 0 else ((status, out, err), None)

    return run_and_count


def stored_names():
    return sorted(path.stem for path in GIVEN.glob("*/*.in"))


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


@pytest.mark.parametrize("turn", [list, transposed], ids=["wide", "tall"])
def test_region_is_swept_lengthwise(counted, turn):
    """A straight cut along this lattice has more clues than there are slots."""
    rows = turn(fours("lattice", 99, 9))
    result, counts = counted(as_input(rows), "straight_only")
    assert result == solved(rows)
    assert counts["swept_clues"] == 49 * 4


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


def test_only_boards_past_the_statement_have_limits(counted):
    rows, answer = stored("blocked_1")
    result, counts = counted(as_input(rows), "stingy")
    assert result == solved(answer)
    assert counts["search_steps"] > 10 * LIMITS["stingy"]["MAX_WORK"]
    assert counts["store"] > 2 * LIMITS["stingy"]["LARGE_BOARD_STORE"]
    assert counts["swept_clues"] > 0
    result, _ = counted(as_input(transposed(rows)), "stingy")
    assert_fails(result, "too entangled")


@pytest.mark.parametrize("name", [name for name in stored_names() if name.startswith(HARDEST)])
def test_hardest_boards_and_their_mirror_images_take_few_steps(counted, name):
    for rows, answer in zip(*map(boards.mirrors, stored(name)), strict=True):
        result, counts = counted(as_input(rows), "shipped")
        assert result == solved(answer)
        assert counts["search_steps"] + counts["plan_steps"] + counts["sweep_steps"] < MOST_STEPS


def test_a_straight_cut_fits_the_slots(counted):
    rows, answer = stored("blocked_widest")
    result, counts = counted(as_input(rows), "straight_only")
    assert result == solved(answer)
    assert counts["width"] == 22  # half-passed clues, in the narrowest plan that fits


def test_contradiction_on_a_blocked_board(deduce):
    """With one clue of the lattice raised from 4 to 5, no arrangement fits."""
    rows, _ = stored("blocked_1")
    rows[7] = rows[7][:9] + "5" + rows[7][10:]
    for mirrored in boards.mirrors(rows):
        assert_fails(deduce(as_input(mirrored)), "no arrangement")


@pytest.mark.parametrize("start", ["", "1 1\n.", "1 1\n.\n"], ids=["before", "in_a_row", "after"])
def test_reading_blanks_stops_at_a_size(deduce, start):
    assert_fails(deduce(start + " " * (33 << 20)), "over 32 MB")


def assert_path_was_taken(limits, all_counts):
    """Checks that the sweep settled a region on many boards, or on none if it was to stay out."""
    swept = sum(counts["swept_clues"] > 0 for counts in all_counts)
    if limits == "search_only":
        assert swept == 0
    else:
        assert swept >= 10


@pytest.mark.parametrize("limits", PATHS)
def test_each_path_on_stored_boards(counted, limits):
    all_counts = []
    for name in stored_names():
        if not name.startswith(HARDEST):
            rows, answer = stored(name)
            result, counts = counted(as_input(rows), limits)
            assert result == solved(answer), name
            all_counts.append(counts)
    assert_path_was_taken(limits, all_counts)


def test_a_large_board_keeps_to_its_memory(counted):
    """With room to spare, the sweep and the store both take far more than `cramped` allows."""
    rows, answer = stored("slow_deduce_diagonal3")
    limits = LIMITS["cramped"]
    most = {"blocks": limits["LARGE_BOARD_BLOCKS"], "store": 2 * limits["LARGE_BOARD_STORE"]}
    result, counts = counted(as_input(rows), "cramped")
    assert result == solved(answer)
    assert counts["blocks"] <= most["blocks"] < counted(as_input(rows), "sweep_only")[1]["blocks"]
    assert counts["store"] <= most["store"] < counted(as_input(rows), "search_only")[1]["store"]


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


@pytest.mark.parametrize("limits", PATHS)
def test_each_path_on_small_and_contradictory_boards(counted, small_boards, limits):
    all_counts = []
    for board, answer in small_boards:
        result, counts = counted(board, limits)
        if answer is None:
            assert_fails(result, "no arrangement")
        else:
            assert result == (0, answer, ""), board
            all_counts.append(counts)
    assert_path_was_taken(limits, all_counts)


@pytest.mark.parametrize("limits", ["shipped", "short_turns"])
def test_contradiction_by_a_count_over_the_whole_board(counted, limits):
    """Colour the clues of a lattice like a chessboard. Each cell between them touches as many
    of one colour as of the other, so with no mines on the rim the two colours' sums are equal."""
    rim = {(x, y) for x, y in boards.points(29, 15) if x in (0, 28) or y in (0, 14)}
    inside = boards.masked("lattice", random.Random(1), 29, 15)
    position = boards.Position(29, 15, inside.mines - rim, inside.revealed | rim)
    rows = [list(row) for row in position.text().splitlines()[1:]]
    rows[7][15] = str(int(rows[7][15]) + 1)
    result, _ = counted(as_input(["".join(row) for row in rows]), limits)
    assert_fails(result, "no arrangement")


def test_unique_family_keeps_the_promise(deduce):
    rng = random.Random(1)
    for make in weighted.slope, weighted.balanced:
        board = make(rng)
        for _ in range(20):
            board = board.changed(rng)
        status, answer, _ = deduce(board.text())
        assert status == 0
        rows = answer.splitlines()
        assert all(rows[y][x] != "." for clue in board.weights for x, y in weighted.AROUND[clue])
