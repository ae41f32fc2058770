"""What labelled rows teach: each word with its splits, and some sentences as they stand."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar
from unicodedata import normalize

from seamline.segmentation.dataset import Dataset
from seamline.segmentation.rows import CATEGORY, MARKER
from seamline.segmentation.segmenter.strings import SEAM

T = TypeVar("T")
Sentence = tuple[list[str], list[str]]
"""Tokens, and the split of each."""

_MAX_TOKENS = 400_000
"""Of running text, kept to learn what neighbouring tokens say."""
_MALFORMED = re.compile(f"[ {SEAM}](?:[ {SEAM}]|$|@@)|^[ {SEAM}]|[^ {SEAM}]@@|^@@")


@dataclass
class Examples:
    """Splits are in NFC, with `SEAM` for each marker.

    Attributes:
        entries: How often each (word, split) stands in the word files.
        tokens: The same for the tokens of the sentence files.
        skipped: The labelled rows that cannot be read, as `name:line`.
    """

    entries: Counter[tuple[str, str]] = field(default_factory=Counter)
    tokens: Counter[tuple[str, str]] = field(default_factory=Counter)
    categories: dict[tuple[str, str], str] = field(default_factory=dict)
    sentences: list[Sentence] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


def collect(datasets: Sequence[Dataset]) -> Examples:
    """Gather the labelled rows."""
    examples, room = Examples(), _MAX_TOKENS
    for dataset in datasets:
        for index, fields in dataset.rows():
            if len(fields) < 2 or not fields[1].strip():
                continue
            sentence = read_row(fields, dataset.layout.sentences)
            if sentence is None:
                examples.skipped.append(f"{dataset.name}:{index + 1}")
            elif dataset.layout.sentences:
                examples.tokens.update(zip(*sentence, strict=True))
                if (room := room - len(sentence[0])) >= 0:
                    examples.sentences.append(sentence)
            else:
                entry = sentence[0][0], sentence[1][0]
                examples.entries[entry] += 1
                if len(fields) > 2 and CATEGORY.fullmatch(fields[2]):
                    examples.categories[entry] = fields[2]
    return examples


def read_row(fields: Sequence[str], sentences: bool) -> Sentence | None:
    """A labelled row's tokens and their splits; None if a morpheme is empty or they do not pair."""
    tokens = tokens_of(fields[0], sentences)
    split = normalize("NFC", fields[1].strip(" ")).replace(MARKER, SEAM)
    splits = split.split(" ") if sentences else [split]
    if len(tokens) != len(splits) or _MALFORMED.search(split):
        return None
    return tokens, splits


def tokens_of(text: str, sentences: bool) -> list[str]:
    """The tokens of a first column. An entry of a word file is one token, even with spaces."""
    pieces = [piece for piece in normalize("NFC", text).replace(SEAM, " ").split(" ") if piece]
    return pieces if sentences or len(pieces) < 2 else [" ".join(pieces)]


def spread(items: Sequence[T], most: int) -> Sequence[T]:
    """At most so many items, evenly spaced."""
    if len(items) <= most:
        return items
    return [items[at * len(items) // most] for at in range(most)]
