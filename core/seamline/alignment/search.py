"""The one search behind every method: a dynamic program over the beads of a corridor.

Sentences are numbered through, the source's first and then the target's. A cell (i, j) is the place
before source sentence i and target sentence j. A bead of shape a:b leads from cell (i − a, j − b)
to cell (i, j), and a path of beads leads from the corridor's first cell to its last. The search
knows nothing of text: evidence adds up in `Lattice.scores`, and a path's score is the sum over its
beads. An omission that follows one on the same side may also go on with that run, for a bonus.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from seamline.alignment.arrays import Floats, Ints, Scores, unsigned
from seamline.jit import inner, kernel

SOURCE_ONLY, TARGET_ONLY = 0, 1
"""Where the shapes 1:0 and 0:1 stand in `Lattice.shapes`."""

_ANY = 2  # Beside SOURCE_ONLY and TARGET_ONLY: paths to a cell, whatever their last bead.
_NEGLIGIBLE = -13.0  # ln of a share of probability that is not worth an exponential.
_NO_FLOW = math.exp(_NEGLIGIBLE)


class Corridor(NamedTuple):
    """The cells that are searched: (top + r, j) for low[r] <= j < high[r], numbered base[r] + j."""

    top: int
    low: Ints
    high: Ints
    base: Ints

    @property
    def cells(self) -> int:
        """How many there are."""
        return int(self.base[-1] + self.high[-1])


class Lattice(NamedTuple):
    """Every bead that may be used, with its score."""

    corridor: Corridor
    shapes: Ints
    """One row (a, b) a shape; 1:0 and 0:1 come first."""
    scores: Scores
    """[cell, shape]: the log weight of the bead that ends there; −inf if it may not be used."""
    run_bonus: tuple[float, float]
    """For source and for target omissions."""


Scorer = Callable[[Corridor], Lattice]


class Beads(NamedTuple):
    """Beads as columns: bead k holds source[k, 0] <= i < source[k, 1], and likewise in target."""

    source: Ints
    target: Ints
    shape: Ints
    probability: Floats
    cell: Ints


class Blocks(NamedTuple):
    """What limits the beads that have two sides."""

    number: Ints
    """For each sentence. A bead holds sentences of one number only."""
    reach: Ints
    """For each sentence, how many that end with it a bead may hold; 0 if it has to be omitted."""


@kernel
def open_beads(corridor: Corridor, shapes: Ints, priors: Floats, blocks: Blocks) -> Scores:
    """Scores that hold each shape's log prior wherever its bead lies in the corridor."""
    (top, low, high, base), (number, reach) = corridor, blocks
    scores = np.full((base[-1] + high[-1], len(shapes)), -np.inf, np.float32)
    for row in range(len(low)):
        for k in range(len(shapes)):
            a, b = shapes[k, 0], shapes[k, 1]
            if a > row or (k > TARGET_ONLY and a > reach[top + row - 1]):
                continue
            prior, block = priors[k], number[top + row - 1]
            for j in range(max(low[row], low[row - a] + b), min(high[row], high[row - a] + b)):
                last = unsigned(j - 1)
                if k <= TARGET_ONLY or (b <= reach[last] and number[last] == block):
                    scores[unsigned(base[row] + j), k] = prior
    return scores


def best_path(lattice: Lattice) -> tuple[Ints, float]:
    """The best path, as rows (i, j, shape of the bead that ends there), and its score."""
    table = _forward(lattice, False)
    return _trace_back(lattice, table), float(table[-1, _ANY])


def bead_probabilities(lattice: Lattice) -> tuple[Scores, float]:
    """[cell, shape]: the share of all paths' weight that goes through each bead; and ln of it all.

    A path's weight is exp(score).
    """
    table = _forward(lattice, True)
    return _flow_back(lattice, table), float(table[-1, _ANY])


@inner
def _combine(x: float, y: float, add: bool) -> float:
    """ln(exp(x) + exp(y)) when adding paths up, and max(x, y) when choosing the best."""
    larger, gap = max(x, y), -abs(x - y)
    return larger + math.log(1 + math.exp(gap)) if add and gap > _NEGLIGIBLE else larger


@kernel
def _forward(lattice: Lattice, add: bool) -> Floats:
    """[cell, last bead]: the combined score of the paths from the first cell to each cell."""
    (_, low, high, base), shapes, scores, run_bonus = lattice
    table = np.full((len(scores), 3), -np.inf)
    table[0, _ANY] = 0.0
    ways, back = np.empty(len(shapes)), np.empty(len(shapes), np.int64)
    for i in range(len(low)):
        for k in range(len(shapes)):
            back[k] = max(base[i] - base[max(i - shapes[k, 0], 0)] + shapes[k, 1], 0)
        for cell in range(max(base[i] + low[i], 1), base[i] + high[i]):
            here, best = unsigned(cell), -np.inf
            for k in range(TARGET_ONLY + 1):
                if scores[here, k] > -np.inf:
                    before = unsigned(cell - back[k])
                    way = table[before, _ANY]
                    if run_bonus[k]:
                        way = _combine(way, table[before, k] + run_bonus[k], add)
                    table[here, k] = way + scores[here, k]
                ways[k] = table[here, k]
                best = max(best, ways[k])
            for k in range(unsigned(TARGET_ONLY + 1), unsigned(len(shapes))):
                # A closed bead scores −inf, whichever cell is looked up for it.
                ways[k] = scores[here, k] + table[unsigned(max(cell - back[k], 0)), _ANY]
                best = max(best, ways[k])
            if add and best > -np.inf:
                total = np.float32(0)
                for k in range(unsigned(len(shapes))):
                    if ways[k] - best > _NEGLIGIBLE:
                        total += math.exp(np.float32(ways[k] - best))
                best += math.log(total)
            table[here, _ANY] = best
    return table


@kernel
def _trace_back(lattice: Lattice, table: Floats) -> Ints:
    (top, low, high, base), shapes, scores, run_bonus = lattice
    i, j = len(low) - 1, high[-1] - 1
    path = np.zeros((i + j - low[0] + 1, 3), np.int64)
    step, last, in_run = len(path) - 1, 0, False
    while i or j > low[0]:
        cell = base[i] + j
        if not in_run:
            best = -np.inf
            for k in range(len(shapes)):
                if scores[cell, k] > -np.inf:
                    before = base[i - shapes[k, 0]] + j - shapes[k, 1]
                    way = scores[cell, k] + table[before, _ANY]
                    way = table[cell, k] if k <= TARGET_ONLY else way
                    if way > best:
                        best, last = way, k
        path[step, 0], path[step, 1], path[step, 2] = top + i, j, last
        step, i, j = step - 1, i - shapes[last, 0], j - shapes[last, 1]
        cell = base[i] + j
        in_run = last <= TARGET_ONLY and table[cell, last] + run_bonus[last] > table[cell, _ANY]
    path[step, 0], path[step, 1] = top, j
    return path[step:]


@kernel
def _flow_back(lattice: Lattice, table: Floats) -> Scores:
    """The backward half of forward-backward.

    Probability 1 starts in the last cell, and each cell shares out what it has among the beads
    that lead to it, in proportion to their forward weights. Most cells get none and cost nothing.
    """
    (_, low, high, base), shapes, scores, _ = lattice
    probabilities = np.zeros(scores.shape, np.float32)
    flow = np.zeros(table.shape)
    flow[-1, _ANY] = 1.0
    for i in range(len(low) - 1, -1, -1):
        for j in range(high[i] - 1, low[i] - 1, -1):
            cell = base[i] + j
            if flow[cell, SOURCE_ONLY] + flow[cell, TARGET_ONLY] + flow[cell, _ANY] < _NO_FLOW:
                continue
            for k in range(len(shapes)):
                if scores[cell, k] == -np.inf:
                    continue
                before = base[i - shapes[k, 0]] + j - shapes[k, 1]
                fresh = scores[cell, k] + table[before, _ANY]
                if fresh == -np.inf:
                    continue
                if k <= TARGET_ONLY:
                    share = flow[cell, k]
                    share += flow[cell, _ANY] * math.exp(table[cell, k] - table[cell, _ANY])
                    opening = share * math.exp(fresh - table[cell, k])
                    flow[before, k] += share - opening
                    flow[before, _ANY] += opening
                    probabilities[cell, k] = share
                elif fresh - table[cell, _ANY] > _NEGLIGIBLE:
                    share = flow[cell, _ANY] * math.exp(fresh - table[cell, _ANY])
                    flow[before, _ANY] += share
                    probabilities[cell, k] = share
    return probabilities


@kernel
def likely_beads(lattice: Lattice, probabilities: Scores, least: float) -> Beads:
    """The beads whose probability is at least `least`, in the order of their last cells."""
    (top, low, high, base), shapes, _, _ = lattice
    count = 0
    for probability in probabilities.flat:
        count += 1 if probability >= least else 0
    source, target = np.empty((count, 2), np.int64), np.empty((count, 2), np.int64)
    shape, cell = np.empty(count, np.int64), np.empty(count, np.int64)
    beads = Beads(source, target, shape, np.empty(count), cell)
    at = 0
    for i in range(len(low)):
        for j in range(low[i], high[i]):
            for k in range(len(shapes)):
                if probabilities[base[i] + j, k] >= least:
                    source[at, 0], source[at, 1] = top + i - shapes[k, 0], top + i
                    target[at, 0], target[at, 1] = j - shapes[k, 1], j
                    shape[at], cell[at] = k, base[i] + j
                    beads.probability[at] = probabilities[cell[at], k]
                    at += 1
    return beads
