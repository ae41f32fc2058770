"""What the segmentation rules have in common."""

from seamline.checking.findings import Fix
from seamline.checking.rule import Example
from seamline.segmentation.rows import Row, word_count

WORDS = ("words",)
SENTENCES = ("sentences",)
BOTH = WORDS + SENTENCES


def words_example(bad: str, good: str) -> Example:
    """An example that needs only a word-level file."""
    return Example("eng.word.dev.tsv", bad + "\n", good + "\n")


def fix_to(row: Row, text: str, title: str, *, guess: bool = False) -> Fix | None:
    """A fix that gives a row a new text, judged safe or not. None if it would break the row."""
    word, _, rest = text.partition("\t")
    words = word_count(rest.partition("\t")[0])
    if row.layout.sentences and words and words != word_count(word):
        return None
    safe = not guess and word == row.word and words == word_count(row.split)
    return Fix(title, text, safe)
