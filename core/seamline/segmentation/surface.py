"""How a word's written form relates to its morphemes, which may be canonical."""

from bisect import bisect_right
from difflib import SequenceMatcher
from itertools import accumulate


def changes(word: str, morphemes: list[str]) -> list[tuple[str, str]]:
    """Each stretch of the joined morphemes that the word spells otherwise, with that spelling.

    `city` and `s` give `("y", "ie")` for `cities`. Spaces are left out.
    """
    joined = "".join(morphemes)
    differences = (
        (joined[start:end], word[first:last].strip())
        for tag, start, end, first, last in _matched(joined, word)
        if tag != "equal"
    )
    return [difference for difference in differences if any(difference)]


def morpheme_at(word: str, morphemes: list[str], column: int) -> int:
    """The index of the morpheme that a character of the written word belongs to."""
    ends = list(accumulate(map(len, morphemes)))
    for _, start, end, first, last in _matched("".join(morphemes), word):
        if first <= column < last:
            return min(bisect_right(ends, min(start + column - first, end - 1)), len(ends) - 1)
    return len(ends) - 1


def _matched(joined: str, word: str) -> list[tuple[str, int, int, int, int]]:
    return list(SequenceMatcher(None, joined, word, autojunk=False).get_opcodes())
