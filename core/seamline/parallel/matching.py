"""Find the raw sentences behind a cell of an aligned file, which a person may have edited."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from rapidfuzz import fuzz, process

# Likeness runs from 0 to 100.
_SAME_LETTERS = 99  # Only the punctuation differs.
_LIGHTLY_EDITED = 85  # Good enough to stop looking.
_RECOGNISABLE = 60  # Unrelated sentences of one language reach about 45.
_SKIP_COST, _MOST_SKIP_COST = 0.5, 1.5  # For each sentence between a run and the last one found.

_NEAR, _AHEAD = 8, 200  # How many sentences on to look for an edited cell, and for a verbatim one.
_OPENING = 40  # The characters by which an edited cell is looked for in the whole side.


def _tight(text: str) -> str:
    """Text as it stays through tokenising and recasing."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def _letters(tight: str) -> str:
    return "".join(filter(str.isalnum, tight))


class SentenceFinder:
    """Finds cells in one side, each sentence at most once. Cells in order are found quickest."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._keys = [_tight(sentence) for sentence in sentences]
        self._text = "".join(self._keys)
        self._offsets = list(accumulate(map(len, self._keys), initial=0))
        self._used = bytearray(len(sentences))
        self._next = 0

    def find(self, text: str) -> range | None:
        """The indices of the run of sentences that a cell holds; None if nothing is like it."""
        cell = _tight(text)
        if not cell:
            return range(0)
        run = self._verbatim(cell, self._next, self._next) or self._search(cell)
        if run:
            self._used[run.start : run.stop] = b"\1" * len(run)
            self._next = run.stop
        return run

    def _search(self, cell: str) -> range | None:
        best = self._best(cell, self._runs_from(cell, [self._next]))
        if best[0] < _SAME_LETTERS:
            near = self._runs_from(cell, range(self._next + 1, self._next + _NEAR))
            ahead = self._verbatim(cell, self._next, self._next + _AHEAD)
            best = self._best(cell, [best[1], ahead, *near])
        if best[0] < _LIGHTLY_EDITED:
            end = len(self._keys)
            if far := self._verbatim(cell, self._next, end) or self._verbatim(cell, 0, self._next):
                return far
            similar = process.extract(cell[:_OPENING], self._openings, scorer=fuzz.ratio, limit=5)
            starts = [int(index) for _, _, index in similar]
            best = self._best(cell, [best[1], *self._runs_from(cell, starts)])
        return best[1] if best[0] >= _RECOGNISABLE else None

    @cached_property
    def _openings(self) -> list[str]:
        return [self._text[offset : offset + _OPENING] for offset in self._offsets[:-1]]

    def _verbatim(self, cell: str, first: int, last: int) -> range | None:
        """The first free run that is the cell, and starts at a sentence from `first` to `last`."""
        offsets = self._offsets
        limit = offsets[min(last, len(self._keys))] + len(cell)
        while (at := self._text.find(cell, offsets[first], limit)) >= 0:
            start, stop = bisect_left(offsets, at), bisect_left(offsets, at + len(cell))
            run = range(start, stop)
            if (offsets[start], offsets[stop]) == (at, at + len(cell)) and self._is_free(run):
                return run
            first = start + (offsets[start] == at)
        return None

    def _runs_from(self, cell: str, starts: Iterable[int]) -> Iterator[range]:
        """The free runs of about the cell's length."""
        for start in starts:
            if start < len(self._keys):
                end = bisect_left(self._offsets, self._offsets[start] + len(cell))
                stops = range(max(end - 2, start + 1), min(end + 1, len(self._keys)) + 1)
                yield from filter(self._is_free, (range(start, stop) for stop in stops))

    def _is_free(self, run: range) -> bool:
        return self._used.find(1, run.start, run.stop) < 0

    def _best(self, cell: str, runs: Iterable[range | None]) -> tuple[float, range | None]:
        letters = _letters(cell)
        best: tuple[float, float] = (0, 0)
        chosen = None
        for run in filter(None, runs):
            text = self._text[self._offsets[run.start] : self._offsets[run.stop]]
            likeness = fuzz.ratio(cell, text)
            by_letters = fuzz.ratio(letters, _letters(text)) * _SAME_LETTERS / 100 if letters else 0
            skip = min(abs(run.start - self._next) * _SKIP_COST, _MOST_SKIP_COST)
            if (score := (max(likeness, by_letters) - skip, likeness)) > best:
                best, chosen = score, run
        return best[0], chosen
