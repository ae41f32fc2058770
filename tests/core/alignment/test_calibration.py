import math

import pytest

from seamline import Bead, SeamlineError, calibrate, dump_profile, load_profile


def test_a_profile_holds_what_the_sample_shows(tmp_path):
    source, target = ["x" * 10] * 1000, ["y" * 18, "y" * 22] * 450
    beads = [Bead((i,), (i,)) for i in range(900)] + [Bead(tuple(range(900, 1000)), ())]
    (tmp_path / "p.toml").write_text(dump_profile(calibrate(source, target, beads)))
    profile = load_profile(tmp_path / "p.toml")
    assert profile.mean == 2
    assert profile.variance == pytest.approx((4 / 9.5 + 4 / 10.5) / 2, rel=1e-5)
    shares = {shape: math.exp(-penalty) for shape, penalty in profile.penalties.items()}
    assert (shares[1, 1], shares[1, 0]) == pytest.approx((0.9, 0.1), abs=0.001)
    assert 0 < shares[2, 2] < 0.001


def test_a_sample_without_pairs_is_refused():
    with pytest.raises(SeamlineError, match="at least two beads"):
        calibrate(["a"], ["b"], [Bead((0,), ()), Bead((), (0,))])
