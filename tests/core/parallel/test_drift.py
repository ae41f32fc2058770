import random
from itertools import pairwise, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamline import find_drift, read_lines
from tests.core.parallel.bitexts import bitext

SOURCE, TARGET = bitext(3000)


def assert_slips(source, target, expected):
    """`expected` has the source line and the new offset of each slip."""
    slips = find_drift(source, target).slips
    assert [slip.offset for slip in slips] == [offset for _, offset in expected]
    assert all(abs(s.source - line) <= 2 for s, (line, _) in zip(slips, expected, strict=True))


def test_files_in_step_have_no_slip():
    assert find_drift(SOURCE, TARGET) == ([], 1)


@pytest.mark.parametrize("line", [0, 3, 511, 1500, 2600])
@pytest.mark.parametrize("count", [1, 4, 300])
def test_lost_lines_are_located_on_either_side(line, count):
    assert_slips(SOURCE, TARGET[:line] + TARGET[line + count :], [(line, -count)])
    assert_slips(SOURCE[:line] + SOURCE[line + count :], TARGET, [(line, count)])


def test_a_slip_near_the_end_is_located():
    assert_slips(SOURCE, TARGET[:2995] + TARGET[2996:], [(2995, -1)])


@pytest.mark.parametrize(("count", "later"), [(1, 30), (1, 1000), (200, 900), (700, 1500)])
def test_a_slip_that_a_later_one_cancels_is_found(count, later):
    target = TARGET[:500] + TARGET[500 + count :]
    source = SOURCE[: 500 + later] + SOURCE[500 + later + count :]
    assert_slips(source, target, [(500, -count), (500 + later, 0)])


def test_a_stretch_of_wrong_lines_is_no_slip_and_hides_none():
    target = TARGET[:500] + TARGET[500:1200][::-1] + TARGET[1200:]
    assert_slips(SOURCE, target, [])
    assert_slips(SOURCE, target[:2000] + target[2001:], [(2000, -1)])


def test_a_file_that_ends_early_has_no_slip():
    assert_slips(SOURCE, TARGET[:2000], [])
    assert_slips(SOURCE[:2000], TARGET, [])


@pytest.mark.parametrize("side", [0, 1])
def test_files_that_are_sorted_by_length_have_no_slip(side):
    pairs = sorted(zip(SOURCE, TARGET, strict=True), key=lambda pair: len(pair[side]))
    assert_slips(*zip(*pairs, strict=True), [])


def test_repeated_lines_are_no_slip():
    assert_slips(SOURCE[:3] * 500, TARGET[:3] * 500, [])


lines = st.lists(st.sampled_from(["", " ", "a", "1?", *SOURCE[:8]]), max_size=40)


@given(lines, lines)
def test_any_slips_are_in_order_and_inside_both_files(source, target):
    slips, fit = find_drift(source, target)
    assert 0 <= fit <= 1
    assert all(0 <= s.source < len(source) and 0 <= s.target < len(target) for s in slips)
    assert all(slip.jump for slip in slips)
    assert all(a.source <= b.source and a.target <= b.target for a, b in pairwise(slips))


def test_ntrex_is_in_step_until_a_line_is_lost(corpora):
    sides = [read_lines(path) for path in sorted((corpora / "alignment/ntrex-lines").iterdir())]
    chance = random.Random(7)
    for source, target in permutations(sides, 2):
        assert_slips(source, target, [])
        line = chance.randrange(1990)
        assert_slips(source, target[:line] + target[line + 1 :], [(line, -1)])
