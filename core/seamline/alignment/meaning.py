"""The evidence of sentence vectors: the cosine between the sums of a bead's two sides."""

import math
from typing import NamedTuple

import numpy as np

from seamline.alignment.arrays import Floats, Ints, Scores
from seamline.alignment.form import LARGEST
from seamline.alignment.search import TARGET_ONLY, Lattice
from seamline.alignment.weights import Weights
from seamline.alignment.windows import windows_of
from seamline.jit import kernel

_CENTRE_SENTENCES = 5
"""The mean of a few sentences is mostly their own meaning, so it is shrunk as if by so many 0s."""
TYPICAL_COSINE, _TYPICAL_BEADS = 0.7, 3
"""The cosine of a true bead until the pair shows its own, and how many beads that is worth."""


class Vectors(NamedTuple):
    """Each sentence's direction from its side's centre, times the root of its length."""

    rows: Scores
    norms: Floats
    """[last sentence, size − 1]: of the sum over a span."""


def prepare_vectors(raw: Scores, lengths: Floats, middle: int) -> Vectors:
    """Centring removes what a side's language and subject give all of its sentences."""
    rows = raw / np.maximum(np.linalg.norm(raw, axis=1, keepdims=True), 1e-9)
    for side in rows[:middle], rows[middle:]:
        side -= side.sum(axis=0) / (len(side) + _CENTRE_SENTENCES)
    rows *= (np.sqrt(np.diff(lengths) + 1) / (np.linalg.norm(rows, axis=1) + 1e-9))[:, None]
    sums, norms = np.zeros_like(rows), np.empty((len(rows), LARGEST))
    for back in range(LARGEST):
        sums[back:] += rows[: max(len(rows) - back, 0)]
        norms[:, back] = np.linalg.norm(sums, axis=1) + 1e-9
    return Vectors(rows, norms)


def typical_cosine(vectors: Vectors, path: Ints, confidences: Floats) -> float:
    """Of a path's beads. Models differ in this, so cosines are measured against it."""
    sums = [
        np.add.reduceat(vectors.rows[: path[-1, k]], np.minimum(path[:-1, k], path[-1, k] - 1))
        for k in (0, 1)
    ]
    norms = np.linalg.norm(sums[0], axis=1) * np.linalg.norm(sums[1], axis=1) + 1e-9
    cosines = (sums[0] * sums[1]).sum(axis=1) / norms
    trust = confidences * (path[1:, 2] > TARGET_ONLY)
    mean = (cosines @ trust + TYPICAL_COSINE * _TYPICAL_BEADS) / (trust.sum() + _TYPICAL_BEADS)
    return max(float(mean), TYPICAL_COSINE / 2)


def add_meaning(lattice: Lattice, vectors: Vectors, typical: float, weights: Weights) -> None:
    """Add the evidence to the beads that are open."""
    windows, rows, top = windows_of(lattice.corridor), vectors.rows, lattice.corridor.top
    ranges = windows.ranges[: len(lattice.corridor.low) - 1].tolist()
    dots = np.concatenate([rows[a:b] @ rows[i] for i, (a, b) in enumerate(ranges, top)])
    _add_cosines(lattice, vectors.norms, windows.base, dots, typical, weights)


@kernel
def _add_cosines(
    lattice: Lattice, norms: Floats, at: Ints, dots: Scores, typical: float, weights: Weights
) -> None:
    (top, low, high, base), shapes, scores, _ = lattice
    for row in range(len(low)):
        i = top + row
        for j in range(low[row], high[row]):
            for k in range(TARGET_ONLY + 1, len(shapes)):
                if scores[base[row] + j, k] == -np.inf:
                    continue
                a, b = shapes[k, 0], shapes[k, 1]
                source_norm, target_norm = norms[i - 1, a - 1], norms[j - 1, b - 1]
                total = each = 0.0
                for source in range(i - a, i):
                    dot = 0.0
                    for target in range(j - b, j):
                        dot += dots[at[source - top] + target]
                    total, each = total + dot, each + dot / (norms[source, 0] * target_norm)
                for target in range(j - b, j):
                    dot = 0.0
                    for source in range(i - a, i):
                        dot += dots[at[source - top] + target]
                    each += dot / (norms[target, 0] * source_norm)
                cosine = total / (source_norm * target_norm) / typical
                scores[base[row] + j, k] += (
                    weights.cosine * cosine
                    + weights.cosine_sentences * cosine * (a + b)
                    + weights.cosine_length * cosine * math.sqrt(source_norm * target_norm) / 10
                    + weights.cosine_each * each / typical
                )
