"""The best path through a box of any size, in memory that grows only with its sides."""

import numpy as np

from seamline.alignment.arrays import Floats, Ints, Mask
from seamline.alignment.corridor import Box, around, diagonal, join
from seamline.alignment.search import Scorer, best_path

_WHOLE_BELOW = 250_000
_STRIDE, _STRIDE_RADIUS = 200, 18
_FIRST_RADIUS = 16
_MOST_CELLS, _MOST_CELLS_A_SENTENCE = 4_000_000, 30
"""A corridor may have the sum of these two."""
_MOST_SEARCHES = 16
_WINDOW, _STRAINED = 100, 0.22


def search_box(box: Box, lengths: Floats, score: Scorer) -> Ints:
    """`lengths` are as from `measure`.

    A small box is searched whole. In a large one, the search moves to the path that it finds, and
    doubles its radius round each place where that path has left the middle half of the corridor,
    or has so many beads other than 1:1 that it may be lost.
    """
    if box.cells < _WHOLE_BELOW:
        return best_path(score(box.whole()))[0]
    path, radii = _walk(box, lengths, score), np.full(box.sides[0] + 1, _FIRST_RADIUS)
    budget = _MOST_CELLS + _MOST_CELLS_A_SENTENCE * sum(box.sides)
    for _ in range(_MOST_SEARCHES):
        middle, path = around(path, radii // 2), best_path(score(around(path, radii)))[0]
        rows = path[:, 0] - box.top
        strays = (path[:, 1] < middle.low[rows]) | (path[:, 1] >= middle.high[rows])
        wider = _doubled(radii, rows[strays | _is_strained(path)])
        if around(path, radii).cells < around(path, wider).cells <= budget:
            radii = wider
        elif not strays.any():
            break
    return path


def _walk(box: Box, lengths: Floats, score: Scorer) -> Ints:
    """A first guide. Each stride aims at the box's far corner, and keeps its path's first part."""
    parts = []
    while box.sides[0] > _STRIDE:
        bottom = box.top + _STRIDE
        share = (lengths[bottom] - lengths[box.top]) / (lengths[box.bottom] - lengths[box.top] + 1)
        wanted = lengths[box.left] + share * (lengths[box.right] - lengths[box.left])
        right = box.left + int(np.searchsorted(lengths[box.left : box.right], wanted))
        line = diagonal(Box(box.top, box.left, bottom, right), lengths)
        path = best_path(score(around(line, _STRIDE_RADIUS)))[0]
        parts.append(path[: len(path) * 3 // 4])
        box = box._replace(top=int(parts[-1][-1, 0]), left=int(parts[-1][-1, 1]))
    return join([*parts, diagonal(box, lengths)])


def _is_strained(path: Ints) -> Mask:
    is_odd = (np.diff(path[:, :2], axis=0, prepend=path[:1, :2] - 1) != 1).any(axis=1)
    recent = np.convolve(is_odd, np.ones(_WINDOW))[: len(path)]
    return recent > _STRAINED * _WINDOW


def _doubled(radii: Ints, rows: Ints) -> Ints:
    """A path needs room to swing out, so rows within 32 radii of these are widened with them."""
    edges = np.zeros(len(radii) + 1, np.int64)
    np.add.at(edges, np.maximum(rows - 32 * radii[rows], 0), 1)
    np.add.at(edges, np.minimum(rows + 32 * radii[rows], len(radii)), -1)
    return np.where(np.cumsum(edges)[:-1] > 0, 2 * radii, radii)
