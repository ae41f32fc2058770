"""Splits that a segmenter, trained without them, confidently disagrees with."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from seamline.segmentation.dataset import Dataset
from seamline.segmentation.rows import MARKER
from seamline.segmentation.segmenter.candidate import Candidate
from seamline.segmentation.segmenter.examples import collect, read_row
from seamline.segmentation.segmenter.model import Segmenter
from seamline.segmentation.segmenter.strings import SEAM
from seamline.segmentation.segmenter.tables import name_of

_FOLDS = 5
_BATCH = 5000
_CONFIDENT = 0.9
_IMPLAUSIBLE = 0.003
"""A row is doubted when another split has the first confidence, and its own less than this."""
_CANDIDATES = 8


class Doubt(NamedTuple):
    """A token of a row, counted from 0, and the split that the segmenter prefers."""

    line: int
    token: int
    preferred: Candidate


def find_doubts(rows: Dataset, others: Sequence[Dataset]) -> Iterator[Doubt]:
    """Judge each fifth of the rows by the other four fifths, and by the `others`.

    Rows with the same first column share a fold, so a repeated row cannot vouch for itself.
    """
    labelled = [(line, fields) for line, fields in rows.rows() if any(fields[1:2])]
    folds = [name_of(fields[0].lower()) % _FOLDS for _, fields in labelled]
    for fold in sorted(set(folds)):
        held = [row for row, own in zip(labelled, folds, strict=True) if own == fold]
        lines = list(rows.lines)
        for line, _ in held:
            lines[line] = ""
        examples = collect([replace(rows, lines=lines), *others])
        if examples.entries or examples.tokens:
            segmenter = Segmenter(examples)
            for first in range(0, len(held), _BATCH):
                batch = held[first : first + _BATCH]
                yield from _judge(segmenter, batch, rows.layout.sentences)


def _judge(
    segmenter: Segmenter, rows: list[tuple[int, list[str]]], sentences: bool
) -> Iterator[Doubt]:
    readable = {line: row for line, fields in rows if (row := read_row(fields, sentences))}
    predicted = segmenter.token_splits(
        [tokens for tokens, _ in readable.values()], sentences, _CANDIDATES
    )
    for (line, (_, splits)), tokens in zip(readable.items(), predicted, strict=True):
        for at, (own, ranked) in enumerate(zip(splits, tokens, strict=True)):
            split, chance = ranked[0]
            support = sum(p for other, p in ranked if other.lower() == own.lower())
            if chance >= _CONFIDENT and support < _IMPLAUSIBLE:
                yield Doubt(line, at, Candidate(split.replace(SEAM, MARKER), chance))
