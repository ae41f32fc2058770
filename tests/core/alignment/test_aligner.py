import os
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamline import Bead, SeamlineError, align
from seamline.alignment import aligner
from tests.core.alignment.pairs import any_sentences, assert_complete, f1, sides_of, translation

METHODS = st.sampled_from(["lexical", "length"])


@given(any_sentences, any_sentences, METHODS)
def test_every_sentence_comes_out_once_and_in_order(source, target, method):
    beads = align(source, target, method=method)
    assert_complete(beads, source, target)
    assert beads == align(source, target, method=method)


@pytest.mark.parametrize("method", ["lexical", "length"])
@pytest.mark.parametrize("sizes", [(0, 0), (0, 3), (1, 40), (1500, 1), (3, 900), (400, 400)])
@pytest.mark.parametrize("sentence", ["", "Same again.", "word, " * 700])
def test_lopsided_empty_and_repeated_sides(sizes, sentence, method):
    source, target = ([sentence] * (size if len(sentence) < 99 else size // 9) for size in sizes)
    assert_complete(align(source, target, method=method), source, target)


def test_words_are_learned_from_the_pair_itself():
    source, target, gold = translation(300, even=True)
    lost = {40, 130, 131, 220}
    kept = [j for j in range(300) if j not in lost]
    gold = [Bead((i,), () if i in lost else (kept.index(i),)) for i in range(300)]
    target = [target[j] for j in kept]
    assert f1(gold, align(source, target, method="length")) < 0.8
    assert f1(gold, align(source, target)) > 0.98


@pytest.mark.parametrize("start", [0, 500, 1000])
def test_a_missing_chapter_leaves_orphans_and_nothing_else(start):
    source, target, gold = translation(1300)
    chapter = gold[start : start + 300]
    del target[chapter[0].target[0] : chapter[-1].target[-1] + 1]
    result = align(source, target)
    orphans = {bead.source[0] for bead in result if not bead.target}
    assert len(orphans ^ {i for bead in chapter for i in bead.source}) <= 2
    assert len({b.source for b in gold if b not in chapter} - {b.source for b in result}) <= 10
    assert not result.warnings


def test_swapping_the_sides_swaps_the_beads():
    source, target, gold = translation(200)
    assert f1(gold, align(source, target)) > 0.98
    assert f1([Bead(b.target, b.source) for b in gold], align(target, source)) > 0.98


def test_unrelated_texts_get_a_warning():
    source, target = translation(80, seed=1)[0], translation(80, seed=2)[1]
    assert align(source, target).warnings == (aligner.UNRELATED,)


def test_decomposed_accents_change_nothing():
    source, target, _ = translation(40)
    source = [sentence.replace("e", "é").replace("u", "ǖ") for sentence in source]
    decomposed = [unicodedata.normalize("NFD", sentence) for sentence in source]
    for method in "lexical", "length":
        assert align(decomposed, target, method=method) == align(source, target, method=method)


@given(st.sampled_from([6, 60]), METHODS, st.data())
def test_pins_come_back_and_no_bead_crosses_a_boundary(size, method, data):
    source, target, _ = translation(size)
    i, j, pins, stops = 0, 0, [], []
    for _ in range(data.draw(st.integers(1, 5))):
        a, b, skip, jump = (data.draw(st.integers(0, size // 6 + 1)) for _ in range(4))
        i, j = min(i + skip, len(source)), min(j + jump, len(target))
        k, m = min(i + a, len(source)), min(j + b, len(target))
        if (i, j) == (k, m):
            stops.append((i, j))
        else:
            pins.append(Bead(tuple(range(i, k)), tuple(range(j, m))))
        i, j = k, m
    beads = align(source, target, method=method, pins=pins, boundaries=stops)
    assert_complete(beads, source, target)
    assert set(sides_of(pins)) <= set(sides_of(beads))
    passed = {(0, 0)}
    for count in range(1, len(beads) + 1):
        passed.add(tuple(sum(bead.shape[side] for bead in beads[:count]) for side in (0, 1)))
    assert set(stops) <= passed


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pins": [Bead((0,), (1,)), Bead((1,), (0,))]}, "cross|cuts"),
        ({"pins": [Bead((0,), (0,)), Bead((0,), (1,))]}, "share a sentence"),
        ({"pins": [Bead((0, 2), (0,))]}, "in a row"),
        ({"pins": [Bead((3,), (0,))]}, "in a row"),
        ({"pins": [Bead((0, 1), (0,))], "boundaries": [(1, 1)]}, "cuts the pin"),
        ({"boundaries": [(4, 1)]}, "outside"),
        ({"method": "neural"}, "no method"),
    ],
)
def test_impossible_requests_are_refused(options, message):
    with pytest.raises(SeamlineError, match=message):
        align(["a", "b", "c"], ["a", "b", "c"], **options)


def test_a_string_or_too_many_sentences_is_refused():
    with pytest.raises(SeamlineError, match="align_files"):
        align("a.txt", "b.txt")
    with pytest.raises(SeamlineError, match="2,000,000 sentences"):
        align(["a"] * aligner.MOST_SENTENCES, ["b"])


def test_a_first_run_says_that_it_compiles_and_the_next_does_not(tmp_path):
    code = (
        "import sys, seamline\n"
        "seamline.align(['a'], ['b'], method='length', progress=lambda _, text: print(text))\n"
        "assert 'torch' not in sys.modules"
    )
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    first, second = (
        subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
        for _ in range(2)
    )
    assert (first.count("Compiling"), second) == (1, "")
