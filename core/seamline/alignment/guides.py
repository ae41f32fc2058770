"""What a search's result says of where the next one should look."""

import numpy as np

from seamline.alignment.arrays import Ints
from seamline.alignment.corridor import Box, around, overlap
from seamline.alignment.decoding import Outcome
from seamline.alignment.search import TARGET_ONLY, Corridor

NEAR = 3
_SURE = 0.9
_WINDOW, _TRUSTED = 31, 0.62
"""A path is trusted where its beads' mean confidence over so many of them is above this."""
_LEAST_LOST = 40
_SPARE_CELLS, _CELLS_A_SENTENCE = 200_000, 9
_MOST_FAR = 256
_CRAMPED_SHARE = 0.01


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
    points = outcome.path[_is_sure(outcome)]
    if not lost:
        return points
    for box in lost:
        steps = points[:, 0] + points[:, 1]
        points = points[(steps <= box.top + box.left) | (steps >= box.bottom + box.right)]
    points = np.concatenate([points, *found])
    return points[np.argsort(points[:, 0] + points[:, 1])]


def _is_sure(outcome: Outcome) -> np.ndarray:
    """For each point of the path: whether it is an end, or lies between two sure beads."""
    sure = (outcome.confidences > _SURE) & (outcome.path[1:, 2] > TARGET_ONLY)
    return np.concatenate([[True], sure[:-1] & sure[1:], [True]])


def corridor_of(guide: Ints) -> Corridor:
    """Narrow round a guide's points, and between them as wide as can be afforded."""
    wide, far = around(guide, NEAR), _MOST_FAR
    budget = _SPARE_CELLS + _CELLS_A_SENTENCE * (guide[-1, 1] - guide[0, 0])
    while wide.cells > budget and far > NEAR:
        rows = np.arange(guide[0, 0], guide[-1, 0] + 1)
        columns = np.interp(rows, guide[:, 0], guide[:, 1]).astype(np.int64)
        line = np.vstack([guide[:1], np.column_stack([rows, columns, rows]), guide[-1:]])
        wide, far = overlap(wide, around(line, far)), far // 2
    return wide


def holds(searched: Corridor, wanted: Corridor) -> bool:
    """Whether nearly all of a corridor's middle has been searched."""
    cramped = (wanted.low + NEAR + 1 < searched.low) | (wanted.high - NEAR - 1 > searched.high)
    return int(np.count_nonzero(cramped)) <= _CRAMPED_SHARE * len(cramped)
