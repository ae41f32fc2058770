"""The array versions agree with the plain ones."""

import sys
from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import seamline
from seamline.trees.bulk import token_counts, vouched
from seamline.trees.encodings import find_flaw, is_faultless
from tests.core.trees.faults import random_tree


def test_tokens_are_counted_as_split_counts_them():
    spaces = [chr(code) for code in range(sys.maxunicode + 1) if chr(code).isspace()]
    texts = ["", " ", "a", "\0 é 😀 \ud800", *(f"{s}a{s}{s}b c{s}" for s in spaces), "z"]
    assert token_counts(texts).tolist() == [len(text.split()) for text in texts]


def test_every_small_encoding_is_judged_as_the_plain_version_judges_it():
    every = [f"{a},{b},4,{c},{d},5,{e},{f},6" for a, b, c, d, e, f in product(range(6), repeat=6)]
    sound = vouched(every, np.full(len(every), 4)).tolist()
    assert sound == [is_faultless("abcd", encoding) for encoding in every]
    assert sum(sound) == 6  # Five trees, of which one can be made in two orders.


@given(st.randoms(use_true_random=False), st.lists(st.integers(1, 70), min_size=1, max_size=6))
def test_a_damaged_encoding_is_not_vouched_for_and_spoils_no_other(rng, sizes):
    encodings, intact = [], []
    for size in sizes:
        text = random_tree(["w"] * size, rng).encoding.replace(",", rng.choice([",", ", "]))
        at, debris = (
            rng.randrange(len(text) + 1),
            rng.choice([None, "", ",", "1", " ", "é", "99999"]),
        )
        encodings.append(text if debris is None else text[:at] + debris + text[at + 1 :])
        intact.append(debris is None and size > 1)
    sound = vouched(encodings, np.array(sizes))
    for size, encoding, is_intact, is_sound in zip(sizes, encodings, intact, sound, strict=True):
        assert is_intact <= is_sound <= (find_flaw(["w"] * size, encoding) is None)


def test_long_sentences_are_vouched_for():
    trees = [seamline.make_tree("w " * 5000, shape) for shape in ("left", "right", "balanced")]
    assert vouched([tree.encoding for tree in trees], np.full(3, 5000)).all()
