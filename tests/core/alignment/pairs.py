"""Made-up translations with known beads: words map one to one, and no spelling is shared."""

import random

from hypothesis import strategies as st

from seamline import Bead, score_alignment

any_sentences = st.lists(st.text(max_size=30) | st.text("ab ,.?“(中ก", max_size=60), max_size=12)


def translation(beads, seed=0, even=False):
    """With `even`, all sentences have one length, so that only words can tell them apart."""
    words, chance = random.Random(0), random.Random(seed)
    vocabulary = [
        ["".join(words.choices(letters, k=5)) for _ in range(400)]
        for letters in ("aeioubdgklmnprst", "აბგდევზთიკლმნოპ")
    ]
    frequencies = [1 / (rank + 8) for rank in range(400)]
    sides, gold = ([], []), []
    for _ in range(beads):
        shape = chance.choices([(1, 1), (1, 2), (2, 1)], [1, 0, 0] if even else [8, 1, 1])[0]
        meaning = chance.choices(range(400), frequencies, k=12 if even else chance.randint(6, 30))
        cut = chance.randint(3, len(meaning) - 3)
        numbers = []
        for side, spelling, size in zip(sides, vocabulary, shape, strict=True):
            numbers.append(tuple(range(len(side), len(side) + size)))
            for part in [meaning] if size == 1 else [meaning[:cut], meaning[cut:]]:
                side.append(" ".join(spelling[word] for word in part) + ".")
        gold.append(Bead(*numbers))
    return *sides, gold


def f1(gold, beads):
    return score_alignment(gold, beads).strict.f1


def sides_of(beads):
    return [(bead.source, bead.target) for bead in beads]


def assert_complete(beads, source, target):
    assert [i for bead in beads for i in bead.source] == list(range(len(source)))
    assert [j for bead in beads for j in bead.target] == list(range(len(target)))
    assert all((bead.source or bead.target) and 0 <= bead.confidence <= 1 for bead in beads)
