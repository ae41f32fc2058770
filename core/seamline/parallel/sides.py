"""A side under check, and the partner that it is compared with."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from seamline.checking.kind import SAMPLE_LINES, Reader
from seamline.errors import SeamlineError
from seamline.parallel.corpus import is_blank, is_marker
from seamline.parallel.partners import find_partners, in_order
from seamline.parallel.recognition import has_program_suffix, holds_sentences


@dataclass(frozen=True, eq=False)
class Partner:
    """The other side. `is_source` is the same answer whichever of the two files is checked."""

    path: Path
    lines: Sequence[str]
    is_source: bool


def read_partner(path: Path, read: Reader) -> Partner | None:
    """The likeliest partner. Among many translations, each is thus compared with the source."""
    for other in find_partners(path):
        try:
            lines = read(other)
        except SeamlineError:
            continue  # The partner's own check says why it cannot be read.
        if not has_program_suffix(other) or holds_sentences(lines[:SAMPLE_LINES]):
            return Partner(other, lines, in_order(*sorted((path.absolute(), other)))[0] == other)
    return None


def name_from(path: Path, other: Path) -> str:
    """What a message about `path` calls `other`: `train.de`, or `de/train.txt`."""
    own = path.absolute().parts
    pairs = enumerate(zip(own, other.parts, strict=False))
    first = next((index for index, (a, b) in pairs if a != b), len(other.parts) - 1)
    return "/".join(other.parts[first:])


def opens_with_marker(lines: Sequence[str]) -> bool:
    """Whether a side is set out in paragraphs, and so is raw text and not line-parallel."""
    return is_marker(next((line for line in lines[:SAMPLE_LINES] if not is_blank(line)), ""))
