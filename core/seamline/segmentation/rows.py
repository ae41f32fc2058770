"""One row of a segmentation file, and the places of its words and morphemes."""

import re
from dataclasses import dataclass
from typing import NamedTuple

MARKER = " @@"
"""Stands before a morpheme that continues a word."""
CATEGORY = re.compile("[01]{3}")
PROCESSES = ("inflection", "derivation", "compounding")
"""What each of a category's three bits stands for."""

_PIECE = re.compile("[^ ]+")


@dataclass(frozen=True)
class Layout:
    """What holds for a whole file.

    Attributes:
        labelled: Most rows have a split.
        categories: Most labelled rows have a category.
        zeros_dropped: Categories are short, and none starts with a zero.
        separator: What stands between columns in most rows.
        quoted: Every row's first field is in quotes.
        header: The lines at the top that are a title or column names.
    """

    sentences: bool = False
    predictions: bool = False
    labelled: bool = False
    categories: bool = False
    zeros_dropped: bool = False
    separator: str = "\t"
    quoted: bool = False
    header: tuple[str, ...] = ()


class Span(NamedTuple):
    """A piece of a row, and where it starts."""

    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Row:
    """The columns of a row. `word` is the first: a word, or a tokenised sentence."""

    __slots__ = ("category", "fields", "layout", "split", "split_start", "text", "word")

    def __init__(self, text: str, layout: Layout) -> None:
        self.text = text
        self.layout = layout
        self.fields = fields = text.split("\t")
        self.word = fields[0]
        self.split = fields[1] if len(fields) > 1 else ""
        self.category = fields[2] if len(fields) > 2 else ""
        self.split_start = len(self.word) + 1

    @property
    def split_end(self) -> int:
        return self.split_start + len(self.split)

    def tokens(self) -> list[Span]:
        """The first column's tokens."""
        return [Span(match[0], match.start()) for match in _PIECE.finditer(self.word)]

    def analyses(self) -> list[list[Span]]:
        """The split's words, each as its morphemes without their markers."""
        words: list[list[Span]] = []
        for match in _PIECE.finditer(self.text, self.split_start, self.split_end):
            if words and match[0].startswith("@@"):
                words[-1].append(Span(match[0][2:], match.start() + 2))
            else:
                words.append([Span(match[0], match.start())])
        return words

    def pairs(self) -> list[tuple[Span, list[Span]]]:
        """Each token with its morphemes; none if the row is unlabelled, or the counts differ.

        In a word file, the whole entry is one token, even if it has spaces.
        """
        analyses = self.analyses()
        if not self.layout.sentences:
            morphemes = [morpheme for word in analyses for morpheme in word]
            return [(Span(self.word, 0), morphemes)] if morphemes else []
        tokens = self.tokens()
        return list(zip(tokens, analyses, strict=True)) if len(tokens) == len(analyses) else []

    def replaced(self, start: int, end: int, text: str) -> str:
        """The row with one stretch replaced."""
        return self.text[:start] + text + self.text[end:]


def word_count(split: str) -> int:
    """The number of words in a split: its pieces that do not continue another."""
    pieces = split.split(" ")
    return len(pieces) - pieces.count("") - split.count(MARKER)


def category_in_words(category: str) -> str:
    """`110` is `inflection and derivation`."""
    names = [name for bit, name in zip(category, PROCESSES, strict=True) if bit == "1"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]])) or "a root word"
