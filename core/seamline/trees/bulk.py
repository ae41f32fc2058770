"""Vouching for many encodings at once, with arrays. `triples.is_sound` is the plain version."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from seamline.checking.block import Mask, Numbers

_DIGITS = 4
"""A number is read as one 32-bit word. That covers sentences of up to 5,000 tokens."""
_DIGIT_BITS = np.array([0x0F0F0F0F << 8 * (4 - n) & 0xFFFFFFFF for n in range(5)], np.uint32)
"""By a number's length: the bits that hold its digits, in the word that ends where it ends."""


_OTHER_SPACES = (
    "\t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007"
    "\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
)
"""All that `str.split` splits at, besides the space."""


def token_counts(texts: Sequence[str]) -> Numbers:
    """`len(text.split())` for each text, without making the tokens."""
    joined = " ".join([*texts, ""])
    for space in _OTHER_SPACES:
        if space in joined:
            joined = joined.replace(space, " ")
    is_space = np.frombuffer(joined.encode("latin-1", "replace"), np.uint8) == ord(" ")
    return _tally(np.flatnonzero(is_space[1:] > is_space[:-1]), _ends(texts))


def _ends(texts: Sequence[str]) -> Numbers:
    """Where the separator after each text lies, once they are joined."""
    return np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1) - 1


def _tally(positions: Numbers, ends: Numbers) -> Numbers:
    """How many of some ascending positions lie in each text, or at its end."""
    return np.diff(np.searchsorted(positions, ends, side="right"), prepend=0)


def vouched(encodings: Sequence[str], sizes: Numbers) -> Mask:
    """Which encodings are surely faultless trees over `sizes` words. Unusual ones are left out."""
    numbers, counts, plain = _read(encodings)
    plain &= counts == 3 * (sizes - 1)
    if not plain.all():
        numbers = numbers[np.repeat(plain, counts)]
    if len(numbers):
        plain[plain] = _are_trees(numbers, sizes[plain])
    return plain


def _read(encodings: Sequence[str]) -> tuple[NDArray[np.uint32], Numbers, Mask]:
    """All the numbers, how many each encoding has, and which have short, bare numbers only."""
    text = ",".join(["0" * (_DIGITS - 1), *encodings, ""])
    if " " in text:
        encodings = [encoding.replace(", ", ",") for encoding in encodings]
        text = ",".join(["0" * (_DIGITS - 1), *encodings, ""])
    data = text.encode("ascii", "replace")
    codes = np.frombuffer(data, np.uint8, offset=_DIGITS)
    is_comma = codes == ord(",")
    commas = np.flatnonzero(is_comma)
    lengths = commas.copy()
    lengths[1:] -= commas[:-1]
    lengths[1:] -= 1
    ends = _ends(encodings)

    plain = np.ones(len(encodings), np.bool_)
    strays = np.flatnonzero((codes - ord("0") > 9) ^ is_comma)
    plain[np.searchsorted(ends, strays)] = False
    if lengths.min() < 1 or lengths.max() > _DIGITS:
        plain[np.searchsorted(ends, commas[(lengths < 1) | (lengths > _DIGITS)])] = False

    # The four bytes before each comma, as digits a b c d, become 10a+b and 10c+d, then one number.
    numbers = np.ndarray(len(codes), "<u4", data, strides=(1,))[commas]
    numbers &= _DIGIT_BITS.take(lengths, mode="clip")
    numbers *= 10 << 8 | 1
    numbers >>= 8
    numbers &= 0x00FF00FF
    numbers *= 100 << 16 | 1
    numbers >>= 16
    return numbers, _tally(commas, ends), plain


def _are_trees(numbers: NDArray[np.uint32], sizes: Numbers) -> Mask:
    """Check trees that have the right count of numbers, with all their nodes in one numbering."""
    joins = sizes - 1
    last_joins, node_ends = np.cumsum(joins), np.cumsum(sizes + joins)
    bases = np.repeat(node_ends - sizes - joins, joins)
    parents = np.arange(len(bases)) + np.repeat(node_ends - last_joins, joins)
    left: Numbers = np.add(bases, numbers[0::3])
    right: Numbers = np.add(bases, numbers[1::3])
    wrong = (numbers[2::3] + bases != parents) | (left >= parents) | (right >= parents)
    if wrong.any():  # Keep each child within its own tree, and below its parent.
        left[wrong] = right[wrong] = bases[wrong]

    node_count = int(node_ends[-1])
    first_words = _edge_words(parents, left, node_count)
    last_words = _edge_words(parents, right, node_count)
    wrong |= last_words.take(left) + 1 != first_words.take(right)
    orphans = np.ones(node_count, np.bool_)
    orphans[left] = orphans[right] = orphans[node_ends - 1] = False

    sound = np.ones(len(sizes), np.bool_)
    sound[np.searchsorted(last_joins, np.flatnonzero(wrong), side="right")] = False
    sound[np.searchsorted(node_ends, np.flatnonzero(orphans), side="right")] = False
    return sound


def _edge_words(parents: Numbers, children: Numbers, node_count: int) -> Numbers:
    """The word that each node reaches by always stepping to one child. Each pass doubles a step."""
    reached = np.arange(node_count)
    reached[parents] = children
    while len(parents):
        further = reached.take(children)
        moved = np.flatnonzero(further != children)
        parents, children = parents.take(moved), further.take(moved)
        reached[parents] = children
    return reached
