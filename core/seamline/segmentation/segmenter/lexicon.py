"""The second stage: how well the morphemes of a whole split agree with the training words.

The lexicon counts morphemes alone, in pairs and triples, and as the start or end of a split. As in
the first stage, a training word is described with its own counts left out.
"""

import numpy as np

from seamline.jit import kernel
from seamline.segmentation.segmenter.contexts import Words
from seamline.segmentation.segmenter.edits import MAX_LENGTH, Splits
from seamline.segmentation.segmenter.ranker import FEATURE_MASK, UNKNOWN, Choices
from seamline.segmentation.segmenter.search import Shortlist, ends_morpheme
from seamline.segmentation.segmenter.strings import Bytes, Ints, Longs, digest, mix
from seamline.segmentation.segmenter.tally import (
    KEY_BITS,
    Tally,
    count_level,
    seek,
    share_level,
    tally,
)

# What is counted for each morpheme. Its head is the morphemes up to it, and its tail those from it.
(
    _ALONE,
    _PLACED,  # as the first, a middle, the last or the only morpheme
    _WITH_BEFORE,
    _WITH_AFTER,
    _WITH_BOTH,
    _HEAD,
    _TAIL,
    _SPELLED,  # with the letters of the word that it stands for
    _SPELLING,  # those letters, whatever morpheme they stand for
    _ENDING,  # its last three letters
    _ENDING_WITH_AFTER,
    _OPENING,  # its first three letters
    _STYLED,  # in a word of the same letter case and origin
    _SPLIT,  # Counted once a word: the whole split,
    _WORD,  # the word,
    _STEM,  # and the word without its last letter.
) = range(16)
_KINDS = 16
_KIND_SHIFT = KEY_BITS - 4
_HASH_MASK = (1 << _KIND_SHIFT) - 1

_FACTS = 6
# The columns of a split's table of morphemes. Its first and last rows stand for the word's edges.
_NAME, _START, _END, _LETTERS, _UP_TO, _FROM = range(_FACTS)
_MAX_MORPHEMES = 2 * MAX_LENGTH

COLUMNS = 22
_FEATURES = 14


def count_morphemes(words: Words, splits: Splits) -> Tally:
    """The lexicon of the training words."""
    rows = len(words.styles)
    # The kinds are counted one at a time, because all their keys at once take much memory.
    return tally(_keys_of_words(words, splits, 0, rows, kind, kind + 1) for kind in range(_KINDS))


@kernel
def _keys_of_words(
    words: Words, splits: Splits, first: int, last: int, low: int, high: int
) -> Longs:
    """The keys of the kinds `low:high` that the words `first:last` add to the lexicon."""
    letters = splits.text.starts[last] - splits.text.starts[first]
    keys, used = np.empty(letters * (high - low), np.int64), 0
    morphemes = np.empty((_MAX_MORPHEMES, _FACTS), np.int64)
    for row in range(first, last):
        word = words.text.folded[words.text.starts[row] + 1 : words.text.starts[row + 1]]
        count = _parse(word, splits, row, morphemes)
        for kind in range(low, high):
            for at in range(1, (count if kind < _SPLIT else 1) + 1):
                if kind < _SPLIT:
                    name = _name(kind, splits.text.folded, morphemes, at, words.styles[row])
                elif kind == _SPLIT:
                    name = morphemes[count, _UP_TO]
                else:
                    name = digest(word, 0, len(word) - (kind == _STEM))
                keys[used] = kind << _KIND_SHIFT | name & _HASH_MASK
                used += 1
    return keys[:used]


@kernel
def _parse(word: Ints, splits: Splits, which: int, morphemes: Longs) -> int:
    """Fill in the table of a split's morphemes, and return how many there are."""
    text, start, last = splits.text.folded, splits.text.starts[which], splits.text.starts[which + 1]
    count, letter = 0, 0
    morphemes[0, _NAME] = morphemes[0, _UP_TO] = 0
    for end in range(start, last + 1):
        if end == last or ends_morpheme(text[end]):
            count += 1
            name = digest(text, start, end)
            next_letter = len(word) if end == last else splits.sources[end]
            morphemes[count, _NAME] = name
            morphemes[count, _START], morphemes[count, _END] = start, end
            morphemes[count, _LETTERS] = digest(word, letter, next_letter)
            morphemes[count, _UP_TO] = mix(morphemes[count - 1, _UP_TO], name)
            start, letter = end + 1, next_letter
    morphemes[count + 1, _NAME] = 0
    for at in range(1, count + 1):
        morphemes[at, _FROM] = 0
        for later in range(at, count + 1):
            morphemes[at, _FROM] = mix(morphemes[at, _FROM], morphemes[later, _NAME])
    return count


@kernel
def _place(morphemes: Longs, at: int) -> int:
    return int(2 * (morphemes[at - 1, _NAME] == 0) + (morphemes[at + 1, _NAME] == 0))


@kernel
def _ending(text: Ints, morphemes: Longs, at: int, letters: int) -> int:
    end = morphemes[at, _END]
    return digest(text, max(morphemes[at, _START], end - letters), end)


@kernel
def _opening(text: Ints, morphemes: Longs, at: int, letters: int) -> int:
    start = morphemes[at, _START]
    return digest(text, start, min(morphemes[at, _END], start + letters))


@kernel
def _name(kind: int, text: Ints, morphemes: Longs, at: int, style: int) -> int:
    """The hash under which a morpheme is counted for one kind."""
    before, name, after = morphemes[at - 1, _NAME], morphemes[at, _NAME], morphemes[at + 1, _NAME]
    if kind == _PLACED:
        name = mix(name, _place(morphemes, at))
    elif kind == _WITH_BEFORE:
        name = mix(before, name)
    elif kind == _WITH_AFTER:
        name = mix(name, after)
    elif kind == _WITH_BOTH:
        name = mix(mix(before, name), after)
    elif kind == _HEAD:
        name = morphemes[at, _UP_TO]
    elif kind == _TAIL:
        name = morphemes[at, _FROM]
    elif kind == _SPELLED:
        name = mix(name, morphemes[at, _LETTERS])
    elif kind == _SPELLING:
        name = morphemes[at, _LETTERS]
    elif kind == _ENDING:
        name = _ending(text, morphemes, at, 3)
    elif kind == _ENDING_WITH_AFTER:
        name = mix(_ending(text, morphemes, at, 3), after)
    elif kind == _OPENING:
        name = _opening(text, morphemes, at, 3)
    elif kind == _STYLED:
        name = mix(name, style)
    return int(name)


@kernel
def _count(lexicon: Tally, kind: int, name: int) -> int:
    key = kind << _KIND_SHIFT | name & _HASH_MASK
    at = seek(lexicon, key)
    return int(lexicon.counts[at]) if lexicon.keys[at] == key else 0


@kernel
def describe_splits(
    lexicon: Tally, words: Words, found: Shortlist, own: Splits
) -> tuple[Choices, Longs]:
    """One choice for each word, with a part for each morpheme, and the right options.

    `own` has the true splits of training words, and is otherwise empty.
    """
    text, starts = found.splits.text.folded, found.splits.text.starts
    size = len(found.scores)
    for code in text:
        size += ends_morpheme(code)
    levels, features = np.empty((size, COLUMNS), np.uint8), np.empty((size, _FEATURES), np.int32)
    parts, right = np.zeros(len(starts), np.int64), np.full(len(words.styles), UNKNOWN, np.int64)
    morphemes = np.empty((_MAX_MORPHEMES, _FACTS), np.int64)
    counts = np.zeros((_MAX_MORPHEMES, _SPLIT), np.int64)
    training = len(own.sources) > 0
    for row in range(len(words.styles)):
        word = words.text.folded[words.text.starts[row] + 1 : words.text.starts[row + 1]]
        style = words.styles[row]
        own_keys = _keys_of_words(words, own, row * training, (row + 1) * training, 0, _KINDS)
        for key in own_keys:
            lexicon.counts[seek(lexicon, key)] -= 1
        for option in range(found.options[row], found.options[row + 1]):
            count = _parse(word, found.splits, option, morphemes)
            for at in range(1, count + 1):
                for kind in range(_SPLIT):
                    counts[at, kind] = _count(
                        lexicon, kind, _name(kind, text, morphemes, at, style)
                    )
            counts[count + 1, _ALONE] = 0
            for at in range(1, count + 1):
                part = parts[option] + at - 1
                _levels(lexicon, morphemes, counts, at, style, levels[part])
                _features(text, morphemes, counts, at, style, features[part])
            parts[option + 1] = parts[option] + count
            if training and _whole(found.splits, option) == _whole(own, row):
                right[row] = option
        for key in own_keys:
            lexicon.counts[seek(lexicon, key)] += 1
    return Choices(found.options, found.scores, parts, levels, features), right


@kernel
def _whole(splits: Splits, which: int) -> int:
    return digest(splits.text.codes, splits.text.starts[which], splits.text.starts[which + 1])


@kernel
def _levels(
    lexicon: Tally, morphemes: Longs, counts: Longs, at: int, style: int, out: Bytes
) -> None:
    """Each level joins a few small numbers, as the digits of a number in mixed bases."""
    name, letters, seen = morphemes[at, _NAME], morphemes[at, _LETTERS], counts[at]
    length, place = min(morphemes[at, _END] - morphemes[at, _START], 12), _place(morphemes, at)
    before, alone, after = counts[at - 1, _ALONE], seen[_ALONE], counts[at + 1, _ALONE]
    known, verbatim = count_level(alone), name == letters
    familiar = min(known, 3)
    is_word = min(_count(lexicon, _WORD, name), 1)
    is_root = min(_count(lexicon, _SPLIT, mix(0, name)), 1)
    levels = (
        # Is the morpheme known, and in this place?
        13 * known + length,
        4 * share_level(seen[_PLACED], alone) + place,
        share_level(seen[_STYLED], alone),
        4 * np.int64(style) + place,
        # Does it keep this company?
        4 * share_level(seen[_WITH_BEFORE], alone) + place,
        4 * share_level(seen[_WITH_AFTER], alone) + place,
        4 * share_level(seen[_WITH_AFTER], after) + familiar,
        4 * share_level(seen[_WITH_BEFORE], before) + familiar,
        4 * share_level(seen[_WITH_BOTH], seen[_WITH_BEFORE]) + place,
        64 * familiar + 8 * count_level(before) + count_level(after),
        # Do other words start or end as this split does?
        4 * share_level(seen[_HEAD], counts[at - 1, _HEAD]) + place,
        13 * count_level(seen[_HEAD]) + length,
        32 * count_level(seen[_TAIL]) + 4 * known + place,
        # Is it spelled so in other words? If it is new, does it look like a morpheme?
        2 * share_level(seen[_SPELLED], alone) + verbatim,
        2 * share_level(seen[_SPELLED], seen[_SPELLING]) + verbatim,
        4 * share_level(seen[_ENDING_WITH_AFTER], seen[_ENDING]) + familiar,
        32 * count_level(seen[_OPENING]) + 4 * count_level(seen[_ENDING]) + familiar,
        # Is it, its head or its tail a whole training word?
        52 * (2 * is_word + is_root) + 4 * length + place,
        32 * min(_count(lexicon, _SPLIT, morphemes[at, _UP_TO]), 1) + 4 * min(at, 7) + place,
        52 * min(_count(lexicon, _SPLIT, morphemes[at, _FROM]), 1) + 4 * length + place,
        26 * min(_count(lexicon, _STEM, name), 3) + 2 * length + (alone > 0),
        26 * min(_count(lexicon, _WORD, letters), 1) + 2 * length + verbatim,
    )
    for column in range(COLUMNS):
        out[column] = levels[column]


@kernel
def _features(text: Ints, morphemes: Longs, counts: Longs, at: int, style: int, out: Ints) -> None:
    before, name, after = morphemes[at - 1, _NAME], morphemes[at, _NAME], morphemes[at + 1, _NAME]
    length, place = morphemes[at, _END] - morphemes[at, _START], _place(morphemes, at)
    known = min(counts[at, _ALONE], 2)
    # A rare morpheme gets no weight of its own, which would only memorise the training word.
    name = name if counts[at, _ALONE] > 1 else 1
    before = before if at == 1 or counts[at - 1, _ALONE] > 1 else 1
    after = after if after == 0 or counts[at + 1, _ALONE] > 1 else 1
    names = (
        mix(name, place),
        mix(name, after),
        mix(mix(before, name), after),
        mix(name, style),
        mix(before, after),
        mix(name, morphemes[at, _LETTERS] if name != 1 else 0),
        mix(_ending(text, morphemes, at, 1), after),
        mix(_ending(text, morphemes, at, 2), after),
        mix(_ending(text, morphemes, at, 2), known),
        mix(_ending(text, morphemes, at, 3), known),
        mix(_opening(text, morphemes, at, 2), before),
        mix(mix(length, known), after),
        mix(mix(length, known), before),
        mix(mix(style, known), after),
    )
    for column in range(_FEATURES):
        out[column] = mix(names[column], column) & FEATURE_MASK
