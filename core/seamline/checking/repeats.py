"""Which lines repeat an earlier line's key, kept up to date through edits."""

import numpy as np

from seamline.checking.block import Numbers
from seamline.checking.columns import Column

_UNIQUE, _DUPLICATE, _CONFLICT = range(3)
_SIEVE = 1 << 18
_FEW_KEYS = 16
"""Up to this many changed keys, looking each one up beats sorting all keys again."""


class Repeats:
    """A line that repeats a key is a *conflict* if its value differs from the key's first value.

    Otherwise it is a *duplicate*. A key of 0 repeats nothing; a value of 0 differs from nothing.
    """

    def __init__(self) -> None:
        self._keys = Column(np.int64)
        self._values = Column(np.int64)
        self._state = Column(np.int8)
        self._earlier = Column(np.int32)
        self._changed: set[int] | None = None  # The keys to group again; None for all.

    @property
    def keys(self) -> Numbers:
        """Each line's key; 0 for a line that has none, or that has an error."""
        return self._keys.values

    def duplicates(self) -> Numbers:
        """The lines that repeat a key without contradicting it."""
        return self._lines(_DUPLICATE)

    def conflicts(self) -> Numbers:
        """The lines that give a key another value."""
        return self._lines(_CONFLICT)

    def earlier(self, line: int) -> int:
        """The line that a duplicate repeats, or that a conflict contradicts."""
        return int(self._earlier.values[line])

    def splice(self, start: int, stop: int, keys: Numbers, values: Numbers) -> None:
        """Replace the keys and values of lines `start:stop`."""
        if self._changed is None or len(self._changed) + stop - start + len(keys) > _FEW_KEYS:
            self._changed = None
        else:
            self._changed.update(self.keys[start:stop].tolist(), keys.tolist())
            if shift := len(keys) - (stop - start):
                later = self._earlier.values[stop:]
                np.add(later, shift, out=later, where=later >= stop)
        self._keys.splice(start, stop, keys)
        self._values.splice(start, stop, values)
        self._state.splice(start, stop, np.full(len(keys), _UNIQUE))
        self._earlier.splice(start, stop, np.full(len(keys), -1))

    def _lines(self, state: int) -> Numbers:
        if self._changed is None:
            self._state.values[:], self._earlier.values[:] = _UNIQUE, -1
            ordered = np.sort(self.keys)
            repeated = ordered[1:][(ordered[1:] == ordered[:-1]) & (ordered[1:] != 0)]
            # A table of the keys' low bits sifts out nearly all unique keys without a search.
            sieve = np.zeros(_SIEVE, np.bool_)
            sieve[repeated % _SIEVE] = True
            lines = np.flatnonzero(sieve.take(self.keys & (_SIEVE - 1)) & (self.keys != 0))
            distinct, groups = np.unique(self.keys[lines], return_inverse=True)
            self._compare(lines, groups, len(distinct))
        else:
            for key in self._changed - {0}:
                lines = np.flatnonzero(self.keys == key)
                self._compare(lines, np.zeros_like(lines), 1)
        self._changed = set()
        return np.flatnonzero(self._state.values == state)

    def _compare(self, lines: Numbers, groups: Numbers, group_count: int) -> None:
        """Set the state of `lines`, of which those in one group share a key."""
        values = self._values.values[lines]
        valued = values != 0
        first, first_valued = np.full((2, group_count), len(self.keys) - 1)
        np.minimum.at(first, groups, lines)
        np.minimum.at(first_valued, groups[valued], lines[valued])
        conflicts = valued & (values != self._values.values[first_valued[groups]])
        earlier = np.where(conflicts, first_valued[groups], first[groups])
        repeated = np.where(earlier == lines, _UNIQUE, _DUPLICATE)
        self._state.values[lines] = np.where(conflicts, _CONFLICT, repeated)
        self._earlier.values[lines] = np.where(earlier == lines, -1, earlier)
