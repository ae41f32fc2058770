from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from seamline.segmentation import concordance

ROWS = ["ab\ta @@b", "bb\tb @@b\t100", "a b\ta b", "b", "", "ba\tba"]
MORPHEMES = [["a", "b"], ["b", "b"], ["a", "b"], [], [], ["ba"]]
edits = st.tuples(
    st.integers(0, 12), st.integers(0, 4), st.lists(st.sampled_from(ROWS), max_size=8)
)


@patch.object(concordance, "_PIECE_LINES", 3)
@given(st.lists(edits, max_size=8))
def test_the_index_follows_any_edits(changes):
    index, lines = concordance.Concordance(), []
    for start, length, new in changes:
        lines[start : start + length] = new
        list(index.update(lines))
        for morpheme in ("a", "b", "ba"):
            counts = [MORPHEMES[ROWS.index(line)].count(morpheme) for line in lines]
            assert index.count(morpheme) == sum(counts)
            expected = [(n, line) for n, line in enumerate(lines) if counts[n]]
            assert list(index.rows_with(morpheme)) == expected


def test_an_edit_reindexes_only_its_own_piece():
    index, lines = concordance.Concordance(), [f"w{n}\tw @@{n}" for n in range(10_000)]
    assert len(list(index.update(lines))) == 20
    del lines[5200]
    assert len(list(index.update(lines))) == 2
