"""Which sentences may share a bead in a corridor, for evidence that is kept by sentence."""

from typing import NamedTuple

import numpy as np

from seamline.alignment.arrays import Ints
from seamline.alignment.form import LARGEST
from seamline.alignment.search import Corridor
from seamline.jit import kernel


class Windows(NamedTuple):
    """A corridor's sentences, the source's first, each with a range of the other side."""

    sentences: Ints
    ranges: Ints
    base: Ints
    """The pair of the nth sentence and a sentence u of its range has the number base[n] + u."""
    size: int
    """The number of such pairs."""


@kernel
def windows_of(corridor: Corridor) -> Windows:
    """The range of each sentence."""
    top, low, high, _ = corridor
    rows, count = len(low) - 1, len(low) - 2 + high[-1] - low[0]
    sentences, base = np.empty(count, np.int64), np.empty(count, np.int64)
    ranges = np.zeros((count, 2), np.int64)
    for row in range(rows):
        start = max(low[max(row + 1 - LARGEST, 0)], low[row + 1] - LARGEST)
        stop = min(high[min(row + LARGEST, rows)], high[row] + LARGEST) - 1
        ranges[row, 0], ranges[row, 1] = start, max(start, stop)
        for number in range(rows + start - low[0], rows + stop - low[0]):
            ranges[number, 0] = ranges[number, 0] if ranges[number, 1] else top + row
            ranges[number, 1] = top + row + 1
    size = 0
    for number in range(count):
        sentences[number] = top + number if number < rows else low[0] + number - rows
        base[number], size = size - ranges[number, 0], size + ranges[number, 1] - ranges[number, 0]
    return Windows(sentences, ranges, base, size)
