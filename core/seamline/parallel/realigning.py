"""Aligning a reviewed text again, round the rows that a person has confirmed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Unpack

from seamline.alignment.beads import Point
from seamline.alignment.options import Progress
from seamline.parallel.aligned import AlignedText, Marker, Pair, Row
from seamline.parallel.aligning import AlignOptions
from seamline.parallel.corpus import Corpus, Side
from seamline.parallel.edits import SIDES, SideName
from seamline.parallel.placing import place, row_beads, sentence_beads


def realign(
    text: AlignedText, *, progress: Progress | None = None, **options: Unpack[AlignOptions]
) -> AlignedText:
    """Align the unconfirmed rows afresh. Confirmed rows and matched markers stay as they are."""
    from seamline.alignment.aligner import align

    placed = list(zip(text.rows, row_beads(AlignedText(text.rows)), strict=True))
    matched = [
        (lines.source[0], lines.target[0])
        for row, lines in placed
        if isinstance(row, Marker) and row.matched
    ]
    source, target = (_side(text.rows, name) for name in SIDES)
    corpus = Corpus(source, target, matched)
    pins = [lines for row, lines in placed if isinstance(row, Pair) and row.confirmed]
    alignment = align(
        source.sentences,
        target.sentences,
        pins=sentence_beads(pins, corpus),
        boundaries=[*corpus.boundaries, *_between_confirmed(text.pairs)],
        progress=progress,
        **options,
    )
    fresh = place(alignment, corpus)
    pinned = {(pin.source, pin.target) for pin in pins}
    rows = [
        replace(row, confidence=None, confirmed=True)
        if isinstance(row, Pair) and (lines.source, lines.target) in pinned
        else row
        for row, lines in zip(fresh.rows, row_beads(fresh), strict=True)
    ]
    return AlignedText(rows, languages=text.languages, warnings=alignment.warnings)


def _between_confirmed(pairs: Sequence[Pair]) -> Iterator[Point]:
    """The places between two confirmed rows. They keep rows that have one side in their order."""
    i = j = 0
    for pair, following in pairwise(pairs):
        i, j = i + len(pair.source), j + len(pair.target)
        if pair.confirmed and following.confirmed:
            yield i, j


def _side(rows: Sequence[Row], name: SideName) -> Side:
    """The raw side that the rows came from. Their text does not decide again what is a marker."""
    lines: list[str] = []
    sentence_lines: list[int] = []
    marker_lines: list[int] = []
    for row in rows:
        if part := getattr(row, name):
            texts = part if isinstance(row, Pair) else (part,)
            numbers = sentence_lines if isinstance(row, Pair) else marker_lines
            numbers += range(len(lines), len(lines) + len(texts))
            lines += texts
    return Side(name, lines, sentence_lines, marker_lines)
