import pytest

from seamline import Bead, SeamlineError, align, dump_table, learn_table, load_table
from seamline.alignment.table import table_from_words
from tests.core.alignment.pairs import f1, translation


@pytest.fixture(scope="module")
def table():
    return learn_table(translation(20, seed)[:2] for seed in range(1, 30))


def test_a_collection_teaches_a_short_pair(table):
    source, target, _ = translation(8, even=True)
    source, target = source[:1] + source[2:], target[:6] + target[7:]
    gold = [Bead((0,), (0,)), Bead((), (1,)), *(Bead((i,), (i + 1,)) for i in range(1, 5))]
    gold += [Bead((5,), ()), Bead((6,), (6,))]
    assert f1(gold, align(source, target)) < 0.6
    assert f1(gold, align(source, target, table=table)) == 1


@pytest.mark.parametrize("form", ["{}", "\ufeff{}\r\n\r\n"])
def test_a_saved_table_is_the_same_table(table, tmp_path, form):
    (tmp_path / "t").write_text(form.format(dump_table(table)), "utf-8")
    loaded = load_table(tmp_path / "t")
    assert dump_table(loaded) == dump_table(table)
    source, target, _ = translation(50)
    assert align(source, target, table=loaded) == align(source, target, table=table)


def test_a_table_keeps_its_seed():
    seed = table_from_words([("Harbour", "Hafen"), ("#", "№"), ("a b c d e", "zu lang")])
    rows = learn_table([translation(30)[:2], ([], ["alone"])], seed).rows()
    assert rows[0, "harbo"].shares == {"hafen": 0.7}
    assert (1, "lang") not in rows
    assert len(rows) > 50
    assert learn_table([]).rows() == table_from_words([]).rows() == {}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cat\tKatze\n", "t:1: not a table.*--words"),
        ("# Seamline translation table, version 2\n", "upgrade"),
        ("# Seamline translation table, version 1\n\nsource\tcat\t3\tkatze\tnan\n", "t:3: "),
    ],
)
def test_a_bad_table_is_named(tmp_path, text, message):
    (tmp_path / "t").write_text(text)
    with pytest.raises(SeamlineError, match=message):
        load_table(tmp_path / "t")


def test_long_pairs_share_the_sample(monkeypatch):
    monkeypatch.setattr("seamline.alignment.learning.SAMPLE_SENTENCES", 400)
    source, target, _ = translation(300, even=True)
    books = [([f"{n} {s}" for s in source], [f"{n} {t}" for t in target]) for n in range(9)]
    rows = learn_table(books).rows()
    assert [(0, str(n)) in rows for n in range(9)] == [True] * 4 + [False] * 5
