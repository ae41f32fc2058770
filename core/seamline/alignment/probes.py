"""A rough path through a long stretch, which neither drift nor a missing chapter can mislead.

A probe looks for a run of source sentences in a part of the target. Where most of its beads come
out sure, and it fits far better than elsewhere, the stretch is cut, and each part is treated
likewise. Short probes step inward from a part's two ends, where the place is nearly known. If none
matches, long ones scan the target.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from seamline.alignment.beads import Point
from seamline.alignment.corridor import Box, around, diagonal
from seamline.alignment.evidence import Evidence
from seamline.alignment.search import (
    TARGET_ONLY,
    Beads,
    Corridor,
    Scorer,
    bead_probabilities,
    likely_beads,
)


class Probing(NamedTuple):
    """How many source sentences a probe needs, to stand out from chance under some evidence."""

    short: int
    long: int
    steps: tuple[int, ...]
    """How far from a known place the short probes go."""
    margin: float
    """By how much a match's score beats the same sentences' in another part of the target."""


BY_FORM = Probing(56, 160, (160, 320, 480, 800, 1280, 2080), 10.0)
BY_WORDS = Probing(28, 36, (120, 240, 360, 600, 960), 18.0)

_SHORT_SURE, _LONG_SURE = 0.6, 0.68
"""The share of its sentences that a match has in likely beads. By chance, it is about a third."""
_SOURCES_A_DRIFT = 10
"""So many sentences on, the path may be one sentence from where their lengths would put it."""
_PLACES = 1 / 2, 1 / 4, 3 / 4
_TILE, _MOST_TILES = 600, 24
"""A scan takes the target in tiles, the nearest first."""
_SCAN_ABOVE = 100_000
_LEAST_RADIUS = 10
_MOST_CELLS = 1_000_000


class Prober:
    """Cuts the boxes of a pair, as far as it is now calibrated."""

    def __init__(self, evidence: Evidence, score: Scorer, probing: Probing) -> None:
        self._lengths, self._middle, self._ratio = (
            evidence.lengths,
            evidence.middle,
            evidence.fit.ratio,
        )
        self._score, self._probing = score, probing
        self._tried: set[tuple[int, int]] = set()

    def cut(self, whole: Box) -> Iterator[Box]:
        """The parts between matches, in order."""
        waiting, (short, _, steps, _) = [whole], self._probing
        while waiting:
            box = waiting.pop()
            # Lengths match too seldom, and at too great a cost, to scan every part by them.
            scans = box.cells > _SCAN_ABOVE and (box is whole or self._probing is BY_WORDS)
            probes = chain(self._steps(box), self._scan(box) if scans else ())
            matches = (self._match(box, probe) for probe in probes)
            if min(box.sides) > steps[0] + 2 * short and (cut := next(filter(None, matches), None)):
                waiting += Box(*cut, *box[2:]), Box(*box[:2], *cut)
            else:
                yield box

    def band(self, box: Box) -> Corridor:
        """Wide enough for the usual drift, and for what one side has more than the other."""
        rows, columns = box.sides
        surplus = abs(self._expected(box.top, box.left, box.bottom) - box.right)
        radius = _LEAST_RADIUS + rows // (2 * _SOURCES_A_DRIFT) + surplus
        affordable = max(_MOST_CELLS // (2 * max(rows, columns, 1)), _LEAST_RADIUS)
        return around(diagonal(box, self._lengths), min(radius, affordable))

    def _expected(self, i: int, j: int, row: int) -> int:
        """The target sentence opposite a row, if nothing is omitted between it and (i, j)."""
        wanted = self._lengths[j] + (self._lengths[row] - self._lengths[i]) * self._ratio
        return int(np.searchsorted(self._lengths, wanted))

    def _steps(self, box: Box) -> Iterator[Box]:
        short, _, steps, _ = self._probing
        for step in (step for step in steps if step + 2 * short <= box.sides[0]):
            for corner, top in (box[:2], box.top + step), (box[2:], box.bottom - step - short):
                if (corner[1], top) not in self._tried:
                    self._tried.add((corner[1], top))
                    left, right = (self._expected(*corner, row) for row in (top, top + short))
                    drift = step // _SOURCES_A_DRIFT
                    yield Box(top, left - drift, top + short, right + drift)

    def _scan(self, box: Box) -> Iterator[Box]:
        (rows, columns), long = box.sides, self._probing.long
        for place in _PLACES:
            top = box.top + round((rows - long) * place)
            overhang = min(self._expected(top, box.left, top + long) - box.left, _TILE)
            likeliest = box.left + (top - box.top) * columns // rows - _TILE // 2
            lefts = range(box.left - (box.left - likeliest) % _TILE, box.right, _TILE)
            for left in sorted(lefts, key=lambda left: abs(left - likeliest))[:_MOST_TILES]:
                yield Box(top, left, top + long, left + _TILE + overhang)

    def _match(self, box: Box, probe: Box) -> Point | None:
        """The end of a sure bead, if the probe's source matches some stretch of its target."""
        probe = probe._replace(left=max(probe.left, box.left), right=min(probe.right, box.right))
        rows, columns = probe.sides
        if not rows / 2 < columns <= 2 * _TILE:
            return None
        beads, total = self._look(probe)
        trust = beads.probability * (beads.shape > TARGET_ONLY)
        sure = trust @ (beads.source[:, 1] - beads.source[:, 0])
        if sure < rows * (_SHORT_SURE if rows == self._probing.short else _LONG_SURE):
            return None
        shift = columns if probe.right + columns < len(self._lengths) else -columns
        elsewhere = probe._replace(
            left=max(probe.left + shift, self._middle), right=probe.right + shift
        )
        if elsewhere.sides[1] > rows and total < self._look(elsewhere)[1] + self._probing.margin:
            return None
        paired = np.flatnonzero(trust)
        middle = paired[len(paired) // 3 : len(paired) - len(paired) // 3]
        bead = middle[trust[middle].argmax()]
        return int(beads.source[bead, 1]), int(beads.target[bead, 1])

    def _look(self, probe: Box) -> tuple[Beads, float]:
        """It may start and end anywhere, but may not skip a run of sentences in between."""
        lattice, columns = self._score(probe.whole())._replace(run_bonus=(0.0, 0.0)), probe.sides[1]
        lattice.scores[1 : columns + 1, TARGET_ONLY] = lattice.scores[-columns:, TARGET_ONLY] = 0
        probabilities, total = bead_probabilities(lattice)
        return likely_beads(lattice, probabilities, 0.5), total
