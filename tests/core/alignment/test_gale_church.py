import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamline import Profile, SeamlineError, align
from seamline.alignment import widening
from tests.core.alignment.pairs import assert_complete, sides_of

PENALTIES = Profile().penalties


def cost(shape, source, target, mean, variance):
    spread = math.sqrt(variance * (source + target / mean) / 2)
    z = abs(target - mean * source) / spread / math.sqrt(2) if spread else 0
    tail = math.log(math.erfc(z)) if z < 25 else -z * z - math.log(z * math.sqrt(math.pi))
    return PENALTIES[shape] - tail


def cheapest(source, target, mean, variance):
    """The plain full-table search."""
    table = {(0, 0): 0.0}
    for i in range(len(source) + 1):
        for j in range(i == 0, len(target) + 1):
            table[i, j] = min(
                table[i - a, j - b]
                + cost((a, b), sum(source[i - a : i]), sum(target[j - b : j]), mean, variance)
                for a, b in PENALTIES
                if a <= i and b <= j
            )
    return table[len(source), len(target)]


def assert_cheapest(source, target, mean, variance):
    texts = [["x" * length for length in side] for side in (source, target)]
    beads = align(*texts, mean=mean, variance=variance)
    assert_complete(beads, source, target)
    lengths = ((sum(source[i] for i in b.source), sum(target[j] for j in b.target)) for b in beads)
    found = sum(
        cost(b.shape, *pair, mean, variance) for b, pair in zip(beads, lengths, strict=True)
    )
    assert found == pytest.approx(cheapest(source, target, mean, variance), rel=1e-5, abs=1e-3)


lengths = st.lists(st.integers(0, 300) | st.integers(0, 20_000), max_size=14)


@given(lengths, lengths, st.floats(0.2, 5), st.floats(0.5, 30))
def test_the_path_is_as_cheap_as_a_full_table_gives(source, target, mean, variance):
    assert_cheapest(source, target, mean, variance)


@pytest.mark.parametrize("seed", range(8))
def test_so_is_the_banded_path_past_drift_and_gaps(seed, monkeypatch):
    monkeypatch.setattr(widening, "_WHOLE_BELOW", 0)
    chance = random.Random(seed)
    source = [chance.randint(5, 200) for _ in range(260)]
    target = [max(1, round(chance.gauss(length, math.sqrt(3 * length)))) for length in source]
    for side in source, target:
        start = chance.randrange(len(side))
        del side[start : start + chance.choice([0, 5, 30, 70])]
    assert_cheapest(source, target, 1.0, 6.8)


def test_gacha_measures_the_mean_without_spaces():
    result = align(["ab cd", "ef"], ["a b c d e f g h", "ijkl"], mean="gacha")
    assert (result.method, result.mean) == ("length", 2.0)
    assert sides_of(result) == [((0,), (0,)), ((1,), (1,))]


@pytest.mark.parametrize("options", [{"mean": 0}, {"mean": math.nan}, {"variance": -1}])
def test_numbers_that_make_no_sense_are_refused(options):
    with pytest.raises(SeamlineError, match="must lie between"):
        align(["a"], ["b"], **options)
