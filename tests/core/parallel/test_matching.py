from hypothesis import given
from hypothesis import strategies as st

from seamline.parallel.matching import SentenceFinder
from tests.core.parallel.texts import sentences

SIDE = [
    "Yes .",
    "The ferry , which is old , leaves at 7:40 .",
    "It does n't wait .",
    "* * *",
    *(f"Sentence number {number} of a long list ." for number in range(300)),
    "Yes !",
    "The lighthouse stands at the northern end of the island .",
]


def found(*cells):
    finder = SentenceFinder(SIDE)
    return [run and list(run) for run in map(finder.find, cells)]


@given(st.lists(st.lists(sentences, min_size=1, max_size=3), max_size=8))
def test_verbatim_cells_give_back_their_sentences(groups):
    finder = SentenceFinder([sentence for group in groups for sentence in group])
    assert [len(finder.find(" ".join(group))) for group in groups] == list(map(len, groups))


def test_detokenised_and_edited_cells_are_found():
    cells = "Yes!", '"The old ferry leaves at 7:40. It doesn’t wait."', "***"
    assert found(*cells) == [[0], [1, 2], [3]]


def test_skipped_and_reordered_rows_are_found():
    cells = "Sentence number 40 of a long list.", "The light-house is at the northern end.", "Yes."
    assert found(*cells) == [[44], [305], [0]]


def test_other_text_and_repeats_are_not_found():
    assert found("Quite different words", "It doesn't wait.", "It doesn't wait.") == [
        None,
        [2],
        None,
    ]


def test_a_cell_may_pass_over_sentences_that_come_later():
    assert found("Yes . It does n't wait .", SIDE[1], "* * *") == [[0, 2], [1], [3]]
