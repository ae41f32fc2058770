"""Per-line data that follows edits without being rebuilt."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from seamline.checking.block import Numbers
from seamline.checking.findings import Fault


class Column:
    """One value a line. It keeps spare room, since moving memory is far cheaper than getting it."""

    def __init__(self, dtype: DTypeLike) -> None:
        self._room: NDArray[Any] = np.empty(0, dtype)
        self.values = self._room

    def splice(self, start: int, stop: int, new: NDArray[Any]) -> None:
        """Replace `values[start:stop]`."""
        tail = self.values[stop:]
        end = start + len(new)
        size = end + len(tail)
        if size > len(self._room):
            self._room = np.empty(size + size // 2, self._room.dtype)
            self._room[:start] = self.values[:start]
        self._room[end:size] = tail
        self._room[start:end] = new
        self.values = self._room[:size]


class Faults:
    """One rule's faults, in line order."""

    def __init__(self) -> None:
        self._lines = Column(np.int64)
        self.faults: list[Fault] = []

    @property
    def lines(self) -> Numbers:
        """The line of each fault."""
        return self._lines.values

    def splice(self, start: int, stop: int, size: int, new: Sequence[tuple[int, Fault]]) -> None:
        """Lines `start:stop` became `size` lines; `new` has their faults, counted from `start`."""
        first, last = np.searchsorted(self.lines, (start, stop)).tolist()
        self.lines[last:] += size - (stop - start)
        self._lines.splice(first, last, np.array([start + offset for offset, _ in new], np.int64))
        self.faults[first:last] = [fault for _, fault in new]
