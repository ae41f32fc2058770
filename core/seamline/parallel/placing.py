"""Between beads, which are line numbers, and rows, which are text."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from seamline.alignment.beads import Bead
from seamline.parallel.aligned import AlignedText, Marker, Pair, Row
from seamline.parallel.corpus import Corpus, Side
from seamline.text import counted, quoted

_MARKERS_NAMED = 5


def place(beads: Iterable[Bead], corpus: Corpus) -> AlignedText:
    """The rows for beads of sentence indices, with every marker of both sides among them.

    Markers that could not be matched by title or count are paired where the beads bring them
    together. A warning names those that stay alone.
    """
    source, target = corpus.source, corpus.target
    markers = _MarkerQueue(corpus)
    placed: list[tuple[Row, Bead]] = []
    for bead in beads:
        placed += markers.before(bead)
        confidence = None if bead.confidence is None else round(bead.confidence, 3)
        row = Pair(
            _pick(source.sentences, bead.source), _pick(target.sentences, bead.target), confidence
        )
        lines = Bead(
            tuple([source.sentence_lines[i] for i in bead.source]),
            tuple([target.sentence_lines[j] for j in bead.target]),
            confidence,
        )
        placed.append((row, lines))
    placed += markers.before(Bead((len(source.sentences),), (len(target.sentences),)))
    lone = [lines for row, lines in placed if isinstance(row, Marker) and not row.matched]
    return AlignedText(
        [row for row, _ in placed],
        [lines for _, lines in placed],
        corpus,
        warnings=_lone_marker_warnings(lone, corpus),
    )


def sentence_beads(beads: Iterable[Bead], corpus: Corpus) -> list[Bead]:
    """Beads of line numbers as beads of sentence indices, without marker and blank lines."""
    source, target = (
        {line: index for index, line in enumerate(side.sentence_lines)}
        for side in (corpus.source, corpus.target)
    )
    converted = (
        Bead(
            tuple(source[line] for line in bead.source if line in source),
            tuple(target[line] for line in bead.target if line in target),
            bead.confidence,
        )
        for bead in beads
    )
    return [bead for bead in converted if bead.source or bead.target]


def row_beads(text: AlignedText) -> Sequence[Bead]:
    """Each row's line numbers. Where these are not known, the sides are taken to have no blanks."""
    if text.beads is not None:
        return text.beads
    beads, i, j = [], 0, 0
    for row in text.rows:
        if isinstance(row, Pair):
            n, m, confidence = len(row.source), len(row.target), row.certainty
        else:
            n, m, confidence = bool(row.source), bool(row.target), None
        beads.append(Bead(tuple(range(i, i + n)), tuple(range(j, j + m)), confidence))
        i, j = i + n, j + m
    return beads


def line_beads(text: AlignedText) -> list[Bead]:
    """Each row's line numbers and, as Vecalign and hunalign would give, beads for blank lines."""
    if text.corpus is None:
        return list(row_beads(text))
    source, target = _Blanks(text.corpus.source), _Blanks(text.corpus.target)
    if not source.waiting and not target.waiting:
        return list(row_beads(text))
    end = Bead((len(text.corpus.source.lines),), (len(text.corpus.target.lines),))
    beads = []
    for bead in (*row_beads(text), end):
        for i, j in zip_longest(source.before(bead.source), target.before(bead.target)):
            beads.append(Bead(_lines(i), _lines(j)))
        beads.append(bead)
    return beads[:-1]


def _pick(sentences: list[str], indices: tuple[int, ...]) -> tuple[str, ...]:
    return tuple([sentences[index] for index in indices])


def _lines(line: int | None) -> tuple[int, ...]:
    return () if line is None else (line,)


class _Blanks:
    def __init__(self, side: Side) -> None:
        used = {*side.sentence_lines, *side.marker_lines}
        self.waiting = deque(line for line in range(len(side.lines)) if line not in used)

    def before(self, lines: tuple[int, ...]) -> Iterator[int]:
        while lines and self.waiting and self.waiting[0] < lines[0]:
            yield self.waiting.popleft()


class _SideMarkers:
    """One side's markers that are yet to be placed."""

    def __init__(self, side: Side, matched: set[int]) -> None:
        self.side, self.matched = side, matched
        self.waiting = deque(side.marker_lines)
        self.passed = 0

    def reached(self) -> int | None:
        """The next marker, if every sentence above it has been placed."""
        if self.waiting and self.side.sentences_before(self.waiting[0]) <= self.passed:
            return self.waiting[0]
        return None

    def take(self, wanted: bool) -> tuple[str, tuple[int, ...]]:
        if not wanted:
            return "", ()
        line = self.waiting.popleft()
        return self.side.lines[line].rstrip(), (line,)


class _MarkerQueue:
    def __init__(self, corpus: Corpus) -> None:
        self.source = _SideMarkers(corpus.source, {i for i, _ in corpus.matched})
        self.target = _SideMarkers(corpus.target, {j for _, j in corpus.matched})

    def before(self, bead: Bead) -> Iterator[tuple[Row, Bead]]:
        """The marker rows that come before a bead, which then counts as placed."""
        if not self.source.waiting and not self.target.waiting:
            return
        sides = ((self.source, bead.source), (self.target, bead.target))
        for side, indices in sides:
            side.passed = max(side.passed, min(indices, default=0))
        while any(due := self._due(bead)):
            (source, i), (target, j) = self.source.take(due[0]), self.target.take(due[1])
            yield Marker(source, target), Bead(i, j)
        for side, indices in sides:
            side.passed = max(side.passed, max(indices, default=-1) + 1)

    def _due(self, bead: Bead) -> tuple[bool, bool]:
        """Which sides give a marker to the next row. A lone one waits as long as it can."""
        i, j = self.source.reached(), self.target.reached()
        source_free = i is not None and i not in self.source.matched
        target_free = j is not None and j not in self.target.matched
        if i is not None and j is not None:
            return (True, True) if source_free == target_free else (source_free, target_free)
        return source_free and bool(bead.source), target_free and bool(bead.target)


def _lone_marker_warnings(lone: list[Bead], corpus: Corpus) -> list[str]:
    warnings = []
    for bead in lone[:_MARKERS_NAMED]:
        side, other = (
            (corpus.source, corpus.target) if bead.source else (corpus.target, corpus.source)
        )
        (line,) = bead.source or bead.target
        warnings.append(
            f"{side.name}:{line + 1}: the marker {quoted(side.lines[line])} has no partner in "
            f"{other.name}; it is kept, but is no boundary"
        )
    if more := len(lone[_MARKERS_NAMED:]):
        warnings.append(f"{counted(more, 'more marker has', 'more markers have')} no partner")
    return warnings
