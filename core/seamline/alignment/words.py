"""The evidence of words: a log likelihood ratio in both directions, after IBM model 1.

A token whose word has the partners s, with the shares q(s) that sum to λ, has the ratio

    1 − λ + Σ q(s) · P(s | the bead's other side) / P(s),

so a word that nothing is known about costs nothing. A link is one term of that sum: a token, and
a place on the other side where one of its partners stands.
"""

import math
from typing import NamedTuple

import numpy as np

from seamline.alignment.arrays import Floats, Ints, Scores, SmallInts, unsigned
from seamline.alignment.form import LARGEST
from seamline.alignment.lexicon import LEAST_SHARE, MET, MISSED, Index, Lexicon
from seamline.alignment.search import TARGET_ONLY, Beads, Lattice
from seamline.alignment.tokens import MOST_TOKENS, Text
from seamline.alignment.weights import Weights
from seamline.alignment.windows import windows_of
from seamline.jit import inner, kernel

ORDER_FEATURES = "order_root", "order_against", "order_edges", "order_share"
"""The weights of the columns of `order_features`."""

_MOST_EXPLAINED = 0.88
"""The largest λ: any word may go untranslated."""
_IN_ORDER = 0.65
"""The share of links that are expected near a bead's diagonal."""
_HALF_LINKED = 50
"""The strength of a link that makes its token count as half linked."""
_EDGE_TOKENS = 4
_NEAR_CURSOR = 3
_MOST_LINKS = 256
"""Of one token. A word that has more in its window says nothing of where it belongs."""
_TOKENS_A_PRODUCT = 48
"""Ratios are multiplied, which is quicker than adding logarithms; this many cannot overflow."""

_Range = tuple[int, int]


class _Links(NamedTuple):
    """Room for one sentence's. Its token number t has those at starts[t] <= l < starts[t + 1]."""

    starts: Ints
    places: SmallInts
    strengths: Floats
    """q(s) / P(s)"""
    rests: Floats
    """For each token, 1 − λ."""
    cursors: Ints
    """For each word, where in the index the last search for it began."""
    stamps: Ints
    """For each word, the last sentence in whose translation it was counted."""


class Reading(NamedTuple):
    """A text with all that is known of its words."""

    text: Text
    occurrences: Index
    lexicon: Lexicon
    links: _Links


def start_reading(text: Text, index: Index, lexicon: Lexicon) -> Reading:
    """Make room for the links."""
    room = MOST_TOKENS * _MOST_LINKS
    starts, rests = np.zeros(MOST_TOKENS + 1, np.int64), np.empty(MOST_TOKENS)
    cursors, stamps = index.starts.copy(), np.full(len(index.spread), -1)
    links = _Links(starts, np.empty(room, np.int32), np.empty(room), rests, cursors, stamps)
    return Reading(text, index, lexicon, links)


@inner
def _find_links(reading: Reading, sentence: int, start: int, stop: int) -> None:
    """Fill in a sentence's links to the tokens start <= place < stop."""
    text, (first_token, tokens, _, _, rarity), (entries, partners, shares, _, opposite), _ = reading
    starts, places, strengths, rests, cursors, stamps = reading.links
    words = text.words
    for place in range(opposite[sentence, 0], opposite[sentence, 1]):
        stamps[words[place]] = sentence
    at = 0
    for number in range(text.starts[sentence + 1] - text.starts[sentence]):
        word, explained, full = words[text.starts[sentence] + number], 0.0, at + _MOST_LINKS
        for entry in range(unsigned(entries[word]), unsigned(entries[word + 1])):
            partner = unsigned(partners[entry])
            share = shares[entry, MET if stamps[partner] == sentence else MISSED]
            if share < LEAST_SHARE:
                continue
            explained += share
            # Sentences come in order, so the last search mostly ended at the right place.
            low, end, cursor = first_token[partner], first_token[partner + 1], cursors[partner]
            if cursor > low and tokens[cursor - 1] >= start:
                cursor = _bisect(tokens, low, cursor, start)
            elif cursor < end and tokens[cursor] < start:
                near = cursor + _NEAR_CURSOR
                near = near if near < end and tokens[near] >= start else end
                cursor = _bisect(tokens, cursor, near, start)
            cursors[partner] = cursor
            while cursor < end and tokens[unsigned(cursor)] < stop and at < full:
                places[unsigned(at)] = tokens[unsigned(cursor)]
                strengths[unsigned(at)] = share * rarity[partner]
                at, cursor = at + 1, cursor + 1
        if at == full:
            at, explained = starts[number], 0.0
        scale = _MOST_EXPLAINED / max(explained, 1.0)
        for link in range(unsigned(starts[number]), unsigned(at)):
            strengths[link] *= scale
        starts[number + 1], rests[number] = at, 1 - scale * explained


@inner
def _bisect(values: SmallInts, low: int, high: int, least: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if values[middle] < least else (low, middle)
    return low


@inner
def _balance(text: Text, sentence: int) -> float:
    """A side that is cut into more tokens does not say more."""
    source = text.starts[text.middle] + 1
    target = len(text.words) + 2 - source
    return math.sqrt(target / source if sentence < text.middle else source / target)


@kernel
def add_words(lattice: Lattice, reading: Reading, weights: Weights) -> None:
    """Add the evidence to the beads that are open, whatever the order of their words."""
    (top, low, high, base), shapes, scores, _ = lattice
    windows = windows_of(lattice.corridor)
    at, values = windows.base, np.empty((windows.size, LARGEST), np.float32)
    for number in range(len(at)):
        first, stop = windows.ranges[number, 0], windows.ranges[number, 1]
        ratios = values[at[number] + first : at[number] + stop]
        _span_ratios(reading, windows.sentences[number], first, ratios)
    flat = values.reshape(-1)
    for span in range(len(flat)):
        root, against = math.sqrt(max(flat[span], 0) + 1), min(flat[span], 0)
        flat[span] = weights.words_root * root + weights.words_against * against
    to_number = len(low) - 1 - low[0]
    for row in range(len(low)):
        for k in range(TARGET_ONLY + 1, len(shapes)):
            a, b = shapes[k, 0], shapes[k, 1]
            for j in range(low[row], high[row]):
                if scores[unsigned(base[row] + j), k] > -np.inf:
                    total = np.float32(0)
                    for own in range(unsigned(row - a), unsigned(row)):
                        total += values[unsigned(at[own] + j - 1), unsigned(b - 1)]
                    for own in range(unsigned(to_number + j - b), unsigned(to_number + j)):
                        total += values[unsigned(at[own] + top + row - 1), unsigned(a - 1)]
                    scores[unsigned(base[row] + j), k] += total


@kernel
def _span_ratios(reading: Reading, sentence: int, first: int, ratios: Scores) -> None:
    """Fill in a sentence's log ratio for each span: [its last sentence − `first`, its size − 1]."""
    starts, sentence_of = reading.text.starts, reading.occurrences.sentences
    link_starts, places, strengths, rests, _, _ = reading.links
    width, count = len(ratios), starts[sentence + 1] - starts[sentence]
    _find_links(reading, sentence, starts[first], starts[first + width])
    per_token, products = np.empty((width, LARGEST)), np.ones((width, LARGEST))
    sums = np.zeros(width + LARGEST)
    for last in range(width):
        for size in range(LARGEST):
            tokens = starts[first + last + 1] - starts[first + max(last - size, 0)]
            per_token[last, size], ratios[last, size] = 1 / max(tokens, 1), 0
    rest, weight = 1.0, _balance(reading.text, sentence)
    for number in range(count):
        rest *= rests[number]
        lowest, highest = width, -LARGEST
        for link in range(unsigned(link_starts[number]), unsigned(link_starts[number + 1])):
            last = sentence_of[unsigned(places[link])] - first
            sums[unsigned(last + LARGEST)] += strengths[link]
            lowest, highest = min(lowest, last), max(highest, last)
        scale = 1 / rests[number]
        for end in range(unsigned(lowest), unsigned(max(min(highest + LARGEST, width), 0))):
            found = 0.0
            for size in range(LARGEST):
                found += sums[end + unsigned(LARGEST - size)] * scale
                products[end, size] *= 1 + found * per_token[end, size]
        for last in range(lowest, highest + 1):
            sums[unsigned(last + LARGEST)] = 0.0
        if (number + 1) % _TOKENS_A_PRODUCT == 0 or number + 1 == count:
            for last in range(width):
                for size in range(LARGEST):
                    ratios[last, size] += weight * math.log(rest * products[last, size])
                    products[last, size] = 1.0
            rest = 1.0


@kernel
def order_features(reading: Reading, beads: Beads) -> Floats:
    """Score some beads with two sides, expecting a link near the bead's diagonal."""
    starts = reading.text.starts
    features, links = np.zeros((len(beads.shape), len(ORDER_FEATURES))), reading.links
    following = np.empty(len(features) * LARGEST, np.int64)
    for own, other in ((beads.source, beads.target), (beads.target, beads.source)):
        # For each sentence, a linked list of its beads, and the tokens that they reach.
        heads, window = np.full(len(starts), -1), np.zeros((len(starts), 2), np.int64)
        for bead in range(len(features)):
            start, stop = starts[other[bead, 0]], starts[other[bead, 1]]
            for sentence in range(own[bead, 0], own[bead, 1]):
                start = start if heads[sentence] < 0 else min(start, window[sentence, 0])
                window[sentence, 0], window[sentence, 1] = start, max(stop, window[sentence, 1])
                member = bead * LARGEST + sentence - own[bead, 0]
                heads[sentence], following[member] = member, heads[sentence]
        for sentence in range(len(starts) - 1):
            member = heads[sentence]
            if member >= 0:
                _find_links(reading, sentence, window[sentence, 0], window[sentence, 1])
            while member >= 0:
                bead, member = member // LARGEST, following[member]
                side = starts[own[bead, 0]], starts[own[bead, 1]]
                opposite = starts[other[bead, 0]], starts[other[bead, 1]]
                tokens = starts[sentence], starts[sentence + 1]
                ratio, edges, share = _in_order(links, reading.text.places, tokens, side, opposite)
                ratio *= _balance(reading.text, sentence)
                features[bead, 0] += math.sqrt(max(ratio, 0) + 4)
                features[bead, 1] += min(ratio, 0)
                features[bead, 2] += edges
                features[bead, 3] += share
    return features


@inner
def _in_order(
    links: _Links, at: SmallInts, tokens: _Range, side: _Range, opposite: _Range
) -> tuple[float, float, float]:
    """A sentence's log ratio; the part of it at the bead's two ends; and how much of it is linked.

    P(s | other side) weighs each place by a triangle round the diagonal, mixed with a constant.
    """
    link_starts, places, strengths, rests, _, _ = links
    start, stop = opposite
    size = max(stop - start, 1)
    scale = size / max(at[stop] - at[start], 1)
    slope = size / max(at[side[1]] - at[side[0]], 1)
    width = size / (size * (side[1] - side[0]) + 1) ** 0.25 + 1
    ratio, product, edges, linked, linkable = 0.0, 1.0, 1.0, 0.0, 1.0
    for number, token in enumerate(range(*tokens)):
        centre = (at[token] - at[side[0]]) * slope
        anywhere = near = strongest = 0.0
        for link in range(link_starts[number], link_starts[number + 1]):
            if start <= places[link] < stop:
                anywhere, strongest = anywhere + strengths[link], max(strongest, strengths[link])
                distance = abs((at[places[link]] - at[start]) * scale - centre)
                near += strengths[link] * max(width - distance, 0)
        factor = rests[number]
        if anywhere:
            cut_off = max(width - centre - 0.5, 0) ** 2 + max(width - size + centre + 0.5, 0) ** 2
            factor += (1 - _IN_ORDER) * anywhere / size + _IN_ORDER * near / (
                width**2 - cut_off / 2
            )
            linked += (1 - rests[number]) * strongest / (strongest + _HALF_LINKED)
        linkable, product = linkable + 1 - rests[number], product * factor
        if token - side[0] < _EDGE_TOKENS or side[1] - token <= _EDGE_TOKENS + 1:
            edges *= factor
        if (number + 1) % _TOKENS_A_PRODUCT == 0:
            ratio, product = ratio + math.log(product), 1.0
    return ratio + math.log(product), math.log(edges), linked / linkable
