import pytest

from seamline import Bead, SeamlineError
from seamline.parallel.formats.indexed import parse_beads, parse_ladder, render_ladder


def test_beads_may_cross_have_gaps_and_carry_a_confidence():
    assert parse_beads(["[2,0]:[1]:0.25", "", " [] : [0] "], "") == {
        1: Bead((0, 2), (1,), 0.25),
        3: Bead((), (0,)),
    }


def test_a_rung_carries_the_confidence_of_the_bead_after_it():
    beads = [Bead((0,), (0,), 0.5), Bead((1, 2), (), 0.25)]
    ladder = render_ladder(beads)
    assert ladder == "0\t0\t0.500\n1\t1\t0.250\n3\t1\t1.000\n"
    assert list(parse_ladder(ladder.splitlines(), "").values()) == beads


def test_a_ladder_joins_crossing_beads_and_fills_gaps():
    beads = [Bead((0,), (1,)), Bead((1,), (0,)), Bead((3,), (2,))]
    assert render_ladder(beads) == "0\t0\n2\t2\n3\t2\n4\t3\n"


@pytest.mark.parametrize(
    ("parse", "lines", "message"),
    [
        (parse_beads, ["[0]:[0]", "[-1]:[1]"], "f:2: .* is not a bead"),
        (parse_beads, ["[0]:[0]:high"], "f:1: .* is not a bead"),
        (parse_ladder, ["1 1", "2 2"], "f:1: a ladder starts with"),
        (parse_ladder, ["0 0", "2 2", "1 3"], "f:3: the rung goes back"),
        (parse_ladder, ["0 0", "99999999999 1"], "f:2: the rung is past the limit"),
    ],
)
def test_bad_lines_are_named(parse, lines, message):
    with pytest.raises(SeamlineError, match=message):
        parse(lines, "f")
