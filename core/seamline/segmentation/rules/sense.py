"""Rules about well-formed rows that are probably wrong."""

import re
from collections.abc import Iterator
from itertools import chain, compress

import numpy as np

from seamline.checking.block import Block, Mask
from seamline.checking.findings import Fault
from seamline.checking.rule import Stage, row_rule
from seamline.segmentation.likeness import is_related, lost_words, maybe_unrelated
from seamline.segmentation.rows import (
    CATEGORY,
    MARKER,
    Layout,
    Row,
    Span,
    category_in_words,
    word_count,
)
from seamline.segmentation.rules.shared import BOTH, WORDS, category_bits, fix_to, words_example
from seamline.text import counted, quoted

_LONGEST_ENTRY = 200
"""A longer word or token is no word; comparing it would only take time."""


def _gold_rows(block: Block[Layout]) -> Mask:
    return (block.tabs > 0) & (not block.layout.predictions)


def _gold_pairs(row: Row) -> list[tuple[Span, list[Span]]]:
    return [] if row.layout.predictions else row.pairs()


def _underline(row: Row, morphemes: list[Span]) -> tuple[int, int, str]:
    start, end = morphemes[0].start, morphemes[-1].end
    return start, end, row.text[start:end]


def _lost(row: Row) -> list[Span]:
    if row.layout.predictions or len(row.word) > _LONGEST_ENTRY:
        return []
    if not 0 < word_count(row.split) < word_count(row.word):
        return []
    tokens = row.tokens()
    return [tokens[index] for index in lost_words([t.text for t in tokens], row.split)]


def _maybe_multiword(block: Block[Layout]) -> Mask:
    words = block.column(0)
    if " " not in "".join(words):
        return block.every(False)
    spaced: Mask = np.array([" " in word for word in words])
    return spaced & _gold_rows(block)


@row_rule(
    "lost-word",
    "warning",
    kinds=WORDS,
    stage=Stage.SENSE,
    screen=_maybe_multiword,
    example=words_example("ice creams\tcream @@s", "ice creams\tice cream @@s"),
)
def lost_word(row: Row) -> Iterator[Fault]:
    """An entry of several words has lost one of them in its split."""
    if lost := _lost(row):
        words = quoted(" ".join(word.text for word in lost))
        message = f"The split leaves out {words}; it should cover the whole entry."
        yield Fault(lost[0].start, lost[-1].end, message)


def _maybe_unrelated(block: Block[Layout]) -> Mask:
    suspects = _gold_rows(block) & ~block.containing("\t\n")
    if not suspects.any():
        return suspects
    words, splits = block.column(0), block.column(1)
    if not block.layout.sentences:
        return (suspects & maybe_unrelated(words, splits)) | block.containing("\t\n")
    tokens = [text.split(" ") for text in words]
    joined = [text.replace(MARKER, "").split(" ") for text in splits]
    even = [len(one) == len(other) for one, other in zip(tokens, joined, strict=True)]
    lines = np.repeat(np.flatnonzero(even), list(map(len, compress(tokens, even))))
    own, others = (list(chain.from_iterable(compress(side, even))) for side in (tokens, joined))
    suspects = block.containing("\t\n")
    if own:
        suspects[lines[maybe_unrelated(own, others)]] = True
    return suspects


@row_rule(
    "unrelated-split",
    "warning",
    kinds=BOTH,
    stage=Stage.SENSE,
    screen=_maybe_unrelated,
    example=words_example("further\tdown @@hill", "further\tfar @@ther"),
)
def unrelated_split(row: Row) -> Iterator[Fault]:
    """A split keeps under half of its word's letters, so it probably belongs to another word.

    Case, diacritics and punctuation are ignored, and canonical splits pass. The odd suppletive
    form, such as `went` from `go`, is flagged too: accept that row.
    """
    for token, morphemes in _gold_pairs(row):
        start, end, split = _underline(row, morphemes)
        if token.text == split or len(token.text) > _LONGEST_ENTRY or is_related(token.text, split):
            continue
        if row.layout.sentences or not _lost(row):
            message = f"{quoted(split)} does not look like a split of {quoted(token.text)}."
            yield Fault(start, end, message)
        return


def _maybe_contradictory(block: Block[Layout]) -> Mask:
    if block.tabs.max() < 2:
        return block.every(False)
    bits, markers = block.once(category_bits), block.tally(block.find(MARKER))
    odd: Mask = (markers < bits) | ((bits == 0) & (markers > 0)) | (block.tabs > 2)
    return odd & (block.tabs > 1) & _gold_rows(block)


@row_rule(
    "category-mismatch",
    "warning",
    kinds=WORDS,
    stage=Stage.SENSE,
    screen=_maybe_contradictory,
    example=words_example("cats\tcat @@s\t000", "cats\tcat @@s\t100"),
)
def category_mismatch(row: Row) -> Iterator[Fault]:
    """The category contradicts the number of morphemes.

    A root word (`000`) has no marker, and each bit that is set takes one more morpheme.
    """
    if row.layout.predictions or not row.split or not CATEGORY.fullmatch(row.category):
        return
    needed = 1 + row.category.count("1")
    count = row.split.count(" ") + 1
    if count < needed or (needed == 1 and MARKER in row.split):
        right = f"takes at least {needed} morphemes" if needed > 1 else "is not split"
        message = (
            f"Category {row.category} ({category_in_words(row.category)}) {right}, "
            f"but the split has {counted(count, 'morpheme')}."
        )
        yield Fault(row.split_end + 1, row.split_end + 4, message)


@row_rule(
    "edge-hyphen",
    "warning",
    kinds=BOTH,
    stage=Stage.SENSE,
    screen=lambda block: block.containing("@-", " -", "\t-", "- ", "-\t", "-\n"),
    example=words_example("rewrite\tre- @@write", "rewrite\tre @@write"),
)
def edge_hyphen(row: Row) -> Iterator[Fault]:
    """A morpheme starts or ends with a hyphen that its word does not have.

    Dictionaries write affixes so, and `re-` then counts as another morpheme than `re`.
    """
    for token, morphemes in _gold_pairs(row):
        if re.search("[-‐‑–—]", token.text):
            continue
        for morpheme in morphemes:
            bare = morpheme.text.strip("-")
            if bare != morpheme.text:
                start = morpheme.start if morpheme.text[0] == "-" else morpheme.end - 1
                mended = row.replaced(morpheme.start, morpheme.end, bare)
                message = f"{quoted(morpheme.text)} has a hyphen that {quoted(token.text)} lacks."
                fix = fix_to(row, mended, "Remove the hyphen", guess=True) if bare else None
                yield Fault(start, start + 1, message, fix)


@row_rule(
    "not-surface",
    "warning",
    kinds=BOTH,
    stage=Stage.SENSE,
    opt_in=True,
    screen=lambda block: block.tabs > 0,
    example=words_example("cities\tcity @@s", "cities\tciti @@es"),
)
def not_surface(row: Row) -> Iterator[Fault]:
    """The morphemes do not join up to the word.

    Most datasets have canonical splits, which need not. Turn this on for one whose splits are
    all surface splits, such as the Czech data.
    """
    if row.split.replace(MARKER, "") == row.word:
        return
    for token, morphemes in row.pairs():
        start, end, split = _underline(row, morphemes)
        if (joined := split.replace(MARKER, "")) != token.text:
            yield Fault(start, end, f"These join up to {quoted(joined)}, not {quoted(token.text)}.")
