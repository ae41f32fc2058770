"""Where two line-parallel files slip apart.

Source line `n` is taken to go with target line `n + offset`. One pass over the lengths follows the
offset for as long as it fits. Only where it stops fitting are other offsets tried, with the lines'
numbers, names and punctuation as further evidence. So the cost is linear, and needs no compiling.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seamline.parallel.likeness import Likeness, Lines, Scores

MOST_SLIPS = 100
"""The search stops here: such files are not line-parallel."""

_TROUBLE = 6.0
"""The fall in the running score, in nats, at which other offsets are tried."""
_SLIP_COST = 10.0
"""What a slip of one line has to earn. One of `k` lines has to earn `log k` more."""
_RUBBLE_COST = 8.0
"""What it has to earn besides if lines that fit at neither offset come first."""
_TOKENS_CAN_ADD = 9.0
"""Tokens are read only if the lengths bring some offset this close to its cost."""
_BEFORE, _AFTER = 24, 96
"""The lines searched round a troubled one."""
_NEAR = 8
"""Every jump up to this size is tried."""
_FAR, _FARTHEST = 500, 50_000
"""So are the best ones up to `_FAR` lines and, once when nothing fits, up to `_FARTHEST`."""
_PROBE = 48
"""The lines whose lengths are slid along the other file to find a far jump."""
_TOLERANCE = 2
"""A slip is put where it is likeliest to be within so many lines."""


class Slip(NamedTuple):
    """The first source and target line that do not go together, counting from 0.

    From there on, source line `n` goes with target line `n + offset`; 0 is back in step.
    """

    source: int
    target: int
    offset: int

    @property
    def jump(self) -> int:
        """How many lines the target has too many here; negative if it lacks some."""
        return self.offset - (self.target - self.source)


class Drift(NamedTuple):
    """The slips in order, and the share of the lines between them that fit their partners."""

    slips: list[Slip]
    fit: float


def find_drift(source: Sequence[str], target: Sequence[str]) -> Drift:
    """Each place at which the offset between two files changes, up to `MOST_SLIPS` of them.

    Lines that one file has beyond the other's end are no slip.
    """
    if not source or not target:
        return Drift([], 0)
    search = _Search(source, target)
    slips = search.slips()
    return Drift(slips, search.fit(slips))


class _Search:
    def __init__(self, source: Sequence[str], target: Sequence[str]) -> None:
        self.likeness = Likeness(source, target)
        self.size, self.target_size = len(source), len(target)
        self.last_offset = len(target) - len(source)
        self.offset = 0
        self.settled = 0
        """No slip is looked for above this source line."""

    @property
    def end(self) -> int:
        """The source line at which either file ends, at the present offset."""
        return min(self.size, self.target_size - self.offset)

    def slips(self) -> list[Slip]:
        found: list[Slip] = []
        line = misses = lost_at = 0
        while len(found) < MOST_SLIPS:
            trouble = self._next_trouble(line)
            if trouble >= self.end and self.offset == self.last_offset:
                break
            lines = np.arange(max(self.settled, trouble - _BEFORE), min(trouble + _AFTER, self.end))
            fits = self.likeness.by_length(*self._pairs(lines[-_PROBE:], 0)).sum() >= 0
            lost_at = lost_at if misses and trouble < line + _PROBE else trouble
            reach = 0 if fits else _FARTHEST if misses == 2 else _FAR
            if change := self._first_change(lines, reach):
                at, jump = change
                first = lost_at if lost_at < lines[0] else at
                found.append(Slip(first, first + self.offset, self.offset + jump))
                self.offset += jump
                line = self.settled = at + max(-jump, 0)
            elif trouble >= self.end:
                break
            else:
                # Where nothing fits, ever longer strides keep unrelated files cheap.
                line = min(trouble + (_PROBE << max(misses - 4, 0)), self.end)
            misses = 0 if change or fits else misses + 1
        return found

    def fit(self, slips: list[Slip]) -> float:
        lines = np.arange(self.size)
        offsets, paired = np.zeros_like(lines), np.ones(self.size, np.bool_)
        for slip, following in zip_longest(slips, slips[1:]):
            offsets[slip.source : following and following.source] = slip.offset
            paired[slip.source : slip.source + max(-slip.jump, 0)] = False
        paired &= lines + offsets < self.target_size
        scores = self.likeness.by_length(lines[paired], (lines + offsets)[paired])
        stretches = np.add.reduceat(scores, np.arange(0, len(scores), _PROBE // 2))
        return float((stretches > 0).mean()) if len(scores) else 0

    def _pairs(self, lines: Lines, jumps: Lines | int) -> tuple[Lines, Lines]:
        """What takes the place of each present pair, once the side with extra lines skips them."""
        return lines + np.maximum(-jumps, 0), lines + self.offset + np.maximum(jumps, 0)

    def _next_trouble(self, start: int) -> int:
        """The line from which the running score next falls by `_TROUBLE`, or else the end."""
        count = 512
        while True:
            lines = np.arange(start, min(start + count, self.end))
            total = _sums(self.likeness.by_length(lines, lines + self.offset))
            fallen = np.flatnonzero(np.maximum.accumulate(total) - total > _TROUBLE)
            if len(fallen):
                return start + int(total[: fallen[0]].argmax())
            if start + count >= self.end:
                return self.end
            start, count = start + count - _AFTER, min(2 * count, 1 << 14)

    def _first_change(self, lines: Lines, reach: int) -> tuple[int, int] | None:
        """The source line and the jump of the first slip among some lines."""
        if not len(lines):
            return None
        owed = self.last_offset - self.offset
        far = self._far_jumps(lines[-_PROBE:], reach) if reach else []
        jumps = np.array([*dict.fromkeys([0, owed, -self.offset, *range(-_NEAR, _NEAR + 1), *far])])
        source, target = self._pairs(lines, jumps[:, None])
        inside = (source < self.size) & (target < self.target_size)
        scores = self.likeness.by_length(source, target) * inside
        costs = _SLIP_COST + np.log(np.maximum(abs(jumps), 1))
        # Uneven sizes prove one more slip. At the end, it need only beat a file that stops early.
        forced = owed != 0 and lines[-1] + 1 == self.end
        if not forced and (_gains(scores).max(axis=1) - costs).max() < -_TOKENS_CAN_ADD:
            return None
        scores += self.likeness.by_tokens(source, target) * inside
        gains = _gains(scores) - costs[:, None]
        if len(earned := np.flatnonzero(gains.max(axis=0) > 0)):
            row = int(gains[:, earned[0]].argmax())
            stop = _last_rise(gains[row], int(earned[0]))
        elif forced and _sums(scores[1, ::-1] - scores[0, ::-1]).max() > 1 + np.log(abs(owed)):
            row, stop = 1, len(lines)
        else:
            return None
        at = int(lines[0]) + _change_point(scores[0, :stop], scores[row, :stop])
        return (at, int(jumps[row])) if at < self.end else None

    def _far_jumps(self, lines: Lines, reach: int) -> list[int]:
        """The jumps after which the lengths of some lines fit best."""
        reach = min(reach, max(self.size, self.target_size))
        around = np.arange(-reach, reach + 1)
        jumps = np.union1d(around, around + self.last_offset - self.offset)
        batches = np.array_split(jumps[:, None], 1 + len(jumps) // _FAR)
        fits = [self.likeness.by_length(*self._pairs(lines, some)).sum(axis=1) for some in batches]
        return list(map(int, jumps[np.argsort(-np.concatenate(fits))[:2]]))


def _gains(scores: Scores) -> NDArray[np.float64]:
    """How much better it is to leave row 0 for each row, at the best place before each column.

    That is, better than following row 0 for as long as it fits, and then calling the rest noise.
    """
    sums = _sums(scores)
    staying = np.maximum.accumulate(sums[0])
    leaving = np.maximum(sums[0], staying - _RUBBLE_COST)
    gains: NDArray[np.float64] = sums + np.maximum.accumulate(leaving - sums, axis=1) - staying
    gains[0] = 0
    return gains


def _last_rise(gains: NDArray[np.float64], start: int) -> int:
    """The column, from `start` on, up to which a row keeps gaining."""
    rest = gains[start:]
    fallen = np.flatnonzero(np.maximum.accumulate(rest) - rest > _TROUBLE)
    return start + int(rest[: fallen[0] if len(fallen) else None].argmax())


def _change_point(before: Scores, after: Scores) -> int:
    """How many lines follow the first scores, and not the second."""
    total = _sums(before) - _sums(after)
    chances = np.exp(total - total.max())
    nearby = np.convolve(chances, np.ones(2 * _TOLERANCE + 1))[_TOLERANCE:-_TOLERANCE]
    return int((nearby + chances / 10).argmax())


def _sums(scores: Scores) -> NDArray[np.float64]:
    """Along the last axis, the sum of the scores before each place."""
    sums = np.zeros((*scores.shape[:-1], scores.shape[-1] + 1))
    np.cumsum(scores, axis=-1, out=sums[..., 1:])
    return sums
