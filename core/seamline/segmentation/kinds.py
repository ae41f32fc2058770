"""Word-level and sentence-level files: how they are recognised, and what is known of a file."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from seamline.checking.block import Block, Numbers, hashes
from seamline.checking.kind import Kind, Source
from seamline.segmentation.likeness import is_related
from seamline.segmentation.names import is_predictions, parse_name
from seamline.segmentation.rows import CATEGORY, MARKER, Layout, Row
from seamline.segmentation.rules import characters, columns, disagreement, markers, sense, siblings

__all__ = ["KINDS", "characters", "columns", "disagreement", "markers", "sense"]

_HEADER = re.compile(
    r"\W*(?:words?|forms?|tokens?|surface|lemma|sentences?|text|input|source|src)\b[^\t;,@]*[\t;,]"
    r"\W*(?:seg(?:s|ments?|mented|mentations?)?|splits?|morph(?:s|emes?)?|analysis|labels?|gold"
    r"|output|target|tgt|predictions?|guess)\b[^@]*",
    re.IGNORECASE,
)
_HEADER_LINES = 6
_ROWS_THAT_TELL = 12
"""Recognition compares this many rows' words with their splits."""


def _survey(source: Source, sample: Sequence[str], *, sentences: bool) -> Layout:
    header = _header(sample, sentences)
    lines = [line for line in sample[len(header) :] if line.strip()]
    labels = [fields for line in lines if len(fields := line.split("\t")) > 1 and fields[1]]
    categories = [fields[2] for fields in labels if len(fields) > 2 and fields[2]]
    return Layout(
        sentences=sentences,
        predictions=is_predictions(source.path),
        labelled=2 * len(labels) > len(lines),
        categories=not sentences and 3 * len(categories) > 2 * len(labels) > 0,
        zeros_dropped=not any(c[0] == "0" and CATEGORY.fullmatch(c) for c in categories),
        separator=_separator(lines, sentences),
        quoted=len(lines) > 1 and all(re.match(r'"[^ ].*"(?:\t|$)', line) for line in lines),
        header=header,
    )


def _header(sample: Sequence[str], sentences: bool) -> tuple[str, ...]:
    """The column names and any title above them, or a title that cannot be an unlabelled row."""
    end = 0
    for index, line in enumerate(sample[:_HEADER_LINES]):
        if MARKER not in line and _HEADER.fullmatch(line):
            return tuple(sample[: index + 1])
        if MARKER in line or "\t" in line.rstrip("\t"):
            return tuple(sample[:end])
        set_apart = index + 1 < len(sample) and not sample[index + 1].strip()
        wordy = line[:1].isupper() and line.count(" ") >= (1 if set_apart else 3)
        if line.startswith("# ") or (wordy and (set_apart or not sentences)):
            end = index + 1
    return ()


def _separator(lines: Sequence[str], sentences: bool) -> str:
    untabbed = [line for line in lines if "\t" not in line]
    marked = [line for line in untabbed if MARKER in line]
    if not marked or 2 * len(untabbed) <= len(lines):
        return "\t"
    for separator in ";,|":
        if all(separator in line for line in marked):
            return separator
    return " " if 4 * len(marked) > len(untabbed) else "\t"


def _named(path: Path, *, level: str) -> bool:
    name = parse_name(path)
    return name is not None and name.level == level


def _resembles(path: Path, sample: Sequence[str], *, sentences: bool) -> bool:
    """Most rows with a marker restate their first column, and such rows are not rare."""
    separator = _separator(sample, sentences).replace(" ", "\t")
    rows = [fields for line in sample if len(fields := line.split(separator)) > 1 and fields[1]]
    marked = [row for row in rows if MARKER in row[1] and MARKER not in row[0]]
    if not marked or 10 * len(marked) < len(rows):
        return False
    marked = marked[:_ROWS_THAT_TELL]
    if 2 * sum(is_related(row[0][:200], row[1][:400]) for row in marked) < len(marked):
        return False
    with_spaces = sum(" " in row[0].strip() and not any(row[2:]) for row in rows)
    return sentences == (2 * with_spaces > len(rows) and any(r[0].count(" ") > 1 for r in rows))


def _identify(block: Block[Layout]) -> tuple[Numbers, Numbers]:
    return hashes(block.column(0)), hashes(block.column(1))


def _kind(level: str, summary: str) -> Kind[Layout, Row]:
    sentences = level == "sentence"
    return Kind(
        name=f"{level}s",
        summary=summary,
        named=partial(_named, level=level),
        resembles=partial(_resembles, sentences=sentences),
        survey=partial(_survey, sentences=sentences),
        parse=Row,
        identify=_identify,
        neighbours=siblings.read_siblings,
    )


KINDS = (
    _kind("word", "Morpheme segmentation, one word a row"),
    _kind("sentence", "Morpheme segmentation, one sentence a row"),
)
