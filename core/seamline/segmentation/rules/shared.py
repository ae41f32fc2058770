"""What the segmentation rules have in common."""

import numpy as np

from seamline.checking.block import Block, Numbers
from seamline.checking.findings import Fix
from seamline.checking.rule import Example
from seamline.segmentation.rows import Layout, Row, word_count

WORDS = ("words",)
SENTENCES = ("sentences",)
BOTH = WORDS + SENTENCES


def words_example(bad: str, good: str) -> Example:
    """An example that needs only a word-level file."""
    return Example("eng.word.dev.tsv", bad + "\n", good + "\n")


def category_bits(block: Block[Layout]) -> Numbers:
    """How many bits are set in the category that ends each line; -1 where none does."""
    ends = block.starts + block.lengths
    tab, *digits = (block.codes.take(ends - back, mode="clip") for back in (4, 3, 2, 1))
    bits = np.array(digits, np.int64) - ord("0")
    valid = (tab == ord("\t")) & (block.lengths >= 4) & (bits >> 1 == 0).all(axis=0)
    return np.where(valid, bits.sum(axis=0), -1)


def fix_to(row: Row, text: str, title: str, *, guess: bool = False) -> Fix | None:
    """A fix that gives a row a new text, judged safe or not. None if it would break the row."""
    word, _, rest = text.partition("\t")
    words = word_count(rest.partition("\t")[0])
    if row.layout.sentences and words and words != word_count(word):
        return None
    safe = not guess and word == row.word and words == word_count(row.split)
    return Fix(title, text, safe)
