"""Counts of hashed keys, kept as sorted arrays."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from seamline.jit import kernel
from seamline.segmentation.segmenter.strings import Ints, Longs

KEY_BITS = 62
KEY_MASK = (1 << KEY_BITS) - 1


class Tally(NamedTuple):
    """Keys in rising order, ending in a sentinel, with a directory of their leading bits."""

    keys: Longs
    counts: Ints
    directory: Ints
    shift: int


def tally(groups: Iterable[Longs]) -> Tally:
    """Count keys of `KEY_BITS` bits. Each group's keys must lie above those of the one before."""
    keys, counts = [], []
    for group in groups:
        distinct, times = np.unique(group, return_counts=True)
        keys.append(distinct)
        counts.append(times.astype(np.int32))
    joined = np.concatenate([*keys, np.array([KEY_MASK + 1])])
    keys.clear()
    bits = max(len(joined).bit_length() - 2, 1)
    shift = KEY_BITS - bits
    directory = np.searchsorted(joined, np.arange(1 << bits) << shift).astype(np.int32)
    return Tally(joined, np.concatenate([*counts, np.zeros(1, np.int32)]), directory, shift)


@kernel
def seek(table: Tally, key: int) -> int:
    """The place of the first key that is not below `key`."""
    at = np.int64(table.directory[key >> table.shift])
    while table.keys[at] < key:
        at += 1
    return at  # type: ignore[return-value]


@kernel
def count_level(count: int) -> int:
    """A count on a scale of 0 to 7 that is finest where counts are small."""
    if count <= 2:
        return count
    return 3 + (count > 4) + (count > 9) + (count > 29) + (count > 149)


@kernel
def share_level(count: int, total: int) -> int:
    """One number below 64 for how much evidence there is, and what share of it agrees."""
    share = count / max(total, 1)
    agreement = (share > 0) + (share > 0.02) + (share > 0.1) + (share > 0.3)
    agreement += (share > 0.6) + (share > 0.9) + (share >= 1)
    return 8 * count_level(total) + agreement
