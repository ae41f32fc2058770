"""From the probabilities of single edits to the likeliest whole splits of each word."""

from typing import NamedTuple

import numpy as np

from seamline.jit import kernel
from seamline.segmentation.segmenter.edits import COPY, MAX_LENGTH, Edits, Splits
from seamline.segmentation.segmenter.strings import (
    SEAM_CODE,
    SPACE_CODE,
    Floats,
    Ints,
    Longs,
    Strings,
    digest,
    from_codes,
)

_BEAM = 24
_MARGIN = 8.0
"""A split is dropped once its log-probability is this far below the best one's."""
_ROOM = 3
"""A split may be this many times as long as its word, plus `_SLACK`."""
_SLACK = 16


class Lattice(NamedTuple):
    """Character `c` may take the edits `edits[options[c]:options[c + 1]]`."""

    options: Longs
    edits: Ints
    scores: Floats


class Shortlist(NamedTuple):
    """Word `w` has the splits `options[w]:options[w + 1]`: at least one, and all different."""

    options: Longs
    splits: Splits
    scores: Floats


def shortlist(words: Strings, lattice: Lattice, table: Edits) -> Shortlist:
    """The likeliest well-formed splits of each word, and always the word left whole."""
    options, codes, sources, starts, scores = _search_all(words, lattice, table)
    return Shortlist(options, Splits(from_codes(codes, starts), sources), scores)


@kernel
def _search_all(
    words: Strings, lattice: Lattice, table: Edits
) -> tuple[Longs, Ints, Ints, Longs, Floats]:
    count = len(words.starts) - 1
    room = (_BEAM + 1) * (_ROOM * len(words.codes) + _SLACK * count)
    codes, sources = np.empty(room, np.int32), np.empty(room, np.int32)
    options, starts = np.zeros(count + 1, np.int64), np.zeros((_BEAM + 1) * count + 1, np.int64)
    names, scores = np.zeros(len(starts), np.int64), np.zeros(len(starts), np.float32)
    paths = np.zeros((2, _BEAM + 1, MAX_LENGTH + 1), np.int32)
    totals = np.zeros((2, _BEAM + 1), np.float32)
    used = 0
    for row in range(count):
        first, last = words.starts[row], words.starts[row + 1]
        side, found = _search(lattice, first, last, paths, totals)
        for path in range(found):
            start = starts[used]
            end = start + _ROOM * (last - first) + _SLACK
            word, edits = words.codes[first:last], paths[side, path]
            length = _spell(word, edits, table, codes[start:end], sources[start:end])
            if length == 0:
                continue
            names[used], twin = digest(codes, start, start + length), options[row]
            while names[twin] != names[used]:
                twin += 1
            if twin < used:
                scores[twin] = np.logaddexp(scores[twin], totals[side, path])
            else:
                scores[used], starts[used + 1] = totals[side, path], start + length
                used += 1
        options[row + 1] = used
    end = starts[used]
    return options, codes[:end], sources[:end], starts[: used + 1], scores[:used]


@kernel
def _search(
    lattice: Lattice, first: int, last: int, paths: Ints, totals: Floats
) -> tuple[int, int]:
    """Beam search, to and fro between two sides. Return the final side and its number of paths."""
    side, size, whole = 0, 1, 0.0
    totals[side, 0] = 0
    parents, edits = np.zeros(_BEAM + 1, np.int32), np.zeros(_BEAM + 1, np.int32)
    for at in range(last - first):
        new, grown = totals[1 - side], 0
        whole += lattice.scores[lattice.options[first + at]]
        for parent in range(size):
            for option in range(lattice.options[first + at], lattice.options[first + at + 1]):
                total, place = totals[side, parent] + lattice.scores[option], grown
                while place > 0 and new[place - 1] < total:
                    new[place] = new[place - 1]
                    parents[place], edits[place] = parents[place - 1], edits[place - 1]
                    place -= 1
                new[place], parents[place], edits[place] = total, parent, lattice.edits[option]
                grown = min(grown + 1, _BEAM)
        while new[grown - 1] < new[0] - _MARGIN:
            grown -= 1
        for path in range(grown):
            for before in range(at):
                paths[1 - side, path, before] = paths[side, parents[path], before]
            paths[1 - side, path, at] = edits[path]
        side, size = 1 - side, grown
    for at in range(last - first):
        paths[side, size, at] = COPY
    totals[side, size] = min(whole, totals[side, 0] - _MARGIN)
    return side, size + 1


@kernel
def _spell(word: Ints, edits: Ints, table: Edits, codes: Ints, sources: Ints) -> int:
    """Apply the edits. Return the length, or 0 if there is no room or a morpheme is empty."""
    length = 0
    for at in range(len(word)):
        start, end = table.starts[edits[at]], table.starts[edits[at] + 1]
        if length + 1 + end - start > len(codes):
            return 0
        if at > 0 and table.keeps[edits[at]]:
            codes[length], sources[length] = word[at], at
            length += 1
        for place in range(start, end):
            codes[length], sources[length] = table.added[place], at
            length += 1
    empty = True
    for code in codes[:length]:
        if empty and ends_morpheme(code):
            return 0
        empty = ends_morpheme(code)
    return 0 if empty else length


@kernel
def ends_morpheme(code: int) -> bool:
    """Whether a character of a split stands between two morphemes."""
    return code in (SEAM_CODE, SPACE_CODE)
