"""Awkward texts, and small collections, for the tests of parallel files."""

import random
from pathlib import Path

from hypothesis import strategies as st

from seamline.parallel.aligned import Marker, Pair
from seamline.parallel.corpus import is_blank, is_marker

EXAMPLES = Path(__file__).parents[3] / "examples"
SOURCE, TARGET, GOLD = (
    EXAMPLES / "corpus" / name for name in ("source_corpus.txt", "target_corpus.txt", "gold.tsv")
)

_PIECES = [
    *("a", "word", "Ünï", "語", "0", " ", " ", "\t", "#", "# ", "#none", "~", "~~~", " ~~~ "),
    *("\\", "u{9}", "\\u{9}", "\\u{5C}", "\\t", "<", "&amp;", "]]>", '"', "\x0c", "\x85", "\u2028"),
]
_texts = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=6).map("".join)
sentences = _texts.filter(lambda text: not is_blank(text))
"""Anything that one format or another can hold as a sentence."""

raw_lines = st.lists(
    st.one_of(
        sentences.map(lambda text: text.rstrip("\t")).filter(lambda text: not is_marker(text)),
        st.sampled_from(["One.", "A longer sentence.", "", "<p>", "#", "# A", "# B", "# C", "#1"]),
    ),
    max_size=14,
)

_sides = st.lists(sentences, max_size=3).map(tuple)
_titles = st.sampled_from(["#", "# Title", "# Ti\ttel ~~~ \\u{9}", ""])
rows = st.one_of(
    st.builds(Pair, _sides, _sides, st.sampled_from([None, 0.0, 0.25, 1.0])),
    st.builds(Pair, _sides, _sides, confirmed=st.just(True)),
    st.builds(Marker, _titles, _titles),
    st.just(Marker("#1", "#1")),
).filter(lambda row: row.source or row.target)


def write_collection(folder, documents, length=6):
    """Folders `en` and `de` of made-up documents, in which each word has one translation."""
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghijklm", k=chance.randint(2, 8))) for _ in range(150)]
    cipher = str.maketrans("abcdefghijklm", "nopqrstuvwxyz")
    for side in ("en", "de"):
        (folder / side).mkdir(parents=True)
    for number in range(documents):
        lines = [" ".join(chance.choices(words, k=chance.randint(3, 15))) for _ in range(length)]
        text = "".join(f"{line}.\n" for line in lines)
        (folder / "en" / f"{number:04}.txt").write_text(text)
        (folder / "de" / f"{number:04}.txt").write_text(
            text.translate(cipher).replace(".\n", " ", 1)
        )
    return folder / "en", folder / "de"


def contents(folder):
    """Every file under a folder, hidden ones too."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
