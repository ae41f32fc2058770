"""Rules about vocabularies: one word a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from seamline.checking.block import Block, Mask
from seamline.checking.findings import Fault, Fix, Related
from seamline.checking.rule import Example, Fold, Hits, file_rule, most_rows
from seamline.checking.sheet import Sheet
from seamline.text import describe, quoted
from seamline.trees.rules.shared import HABIT
from seamline.trees.vocabulary import entries

_ENTRY = re.compile(r"\s*(\S*)(\s*)")


class Entry(NamedTuple):
    """A line of a vocabulary."""

    text: str

    @property
    def parts(self) -> re.Match[str]:
        """Group 1 is the word, and group 2 the white space after it."""
        parts = _ENTRY.match(self.text)
        assert parts is not None
        return parts


@file_rule(
    "duplicate-entry",
    "error",
    kinds=("vocab",),
    example=Example("pets.vocab", "cat\ndog\ncat\n", "cat\ndog\n"),
)
def duplicate_entry(sheet: Sheet) -> Iterator[Hits]:
    """A word is in a vocabulary twice.

    The loader then gives two words one id. Deleting the repeat is unsafe, because it changes the
    ids of the later words, which a trained model counts on.
    """

    def explain(line: int) -> Fault:
        earlier, parts = sheet.repeats.earlier(line), sheet.row(line).parts
        return Fault(
            parts.start(1),
            parts.end(1),
            f"{quoted(parts[1])} is on line {earlier + 1} already, so two words will share an id.",
            Fix("Delete the repeated word", None, safe=False),
            Related(earlier, "First here"),
        )

    yield Hits.at(sheet.repeats.duplicates(), explain, fold=HABIT)


def _several_words(block: Block[None]) -> Mask:
    words = block.once(words_of)
    if words == block.lines:
        return block.every(False)
    return np.array([word != line.strip() for word, line in zip(words, block.lines, strict=True)])


def words_of(block: Block[None]) -> list[str]:
    """The word that the loader takes from each line."""
    return entries(block.lines)


@file_rule(
    "ignored-text",
    "warning",
    kinds=("vocab",),
    marks=_several_words,
    example=Example("pets.vocab", "cat\nguinea pig\ndog\n", "cat\nguinea\npig\ndog\n"),
)
def ignored_text(sheet: Sheet) -> Iterator[Hits]:
    """A line of a vocabulary goes on after white space, where the loader stops reading.

    When most lines do, as with a column of counts, that is one hint. The fix is unsafe, because
    it deletes text.
    """

    def explain(line: int) -> Fault:
        text, parts = sheet.lines[line], sheet.row(line).parts
        gap = "" if parts[2][0] in " \t" else f", at {describe(parts[2][0])},"
        message = f"The loader stops{gap} after {quoted(parts[1])}; put one word on each line."
        fix = Fix("Keep only the first word", text[: parts.end(1)], safe=False)
        return Fault(parts.end(), len(text.rstrip()), message, fix)

    yield Hits.at(sheet.marked(_several_words), explain, fold=Fold(when=most_rows, severity="hint"))
