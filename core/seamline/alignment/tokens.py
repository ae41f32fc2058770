"""Both sides of a pair as arrays of words: folded, cut short, and the same tokenised or not.

Sentences are numbered through, the source's first and then the target's, and so are tokens.
Each side has its own words, even where the spellings are the same.
"""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seamline.alignment import characters as chars
from seamline.alignment.arrays import Bytes, Floats, Ints, SmallInts, unsigned
from seamline.jit import inner, kernel

LETTERS = 5
"""The most characters in a word."""
MOST_TOKENS = 500
"""Of a sentence. The rest count only toward its length, which keeps the work linear."""
_SOUNDS_KEPT, _FEWEST_SOUNDS = 4, 3
_CHARACTERS_A_STEP = 1 << 16
_HASH_FACTOR = 0x100000001B3
_SCRAMBLE = 0x2545F4914F6CDD1D


class Text(NamedTuple):
    """Sentence u has the tokens words[starts[u]:starts[u + 1]]."""

    middle: int
    """The number of the target's first sentence."""
    starts: Ints
    words: SmallInts
    places: SmallInts
    """For each token, the characters before it in the whole text; and then the text's length."""
    is_capital: Bytes
    """For each sentence, whether its first letter is."""
    ends_in_initial: Bytes
    """And whether its last word is a capital with at most one letter more: `J.`, `Dr.`"""
    letters: SmallInts
    """[word, place]: its spelling, padded with zeros."""
    sounds: Ints
    """For each word, its first consonants in any script, or 0 if it has too few to tell."""
    source_words: int
    """How many words the source has. They come first."""


def measure(sentences: Sequence[str]) -> Floats:
    """The number of characters, not counting spaces, before each sentence and after the last."""
    return _measure(*_code_points(sentences), chars.TABLE)


def read_text(source: Sequence[str], target: Sequence[str]) -> tuple[Text, Floats]:
    """The words of both sides, and what `measure` gives for them."""
    codes, ends = _code_points([*source, *target])
    text = Text(len(source), *_tokenize(codes, ends, len(source), chars.TABLE))
    return text, _measure(codes, ends, chars.TABLE)


def spellings(letters: SmallInts) -> list[str]:
    """Words as strings."""
    words: list[str] = np.ascontiguousarray(letters).view(f"U{LETTERS}").ravel().tolist()
    return words


def letters_of(words: Sequence[str]) -> SmallInts:
    """The inverse of `spellings`."""
    return np.array(words, f"U{LETTERS}").view(np.int32).reshape(-1, LETTERS)


def _code_points(sentences: Sequence[str]) -> tuple[SmallInts, Ints]:
    composed = [unicodedata.normalize("NFC", sentence) for sentence in sentences]
    codes = np.frombuffer("".join(composed).encode("utf-32-le", "surrogatepass"), np.int32)
    for start in range(0, len(codes), _CHARACTERS_A_STEP):
        chars.describe(codes[start : start + _CHARACTERS_A_STEP])
    return codes, np.cumsum([0, *map(len, composed)])


@kernel
def _measure(codes: SmallInts, ends: Ints, table: SmallInts) -> Floats:
    lengths, count = np.zeros(len(ends)), 0
    for sentence in range(1, len(ends)):
        for at in range(ends[sentence - 1], ends[sentence]):
            count += table[unsigned(codes[unsigned(at)]), chars.KIND] != chars.SPACE
        lengths[sentence] = count
    return lengths


@inner
def word_key(letters: SmallInts, word: int) -> int:
    """A number that stands for a spelling."""
    key = 0
    for place in range(LETTERS):
        key = (key * _HASH_FACTOR + letters[unsigned(word), place]) * _SCRAMBLE
    return key


@inner
def slot_of(keys: Ints, key: int) -> int:
    """Where a key is, or belongs, in a hash table. Its size is a power of 2, and 0 means empty."""
    slot = (key * _SCRAMBLE >> 32) & (len(keys) - 1)
    while keys[slot] and keys[slot] != key:
        slot = (slot + 1) & (len(keys) - 1)
    return slot


@inner
def table_size(entries: int) -> int:
    """The size of a hash table that has room for them."""
    size = 16
    while size < entries + entries // 4 + 1:
        size *= 2
    return size


@kernel
def _tokenize(
    codes: SmallInts, ends: Ints, middle: int, table: SmallInts
) -> tuple[Ints, SmallInts, SmallInts, Bytes, Bytes, SmallInts, Ints, int]:
    # These are as large as they could ever need to be; pages that stay unused cost nothing.
    words, sounds = np.empty(len(codes), np.int32), np.empty(len(codes) + 1, np.int64)
    letters = np.empty((len(codes) + 1, LETTERS), np.int32)
    places = np.empty(len(codes) + 1, np.int32)
    keys, numbers = np.zeros(2048, np.int64), np.empty(2048, np.int32)
    starts = np.zeros(len(ends), np.int64)
    is_capital, initial = np.zeros(len(ends) - 1, np.uint8), np.zeros(len(ends) - 1, np.uint8)
    tokens = count = source_words = 0
    for sentence in range(len(ends) - 1):
        if sentence == middle:
            source_words = count
            keys[:] = 0
        at, end = ends[sentence], ends[sentence + 1]
        is_capital[sentence] = _starts_with_capital(codes, at, end, table)
        initial[sentence] = _ends_in_initial(codes, at, end, table)
        while at < end:
            place, at = at, at + 1
            if table[unsigned(codes[place]), chars.KIND] == chars.SPACE:
                continue
            at = _read_word(codes, place, ends[sentence], end, table, letters, count)
            if not letters[count, 0]:
                continue
            key = word_key(letters, count)
            slot = slot_of(keys, key)
            if not keys[slot]:
                keys[slot], numbers[slot] = key, count
                sounds[count] = _sound(codes, place, at, table)
                count += 1
            tokens = min(tokens, starts[sentence] + MOST_TOKENS - 1)  # The last one is kept.
            words[tokens], places[tokens] = numbers[slot], place
            tokens += 1
            if 2 * count > len(keys):
                keys, numbers = np.zeros(4 * len(keys), np.int64), np.empty(4 * len(keys), np.int32)
                for word in range(source_words, count):
                    slot = slot_of(keys, word_key(letters, word))
                    keys[slot], numbers[slot] = word_key(letters, word), word
        starts[sentence + 1] = tokens
    places[tokens] = len(codes)
    words, places = words[:tokens], places[: tokens + 1]
    return starts, words, places, is_capital, initial, letters[:count], sounds[:count], source_words


@inner
def _starts_with_capital(codes: SmallInts, at: int, end: int, table: SmallInts) -> bool:
    while at < end and table[codes[at], chars.KIND] < chars.DIGIT:
        at += 1
    return at < end and table[codes[at], chars.IS_CAPITAL] == 1


@inner
def _ends_in_initial(codes: SmallInts, first: int, end: int, table: SmallInts) -> bool:
    while end > first and table[codes[end - 1], chars.KIND] < chars.DIGIT:
        end -= 1
    at = end
    while at > first and table[codes[at - 1], chars.KIND] == chars.LETTER:
        at -= 1
    return 0 < end - at <= 2 and table[codes[at], chars.IS_CAPITAL] == 1


@inner
def _read_word(
    codes: SmallInts, at: int, first: int, end: int, table: SmallInts, letters: SmallInts, word: int
) -> int:
    """Spell the word at a place, if one starts there, and return the next place."""
    for place in range(LETTERS):
        letters[word, place] = 0
    kind = table[codes[at], chars.KIND]
    if kind < chars.DIGIT:
        repeats = at > first and codes[at - 1] == codes[at]
        inside = (
            kind == chars.JOINER
            and first < at < end - 1
            and table[codes[at - 1], chars.KIND] >= chars.DIGIT
            and table[codes[at + 1], chars.KIND] >= chars.DIGIT
        )
        letters[word, 0] = 0 if repeats or inside else table[codes[at], chars.FOLDED]
        return at + 1
    stop, width, place = at, 0, 0
    while stop < end and (kind != chars.UNSPACED or width < chars.WORD_WIDTH):
        code = unsigned(codes[unsigned(stop)])
        other = table[code, chars.KIND]
        if other == kind:
            if width < chars.WORD_WIDTH:
                letters[unsigned(word), unsigned(place)] = table[code, chars.FOLDED]
                place, width = place + 1, width + table[code, chars.WIDTH]
        elif other != chars.SILENT and not (kind == chars.UNSPACED and other == chars.SPACE):
            break
        stop += 1
    return at + 1 if kind == chars.UNSPACED else stop


@inner
def _sound(codes: SmallInts, start: int, stop: int, table: SmallInts) -> int:
    sound = heard = last = 0
    for at in range(start, stop):
        more = table[codes[at], chars.SOUNDS]
        while more and heard < _SOUNDS_KEPT:
            one, more = more & ((1 << chars.SOUND_BITS) - 1), more >> chars.SOUND_BITS
            if one != last:
                sound, heard, last = sound << chars.SOUND_BITS | one, heard + 1, one
    return sound if heard >= _FEWEST_SOUNDS else 0
