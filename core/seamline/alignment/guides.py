"""What a search's result says of where the next one should look."""

import numpy as np

from seamline.alignment.arrays import Floats, Ints, Mask
from seamline.alignment.corridor import Box, around, overlap
from seamline.alignment.decoding import Outcome
from seamline.alignment.search import TARGET_ONLY, Corridor

NEAR = 3
_SURE = 0.9
_WINDOW, _TRUSTED = 31, 0.62
"""A path is trusted where its beads' mean confidence over so many of them is above this."""
_LEAST_LOST = 40
SPARE_CELLS, _CELLS_A_SENTENCE = 700_000, 10
"""A corridor may have the larger of these."""
_NARROWINGS = (1, 256), (1, 64), (1, 24), (1 / 4, 16), (1 / 16, 8), (1 / 64, 6), (0, NEAR)
"""The share of the room for a gap that is kept, and the radius round it."""
_SLACK, _CRAMPED_SHARE = 8, 0.01


def lost_boxes(outcome: Outcome) -> list[Box]:
    """The long stretches in which the path may be anywhere, or one side is missing."""
    path = outcome.path
    if len(path) <= 2 * _LEAST_LOST:
        return []
    trust = np.pad(outcome.confidences * (path[1:, 2] > TARGET_ONLY), _WINDOW // 2, "reflect")
    is_trusted = np.convolve(trust, np.ones(_WINDOW) / _WINDOW, "valid") > _TRUSTED
    ends = np.flatnonzero(_is_sure(outcome) & np.concatenate([[True], is_trusted[1:], [True]]))
    long = np.flatnonzero(np.diff(ends) > _LEAST_LOST)
    corners = np.hstack([path[ends[long], :2], path[ends[long + 1], :2]])
    return [Box(*box) for box in corners.tolist()]


def guide_of(outcome: Outcome, lost: list[Box], found: list[Ints]) -> Ints:
    """The path's sure points outside the lost boxes, and the points that were found inside."""
    points: Ints = outcome.path[_is_sure(outcome)]
    if not lost:
        return points
    edges = [edge for box in lost for edge in (box.top + box.left + 1, box.bottom + box.right)]
    points = points[np.searchsorted(edges, points[:, 0] + points[:, 1], "right") % 2 == 0]
    points = np.concatenate([points, *found])
    return points[np.argsort(points[:, 0] + points[:, 1])]


def _is_sure(outcome: Outcome) -> Mask:
    """For each point of the path: whether it is an end, or lies between two sure beads."""
    sure = (outcome.confidences > _SURE) & (outcome.path[1:, 2] > TARGET_ONLY)
    return np.concatenate([[True], sure[:-1] & sure[1:], [True]])


def corridor_of(guide: Ints, slope: float) -> Corridor:
    """Narrow round a guide's points, and between them as wide as can be afforded.

    Where all cells between two points are too many, those come first that a path can reach with
    one gap: they lie between the two lines of this slope that go through the points.
    """
    wide = around(guide, NEAR)
    budget = max(SPARE_CELLS, _CELLS_A_SENTENCE * (guide[-1, 1] - guide[0, 0]))
    for share, radius in _NARROWINGS:
        if wide.cells <= budget:
            break
        rows = np.arange(guide[0, 0], guide[-1, 0] + 1)
        after = np.searchsorted(guide[:, 0], rows).clip(1)
        straight, ends = np.interp(rows, guide[:, 0], guide[:, 1]), (guide[after - 1], guide[after])
        lines = [end[:, 1] + (rows - end[:, 0]) * slope for end in ends]
        low, high = (
            around(_line(guide, straight + share * (edge - straight)), radius)
            for edge in np.sort(np.clip(lines, ends[0][:, 1], ends[1][:, 1]), axis=0)
        )
        wide = overlap(wide, low._replace(high=high.high))
    return wide


def _line(guide: Ints, columns: Floats) -> Ints:
    rows = np.arange(guide[0, 0], guide[-1, 0] + 1)
    rising = np.maximum.accumulate(columns.astype(np.int64))
    return np.vstack([guide[:1], np.column_stack([rows, rising, rows]), guide[-1:]])


def holds(searched: Corridor, wanted: Corridor) -> bool:
    """Whether nearly all of a corridor's middle has been searched."""
    cramped = (wanted.low + _SLACK < searched.low) | (wanted.high - _SLACK > searched.high)
    return int(np.count_nonzero(cramped)) <= _CRAMPED_SHARE * len(cramped)
