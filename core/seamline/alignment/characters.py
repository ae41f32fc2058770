"""What the aligner needs to know of a character, in any script, as a row of a table."""

import sys
import unicodedata
from functools import cache

import numpy as np
from anyascii import anyascii

from seamline.alignment.arrays import SmallInts

KIND, FOLDED, WIDTH, SOUNDS, IS_CAPITAL = range(5)
"""The table's columns."""

UNSEEN, SPACE, SILENT, JOINER, SIGN, DIGIT, LETTER, SYLLABLE, UNSPACED = range(9)
"""Kinds. A run of digits, letters or syllables is a word, whatever `SILENT` accents it holds.
Scripts without spaces have a word at each character. Each sign is a word, and so is a `JOINER`,
a hyphen or an apostrophe, unless it stands between two words."""

WORD_WIDTH = 10
"""A word is cut when its characters' widths reach this: five letters, or one Han character."""
SOUND_BITS = 4

_SCRIPTS = {
    "CJK": (UNSPACED, 10),
    "IDEOGRAPHIC": (UNSPACED, 10),
    "HIRAGANA": (UNSPACED, 5),
    "THAI": (UNSPACED, 3),
    "LAO": (UNSPACED, 3),
    "KHMER": (UNSPACED, 3),
    "MYANMAR": (UNSPACED, 3),
    "KATAKANA": (SYLLABLE, 3),
    "KATAKANA-HIRAGANA": (SYLLABLE, 3),
    "HANGUL": (SYLLABLE, 5),
    "ETHIOPIC": (SYLLABLE, 3),
}
_OPTIONAL_MARKS = "COMBINING", "ARABIC", "HEBREW", "VARIATION"
_SAME_SIGNS = {'"': "'`«»‹›「」『』", ".": "。।۔።։။។", ",": "、،", "?": "؟¿", ";": "؛", "!": "¡"}
_SIGNS = {other: sign for sign, others in _SAME_SIGNS.items() for other in others}
_SOUND_ALIKE = "bp", "cgkq", "dt", "fvw", "lr", "m", "n", "sxz", "j"
_SOUNDS = {letter: code for code, group in enumerate(_SOUND_ALIKE, 1) for letter in group}

TABLE = np.zeros((sys.maxunicode + 1, 5), np.int32)
"""A row for each code point. Only those that have been met are filled in, or take memory."""


def describe(codes: SmallInts) -> None:
    """Fill in the rows that these code points still lack."""
    unseen = codes[TABLE[:, KIND][codes] == UNSEEN]
    for code in np.flatnonzero(np.bincount(unseen)).tolist():
        TABLE[code] = _row(chr(code))


def _row(char: str) -> tuple[int, int, int, int, bool]:
    plain = unicodedata.normalize("NFKC", char)[0]
    category = unicodedata.category(char)
    script = unicodedata.name(plain, "?").split()[0]
    if char.isspace():
        return SPACE, 0, 0, 0, False
    if category[0] == "C" or (category[0] == "M" and script in _OPTIONAL_MARKS):
        return SILENT, 0, 0, 0, False
    if plain.isdecimal():
        return DIGIT, ord(str(int(plain))), 2, 0, False
    if category[0] in "LMN" or plain.isalpha():
        kind, width = _SCRIPTS.get(script, (LETTER, 2))
        lower = plain.casefold()[0]
        folded = unicodedata.normalize("NFD", lower)[0] if kind == LETTER else lower
        sounds = 0 if kind == UNSPACED else _sounds(anyascii(char).lower())
        return kind, ord(folded), width, sounds, char.isupper()
    sign = "-" if category == "Pd" else '"' if category in ("Pi", "Pf") else plain
    sign = _SIGNS.get(sign, sign)
    kind = JOINER if plain in "'’-" else SIGN
    return kind, ord(char if sign.isspace() else sign), WORD_WIDTH, 0, False


@cache
def _sounds(latin: str) -> int:
    """The consonants, those that sound alike as one, packed with the first in the lowest bits."""
    codes = [_SOUNDS[letter] for letter in latin if letter in _SOUNDS][:4]
    return sum(code << SOUND_BITS * place for place, code in enumerate(codes))
