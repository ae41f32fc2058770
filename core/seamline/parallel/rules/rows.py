"""Rules that see one row of an aligned file or a review."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from seamline.checking.block import Block, Mask
from seamline.checking.findings import Fault
from seamline.checking.rule import Example, Fold, Stage, most_rows, row_rule
from seamline.parallel.aligned import DOUBTFUL_BELOW, Pair, Row
from seamline.parallel.doubts import doubts
from seamline.parallel.formats.tabular import (
    CONFIRMED,
    Malformed,
    parse_confidence,
    parse_row,
    render_confidence,
)


class Line:
    """A line of parallel text. `review`, its file's layout, says if it has a confidence."""

    def __init__(self, text: str, review: bool) -> None:
        self.text = text
        self.review = review

    @cached_property
    def row(self) -> Row | Malformed | None:
        """The line as a row of `review` or `tsv`."""
        return parse_row(self.text, review=self.review)


def _confidences(block: Block[bool]) -> NDArray[np.float64]:
    """Each line's third column: infinite where it is empty or `ok`, and NaN for nonsense."""
    written = block.column(2)
    values = {text: parse_confidence(text) for text in set(written)}
    values |= {"": np.inf, CONFIRMED: np.inf}
    return np.array([values[text] for text in written], np.float64)


def _maybe_malformed(block: Block[bool]) -> Mask:
    odd: Mask = block.tabs != 1 + block.layout
    return odd | np.isnan(block.once(_confidences)) if block.layout else odd


@row_rule(
    "malformed-row",
    "error",
    kinds=("aligned", "review"),
    stage=Stage.SHAPE,
    screen=_maybe_malformed,
    fold=Fold(when=most_rows),
    example=Example(
        "ferry.review.tsv",
        "Bring boots! Bringt Stiefel mit!\n",
        "Bring boots!\tBringt Stiefel mit!\tok\n",
    ),
)
def malformed_row(line: Line) -> Iterator[Fault]:
    """A row is neither a marker nor a source and a target with one tab between them.

    In a review, a third column holds a confidence or `ok`. Such a row cannot be converted,
    exported or realigned.
    """
    if isinstance(row := line.row, Malformed):
        yield Fault(row.start, row.end, f"{row.message[0].upper()}{row.message[1:]}.")


@row_rule(
    "doubtful-pair",
    "warning",
    kinds=("review",),
    stage=Stage.SENSE,
    screen=lambda block: block.once(_confidences) < DOUBTFUL_BELOW,
    example=Example(
        "ferry.review.tsv",
        "It rains. ~~~ Bring boots!\tBringt Stiefel mit!\t0.412\n",
        "It rains.\t\tok\nBring boots!\tBringt Stiefel mit!\tok\n",
    ),
)
def doubtful_pair(line: Line) -> Iterator[Fault]:
    """The aligner was unsure of a pair, and nobody has confirmed it.

    Correct the row, or confirm it by writing `ok` for its confidence. An editor has actions
    for both. There is no fix, because only a reader can tell.
    """
    if isinstance(pair := line.row, Pair) and pair.doubtful:
        confidence = render_confidence(pair.confidence)
        message = f"Doubtful pair (confidence {confidence}): {'; '.join(doubts(pair))}."
        yield Fault(0, len(line.text), message)
