"""From the probabilities of beads to one path, and the confidence in each of its beads."""

from typing import NamedTuple

import numpy as np

from seamline.alignment.arrays import Floats, Ints, Scores
from seamline.alignment.search import (
    SOURCE_ONLY,
    TARGET_ONLY,
    Lattice,
    bead_probabilities,
    best_path,
)
from seamline.jit import inner, kernel

_COST_OF_A_BEAD = 0.35
_UNLIKELY = 0.01
_COST_OF_AN_UNLIKELY_BEAD = 3.0


class Posterior(NamedTuple):
    """What forward-backward says of a lattice."""

    beads: Scores
    """[cell, shape]: the probability of each bead."""
    omitted: Floats
    """The probability that a sentence has no partner, wherever the path passes it."""
    total: float
    """ln of the weight of all paths."""


def posterior(lattice: Lattice, sentences: int) -> Posterior:
    """Run forward-backward on a lattice over a pair with so many sentences."""
    beads, total = bead_probabilities(lattice)
    return Posterior(beads, _omitted(lattice, beads, sentences), total)


class Outcome(NamedTuple):
    """A search's result."""

    lattice: Lattice
    posterior: Posterior
    path: Ints
    confidences: Floats


def decode(lattice: Lattice, sentences: int) -> Outcome:
    """Find the path whose beads' probabilities, less a cost for each, have the highest sum.

    More of its beads are right than of the single most probable path's. To save memory, those
    gains replace the lattice's scores.
    """
    known = posterior(lattice, sentences)
    _score_by_gain(lattice, known)
    path = best_path(lattice._replace(run_bonus=(0.0, 0.0)))[0]
    return Outcome(lattice, known, path, confidences(lattice, known, path))


@kernel
def confidences(lattice: Lattice, known: Posterior, path: Ints) -> Floats:
    """The probability of each bead of a path."""
    found = np.empty(len(path) - 1)
    for step in range(1, len(path)):
        row = path[step, 0] - lattice.corridor.top
        found[step - 1] = _probability(lattice, known, row, path[step, 1], path[step, 2])
    return found


@inner
def _probability(lattice: Lattice, known: Posterior, row: int, j: int, shape: int) -> float:
    if shape == SOURCE_ONLY:
        return min(known.omitted[lattice.corridor.top + row - 1], 1.0)
    if shape == TARGET_ONLY:
        return min(known.omitted[j - 1], 1.0)
    return min(known.beads[lattice.corridor.base[row] + j, shape], 1.0)


@kernel
def _omitted(lattice: Lattice, beads: Scores, sentences: int) -> Floats:
    top, low, high, base = lattice.corridor
    omitted = np.zeros(sentences)
    for row in range(len(low)):
        for j in range(low[row], high[row]):
            if row:
                omitted[top + row - 1] += beads[base[row] + j, SOURCE_ONLY]
            if j > low[row]:
                omitted[j - 1] += beads[base[row] + j, TARGET_ONLY]
    return omitted


@kernel
def _score_by_gain(lattice: Lattice, known: Posterior) -> None:
    (_, low, high, base), shapes, scores, _ = lattice
    for row in range(len(low)):
        for j in range(low[row], high[row]):
            cell = base[row] + j
            for k in range(len(shapes)):
                if scores[cell, k] > -np.inf:
                    gain = _probability(lattice, known, row, j, k)
                    cost = _COST_OF_AN_UNLIKELY_BEAD if gain < _UNLIKELY else _COST_OF_A_BEAD
                    scores[cell, k] = gain - cost
