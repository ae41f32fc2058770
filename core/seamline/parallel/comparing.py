"""What two texts that should translate each other can be seen to disagree on."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container
from typing import NamedTuple

_URL = re.compile(r"(?:https?://|www\.)[!#-&*-;=?-Z_a-z~]*[A-Za-z0-9]", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(?:(?:[.,:'’٫٬]|[.,]? (?=\d{3}(?!\d)))\d+)*")
_IMPERIAL = re.compile(
    r"\d[ -]?(?:square |sq |degrees|°|(?:miles?|mph|feet|foot|ft|inch(?:es)?|yards?|acres?|pounds?"
    r"|lbs?|ounces?|oz|gallons?|pints?|stone|knots|leagues|fathoms)\b)|\b\d0s\b"
)
"""Measures that translators convert."""
_DIGITS = re.compile(r"\d+")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_FEWEST_COPIED_WORDS = 4


class Clash(NamedTuple):
    """A part of the source, and the part of the target that contradicts it."""

    source: re.Match[str]
    target: re.Match[str]


def clashing_urls(source: str, target: str) -> Clash | None:
    """An address that only the source has, if the target has one of its own instead."""
    left, right = (
        {_address(match[0]): match for match in _URL.finditer(text)} for text in (source, target)
    )
    only_left = [match for key, match in left.items() if key not in right]
    only_right = [match for key, match in right.items() if key not in left]
    return Clash(only_left[0], only_right[0]) if only_left and only_right else None


def clashing_numbers(source: str, target: str) -> Clash | None:
    """Two numbers that look like one and the same, but differ in a way that nothing explains.

    A number on one side alone is no conflict: the other spells it out, or names the month.
    """
    left, right = (list(_NUMBER.finditer(_URL.sub(_blanked, text))) for text in (source, target))
    if len(left) != len(right) or _parts(left) == _parts(right):
        return None
    if _IMPERIAL.search(source) or _IMPERIAL.search(target):
        return None
    only_left, only_right = _lacking(left, right), _lacking(right, left)
    clashes = list(map(Clash, only_left, only_right))
    is_plain = clashes and len(only_left) == len(only_right) and all(map(_is_plain, clashes))
    return clashes[0] if is_plain else None


def is_copied_sentence(text: str, vocabulary: Container[str] | None = None) -> bool:
    """Whether a text that both sides have needed translating. Names, titles and codes do not.

    Nor does a text whose words are foreign to the `vocabulary` of both sides.
    """
    words = words_of(_URL.sub("", text))
    plain = [word for word in words if not word[0].isupper()]
    if len(words) < _FEWEST_COPIED_WORDS:  # Scripts without case may have no spaces either.
        return sum(len(word) for word in plain if not word.islower()) >= 3 * _FEWEST_COPIED_WORDS
    known = words if vocabulary is None else [word for word in words if word in vocabulary]
    return 2 * len(plain) >= len(words) and 3 * len(known) >= len(words)


def words_of(text: str) -> list[str]:
    """The runs of two or more letters."""
    return _LETTERS.findall(text)


def _address(url: str) -> str:
    """Without its scheme, and without the parts that say a language or a country."""
    host, _, rest = re.sub(r"^(?:https?://)?(?:www\.)?", "", url.lower()).partition("/")
    parts = [*host.split(".")[:-1], *re.findall(r"[a-z0-9]+", rest)]
    return " ".join(part for part in parts if not (len(part) == 2 and part.isalpha()))


def _blanked(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _groups(number: re.Match[str]) -> list[str]:
    """A number's runs of digits, in ASCII."""
    runs = _DIGITS.findall(number[0])
    return [r if r.isascii() else "".join(str(unicodedata.decimal(d)) for d in r) for r in runs]


def _significant(number: re.Match[str]) -> str:
    """What stays the same between `1,500,000`, `1.5 million` and `150万`."""
    return "".join(_groups(number)).strip("0")


def _parts(numbers: list[re.Match[str]]) -> Counter[str]:
    """What stays the same when a date is reordered."""
    return Counter(group.lstrip("0") for number in numbers for group in _groups(number))


def _lacking(numbers: list[re.Match[str]], others: list[re.Match[str]]) -> list[re.Match[str]]:
    known = set(map(_significant, others))
    return [number for number in numbers if _significant(number) not in known]


def _is_plain(clash: Clash) -> bool:
    """Whether two numbers look alike, and are not one hour on two clocks or one Thai year."""
    one, other = map(_groups, clash)
    if max(len(one[0]), len(other[0])) < 5 and abs(int(one[0]) - int(other[0])) in (12, 543):
        return False
    short, long = sorted(("".join(one), "".join(other)), key=len)
    return len(short) == len(long) or short in (long[1:], long[:-1])
