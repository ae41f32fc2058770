import unicodedata
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import seamline
from seamline import Dataset, SeamlineError, train_segmenter
from seamline.segmentation.rows import word_count
from seamline.segmentation.segmenter import ranker, tables
from seamline.segmentation.segmenter.edits import START, learn_edits
from seamline.segmentation.segmenter.strings import pack

TRAIN = Path(__file__).parents[3] / "examples/segmenting/eng.word.train.tsv"


@pytest.fixture(scope="module")
def english():
    return train_segmenter(TRAIN)


def edits_of(word, split):
    """What each character of the word, and the mark before it, turns into."""
    table, numbers, _ = learn_edits(pack([START + word]), pack([split]))
    added = ["".join(map(chr, table.added[table.starts[n] : table.starts[n + 1]])) for n in numbers]
    kept = [char * table.keeps[n] for char, n in zip(["", *word], numbers, strict=True)]
    return [char + text for char, text in zip(kept, added, strict=True)]


@given(st.text("abc", min_size=1, max_size=8), st.text("abd\t", min_size=1, max_size=12))
def test_a_words_edits_spell_its_split(word, split):
    assert "".join(edits_of(word, split)) == split


def test_a_shared_letter_goes_to_the_later_morpheme():
    assert edits_of("amato", "amare\tato") == ["", "a", "mare\t", "a", "t", "o"]
    assert edits_of("hopping", "hop\ting") == ["", "h", "o", "p", "\t", "i", "n", "g"]


def test_the_ranker_follows_its_formula():
    offers = [[tables.Option(-1, [1, 2], [5]), tables.Option(-2, [3, 2], [6])]] * 20
    choices = tables.choices_of(offers)
    model = tables.train(choices, [1] * 20)
    hidden = model.embeddings[choices.levels[:2] + np.array([0, ranker.LEVELS])].sum(axis=1)
    scores = np.maximum(hidden, 0) @ model.output + model.trust[0] * choices.priors[:2]
    scores += model.weights[choices.features[:2, 0], 0]
    expected = scores - np.logaddexp(*scores)
    assert ranker.rank(model, choices)[:2] == pytest.approx(expected, abs=1e-5)
    assert expected[1] > expected[0]


def test_surface_and_canonical_splits_of_unseen_words(english):
    words = ["unlockable", "cherries", "saving", "Boldness"]
    assert english.segment(words) == ["un @@lock @@able", "cherry @@s", "save @@ing", "Bold @@ness"]


def test_candidates_are_ranked_and_the_same_every_time(english):
    words = ["repainted", "cats", "fairies"]
    found = list(english.candidates(words))
    assert found == list(train_segmenter(TRAIN).candidates(words))
    assert found[2] == next(english.candidates(words[2:]))
    assert [row[0].category for row in found] == ["110", "100", "100"]
    for row in found:
        confidences = [candidate.confidence for candidate in row]
        assert len({candidate.split for candidate in row}) == len(row) > 1
        assert confidences == sorted(confidences, reverse=True) and sum(confidences) <= 1


def test_neighbours_tell_homonyms_apart():
    rows = [
        row
        for other in ("fell", "grow", "turn", "stay", "dry", "burn")
        for row in (f"the leaves {other}\tthe leaf @@s {other}", "he leaves .\the leave @@s .")
    ]
    segmenter = train_segmenter(Dataset.of(rows))
    assert segmenter.segment(["The Leaves rot", "so he leaves"], sentences=True) == [
        "The Leaf @@s rot",
        "so he leave @@s",
    ]
    ranked = segmenter.token_candidates("so he leaves", 2, count=2)
    assert [candidate.split for candidate in ranked] == ["leave @@s", "leaf @@s"]


odd = st.text("abAİß -@𝒜\u0301\u00a0", max_size=7)
odd_split = st.lists(st.one_of(odd, st.just(" @@")), max_size=4).map("".join)


@settings(max_examples=60)
@given(st.lists(st.tuples(odd, odd_split), max_size=6), odd, st.booleans(), st.booleans())
def test_any_rows_give_well_formed_splits(rows, text, learns_sentences, sentences):
    lines = ["b\tc", *map("\t".join, rows)]
    segmenter = train_segmenter(Dataset.of(lines, sentences=learns_sentences))
    text = text.replace("@@", "@")
    for candidate in next(segmenter.candidates([text], sentences=sentences)):
        assert 0 <= candidate.confidence <= 1
        if text.strip(" "):
            assert not {"", "@@"} & set(candidate.split.split(" "))
        if sentences:
            assert word_count(candidate.split) == word_count(text)


def test_a_very_long_word_is_left_whole(english):
    assert english.segment(["un" * 5000]) == ["un" * 5000]
    assert train_segmenter(Dataset.of(["x" * 500 + "\tx @@y"])).segment(["ab"]) == ["ab"]


def test_decomposed_accents_are_the_same_word():
    segmenter = train_segmenter(Dataset.of(["cafés\tcafé @@s"]))
    word, split = (unicodedata.normalize("NFD", text) for text in ("cafés", "café @@s"))
    assert segmenter.segment([word]) == [split]


def test_malformed_rows_are_listed_and_not_learned():
    rows = ["cats\tcat @@s", "dogs", "a\ta @@", "b\tb@@c", "c\t@@c", "d\td  @@e"]
    assert train_segmenter(Dataset.of(rows, "f")).skipped == ["f:3", "f:4", "f:5", "f:6"]
    with pytest.raises(SeamlineError, match="f: there is no well-formed labelled row"):
        train_segmenter(Dataset.of(["cats"], "f"))


def test_lines_keep_their_places_and_optionally_their_labels():
    rows = Dataset.of(["word\tsplit", "cats\tca @@ts\t000", "", "boldness"])
    ends = ["word\tsplit", "", "boldness\tbold @@ness\t010"]
    for keep, middle in ((True, "cats\tca @@ts\t000"), (False, "cats\tcat @@s\t100")):
        assert seamline.segment(rows, TRAIN, keep_labels=keep) == [ends[0], middle, *ends[1:]]


@pytest.mark.parametrize(("name", "cluzh"), [("mon.word", 98.53), ("ces.sentence", 94.72)])
def test_better_than_cluzh(corpora, name, cluzh):
    train, dev = (corpora / "segmentation" / f"{name}.{split}.tsv" for split in ("train", "dev"))
    inputs = [line.partition("\t")[0] for line in seamline.read_lines(dev)]
    guess = Dataset.of(seamline.segment(Dataset.of(inputs), train))
    assert seamline.score_segmentation(dev, guess).overall.f_measure > cluzh
