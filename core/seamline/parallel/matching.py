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

_NEAR, _AHEAD = 8, 200  # In sentences from the last one found.
_OPENINGS = (5, 10, 20, 40)  # An edited cell is looked for by about this many first characters.
_CANDIDATES = 10

Run = tuple[int, ...]
"""The indices of some sentences, in order."""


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
        self._openings: dict[int, list[str]] = {}
        self._used: set[int] = set()
        self._next = 0

    def find(self, text: str) -> Run | None:
        """The sentences that a cell holds; None if nothing is like it."""
        cell = _tight(text)
        if not cell:
            return ()
        run = self._verbatim(cell, self._next, self._next) or self._search(cell)
        if not run:
            return None
        self._used.update(run)
        self._next = run[-1] + 1
        return run

    def _search(self, cell: str) -> Run:
        """Look ever further afield, until a run is like enough."""
        likeness, best = 0.0, Run()
        for enough, runs in self._candidates(cell):
            likeness, best = max((likeness, best), self._best(cell, runs), key=lambda pair: pair[0])
            if likeness >= enough:
                break
        return best if likeness >= _RECOGNISABLE else ()

    def _candidates(self, cell: str) -> Iterator[tuple[float, Iterable[Run]]]:
        here, end = self._next, len(self._keys)
        exact = [self._verbatim(cell, here, here + _AHEAD), self._with_gaps(cell)]
        yield _SAME_LETTERS - _MOST_SKIP_COST, [*self._runs_from(cell, [here]), *exact]
        yield _LIGHTLY_EDITED, self._runs_from(cell, range(here + 1, min(here + _NEAR, end)))
        yield _LIGHTLY_EDITED, self._runs_from(cell, self._opening_alike(cell, here, here + _AHEAD))
        yield _LIGHTLY_EDITED, [self._verbatim(cell, here, end) or self._verbatim(cell, 0, here)]
        yield _LIGHTLY_EDITED, self._runs_from(cell, self._opening_alike(cell, 0, end))

    def _verbatim(self, cell: str, first: int, last: int) -> Run:
        """The first free run that is the cell, and starts at a sentence from `first` to `last`."""
        offsets = self._offsets
        limit = offsets[min(last, len(self._keys))] + len(cell)
        while (at := self._text.find(cell, offsets[first], limit)) >= 0:
            start, stop = bisect_left(offsets, at), bisect_left(offsets, at + len(cell))
            run = range(start, stop)
            whole = (offsets[start], offsets[stop]) == (at, at + len(cell))
            if whole and self._used.isdisjoint(run):
                return tuple(run)
            first = start + (offsets[start] == at)
        return ()

    def _with_gaps(self, cell: str) -> Run:
        """Free sentences nearby that make up the cell, as when a caption cuts a sentence."""
        run, at, index = [], 0, max(self._next - _NEAR, 0)
        limit = self._next + _NEAR
        while at < len(cell) and index < min(limit, len(self._keys)):
            if index not in self._used and cell.startswith(self._keys[index], at):
                run.append(index)
                at, limit = at + len(self._keys[index]), max(limit, index + _AHEAD)
            index += 1
        return tuple(run) if at == len(cell) else ()

    def _opening_alike(self, cell: str, first: int, stop: int) -> list[int]:
        """The sentences from `first` to `stop` that begin most like the cell."""
        size = min(_OPENINGS, key=lambda size: abs(size - len(cell)))
        if size not in self._openings:
            self._openings[size] = [self._text[at : at + size] for at in self._offsets[:-1]]
        choices = self._openings[size][first:stop]
        alike = process.extract(cell[:size], choices, scorer=fuzz.ratio, limit=_CANDIDATES)
        return [first + int(index) for _, _, index in alike]

    def _runs_from(self, cell: str, starts: Iterable[int]) -> Iterator[Run]:
        """The free runs of about the cell's length."""
        for start in starts:
            end = bisect_left(self._offsets, self._offsets[start] + len(cell))
            for stop in range(max(end - 2, start + 1), min(end + 1, len(self._keys)) + 1):
                if self._used.isdisjoint(run := range(start, stop)):
                    yield tuple(run)

    @cached_property
    def _letter_keys(self) -> list[str]:
        return [_letters(key) for key in self._keys]

    def _best(self, cell: str, runs: Iterable[Run]) -> tuple[float, Run]:
        """The likest run. Punctuation counts only where it tells two runs apart."""
        letters = _letters(cell)
        best, chosen = (0.0, 0.0), Run()
        for run in filter(None, runs):
            likeness = fuzz.ratio(cell, "".join([self._keys[index] for index in run]))
            by_letters = fuzz.ratio(letters, "".join([self._letter_keys[index] for index in run]))
            lenient = max(likeness, by_letters * _SAME_LETTERS / 100 if letters else 0)
            skip = min(abs(run[0] - self._next) * _SKIP_COST, _MOST_SKIP_COST)
            if (lenient - skip, likeness) > best:
                best, chosen = (lenient - skip, likeness), run
        return best[0], chosen
