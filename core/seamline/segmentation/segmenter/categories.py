"""Telling a word's category from its morphemes."""

from collections.abc import Mapping, Sequence

import numpy as np

from seamline.segmentation.segmenter.examples import spread
from seamline.segmentation.segmenter.ranker import Choices, rank
from seamline.segmentation.segmenter.strings import SEAM
from seamline.segmentation.segmenter.tables import flat_choices, name_of, train

_MAX_LESSONS = 30_000


class Categoriser:
    """Learns from the categories of (word, split) pairs, at least one."""

    def __init__(self, categories: Mapping[tuple[str, str], str]) -> None:
        self._known = categories
        self._names = sorted(set(categories.values()))
        entries = spread(list(categories), _MAX_LESSONS)
        answers = [self._names.index(categories[entry]) for entry in entries]
        self._ranker = train(self._choices(entries), answers)

    def categorise(self, entries: Sequence[tuple[str, str]]) -> list[str]:
        """The category of each (word, split)."""
        if not entries:
            return []
        scores = rank(self._ranker, self._choices(entries)).reshape(len(entries), -1)
        return [
            self._known.get(entry) or self._names[best]
            for entry, best in zip(entries, scores.argmax(axis=1).tolist(), strict=True)
        ]

    def _choices(self, entries: Sequence[tuple[str, str]]) -> Choices:
        count = len(self._names)
        levels, features = zip(*(_describe(*entry) for entry in entries), strict=True)
        category = np.tile(np.arange(count), len(entries))[:, None]
        return flat_choices(
            [count] * len(entries),
            np.zeros(len(category), np.int64),
            np.repeat(levels, count, axis=0) * count + category,
            np.repeat(features, count, axis=0) + category,
        )


def _describe(word: str, split: str) -> tuple[list[int], list[int]]:
    morphemes = split.lower().split(SEAM)
    first, second, *_ = *morphemes, ""
    *_, before_last, last = "", *morphemes
    count = min(len(morphemes), 5)
    lengths = sorted(map(len, ["", *morphemes]))
    levels = [count, min(len(first), 12), min(len(last), 12), min(lengths[-2], 12), "-" in word]
    size = str(count)
    features = (size, first, second, last, before_last, size + first, size + last, last[-2:])
    return levels, [*map(name_of, features), name_of(before_last + SEAM + last)]
