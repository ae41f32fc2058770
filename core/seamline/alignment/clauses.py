"""The evidence of signs inside a bead: where one side ends a sentence, the other side pauses."""

import math
from typing import NamedTuple

import numpy as np

from seamline.alignment.arrays import Floats, Ints, SmallInts
from seamline.alignment.search import Beads
from seamline.alignment.tokens import Text
from seamline.jit import inner, kernel

CLAUSE_FEATURES = (
    "clauses_differ",
    "quotes_differ",
    "numbers_differ",
    "pause_at_join",
    "like_pauses",
)
"""The weights of the columns of `clause_features`."""

_CLAUSES, _QUOTES, _NUMBERS, _AT_JOIN, _LIKE_PAUSES = range(5)
_PAUSES = tuple(map(ord, ".,;:!?-"))
_QUOTE, _ZERO, _NINE = map(ord, '"09')


class Clauses(NamedTuple):
    """Sentence u has pauses[first[u]:first[u + 1]]."""

    first: Ints
    pauses: SmallInts
    """The places after the signs inside sentences."""
    counts: Ints
    """[sentence, kind]: the clauses, quotation marks and numbers before it."""


@kernel
def read_clauses(text: Text) -> Clauses:
    """Find the pauses, and count what translations tend to keep."""
    starts = text.starts
    first, counts = np.zeros(len(starts), np.int64), np.zeros((len(starts), 3), np.int64)
    pauses, found, quotes, numbers = np.empty(len(text.words), np.int32), 0, 0, 0
    for sentence in range(len(starts) - 1):
        for token in range(starts[sentence], starts[sentence + 1]):
            letter = text.letters[text.words[token], 0]
            quotes, numbers = quotes + (letter == _QUOTE), numbers + (_ZERO <= letter <= _NINE)
            if starts[sentence] < token < starts[sentence + 1] - 2 and letter in _PAUSES:
                pauses[found], found = text.places[token + 1], found + 1
        first[sentence + 1], counts[sentence + 1, _CLAUSES] = found, found + sentence + 1
        counts[sentence + 1, _QUOTES], counts[sentence + 1, _NUMBERS] = quotes, numbers
    return Clauses(first, pauses[:found], counts)


@kernel
def clause_features(text: Text, clauses: Clauses, beads: Beads, coverage: float) -> Floats:
    """Score some beads with two sides. `coverage` scales the target's totals for omitted text."""
    (first, pauses, counts), starts, places = clauses, text.starts, text.places
    features = np.zeros((len(beads.shape), len(CLAUSE_FEATURES)))
    for kind in range(counts.shape[1]):
        in_source = counts[text.middle, kind]
        balance = math.sqrt(coverage * (counts[-1, kind] - in_source + 3) / (in_source + 3))
        # Quotation marks or digits that one side hardly uses say nothing.
        weight = 1.0 if kind == _CLAUSES else min(balance, 1 / balance) ** 2
        for bead in range(len(features)):
            source = counts[beads.source[bead, 1], kind] - counts[beads.source[bead, 0], kind]
            target = counts[beads.target[bead, 1], kind] - counts[beads.target[bead, 0], kind]
            if source or target:
                difference = math.sqrt(source * balance + 0.3) - math.sqrt(target / balance + 0.3)
                features[bead, kind] = weight * math.log(1 + 8 * difference**2)
    for own, other in ((beads.source, beads.target), (beads.target, beads.source)):
        for bead in range(len(features)):
            start, stop = places[starts[own[bead, 0]]], places[starts[own[bead, 1]]]
            left, right = starts[other[bead, 0]], starts[other[bead, 1]]
            origin, size = places[left], max(places[right] - places[left], 1)
            slope = size / max(stop - start, 1)
            width = size * (0.8 * math.sqrt(right - left) + 1) / max(right - left, 1)
            opposite = first[other[bead, 0]], first[other[bead, 1]]
            for join in range(own[bead, 0] + 1, own[bead, 1]):
                place = origin + (places[starts[join]] - start) * slope
                features[bead, _AT_JOIN] += _nearness(pauses, opposite, place, width)
            for pause in range(first[own[bead, 0]], first[own[bead, 1]]):
                place = origin + (pauses[pause] - start) * slope
                features[bead, _LIKE_PAUSES] += _nearness(pauses, opposite, place, width / 2)
    return features


@inner
def _nearness(pauses: SmallInts, among: tuple[int, int], place: float, width: float) -> float:
    """1 for a pause at the place, falling to 0 for none within `width` of it."""
    nearest = width
    for pause in range(*among):
        nearest = min(nearest, abs(pauses[pause] - place))
    return 1 - nearest / width
