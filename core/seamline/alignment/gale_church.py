"""The method `length`: Gale and Church (1993), as published."""

import math

import numpy as np

from seamline.alignment.arrays import Floats, Ints, unsigned
from seamline.alignment.constraints import Constraints
from seamline.alignment.corridor import around, join
from seamline.alignment.decoding import confidences, posterior
from seamline.alignment.profile import Profile
from seamline.alignment.search import Corridor, Lattice, open_beads
from seamline.alignment.widening import search_box
from seamline.jit import inner, kernel

_CONFIDENCE_RADIUS = 4
_STEPS, _TABLE_END = 256, 16


def _tail_table() -> Floats:
    """ln erfc(z) + z², which is smooth enough to interpolate to within 1e-6."""
    places = (step / _STEPS for step in range(_STEPS * _TABLE_END + 1))
    return np.array([math.log(math.erfc(z)) + z * z for z in places])


_TAIL = _tail_table()


def align_by_length(
    lengths: Floats, constraints: Constraints, profile: Profile
) -> tuple[Ints, Floats]:
    """The cheapest path, and the probability of each of its beads."""
    order = [(1, 0), (0, 1), *sorted(shape for shape in profile.penalties if all(shape))]
    shapes, priors = np.array(order), -np.array([float(profile.penalties[s]) for s in order])

    def score(corridor: Corridor) -> Lattice:
        scores = open_beads(corridor, shapes, priors, constraints.blocks)
        lattice = Lattice(corridor, shapes, scores, (0.0, 0.0))
        _add_lengths(lattice, lengths, float(profile.mean), float(profile.variance), _TAIL)
        return lattice

    path = join([search_box(box, lengths, score) for box in constraints.boxes])
    lattice = score(around(path, _CONFIDENCE_RADIUS))
    return path, confidences(lattice, posterior(lattice, len(lengths) - 1), path)


@kernel
def _add_lengths(
    lattice: Lattice, lengths: Floats, mean: float, variance: float, tail: Floats
) -> None:
    (top, low, high, base), shapes, scores, _ = lattice
    for row in range(len(low)):
        for k in range(len(shapes)):
            a, b = shapes[k, 0], shapes[k, 1]
            source = lengths[top + row] - lengths[max(top + row - a, 0)]
            fit = _log_tail(source, 0.0, mean, variance, tail)
            for j in range(max(low[row], low[0] + b), high[row]):
                if b:
                    target = lengths[unsigned(j)] - lengths[unsigned(j - b)]
                    fit = _log_tail(source, target, mean, variance, tail)
                scores[unsigned(base[row] + j), k] += fit


@inner
def _log_tail(source: float, target: float, mean: float, variance: float, tail: Floats) -> float:
    """ln P(|Z| > |δ|) = ln erfc(|δ| / √2), with δ = (lt − c·ls) / √(s²·(ls + lt/c) / 2)."""
    square = mean * (target - mean * source) ** 2 / (variance * (mean * source + target) + 1e-300)
    place = math.sqrt(np.float32(square)) * _STEPS
    if place < _TABLE_END * _STEPS:
        step = unsigned(np.int32(place))
        rise = tail[step + unsigned(1)] - tail[step]
        return float(tail[step] + rise * (place - step) - square)
    # The asymptotic series, as erfc itself would round to 0.
    return -math.log(square * math.pi) / 2 - 0.5 / square - square
