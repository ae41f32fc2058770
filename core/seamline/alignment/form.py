"""The evidence that needs no word: a bead's shape, its lengths and its marks.

The variance of a translation's length grows with the length, so the difference between the square
roots of a bead's two lengths has one spread for all beads. It is taken to have Student's tails, and
is set against how the roots of unrelated sentences vary.
"""

import math
from typing import NamedTuple

import numpy as np

from seamline.alignment.arrays import Floats, unsigned
from seamline.alignment.marks import Habits, Marks
from seamline.alignment.search import SOURCE_ONLY, TARGET_ONLY, Beads, Lattice
from seamline.alignment.weights import Weights
from seamline.jit import inner, kernel

_USUAL = {
    (1, 1): 0.78,
    (1, 2): 0.065,
    (2, 2): 0.013,
    (1, 3): 0.012,
    (1, 4): 0.003,
    (2, 3): 0.003,
    (3, 3): 0.001,
    (2, 4): 0.0007,
    (1, 5): 0.0007,
    (1, 6): 0.0003,
    (2, 5): 0.0003,
    (3, 4): 0.0003,
}
_PRIORS = {(1, 0): 0.01, (0, 1): 0.01}
_PRIORS |= {shape: share for (a, b), share in _USUAL.items() for shape in ((a, b), (b, a))}
SHAPES = np.array(list(_PRIORS))
"""The commonest come first."""
_SHARES = np.array(list(_PRIORS.values()))
LARGEST = int(SHAPES.max())
COMMON_SHAPES = SHAPES[:12]

_TILTS = np.linspace(-2, 2, 41)
_TILTED = _SHARES * np.exp(np.outer(_TILTS, (SHAPES[:, 1] - SHAPES[:, 0]) * SHAPES.all(axis=1)))
_TILTED /= _TILTED.sum(axis=1, keepdims=True)
"""The usual shares, leaning more and more to beads whose target has more sentences."""
_TARGETS_A_SOURCE = _TILTED @ SHAPES[:, 1] / (_TILTED @ SHAPES[:, 0])

_FREEDOM = 7.0
"""The degrees of freedom of Student's t."""
_SPREAD, _SPREAD_BY_CHANCE = 0.11, 0.3
"""Of the roots, for lengths in mean sentences, until the pair shows its own."""
_SPREAD_BEADS, _SHAPE_BEADS = 6.0, 40.0
"""How many beads the starting values are worth."""


_LOCAL = 50
"""Beads on either side of a place that show the ratio of lengths there."""


class Fit(NamedTuple):
    """What is calibrated on a pair."""

    ratio: float
    """Target characters per source character."""
    spread: float
    shares: Floats
    """Of each shape among the beads. A run of omissions counts once."""

    @property
    def slope(self) -> float:
        """Target sentences per source sentence, in beads with two sides."""
        source, target = self.shares[TARGET_ONLY + 1 :] @ SHAPES[TARGET_ONLY + 1 :]
        return float(target / source)


def first_fit(ratio: float, targets_a_source: float) -> Fit:
    """What to assume before any bead is known, given the ratios of characters and of sentences."""
    return Fit(ratio, _SPREAD, _TILTED[np.abs(_TARGETS_A_SOURCE - targets_a_source).argmin()])


@inner
def _units(lengths: Floats, middle: int, ratio: float) -> tuple[float, float]:
    """The characters on each side that make a mean sentence's worth."""
    source = (lengths[middle] + 1) / middle
    target = (lengths[-1] - lengths[middle] + 1) / (len(lengths) - 1 - middle)
    return math.sqrt(source * target / ratio), math.sqrt(source * target * ratio)


@kernel
def refit(lengths: Floats, middle: int, fit: Fit, beads: Beads, omitted: Floats) -> Fit:
    """One step of EM on likely beads."""
    source, target, shape, probability, _ = beads
    source_unit, target_unit = _units(lengths, middle, fit.ratio)
    source_sum, target_sum = source_unit, target_unit
    squares, paired = _SPREAD_BEADS * _SPREAD**2, _SPREAD_BEADS
    counts = np.zeros(len(_SHARES))
    for bead in range(len(shape)):
        if shape[bead] > TARGET_ONLY:
            left = lengths[source[bead, 1]] - lengths[source[bead, 0]]
            right = lengths[target[bead, 1]] - lengths[target[bead, 0]]
            square = (math.sqrt(right / target_unit) - math.sqrt(left / source_unit)) ** 2
            weight = probability[bead] * (_FREEDOM + 1) / (_FREEDOM + square / fit.spread**2)
            source_sum, target_sum = source_sum + weight * left, target_sum + weight * right
            squares, paired = squares + weight * square, paired + probability[bead]
            counts[shape[bead]] += probability[bead]
    for sentence in range(len(omitted)):
        before = 0.0 if sentence in (0, middle) else omitted[sentence - 1]
        counts[int(sentence >= middle)] += omitted[sentence] * max(1 - before, 0.0)
    total = paired - _SPREAD_BEADS + counts[SOURCE_ONLY] + counts[TARGET_ONLY] + _SHAPE_BEADS
    for k in range(len(counts)):
        counts[k] = (counts[k] + _SHAPE_BEADS * _SHARES[k]) / total
    return Fit(target_sum / source_sum, math.sqrt(squares / paired), counts)


def evened_out(lengths: Floats, middle: int, beads: Beads) -> Floats:
    """The lengths as they would be if the ratio of the two sides were the same throughout.

    It differs between a book's chapters. Each side is scaled by half of the local difference.
    """
    sides = beads.source, beads.target
    left, right = (lengths[side[:, 1]] - lengths[side[:, 0]] for side in sides)
    trust = beads.probability * (beads.shape > TARGET_ONLY)
    sums = [np.concatenate([[0], np.cumsum(trust * side)]) for side in (left, right)]
    if not (sums[0][-1] and sums[1][-1]):
        return lengths
    counted = np.concatenate([[0], np.cumsum(trust)])
    start, stop = (np.searchsorted(counted[:-1], counted[1:] + d) for d in (-_LOCAL, _LOCAL))
    source, target = ((s[stop] - s[start]) / s[-1] + _LOCAL / 2 / counted[-1] for s in sums)
    factors = np.sqrt(target / source)
    scales = [
        np.interp(np.arange(middle), np.maximum.accumulate(beads.source[:, 1]), factors),
        np.interp(
            np.arange(middle, len(lengths) - 1),
            np.maximum.accumulate(beads.target[:, 1]),
            1 / factors,
        ),
    ]
    return np.concatenate([[0], np.cumsum(np.diff(lengths) * np.concatenate(scales))])


class Form(NamedTuple):
    """Weighed evidence, ready to add up. A span is [its last sentence, its size − 1]."""

    priors: Floats
    roots: Floats
    """Of each span's length, in units of the spread."""
    spans: Floats
    """What a span adds to a bead, whatever the other side."""
    marks: Marks
    habits: Habits
    length_fit: float


@kernel
def weigh_form(
    lengths: Floats, middle: int, fit: Fit, marks: Marks, habits: Habits, weights: Weights
) -> Form:
    """Work out all that depends on one side alone."""
    priors = np.empty(len(SHAPES))
    for k in range(len(SHAPES)):
        a, b = SHAPES[k, 0], SHAPES[k, 1]
        priors[k] = weights.shape_prior * math.log(fit.shares[k]) + (
            weights.paired
            + weights.sentences * (a + b)
            + weights.one_to_one * (a + b == 2)
            + weights.many_to_many * (min(a, b) > 1)
            if k > TARGET_ONLY
            else weights.omitted
        )
    roots, spans = np.zeros((len(lengths) - 1, LARGEST)), np.zeros((len(lengths) - 1, LARGEST))
    source_unit, target_unit = _units(lengths, middle, fit.ratio)
    for start, stop, unit in ((0, middle, source_unit), (middle, len(roots), target_unit)):
        mean, variance = _moments(lengths[start : stop + 1], unit)
        variance = max(variance, fit.spread**2)
        sharpness = weights.length_sharpness * math.log(variance / fit.spread**2) / 4
        for last in range(start, stop):
            inside = 0.0
            for size in range(1, min(LARGEST, last - start + 1) + 1):
                first = last - size + 1
                length = (lengths[last + 1] - lengths[first]) / unit
                brevity = 1 / (1 + 4 * (lengths[first + 1] - lengths[first]) / unit)
                inside += weights.short_in_merge * brevity + (size > 1) * habits.joins[first]
                square = (math.sqrt(length) - math.sqrt(max(size * mean - variance, 0.0))) ** 2
                roots[last, size - 1] = math.sqrt(length) / fit.spread
                spans[last, size - 1] = (
                    sharpness
                    + (size > 1) * inside
                    + weights.length_surprise * 2 * math.log(1 + square / variance / 8)
                    + weights.log_length * math.log(length + 0.05)
                )
    return Form(priors, roots, spans, marks, habits, weights.length_fit)


@inner
def _moments(lengths: Floats, unit: float) -> tuple[float, float]:
    """The mean length of a side's sentences, and the variance of their roots."""
    count = len(lengths) - 1
    mean, root = (lengths[-1] - lengths[0]) / unit / count, 0.0
    for sentence in range(count):
        root += math.sqrt((lengths[sentence + 1] - lengths[sentence]) / unit) / count
    squares = count * (mean - root**2) + _SPREAD_BEADS * _SPREAD_BY_CHANCE**2
    return mean, squares / (count + _SPREAD_BEADS)


@kernel
def add_form(lattice: Lattice, form: Form) -> None:
    """Add the evidence to the beads that are open."""
    (top, low, high, base), shapes, scores, _ = lattice
    _, roots, spans, (ending, opening, _, _), (_, ends, starts), fit = form
    steepness = np.float32(fit * (_FREEDOM + 1) * 2)
    for row in range(1, len(low)):
        last = unsigned(top + row - 1)
        for k in range(unsigned(TARGET_ONLY + 1), unsigned(len(shapes))):
            a, b = unsigned(shapes[k, 0] - 1), unsigned(shapes[k, 1] - 1)
            if a >= row:
                continue
            root, span = roots[last, a], spans[last, a]
            ended, started = ends[ending[last]], starts[opening[last - a]]
            for j in range(unsigned(low[row] - 1), unsigned(high[row] - 1)):
                cell = unsigned(base[row] + 1) + j
                if scores[cell, k] > -np.inf:
                    # ln x is near 4 (x ** 0.25 − 1), which is several times as quick.
                    spread = np.float32(1 + (roots[j, b] - root) ** 2 * (1 / _FREEDOM))
                    misfit = steepness * (math.sqrt(math.sqrt(spread)) - 1)
                    marks = ended[ending[j]] + started[opening[j - b]]
                    scores[cell, k] += span + spans[j, b] + marks - misfit
