"""Where the morphemes of a file occur, kept up to date a few hundred lines at a time."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

_PIECE_LINES = 500


class _Piece(NamedTuple):
    lines: list[str]
    splits: str
    """The second column, with a space on either side of each line."""


class Concordance:
    """An index of the second column.

    Attributes:
        firsts: How often each morpheme starts a word.
        laters: How often each continues one.
    """

    def __init__(self) -> None:
        self.firsts: Counter[str] = Counter()
        self.laters: Counter[str] = Counter()
        self._pieces: list[_Piece] = []

    def count(self, morpheme: str) -> int:
        """How often a morpheme occurs."""
        return self.firsts[morpheme] + self.laters[morpheme]

    def rows_with(self, morpheme: str) -> Iterator[tuple[int, str]]:
        """The index and the text of each line that has a morpheme."""
        first, wanted, left = 0, f" {morpheme} ", self.count(morpheme)
        for lines, splits in self._pieces:
            if left > 0 and wanted in splits:
                for offset, split in enumerate(splits.split("\n")):
                    if wanted in split:
                        left -= split.split(" ").count(morpheme)
                        yield first + offset, lines[offset]
            first += len(lines)

    def update(self, lines: list[str]) -> Iterator[None]:
        """Index `lines`, which must not change meanwhile, in place of the lines indexed before.

        Pieces that still stand at the top or the bottom are kept. It yields after each short step.
        """
        start, stop, top, bottom = 0, len(lines), 0, len(self._pieces)
        while top < bottom and _stands(self._pieces[top], lines, start, stop):
            start, top = start + len(self._pieces[top].lines), top + 1
        while top < bottom:
            piece = self._pieces[bottom - 1]
            if len(piece.lines) > stop - start:
                break
            if not _stands(piece, lines, stop - len(piece.lines), stop):
                break
            stop, bottom = stop - len(piece.lines), bottom - 1
        for _ in range(top, bottom):
            self._tally(_column(self._pieces.pop(top).lines), -1)
            yield
        count = -((start - stop) // _PIECE_LINES)
        for number in range(count):
            some = lines[
                start + (stop - start) * number // count : start
                + (stop - start) * (number + 1) // count
            ]
            column = _column(some)
            self._tally(column, 1)
            self._pieces.insert(top + number, _Piece(some, column.replace(" @@", " ")))
            yield

    def _tally(self, column: str, sign: int) -> None:
        for piece, times in Counter(column.split(" ")).items():
            counts = self.laters if piece.startswith("@@") else self.firsts
            if (morpheme := piece.removeprefix("@@")) not in ("", "\n"):
                counts[morpheme] = counts.get(morpheme, 0) + sign * times
                if not counts[morpheme]:
                    del counts[morpheme]


def _stands(piece: _Piece, lines: list[str], start: int, stop: int) -> bool:
    return lines[start : min(start + len(piece.lines), stop)] == piece.lines


def _column(lines: list[str]) -> str:
    splits = (line.partition("\t")[2].partition("\t")[0] for line in lines)
    return " " + " \n ".join(splits) + " "
