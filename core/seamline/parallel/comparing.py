"""What two texts that should translate each other can be seen to disagree on."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

_URL = re.compile(r"(?:https?://|www\.)[!#-&*-;=?-Z_a-z~]*[A-Za-z0-9]", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(?:(?:[.,:'’٫٬]|[.,]? (?=\d{3}(?!\d)))\d+)*")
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
    """The one number of each side that the other lacks, if no convention explains them.

    A number on one side alone is no conflict: the other spells it out, or names the month.
    """
    left, right = (list(_NUMBER.finditer(_URL.sub(_blanked, text))) for text in (source, target))
    if not left or len(left) != len(right) or _figures(left) == _figures(right):
        return None
    only_left, only_right = _lacking(left, right), _lacking(right, left)
    if len(only_left) != 1 or len(only_right) != 1:
        return None
    clash = Clash(only_left[0], only_right[0])
    return None if _is_convention(_groups(clash.source), _groups(clash.target)) else clash


def is_copied_sentence(text: str) -> bool:
    """Whether a text that both sides have needed translating. Names, titles and codes do not."""
    words = _LETTERS.findall(_URL.sub("", text))
    plain = [word for word in words if not word[0].isupper()]
    if len(words) >= _FEWEST_COPIED_WORDS:
        return 2 * len(plain) >= len(words)
    return sum(len(word) for word in plain if not word.islower()) >= 3 * _FEWEST_COPIED_WORDS


def _address(url: str) -> str:
    return re.sub(r"^(?:https?://)?(?:www\.)?", "", url.lower())


def _blanked(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _groups(number: re.Match[str]) -> list[str]:
    """A number's runs of digits, in ASCII."""
    runs = _DIGITS.findall(number[0])
    return [r if r.isascii() else "".join(str(unicodedata.decimal(d)) for d in r) for r in runs]


def _significant(number: re.Match[str]) -> str:
    """What stays the same between `1,500,000`, `1.5 million` and `150万`."""
    return "".join(_groups(number)).strip("0")


def _figures(numbers: list[re.Match[str]]) -> Counter[str]:
    """What stays the same when a date is reordered, or a large number is grouped otherwise."""
    return Counter(digit for number in numbers for digit in _significant(number) if digit != "0")


def _lacking(numbers: list[re.Match[str]], others: list[re.Match[str]]) -> list[re.Match[str]]:
    known = set(map(_significant, others))
    return [number for number in numbers if _significant(number) not in known]


def _is_convention(one: list[str], other: list[str]) -> bool:
    """Whether two numbers may be one time of day, one year in two calendars, or one measure."""
    if max(len(one[0]), len(other[0])) > 18:
        return False
    small, large = sorted((int(one[0]), int(other[0])))
    return large - small in (12, 543) or large % 100 == small
