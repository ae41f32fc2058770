"""A split as one edit for each character of its word.

An edit keeps or drops its character, and then adds some text. `relassato` becomes
`relassare @@ato` by keeping every letter and adding `are @@` after the second `s`. Every word
starts with a mark of its own, so that text can be added before its first letter.
"""

from typing import NamedTuple

import numpy as np

from seamline.jit import kernel
from seamline.segmentation.segmenter.strings import (
    Ints,
    Longs,
    Strings,
    digest,
    mix,
    starts_of,
)

START = "\n"
MAX_LENGTH = 100
"""Longer words, such as URLs, are left whole. A split that is learned from may be twice as long."""
EDIT_BITS = 12
RARE = (1 << EDIT_BITS) - 1
"""The number shared by the edits that do not fit in the table. It is never proposed."""
COPY = 0
"""The edit that keeps its character and adds nothing."""

_MATCH = 2
_RUN = 1
"""What a copied character earns in an alignment, and what it earns on top if it follows another."""


class Edits(NamedTuple):
    """Edit `e` adds `added[starts[e]:starts[e + 1]]`. After `COPY`, the commonest come first."""

    keeps: Ints
    added: Ints
    starts: Longs


class Splits(NamedTuple):
    """Splits, with the place in its word that each of their characters comes from."""

    text: Strings
    sources: Ints


def learn_edits(words: Strings, splits: Strings) -> tuple[Edits, Ints, Splits]:
    """The table of edits, the edit of each character of `words`, and the aligned splits."""
    names, keeps, spans, sources = _align_all(words, splits)
    _, first, which, counts = np.unique(
        names, return_index=True, return_inverse=True, return_counts=True
    )
    others = np.flatnonzero((keeps[first] == 0) | (spans[first, 0] < spans[first, 1]))
    others = others[np.argsort(-counts[others], kind="stable")]
    numbers = np.full(len(first), COPY, np.int32)
    numbers[others] = np.minimum(np.arange(len(others)) + 1, RARE)
    samples = first[others[: RARE - 1]]
    added = [splits.codes[start:end] for start, end in [(0, 0), *spans[samples]]]
    table = Edits(
        np.insert(keeps[samples], COPY, 1), np.concatenate(added), starts_of(list(map(len, added)))
    )
    return table, numbers[which], Splits(splits, sources)


@kernel
def _align_all(words: Strings, splits: Strings) -> tuple[Longs, Ints, Ints, Ints]:
    """For each character of the words: its edit's hash, whether it is kept, and the added span."""
    keeps = np.zeros(len(words.codes), np.int32)
    spans = np.zeros((len(words.codes), 2), np.int32)
    names = np.zeros(len(words.codes), np.int64)
    sources = np.zeros(len(splits.codes), np.int32)
    best = np.zeros((MAX_LENGTH + 2, 2 * MAX_LENGTH + 2), np.int32)
    matched = np.zeros((MAX_LENGTH + 2, 2 * MAX_LENGTH + 2), np.int32)
    for row in range(len(words.starts) - 1):
        first, offset = words.starts[row], splits.starts[row]
        word = words.codes[first : words.starts[row + 1]]
        split = splits.codes[offset : splits.starts[row + 1]]
        _fill(word, split, best, matched)
        i, j, in_run = len(word) - 1, len(split), False
        while i >= 0:
            end = j
            while j > 0 and not in_run and (i == 0 or _is_added(best, matched, i, j)):
                j -= 1
            kept = i == 0 or (j > 0 and (in_run or matched[i, j] == best[i, j] > 0))
            keeps[first + i] = kept
            spans[first + i, 0], spans[first + i, 1] = offset + j, offset + end
            names[first + i] = mix(digest(split, j, end), keeps[first + i])
            if kept and i > 0:
                j -= 1
                in_run = matched[i - 1, j] > 0 and matched[i - 1, j] + _RUN >= best[i - 1, j]
            for at in range(j, end):
                sources[offset + at] = i
            i -= 1
    return names, keeps, spans, sources


@kernel
def _is_added(best: Ints, matched: Ints, i: int, j: int) -> bool:
    """Ties go to the copy, so that a letter which two morphemes share belongs to the later one."""
    return bool(best[i, j] == best[i, j - 1] and not matched[i, j] == best[i, j] > 0)


@kernel
def _fill(word: Ints, split: Ints, best: Ints, matched: Ints) -> None:
    """Score the alignments of `word[:i + 1]` with `split[:j]`: all, and those that end in a copy.

    matched[i, j] = MATCH + max(best[i-1, j-1], matched[i-1, j-1] + RUN)
    best[i, j] = max(matched[i, j], best[i-1, j], best[i, j-1])
    """
    for i in range(1, len(word)):
        for j in range(1, len(split) + 1):
            score = 0
            if word[i] == split[j - 1]:
                run = matched[i - 1, j - 1]
                score = _MATCH + max(best[i - 1, j - 1], run + _RUN if run else 0)
            matched[i, j] = score
            best[i, j] = max(score, best[i - 1, j], best[i, j - 1])
