"""What is known of a pair's words before aligning: like spellings, like sounds, and a table."""

from typing import NamedTuple

import numpy as np

from seamline.alignment.arrays import Floats, Ints, SmallInts
from seamline.alignment.tokens import Text, slot_of, table_size, word_key
from seamline.jit import inner, kernel

_MOST_ALIKE = 6
"""A sound that more words share than this says nothing."""
_SAME_SOUND_ODDS, _SAME_SPELLING_ODDS = 2.0, 8.0
_MOST_SEEN = 6.0
"""Sentences that a table may count as. Beyond this, the pair's own evidence outweighs it."""


class Known(NamedTuple):
    """A translation table for lookup. Word w has the entries starts[w] <= e < starts[w + 1]."""

    keys: Ints
    """A hash table of the words' `side_key`s."""
    numbers: Ints
    """For each slot of `keys`, its word."""
    starts: Ints
    partners: Ints
    shares: Floats
    """For each entry, the share of the word's sentences whose translation holds the partner."""
    seen: Floats
    """For each word, how many sentences its shares rest on."""


_EMPTY = np.zeros(1, np.int64)
NOTHING_KNOWN = Known(_EMPTY, _EMPTY, _EMPTY, _EMPTY, np.zeros(0), np.zeros(0))


class Seeds(NamedTuple):
    """Word w has the entries starts[w] <= e < starts[w + 1]. A partner may come more than once."""

    starts: Ints
    partners: Ints
    odds: Floats
    """That the partner translates the word."""
    counts: Floats
    """Of `seen` sentences elsewhere, those whose translation held the partner."""
    seen: Floats


@inner
def side_key(key: int, in_target: bool) -> int:
    """A spelling's key, different for the two sides."""
    return ~key if in_target else key


@kernel
def hash_words(letters: SmallInts, source_words: int) -> tuple[Ints, Ints]:
    """The `keys` and `numbers` for looking up these spellings, of which the source's come first."""
    keys = np.zeros(table_size(len(letters)), np.int64)
    numbers = np.full(len(keys), -1)
    for word in range(len(letters)):
        key = side_key(word_key(letters, word), word >= source_words)
        slot = slot_of(keys, key)
        keys[slot], numbers[slot] = key, word
    return keys, numbers


@kernel
def count_sentences(text: Text) -> Ints:
    """For each word, the sentences that hold it."""
    counts, last = np.zeros(len(text.sounds), np.int64), np.full(len(text.sounds), -1)
    for sentence in range(len(text.starts) - 1):
        for word in text.words[text.starts[sentence] : text.starts[sentence + 1]]:
            counts[word] += last[word] != sentence
            last[word] = sentence
    return counts


@kernel
def find_seeds(text: Text, spread: Ints, known: Known) -> Seeds:
    """`spread` is from `count_sentences`: a word and its translation are about as common."""
    letters, sounds, source_words = text.letters, text.sounds, text.source_words
    spelled, numbers = hash_words(letters, source_words)
    keys = np.zeros(len(spelled), np.int64)
    heads, following = np.full(len(keys), -1), np.full(len(sounds), -1)
    in_table, in_text = np.full(len(sounds), -1), np.full(len(known.seen), -1, np.int32)
    room = (1 + _MOST_ALIKE) * len(sounds)
    for word in range(len(sounds)):
        slot = slot_of(known.keys, side_key(word_key(letters, word), word >= source_words))
        if known.keys[slot]:
            number = known.numbers[slot]
            in_table[word], in_text[number] = number, word
            room += known.starts[number + 1] - known.starts[number]
        if sounds[word]:
            key = side_key(sounds[word], word >= source_words)
            slot = slot_of(keys, key)
            keys[slot], heads[slot], following[word] = key, word, heads[slot]
    starts, seen = np.zeros(len(sounds) + 1, np.int64), np.zeros(len(sounds))
    partners, odds, counts = np.empty(room, np.int64), np.empty(room), np.zeros(room)
    at = 0
    for word in range(len(sounds)):
        other_side = word < source_words
        alike = heads[slot_of(keys, side_key(sounds[word], other_side))] if sounds[word] else -1
        while alike >= 0 and at - starts[word] < _MOST_ALIKE:
            partners[at], at, alike = alike, at + 1, following[alike]
        at = at if alike < 0 else starts[word]
        for entry in range(starts[word], at):
            odds[entry] = _SAME_SOUND_ODDS / (at - starts[word])
        twin = numbers[slot_of(spelled, side_key(word_key(letters, word), other_side))]
        if twin >= 0:
            partners[at], odds[at], at = twin, _SAME_SPELLING_ODDS, at + 1
        for entry in range(starts[word], at):
            odds[entry] *= likeness(spread[word], spread[partners[entry]])
        number = in_table[word]
        if number >= 0:
            seen[word] = min(known.seen[number], _MOST_SEEN)
            for entry in range(known.starts[number], known.starts[number + 1]):
                partner = in_text[known.partners[entry]]
                if partner >= 0:
                    partners[at], odds[at] = partner, 0.0
                    counts[at], at = seen[word] * known.shares[entry], at + 1
        starts[word + 1] = at
    return Seeds(starts, partners, odds, counts, seen)


@inner
def likeness(one: int, other: int) -> float:
    """Of two counts: 1 when they are equal, and less the more they differ."""
    return min(one, other) / max(one, other)
