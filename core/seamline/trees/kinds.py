"""Tree datasets and vocabularies, as kinds of file."""

import numpy as np

from seamline.checking.block import Block, Numbers, hashes
from seamline.checking.kind import Kind
from seamline.files import plain_name
from seamline.trees.layout import resembles, survey
from seamline.trees.records import Layout, Record
from seamline.trees.rules import encodings, keys, syntax, vocabularies

__all__ = ["KINDS", "encodings", "keys", "syntax"]


def _identify(block: Block[None]) -> tuple[Numbers, Numbers]:
    return hashes(block.once(vocabularies.words_of)), np.zeros(len(block), np.int64)


_TREES: Kind[Layout, Record] = Kind(
    name="trees",
    summary="A tree-encoded dataset, one JSON record a line",
    named=lambda path: False,
    resembles=resembles,
    survey=lambda source, sample: survey(sample, source.settings.label_range),
    parse=Record,
)
_VOCAB: Kind[None, vocabularies.Entry] = Kind(
    name="vocab",
    summary="A vocabulary, one word a line",
    named=lambda path: plain_name(path).endswith(".vocab"),
    resembles=lambda path, sample: False,
    survey=lambda source, sample: None,
    parse=lambda text, layout: vocabularies.Entry(text),
    identify=_identify,
)
KINDS = (_TREES, _VOCAB)
