"""The longest common subsequence of two splits' morphemes, for many rows at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq

Numbers = NDArray[np.int64]

_SHORT = 6
"""Rows of up to this many morphemes, which is nearly every word, are compared as arrays."""
_BATCH = 4000


class _Side(NamedTuple):
    counts: Numbers
    morphemes: NDArray[np.uint64]
    """The hashes of each row's first morphemes, by place and row."""


def overlaps(golds: list[str], guesses: list[str]) -> Numbers:
    """For splits with `|` at each boundary: the morphemes in common, guessed and expected."""
    batches = (slice(first, first + _BATCH) for first in range(0, len(golds), _BATCH))
    return np.hstack([_overlaps(golds[rows], guesses[rows]) for rows in batches])


def _overlaps(golds: list[str], guesses: list[str]) -> Numbers:
    """common[i, j] = max(common[i-1, j], common[i, j-1], common[i-1, j-1] + (gold i is guess j))"""
    gold, guess = _side(golds, padding=1), _side(guesses, padding=2)
    common = np.zeros((_SHORT + 1, len(golds)), np.int8)
    for morpheme in gold.morphemes:
        diagonal = common[:-1] + (guess.morphemes == morpheme)
        for at in range(_SHORT):
            common[at + 1] = np.maximum(np.maximum(common[at + 1], common[at]), diagonal[at])
    correct = common[-1].astype(np.int64)
    for row in np.flatnonzero(np.maximum(gold.counts, guess.counts) > _SHORT).tolist():
        correct[row] = LCSseq.similarity(golds[row].split("|"), guesses[row].split("|"))
    return np.array([correct, guess.counts, gold.counts])


def _side(splits: list[str], padding: int) -> _Side:
    """A morpheme's hash is the sum of its bytes, each times a 64-bit number for its place."""
    text = np.frombuffer("\n".join([*splits, ""]).encode("utf-8", "surrogatepass"), np.uint8).copy()
    ends = np.flatnonzero((text == ord("|")) | (text == ord("\n")))
    sizes = np.diff(ends, prepend=-1)
    starts = ends + 1 - sizes
    lasts = np.flatnonzero(text[ends] == ord("\n"))
    counts = np.diff(lasts, prepend=-1)
    text[ends] = ord("|")
    factors = np.random.PCG64(0).random_raw(sizes.max())
    hashes = np.add.reduceat(text * factors[np.arange(len(text)) - starts.repeat(sizes)], starts)
    places = np.arange(_SHORT)[:, None]
    firsts = hashes.take(lasts + 1 - counts + places, mode="clip")
    return _Side(counts, np.where(places < counts, firsts, np.uint64(padding)))
