"""How much of a word its split keeps."""

import numpy as np
from rapidfuzz.distance import Indel, LCSseq
from rapidfuzz.process import cpdist

from seamline.checking.block import Block, Mask
from seamline.segmentation.rows import Span
from seamline.text import base_letter

_ALIKE = 0.87
"""A token and its joined morphemes that are less alike than this may be a wrong pair."""


def letters(text: str) -> str:
    """The letters and digits alone, in lower case and without diacritics."""
    return "".join(map(base_letter, text))


def shared(word: str, split: str) -> int:
    """The length of the longest common subsequence of two texts' letters."""
    return LCSseq.similarity(letters(word), letters(split))


def is_related(word: str, split: str) -> bool:
    """Whether a split keeps at least half of a word's letters, in order."""
    return 2 * shared(word, split) >= len(letters(word))


def maybe_unrelated(words: list[str], splits: list[str]) -> Mask:
    """A screen for `is_related` that does not fold each pair.

    Folding can only lengthen the common subsequence, but for the `other` characters that it drops.
    So an unrelated pair has 2 · (raw subsequence − other) < length − other.
    """
    common = cpdist(words, splits, scorer=LCSseq.similarity, dtype=np.int64)
    needed = np.fromiter(map(len, words), np.int64, len(words))
    mixed = np.flatnonzero(~np.frombuffer(bytes(map(str.isalnum, words)), np.bool_))
    if len(mixed):
        block = Block(list(map(words.__getitem__, mixed.tolist())), None)
        needed[mixed] += block.tally(block.where(lambda char: not char.isalnum()))
    suspects: Mask = 2 * common < needed
    return suspects


def lost_words(words: list[str], split: str) -> list[int]:
    """The indices of an entry's words of which the split keeps less than half.

    A word in brackets is optional. A split that keeps no word is not said to lose one.
    """
    whole = shared("".join(words), split)
    lost = [
        index
        for index, word in enumerate(words)
        if 2 * (whole - shared("".join(words[:index] + words[index + 1 :]), split))
        < len(letters(word))
    ]
    return [index for index in lost if words[index][0] != "("] if len(lost) < len(words) else []


def differing_stretch(tokens: list[Span], words: list[list[Span]]) -> tuple[int, int, int]:
    """Where two lists of unequal length stop pairing up: the start, and the end in each.

    The surplus is put where the pairs before and after it are most alike. If the pair next to it
    is a poor one too, as when a token was split in two, the stretch takes that in.
    """
    own = [token.text.lower() for token in tokens]
    joined = ["".join(morpheme.text for morpheme in word).lower() for word in words]
    pairs = min(len(own), len(joined))
    forward, backward = (
        cpdist(own[cut(len(own))], joined[cut(len(joined))], scorer=Indel.normalized_similarity)
        for cut in (lambda size: slice(pairs), lambda size: slice(size - pairs, size))
    )
    at = int(np.argmax(np.concatenate([[0], np.cumsum(forward - backward)])))
    start = at - int(at > 0 and forward[at - 1] < _ALIKE)
    after = pairs - at - int(at < pairs and backward[at] < _ALIKE)
    return start, len(own) - after, len(joined) - after
