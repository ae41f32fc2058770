"""A run of lines as arrays, so that a rule can pick out its suspects without a loop over rows."""

from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from itertools import pairwise
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int64]
CharTest = Callable[[str], bool]

_OTHER = 127
_FEW_CHARACTERS = 6
"""Up to this many, comparing with each one beats a table."""

L = TypeVar("L")
T = TypeVar("T")


class Block(Generic[L]):
    """Some lines, and the layout of their file. A *position* is an offset in the joined lines."""

    def __init__(self, lines: Sequence[str], layout: L) -> None:
        self.lines = lines
        self.layout = layout
        self._found: dict[str, Numbers] = {}
        self._shared: dict[object, Any] = {}

    def __len__(self) -> int:
        return len(self.lines)

    def once(self, work: Callable[["Block[L]"], T]) -> T:
        """`work(self)`, computed once however many screens ask for it."""
        if work not in self._shared:
            self._shared[work] = work(self)
        result: T = self._shared[work]
        return result

    def every(self, suspect: bool = True) -> Mask:
        """The same answer for each line."""
        return np.full(len(self), suspect)

    def containing(self, *literals: str) -> Mask:
        """The lines that contain any of the literals. `\\n` stands for either edge of a line."""
        mask = self.every(False)
        for literal in literals:
            if len(found := self.find(literal)):
                mask[self.line_of(found + literal.startswith("\n"))] = True
        return mask

    def holding(self, test: CharTest) -> Mask:
        """The lines with a character that passes a test."""
        return self.marking(self.where(test))

    def marking(self, positions: Numbers) -> Mask:
        """The lines in which the positions lie."""
        mask = self.every(False)
        mask[self.line_of(positions)] = True
        return mask

    def tally(self, positions: Numbers) -> Numbers:
        """How many of the ascending positions lie in each line."""
        return np.diff(np.searchsorted(positions, self._breaks, side="right"))

    def line_of(self, positions: Numbers) -> Numbers:
        """The line in which each position lies; a line's end belongs to it."""
        return np.minimum(np.searchsorted(self._breaks, positions) - 1, len(self) - 1)

    def find(self, literal: str) -> Numbers:
        """The positions at which a literal starts."""
        if literal not in self._found:
            if not self._may_hold(literal):
                found = np.empty(0, np.int64)
            elif len(literal) == 1:
                codes = self._narrow if ord(literal) < _OTHER else self.codes
                found = np.flatnonzero(codes == ord(literal))
            elif literal[1:] in self._found:
                starts = self._found[literal[1:]] - 1
                found = starts[(self.codes.take(starts) == ord(literal[0])) & (starts >= 0)]
            else:
                starts = self.find(literal[:-1])
                starts = starts[: np.searchsorted(starts, len(self.codes) - len(literal) + 1)]
                found = starts[self.codes[len(literal) - 1 :].take(starts) == ord(literal[-1])]
            self._found[literal] = found
        return self._found[literal]

    def where(self, test: CharTest, among: Numbers | None = None) -> Numbers:
        """The positions, of all or `among` some, whose character passes a test."""
        passing = [ord(char) for char in self.alphabet if char != "\n" and test(char)]
        if not passing:
            return np.empty(0, np.int64)
        if among is None and len(passing) <= _FEW_CHARACTERS:
            return np.flatnonzero(reduce(np.logical_or, (self.codes == code for code in passing)))
        table = np.zeros(max(passing) + 2, np.bool_)
        table[passing] = True
        if among is None:
            return np.flatnonzero(table.take(self.codes, mode="clip"))
        return among[table.take(self.codes.take(among), mode="clip")]

    def column(self, index: int) -> list[str]:
        """One tab-separated column, with an empty string for each line that lacks it."""
        width = int(self.tabs[0]) + 1
        if (self.tabs == width - 1).all():
            return self._fields[index:-1:width] if index < width else [""] * len(self)
        firsts = np.cumsum(self.tabs + 1) - self.tabs - 1
        wanted = np.where(self.tabs >= index, firsts + index, -1)
        return list(map(self._fields.__getitem__, wanted.tolist()))

    @cached_property
    def text(self) -> str:
        """The lines, each with its end."""
        return "\n".join(self.lines) + "\n"

    @cached_property
    def codes(self) -> NDArray[np.uint32]:
        """The code point at each position. Position 0 is a line break before the first line."""
        return np.frombuffer(("\n" + self.text).encode("utf-32-le", "surrogatepass"), np.uint32)

    @cached_property
    def alphabet(self) -> frozenset[str]:
        """The distinct characters."""
        common = np.flatnonzero(self._pairs[:_OTHER].any(axis=1))
        others = np.flatnonzero(
            np.bincount(self.codes.take(np.flatnonzero(self._narrow == _OTHER)))
        )
        return frozenset(map(chr, [*common.tolist(), *others.tolist()]))

    @cached_property
    def tabs(self) -> Numbers:
        """The number of tabs in each line."""
        return self.tally(self.find("\t"))

    @cached_property
    def lengths(self) -> Numbers:
        """The number of characters in each line."""
        return np.diff(self._breaks) - 1

    @cached_property
    def starts(self) -> Numbers:
        """The position at which each line starts."""
        return self._breaks[:-1] + 1

    @cached_property
    def _breaks(self) -> Numbers:
        return self.find("\n")

    @cached_property
    def _narrow(self) -> NDArray[np.uint8]:
        """One byte for each position: its ASCII code, or `_OTHER`."""
        return np.minimum(self.codes, _OTHER).astype(np.uint8)

    @cached_property
    def _pairs(self) -> Mask:
        """Whether one narrow code is ever followed by another. It rules out most searches."""
        seen = np.zeros(1 << 16, np.bool_)
        for pairs in (self._narrow, self._narrow[1:]):
            seen[pairs[: len(pairs) // 2 * 2].view("<u2").astype(np.intp)] = True
        return seen.reshape(256, 256).T[: _OTHER + 1, : _OTHER + 1]

    def _may_hold(self, literal: str) -> bool:
        if len(literal) == 1:
            return literal in "\n\t" or literal in self.alphabet
        codes = [min(ord(char), _OTHER) for char in literal]
        return all(self._pairs[pair] for pair in pairwise(codes))

    @cached_property
    def _fields(self) -> list[str]:
        return self.text.replace("\n", "\t").split("\t")


def hashes(texts: Sequence[str]) -> Numbers:
    """A 64-bit number for each text, valid in this process. The empty text gives 0."""
    return np.fromiter(map(hash, texts), np.int64, len(texts))
