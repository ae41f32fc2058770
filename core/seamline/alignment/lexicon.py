"""Which words translate each other, learned from a rough alignment of the pair itself.

A table that was counted on a wrong bead would confirm that bead. So every entry has two shares,
for a sentence whose supposed translation holds the partner and for one whose does not, and each
leaves that sentence's own part out of the counts.
"""

import math
from typing import NamedTuple

import numpy as np

from seamline.alignment.arrays import Floats, Ints, Scores, SmallInts, unsigned
from seamline.alignment.seeds import Seeds, likeness
from seamline.alignment.tokens import Text
from seamline.jit import inner, kernel

MISSED, MET = 0, 1
"""The two shares of an entry."""
LEAST_SHARE = 0.02

_MOST_PARTNERS = 16
_MOST_SENTENCES = 200
"""Of one word's. Its shares are then known well enough."""
_DOUBTFUL = 0.25
"""A bead that is less likely than this teaches nothing."""
_ODDS = 0.6
"""That an equally common word, met once in the translation, is a partner."""
_RATE, _RATE_SENTENCES = 0.7, 1.5
"""How often a true partner shows, until the counts say otherwise; and what that guess is worth."""
_TEMPER = 0.8
"""Words come in bursts, so their sentences are not quite independent evidence."""


class Index(NamedTuple):
    """Word w is at tokens[starts[w]:starts[w + 1]], in order."""

    starts: Ints
    tokens: SmallInts
    sentences: SmallInts
    """For each token."""
    spread: Ints
    """For each word, the number of sentences that hold it."""
    rarity: Floats
    """For each word, the tokens of its side for each one that is this word."""


class Lexicon(NamedTuple):
    """Word w has the entries starts[w] <= e < starts[w + 1]."""

    starts: Ints
    partners: SmallInts
    shares: Scores
    """[entry, MISSED or MET]: the share of the word's sentences that the partner explains."""
    seen: Floats
    """For each word, the sentences that were counted."""
    opposite: Ints
    """For each sentence, the range of tokens that was taken for its translation."""


@kernel
def index_words(text: Text, spread: Ints) -> Index:
    """Sort the tokens by word."""
    words, count = text.words, len(spread)
    starts = np.zeros(count + 2, np.int64)
    for word in words:
        starts[word + 2] += 1
    rarity, source_tokens = np.empty(count), text.starts[text.middle]
    for word in range(count):
        side = source_tokens if word < text.source_words else len(words) - source_tokens
        rarity[word] = side / starts[word + 2]
        starts[word + 2] += starts[word + 1]
    tokens, sentences = np.empty(len(words), np.int32), np.empty(len(words), np.int32)
    for sentence in range(len(text.starts) - 1):
        for token in range(text.starts[sentence], text.starts[sentence + 1]):
            tokens[starts[words[token] + 1]], sentences[token] = token, sentence
            starts[words[token] + 1] += 1
    return Index(starts[:-1], tokens, sentences, spread, rarity)


@kernel
def opposite_tokens(starts: Ints, path: Ints, confidences: Floats) -> Ints:
    """For each sentence, the range of tokens on the other side of its bead."""
    opposite = np.zeros((len(starts) - 1, 2), np.int64)
    for bead in range(len(confidences)):
        for side in range(2 if confidences[bead] > _DOUBTFUL else 0):
            for sentence in range(path[bead, side], path[bead + 1, side]):
                opposite[sentence, 0] = starts[path[bead, 1 - side]]
                opposite[sentence, 1] = starts[path[bead + 1, 1 - side]]
    return opposite


@kernel
def learn_lexicon(text: Text, index: Index, seeds: Seeds, opposite: Ints) -> Lexicon:
    """Count, for each word, the words in the translations of its sentences."""
    words, (first_token, tokens, sentences, spread, rarity) = text.words, index
    count = len(spread)
    starts, seen = np.zeros(count + 1, np.int64), np.zeros(count)
    partners = np.empty(count * _MOST_PARTNERS + 1, np.int32)
    shares = np.empty((len(partners), 2), np.float32)
    met, odds, elsewhere = np.zeros(count, np.int32), np.zeros(count), np.zeros(count)
    stamps, found = np.full(count, -1), np.empty(count + 1, np.int32)
    stamp = 0
    for word in range(count):
        candidates = counted = size = 0
        before, first_stamp = -1, stamp
        for seed in range(seeds.starts[word], seeds.starts[word + 1]):
            partner = found[candidates] = seeds.partners[seed]
            candidates += stamps[partner] < first_stamp
            stamps[partner] = stamp
            odds[partner] += seeds.odds[seed]
            elsewhere[partner] += seeds.counts[seed]
        seeded, stride = candidates, 1 + spread[word] // _MOST_SENTENCES
        for token in range(first_token[word], first_token[word + 1] * (spread[word] > 1), stride):
            sentence = sentences[tokens[token]]
            start, stop = opposite[sentence, 0], opposite[sentence, 1]
            if sentence == before or start == stop:
                continue
            before, counted, size, stamp = sentence, counted + 1, size + stop - start, stamp + 1
            for place in range(unsigned(start), unsigned(stop)):
                other = unsigned(words[place])
                found[candidates] = other
                candidates += stamps[other] < first_stamp
                met[other] += stamps[other] != stamp
                stamps[other] = stamp
        stamp, at, total = stamp + 1, starts[word], max(counted - 1, 0)
        for candidate in range(candidates):
            partner = found[candidate]
            hits, met[partner] = met[partner], 0
            if candidate >= seeded and not (
                (hits > 1 or counted < 4)
                and spread[partner] > 1
                and hits * rarity[partner] > 1.5 * size
                and hits**2 * spread[word] > 0.02 * counted**2 * spread[partner]
            ):
                continue
            expected = (size + 1) / max(counted, 1) / rarity[partner]
            chance = min(expected / (1 + expected / 2), 0.95)
            prior = odds[partner] + _ODDS * chance * likeness(spread[word], spread[partner]) ** 0.5
            for left_out in range(2):
                others = max(min(hits - left_out, total), 0)
                if elsewhere[partner]:
                    explained = elsewhere[partner] + _excess(others, total, chance)
                else:
                    explained = _explained(others, total, chance, prior)
                shares[at, left_out] = explained / (total + _RATE_SENTENCES + seeds.seen[word])
                if shares[at, MISSED] < LEAST_SHARE:
                    break
            else:
                partners[at] = partner
                at += 1
                if at - starts[word] > _MOST_PARTNERS:
                    at = _drop_weakest(partners, shares, starts[word], at)
            odds[partner] = elsewhere[partner] = 0.0
        starts[word + 1], seen[word] = at, total + seeds.seen[word]
    return Lexicon(starts, partners[: starts[-1]], shares[: starts[-1]], seen, opposite)


@inner
def _excess(hits: int, total: int, chance: float) -> float:
    """The hits that chance does not account for."""
    return max(hits - total * chance, 0.0) / (1 - chance)


@inner
def _explained(hits: int, total: int, chance: float, odds: float) -> float:
    """The excess, smoothed, times the probability that the two words are partners at all.

    That is their prior odds times the likelihood ratio of two binomials: a partner's and chance's.
    """
    usual, least = chance + _RATE * (1 - chance), chance + 0.1 * (1 - chance)
    rate = max((hits + _RATE_SENTENCES * usual) / (total + _RATE_SENTENCES), least)
    evidence = hits * math.log(rate / chance) if hits else 0.0
    if total > hits:
        evidence += (total - hits) * math.log((1 - rate) / (1 - chance))
    real = odds / (odds + math.exp(-_TEMPER * evidence))
    return real * (_excess(hits, total, chance) + _RATE_SENTENCES * _RATE)


@inner
def _drop_weakest(partners: SmallInts, shares: Scores, start: int, stop: int) -> int:
    weakest, last = start, stop - 1
    for entry in range(start, stop):
        if shares[entry, MISSED] < shares[weakest, MISSED]:
            weakest = entry
    partners[weakest] = partners[last]
    shares[weakest, MISSED], shares[weakest, MET] = shares[last, MISSED], shares[last, MET]
    return last
