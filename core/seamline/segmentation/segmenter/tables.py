"""Small choices whose features are written in Python: homonyms and categories."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from seamline.segmentation.segmenter.ranker import (
    FEATURE_MASK,
    Choices,
    Ranker,
    Rates,
    learn,
    new_ranker,
)
from seamline.segmentation.segmenter.strings import Longs, starts_of

_EPOCHS = 3
_RATES = Rates(network=0.05, features=0.15)


@lru_cache(maxsize=1 << 16)
def name_of(text: str) -> int:
    """A hash that, unlike Python's own, is the same in every process."""
    return crc32(text.encode("utf-8", "surrogatepass"))


class Option(NamedTuple):
    """An option of one part. Features are hashes, and count only within their column."""

    prior: float
    levels: Sequence[int]
    features: Sequence[int]


def choices_of(offers: Sequence[Sequence[Option]]) -> Choices:
    """Lay out some choices, at least one, for the ranker."""
    priors, levels, features = zip(*(option for offer in offers for option in offer), strict=True)
    return flat_choices(
        list(map(len, offers)), np.array(priors), np.array(levels), np.array(features)
    )


def flat_choices(sizes: Sequence[int], priors: Longs, levels: Longs, features: Longs) -> Choices:
    """The same from arrays with one row for each option."""
    salts = 1_000_003 * np.arange(features.shape[1])
    return Choices(
        starts_of(sizes),
        priors.astype(np.float32),
        np.arange(len(priors) + 1),
        levels.astype(np.uint8),
        ((features + salts) % FEATURE_MASK).astype(np.int32),
    )


def train(choices: Choices, answers: Sequence[int]) -> Ranker:
    """A ranker that has learned which option, counted within each choice, is right."""
    ranker, random = new_ranker(choices.levels.shape[1]), np.random.default_rng(0)
    right = choices.options[:-1] + np.array(answers)
    for _ in range(_EPOCHS):
        learn(ranker, choices, right, random.permutation(len(right)), _RATES)
    return ranker
