import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamline.alignment.constraints import Constraints
from seamline.alignment.search import Lattice, bead_probabilities, best_path, open_beads

SHAPES = np.array([(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)])


def random_lattice(rows, columns, seed):
    chance, constraints = np.random.default_rng(seed), Constraints(rows, columns)
    corridor = constraints.boxes[0].whole()
    scores = open_beads(corridor, SHAPES, np.zeros(len(SHAPES)), constraints.blocks)
    scores += chance.normal(size=scores.shape).astype(np.float32)
    return Lattice(corridor, SHAPES, scores, tuple(chance.uniform(0, 2, 2)))


def every_path(lattice, i, j):
    """Each path to a cell as its score and its (cell, shape) pairs."""
    if (i, j) == (0, lattice.corridor.low[0]):
        yield 0.0, []
    for k, (a, b) in enumerate(SHAPES):
        if i >= a and j - b >= lattice.corridor.low[0]:
            cell = lattice.corridor.base[i] + j
            for score, beads in every_path(lattice, i - a, j - b):
                score += float(lattice.scores[cell, k])
                yield score, [*beads, (cell, k)]
                if k < 2 and beads and beads[-1][1] == k:
                    yield score + lattice.run_bonus[k], [*beads, (cell, k)]


@given(st.integers(1, 4), st.integers(1, 4), st.integers(0, 1000))
def test_the_search_agrees_with_listing_every_path(rows, columns, seed):
    lattice = random_lattice(rows, columns, seed)
    paths = list(every_path(lattice, rows, rows + columns))

    path, score = best_path(lattice)
    assert score == pytest.approx(max(paths)[0], abs=1e-5)
    assert path[1:, 2].tolist() == [shape for _, shape in max(paths)[1]]

    probabilities, total = bead_probabilities(lattice)
    assert total == pytest.approx(math.log(sum(math.exp(s) for s, _ in paths)), abs=1e-4)
    expected = np.zeros(probabilities.shape)
    for score, beads in paths:
        for bead in beads:
            expected[bead] += math.exp(score - total)
    assert probabilities == pytest.approx(expected, abs=1e-3)
