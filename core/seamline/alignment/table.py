"""A translation table that outlives a pair: learned from a collection, or made of a word list."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from seamline.alignment.seeds import Known, hash_words
from seamline.alignment.tokens import LETTERS, letters_of, read_text, spellings
from seamline.errors import SeamlineError
from seamline.files import StrPath, read_file
from seamline.text import quoted

FORMAT_VERSION = 1
_TITLE = "# Seamline translation table, version "
_COLUMNS = "# side\tword\tsentences\tpartner\tshare"
_SIDES = "source", "target"
_LISTED_SENTENCES, _LISTED_SHARE = 3, 0.7
"""A listed word counts as if seen so often, with this share of its translations in the list."""
_LONGEST_PHRASE = 4

Word = tuple[int, str]
"""A side, 0 or 1, and a spelling as the aligner folds and cuts it."""


class Row(NamedTuple):
    """What is known of a word."""

    sentences: int
    """How many it was seen in."""
    shares: dict[str, float]
    """For each partner, the share of those sentences that it explains."""


class TranslationTable:
    """Which words of two languages translate each other. It is held as arrays, ready for lookup."""

    def __init__(self, rows: Mapping[Word, Row]) -> None:
        partners = {(1 - side, other) for (side, _), row in rows.items() for other in row.shares}
        words = sorted(partners | rows.keys())
        number = {word: at for at, word in enumerate(words)}
        full = [rows.get(word, Row(0, {})) for word in words]
        entries = [
            (number[1 - side, other], round(share, 3))
            for (side, _), row in zip(words, full, strict=True)
            for other, share in sorted(row.shares.items())
        ]
        self._letters = letters_of([spelling for _, spelling in words])
        self._source_words = sum(side == 0 for side, _ in words)
        self.known = Known(
            *hash_words(self._letters, self._source_words),
            np.cumsum([0, *(len(row.shares) for row in full)]),
            np.array([partner for partner, _ in entries], np.int64),
            np.array([share for _, share in entries], np.float64),
            np.array([row.sentences for row in full], np.float64),
        )

    def rows(self) -> dict[Word, Row]:
        """The words that have partners, in order."""
        known, words = self.known, spellings(self._letters)
        entries = [*zip((words[at] for at in known.partners), known.shares.tolist(), strict=True)]
        return {
            (int(at >= self._source_words), words[at]): Row(int(known.seen[at]), dict(entries[a:b]))
            for at, (a, b) in enumerate(pairwise(known.starts.tolist()))
            if a < b
        }


def table_from_words(entries: Iterable[tuple[str, str]]) -> TranslationTable:
    """The table for pairs of a source and a target word, or short phrase."""
    pairs = list(entries)
    text, _ = read_text([source for source, _ in pairs], [target for _, target in pairs])
    spelled = spellings(text.letters)
    tokens = [spelled[word] for word in text.words.tolist()]
    phrases = [tokens[start:stop] for start, stop in pairwise(text.starts.tolist())]
    weights: defaultdict[Word, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for sides in zip(phrases[: len(pairs)], phrases[len(pairs) :], strict=True):
        if max(map(len, sides)) <= _LONGEST_PHRASE:
            for side in 0, 1:
                for word in sides[side]:
                    for partner in sides[1 - side]:
                        weights[side, word][partner] += 1 / (len(sides[0]) * len(sides[1]))
    return TranslationTable({word: _listed(found) for word, found in weights.items()})


def _listed(weights: Mapping[str, float]) -> Row:
    scale = _LISTED_SHARE / max(sum(weights.values()), 1)
    return Row(_LISTED_SENTENCES, {partner: scale * weight for partner, weight in weights.items()})


def dump_table(table: TranslationTable) -> str:
    """The table as tab-separated text, which `load_table` reads."""
    return "".join(f"{line}\n" for line in (f"{_TITLE}{FORMAT_VERSION}", _COLUMNS, *_lines(table)))


def _lines(table: TranslationTable) -> Iterator[str]:
    for (side, word), row in table.rows().items():
        for partner, share in row.shares.items():
            yield f"{_SIDES[side]}\t{word}\t{row.sentences}\t{partner}\t{share}"


def load_table(path: StrPath) -> TranslationTable:
    """Read a table that `--save-table` or `dump_table` wrote."""
    file = read_file(path)
    lines = [(number, line.strip()) for number, line in enumerate(file.lines(), 1) if line.strip()]
    if not lines or not lines[0][1].startswith(_TITLE):
        raise SeamlineError(
            f"{file.name}:1: not a table that --save-table wrote; give a word list with --words"
        )
    if lines[0][1] != f"{_TITLE}{FORMAT_VERSION}":
        raise SeamlineError(
            f"{file.name}: this release reads tables of version {FORMAT_VERSION}; upgrade it"
        )
    rows: dict[Word, Row] = {}
    for number, line in lines:
        try:
            if not line.startswith("#"):
                _add_line(rows, line)
        except ValueError:
            raise SeamlineError(
                f"{file.name}:{number}: {quoted(line)} is no row of a table: source or target, a "
                f"word of up to {LETTERS} characters, a count, a partner and a share from 0 to 1"
            ) from None
    return TranslationTable(rows)


def _add_line(rows: dict[Word, Row], line: str) -> None:
    side, word, sentences, partner, share = line.split("\t")
    spelled = all(0 < len(text) <= LETTERS for text in (word, partner))
    if not (spelled and 0 <= int(sentences) < 2**53 and 0 <= float(share) <= 1):
        raise ValueError(line)
    row = rows.setdefault((_SIDES.index(side.lower()), word), Row(int(sentences), {}))
    row.shares[partner] = float(share)
