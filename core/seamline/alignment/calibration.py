"""Measure a profile on an alignment that a person has checked."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from seamline.alignment.beads import Bead, Shape
from seamline.alignment.profile import GALE_CHURCH_PRIORS, MAX_BEAD_SIDE, Profile
from seamline.alignment.tokens import measure
from seamline.errors import SeamlineError

_PRIOR_BEADS = 5
"""Gale and Church's shares count as so many beads, so that no common shape is ruled out."""
_LEAST_VARIANCE = 0.05


def calibrate(source: Sequence[str], target: Sequence[str], beads: Iterable[Bead]) -> Profile:
    """The mean, the variance and the penalties of some beads of two lists of sentences."""
    source_lengths, target_lengths = (np.diff(measure(side)).tolist() for side in (source, target))
    counts: Counter[Shape] = Counter()
    lengths = []
    for bead in beads:
        if not (bead.source and bead.target):
            counts.update({(1, 0): len(bead.source), (0, 1): len(bead.target)})
            continue
        if max(bead.shape) <= MAX_BEAD_SIDE:
            counts[bead.shape] += 1
        left = sum(source_lengths[i] for i in bead.source)
        right = sum(target_lengths[j] for j in bead.target)
        if left and right:
            lengths.append((left, right))
    if len(lengths) < 2:
        raise SeamlineError("calibrating needs at least two beads with text on both sides")
    mean = sum(right for _, right in lengths) / sum(left for left, _ in lengths)
    squares = [(right - mean * left) ** 2 / ((left + right / mean) / 2) for left, right in lengths]
    usual = _PRIOR_BEADS / sum(GALE_CHURCH_PRIORS.values())
    penalties = {
        shape: math.log(counts.total() + _PRIOR_BEADS)
        - math.log(counts[shape] + usual * GALE_CHURCH_PRIORS.get(shape, 0))
        for shape in sorted(counts.keys() | GALE_CHURCH_PRIORS.keys())
    }
    return Profile(mean, max(sum(squares) / len(squares), _LEAST_VARIANCE), penalties)
