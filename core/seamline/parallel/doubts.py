"""Why a pair may be wrong, in words. The aligner gives only a number; this reads the row."""

from collections.abc import Sequence

from seamline.parallel.aligned import Pair
from seamline.parallel.comparing import clashing_numbers
from seamline.parallel.formats.tabular import parse_row
from seamline.text import counted, quoted

_ROWS_AROUND = 100
_UNUSUAL_RATIO = 1.5
_SHORT = 10
"""Added to both lengths, since a few characters more or less mean nothing in a short text."""


def doubts(pair: Pair, ratio: float | None = None) -> list[str]:
    """What speaks against a pair. `ratio` is its document's, from `ratio_around`."""
    if not pair.source or not pair.target:
        return [f"nothing in the {'target' if pair.source else 'source'} is paired with it"]
    source, target = " ".join(pair.source), " ".join(pair.target)
    found = []
    if len(pair.source) > 1 or len(pair.target) > 1:
        found.append(f"it pairs {counted(len(pair.source), 'sentence')} with {len(pair.target)}")
    if ratio:
        excess = (len(target) + _SHORT) / (ratio * len(source) + _SHORT)
        if max(excess, 1 / excess) > _UNUSUAL_RATIO:
            longer = "target" if excess > 1 else "source"
            found.append(f"the {longer} is {max(excess, 1 / excess):.1f} times as long as expected")
    if clash := clashing_numbers(source, target):
        found.append(f"{quoted(clash.source[0])} stands against {quoted(clash.target[0])}")
    if _asks(source) != _asks(target):
        found.append(f"only the {'source' if _asks(source) else 'target'} has a question mark")
    return found or ["a sentence here may belong to the row above or below"]


def ratio_around(lines: Sequence[str], line: int) -> float | None:
    """Target characters for each source character, in a review's whole pairs near a line."""
    rows = map(parse_row, lines[max(line - _ROWS_AROUND, 0) : line + _ROWS_AROUND])
    whole = [row for row in rows if isinstance(row, Pair) and row.source and row.target]
    source = sum(len(text) for pair in whole for text in pair.source)
    return sum(len(text) for pair in whole for text in pair.target) / source if whole else None


def _asks(text: str) -> bool:
    return any(mark in text for mark in "?？؟")
