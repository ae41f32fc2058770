import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.segmentation_peers import plain_score
from seamline import Dataset, SeamlineError, score_segmentation

GOLD = ["cats\tcat @@s\t100", "café\tcafé\t000", "undo\tun @@do\t010", "dogs\tdog @@s\t100"]


def score(guess, gold=GOLD, **options):
    return score_segmentation(Dataset.of(gold, "gold"), Dataset.of(guess, "guess"), **options)


splits = st.lists(
    st.sampled_from(["a", "b", "ab", "𝒜", " @@", " ", "|", "@"]), min_size=1, max_size=30
)


@given(st.lists(st.tuples(splits.map("".join), splits.map("".join)), min_size=1, max_size=5))
def test_the_score_follows_the_formulas(pairs):
    gold, guess = ([f"w{n}\t{pair[side]}" for n, pair in enumerate(pairs)] for side in (0, 1))
    found = score(guess, gold).overall
    measures = found.precision, found.recall, found.f_measure, found.distance
    assert measures == pytest.approx(plain_score(gold, guess))


@pytest.mark.parametrize(
    ("name", "category", "expected"),
    [
        ("eng.word", None, [20.99, 28.79, 24.28, 2.69]),
        ("eng.word", "001", [46.60, 64.11, 53.97, 1.42]),
        ("eng.sentence", None, [63.68, 65.77, 64.71, 5.50]),
        ("ces.sentence", None, [36.76, 30.35, 33.25, 21.01]),
        ("mon.sentence", None, [20.00, 29.95, 23.99, 28.86]),
    ],
)
def test_the_official_figures(corpora, name, category, expected):
    folder = corpora / "segmentation"
    result = score_segmentation(
        folder / f"{name}.dev.tsv", folder / f"predictions/{name}.dev.bert.tsv"
    )
    found = result.categories[category] if category else result.overall
    assert list(found.measures().values()) == expected


def test_categories_come_from_the_gold_file_and_mistakes_are_counted():
    result = score(
        ["cats\tcats\t000", "café\tcafé", "undo\tun @@do", "dogs\tdo @@g @@s"], mistakes=5
    )
    assert {name: each.correct for name, each in result.categories.items()} == {
        "000": 1,
        "010": 2,
        "100": 1,
    }
    assert result.mistakes == [("cat|s", "cats", 1, 1), ("dog", "do|g", 1, 4)]
    assert result.notes == []


@pytest.mark.parametrize(
    ("guess", "message"),
    [
        (GOLD[:1] + GOLD[2:], "guess:2: found “undo” where gold:2 has “café”; .* 4 rows .* have 3"),
        (GOLD[:3], "gold:4: the other file ends before this row"),
        ([*GOLD[:2], GOLD[3], "new\tnew"], "guess:3: .*shifted: guess:3 belongs with gold:4"),
        (GOLD[::-1], "guess:1: .*rows are shifted"),
        ([GOLD[0], "a\ta", "b\tb", "c\tc"], "guess:2: .*3 of 4 rows differ"),
        (["cats", "café", "undo", "dogs"], "guess: no row has a split"),
        (["cat @@s\tcats"], "guess: the splits are in the first column"),
        ([], "guess: no row has a split"),
        ([line.replace("\t", ";") for line in GOLD], "guess: columns are separated by semicolons"),
    ],
)
def test_other_rows_are_refused(guess, message):
    with pytest.raises(SeamlineError, match=message):
        score(guess)


@pytest.mark.parametrize(
    ("guess", "note"),
    [
        ([line[0].upper() + line[1:] for line in GOLD], "the first column differs in 4 rows"),
        ([unicodedata.normalize("NFD", line) for line in GOLD], "read as NFC"),
        (["word\tsegmentation", *GOLD[:2], "", "\t\t", *GOLD[2:]], None),
    ],
)
def test_the_same_rows_saved_otherwise_are_scored(guess, note):
    result = score(guess)
    assert result.overall.f_measure == 100
    assert [note in text for text in result.notes] == [True] * bool(note)


def test_rows_without_a_split_are_noted():
    result = score(["a\ta", "b\t", "c\tc"], gold=["a\ta", "b\tb", "c"])
    assert (result.overall.rows, result.overall.f_measure) == (2, 50)
    assert [note.partition(" without")[0] for note in result.notes] == [
        "gold:3: 1 row",
        "guess:2: 1 row",
    ]


def test_scoring_does_not_wait_for_numba():
    program = "import sys, seamline; seamline.score_segmentation; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
