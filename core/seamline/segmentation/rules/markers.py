"""Rules about the spaces and `@@` markers that give a split its structure."""

import re
from collections.abc import Iterator

import numpy as np

from seamline.checking.block import Block, Mask, Numbers
from seamline.checking.findings import Fault
from seamline.checking.rule import Example, Fold, Stage, most_rows, row_rule
from seamline.segmentation.likeness import differing_stretch
from seamline.segmentation.rows import MARKER, Layout, Row, word_count
from seamline.segmentation.rules.shared import BOTH, SENTENCES, fix_to, words_example
from seamline.text import counted, quoted

_EXTRA_SPACE = re.compile(r"(?<![^\t]) +| +(?![^\t])| {2,}")
_EMPTY = re.compile(r"(?<![^ \t])(?:@@(?![^ \t])|@@(?=@@))")
_GLUED = re.compile(r"(?<=[^ \t@])@{2,}")
_BROKEN = re.compile(r" (@|@@@)(?=[^ @])")


@row_rule(
    "extra-space",
    "error",
    kinds=BOTH,
    screen=lambda block: block.containing("  ", " \t", "\t ", " \n", "\n "),
    fold=Fold(when=lambda count, sheet: count > 10 and most_rows(count, sheet)),
    example=words_example("unlock\tun  @@lock", "unlock\tun @@lock"),
)
def extra_space(row: Row) -> Iterator[Fault]:
    """A column has a double space, or a space at its edge.

    The official scorer counts it as an empty morpheme. Removing it from the split is safe, unless
    it stands where a sentence has lost a token.
    """
    for match in _EXTRA_SPACE.finditer(row.text, 0, min(row.split_end, len(row.text))):
        start, end = match.span()
        inside = row.text[start - 1 : start] not in ("", "\t") and row.text[end : end + 1] not in (
            "",
            "\t",
        )
        what = "Double space" if inside else "Space at the edge of the column"
        effect = "an empty morpheme" if start > len(row.word) else "part of the text"
        right = "keep one space" if inside else "remove it"
        mended = row.replaced(start, end, " " * inside)
        fix = fix_to(row, mended, "Remove the extra space")
        yield Fault(start, end, f"{what}: it counts as {effect}; {right}.", fix)


@row_rule(
    "empty-morpheme",
    "error",
    kinds=BOTH,
    screen=lambda block: block.containing("@@ ", "@@\t", "@@\n", "@@@@"),
    example=words_example("unlock\tun @@ @@lock", "unlock\tun @@lock"),
)
def empty_morpheme(row: Row) -> Iterator[Fault]:
    """A marker has no morpheme after it, or is doubled.

    Dropping the marker is unsafe, because it may stand where a morpheme went missing.
    """
    if not row.split or "@@" in row.word:
        return
    for match in _EMPTY.finditer(row.text, row.split_start, row.split_end):
        start, end = match.span()
        after = row.text[end : row.split_end]
        if after.startswith("@@"):
            fix = fix_to(row, row.replaced(start, end, ""), "Keep one marker", guess=True)
            yield Fault(start, end + 2, "“@@@@” holds an empty morpheme; write “@@” once.", fix)
            continue
        fix = None
        if start > row.split_start:
            if re.match(" [^ @]", after):
                fix = fix_to(row, row.replaced(end, end + 1, ""), "Join it up", guess=True)
            dropped = row.replaced(start - 1, end, "")
            fix = fix or fix_to(row, dropped, "Remove the marker", guess=True)
        yield Fault(start, end, "Empty morpheme; a morpheme must follow “@@” directly.", fix)


def _maybe_glued(block: Block[Layout]) -> Mask:
    markers = block.find("@@")
    return block.marking(markers[block.codes.take(markers - 1) != ord(" ")])


@row_rule(
    "marker-spacing",
    "error",
    kinds=BOTH,
    screen=_maybe_glued,
    fold=Fold(when=lambda count, sheet: count > 10 and most_rows(count, sheet)),
    example=words_example("unlock\tun@@lock", "unlock\tun @@lock"),
)
def marker_spacing(row: Row) -> Iterator[Fault]:
    """There is no space before `@@`, so two morphemes are read as one.

    Adding the space is safe. Moving it, as in subword tools' `un@@ lock`, is not.
    """
    if "@@" in row.word:
        return
    for match in _GLUED.finditer(row.text, row.split_start, row.split_end):
        start, end = match.span()
        after = row.text[end : row.split_end]
        fix = None
        if end - start == 2 and re.match(" ?[^ @]", after):
            mended = row.replaced(start, end + after.startswith(" "), MARKER)
            fix = fix_to(row, mended, "Put a space before @@")
        yield Fault(start, end, "No space before “@@”; write “ @@” between morphemes.", fix)


@row_rule(
    "leading-marker",
    "error",
    kinds=BOTH,
    screen=lambda block: block.containing("\t@@"),
    example=words_example("unlock\t@@un @@lock", "unlock\tun @@lock"),
)
def leading_marker(row: Row) -> Iterator[Fault]:
    """The split starts with `@@`, though there is nothing for it to continue.

    A headword that starts with `-` is a suffix, and may. Removing the marker is unsafe, because
    the first morpheme may be what is missing.
    """
    if row.split.startswith("@@") and not row.word.startswith(("-", "@@")):
        start, end = row.split_start, row.split_start + 2
        fix = fix_to(row, row.replaced(start, end, ""), "Remove the marker", guess=True)
        yield Fault(start, end, "The split starts with “@@”; the first morpheme takes none.", fix)


def _maybe_broken(block: Block[Layout]) -> Mask:
    odd: Mask = block.tally(block.find("@")) != 2 * block.tally(block.find(MARKER))
    return odd


@row_rule(
    "broken-marker",
    "error",
    kinds=BOTH,
    screen=_maybe_broken,
    example=words_example("unlock\tun @lock", "unlock\tun @@lock"),
)
def broken_marker(row: Row) -> Iterator[Fault]:
    """A marker has one `@` or three, and the word itself has none."""
    if "@" not in row.word:
        for match in _BROKEN.finditer(row.text, row.split_start, row.split_end):
            fix = fix_to(row, row.replaced(*match.span(), MARKER), "Change it to @@", guess=True)
            yield Fault(*match.span(1), f"{quoted(match[1])} is not a marker; write “@@”.", fix)


def _maybe_uneven(block: Block[Layout]) -> Mask:
    def in_split(places: Numbers) -> Mask:
        tabs_before = np.searchsorted(block.find("\t"), places)
        found: Mask = tabs_before > (np.cumsum(block.tabs) - block.tabs)[block.line_of(places)]
        return found

    spaces, markers = block.find(" "), block.find(MARKER)
    surplus = block.tally(spaces) - 2 * block.tally(spaces[~in_split(spaces)])
    uneven: Mask = (block.tabs > 0) & (surplus != block.tally(markers[in_split(markers)]))
    return uneven | block.containing("@@\t", "\t@@")


@row_rule(
    "token-count",
    "error",
    kinds=SENTENCES,
    stage=Stage.SENSE,
    screen=_maybe_uneven,
    example=Example(
        "eng.sentence.dev.tsv",
        "Cats sleep .\tCat s sleep .\n",
        "Cats sleep .\tCat @@s sleep .\n",
    ),
)
def token_count(row: Row) -> Iterator[Fault]:
    """A sentence and its split have different numbers of tokens.

    Each token needs exactly one word in the split, with ` @@` between its morphemes.
    """
    tokens = row.tokens()
    if not row.split or len(tokens) == word_count(row.split):
        return
    if len(row.word.split()) == word_count(" ".join(row.split.split())):
        return  # The cause is an odd kind of space, which has its own rule.
    words = row.analyses()
    if len(words) == len(tokens):
        return
    first, last_token, last_word = differing_stretch(tokens, words)
    counts = f"The sentence has {counted(len(tokens), 'token')}, but the split has {len(words):,}"
    if first < last_word:
        start, end = words[first][0].start, words[last_word - 1][-1].end
        own = (
            row.word[tokens[first].start : tokens[last_token - 1].end] if first < last_token else ""
        )
        cause = f"{quoted(row.text[start:end])} stands for {quoted(own) if own else 'no token'}"
    else:
        start, end = tokens[first].start, tokens[last_token - 1].end
        cause = f"{quoted(row.text[start:end])} is missing from it"
    yield Fault(start, end, f"{counts}: {cause}.")
