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
    return _diagonal(lengths, box.top, box.left, box.bottom, box.right)


@kernel
def _diagonal(lengths: Floats, top: int, left: int, bottom: int, right: int) -> Ints:
    # Each sentence counts one character more, so that empty ones take room too.
    source = lengths[bottom] - lengths[top] + bottom - top
    slope = (lengths[right] - lengths[left] + right - left) / max(source, 1)
    line, j = np.zeros((bottom - top + 2, 3), np.int64), left
    for i in range(top, bottom + 1):
        wanted = (lengths[i] - lengths[top] + i - top) * slope - 0.5
        while j < right and lengths[j] - lengths[left] + j - left < wanted:
            j += 1
        line[i - top, 0], line[i - top, 1] = i, j
    line[-1, 0], line[-1, 1] = bottom, right
    return line
