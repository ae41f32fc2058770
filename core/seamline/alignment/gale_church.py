"""The method `length`: Gale and Church (1993), as published."""

import math

import numpy as np

from seamline.alignment.arrays import Floats, Ints
from seamline.alignment.constraints import Constraints
from seamline.alignment.corridor import around, join, search_box
from seamline.alignment.decoding import confidences, posterior
from seamline.alignment.profile import Profile
from seamline.alignment.search import Corridor, Lattice, open_beads
from seamline.jit import kernel

_WHOLE_BELOW = 250_000
_CONFIDENCE_RADIUS = 4
_STEPS, _TABLE_END = 256, 16


def _tail_table() -> Floats:
    """ln erfc(z) + z², which is smooth enough to interpolate to within 1e-6."""
    places = (step / _STEPS for step in range(_STEPS * _TABLE_END + 1))
    return np.array([math.log(math.erfc(z)) + z * z for z in places])


_TAIL = _tail_table()


def align_by_length(
    lengths: Ints, constraints: Constraints, profile: Profile
) -> tuple[Ints, Floats]:
    """The cheapest path, and the probability of each of its beads."""
    order = [(1, 0), (0, 1), *sorted(shape for shape in profile.penalties if all(shape))]
    shapes, priors = np.array(order), -np.array([float(profile.penalties[s]) for s in order])

    def score(corridor: Corridor) -> Lattice:
        scores = open_beads(corridor, shapes, priors, constraints.blocks)
        lattice = Lattice(corridor, shapes, scores, (0.0, 0.0))
        _add_lengths(lattice, lengths, float(profile.mean), float(profile.variance), _TAIL)
        return lattice

    path = join([search_box(box, lengths, score, _WHOLE_BELOW)[0] for box in constraints.boxes])
    lattice = score(around(path, _CONFIDENCE_RADIUS))
    return path, confidences(lattice, posterior(lattice, len(lengths) - 1), path)


@kernel
def _add_lengths(
    lattice: Lattice, lengths: Ints, mean: float, variance: float, tail: Floats
) -> None:
    """Add ln P(|Z| > |δ|) = ln erfc(|δ| / √2), with δ = (lt − c·ls) / √(s²·(ls + lt/c) / 2)."""
    (top, low, high, base), shapes, scores, _ = lattice
    inverse = 1 / mean
    for row in range(len(low)):
        for k in range(len(shapes)):
            a, b = shapes[k, 0], shapes[k, 1]
            if a > row:
                continue
            source = lengths[top + row] - lengths[top + row - a]
            for j in range(max(low[row], low[0] + b), high[row]):
                target = lengths[j] - lengths[j - b]
                spread = variance * (source + target * inverse)
                square = (target - mean * source) ** 2 / spread if spread else 0.0
                z = math.sqrt(square)
                if z < _TABLE_END:
                    step = int(z * _STEPS)
                    rest = tail[step] + (tail[step + 1] - tail[step]) * (z * _STEPS - step)
                else:  # The asymptotic series, as erfc itself would round to 0.
                    rest = -math.log(z * math.sqrt(math.pi)) - 0.5 / square
                scores[base[row] + j, k] += rest - square
