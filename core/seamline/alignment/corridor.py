"""The shapes of what is searched: a whole box, or the cells round a guide."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seamline.alignment.arrays import Floats, Ints
from seamline.alignment.search import Corridor
from seamline.jit import kernel


class Box(NamedTuple):
    """The source sentences top <= i < bottom and the target sentences left <= j < right."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def sides(self) -> tuple[int, int]:
        """How many source and target sentences it holds."""
        return self.bottom - self.top, self.right - self.left

    @property
    def cells(self) -> int:
        """The size of its full table."""
        return (self.bottom - self.top + 1) * (self.right - self.left + 1)

    @property
    def corners(self) -> Ints:
        """Its first and last cell, as a guide."""
        return np.array([[self.top, self.left, 0], [self.bottom, self.right, 0]])

    def whole(self) -> Corridor:
        """The corridor that is the full table."""
        return around(self.corners, 0)


def span(boxes: Sequence[Box]) -> Box:
    """The box round some that follow each other."""
    return Box(*boxes[0][:2], *boxes[-1][2:])


def around(guide: Ints, radius: int | Ints) -> Corridor:
    """The cells near a guide: rows (i, j, _) in order, and all cells between each and the next.

    `radius` is one number, or one for each row of cells.
    """
    return _around(guide, np.full(guide[-1, 0] - guide[0, 0] + 1, radius))


@kernel
def _around(guide: Ints, radii: Ints) -> Corridor:
    top, rows = guide[0, 0], len(radii)
    first, last = np.full(rows, guide[0, 1]), np.full(rows, guide[-1, 1])
    for step in range(1, len(guide)):
        for row in range(guide[step - 1, 0] - top, guide[step, 0] - top):
            first[row + 1], last[row] = guide[step - 1, 1], guide[step, 1]
    low, high, base = np.empty(rows, np.int64), np.empty(rows, np.int64), np.empty(rows, np.int64)
    for row in range(rows):
        radius = radii[row]
        low[row] = max(min(first[row] - radius, first[max(row - radius, 0)]), first[0])
        high[row] = min(max(last[row] + radius, last[min(row + radius, rows - 1)]), last[-1]) + 1
    for row in range(rows - 1, 0, -1):
        low[row - 1] = min(low[row - 1], low[row])
    cells = 0
    for row in range(rows):
        high[row] = max(high[row], high[max(row - 1, 0)])
        base[row] = cells - low[row]
        cells += high[row] - low[row]
    return Corridor(top, low, high, base)


def overlap(one: Corridor, other: Corridor) -> Corridor:
    """The cells that two corridors over the same rows have in common."""
    low, high = np.maximum(one.low, other.low), np.minimum(one.high, other.high)
    return Corridor(one.top, low, high, np.cumsum(high - low) - high)


def join(paths: Sequence[Ints]) -> Ints:
    """One path from several, each of which starts where the one before it ends."""
    return np.concatenate([paths[0], *(path[1:] for path in paths[1:])])


def diagonal(box: Box, lengths: Floats) -> Ints:
    """The guide along which equal shares of both sides' characters have passed."""
    source, target = (
        lengths[start : stop + 1] - lengths[start] + np.arange(stop - start + 1)
        for start, stop in ((box.top, box.bottom), (box.left, box.right))
    )
    columns = box.left + np.searchsorted(target, source * (target[-1] / max(source[-1], 1)) - 0.5)
    line = np.column_stack([np.arange(box.top, box.bottom + 1), columns, np.zeros_like(columns)])
    return np.vstack([line, [box.bottom, box.right, 0]])
