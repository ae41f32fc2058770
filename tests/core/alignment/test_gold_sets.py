import pytest

from benchmarks.alignment_sets import SCRIPTS, SETS, cut, documents, merged_lines, total_score
from seamline import align, align_files, read_aligned
from tests.core.alignment.pairs import assert_complete, sides_of

FLOORS = dict(zip(SETS, (0.91, 0.91, 0.93, 0.96, 0.994, 0.95, 0.99), strict=True))


def score(texts, **options):
    return total_score(texts, [align(d.source, d.target, **options) for d in texts]).strict.f1


@pytest.mark.parametrize("name", SETS)
def test_accuracy_confidence_and_symmetry(corpora, name):
    texts = documents(corpora, name)
    results = [align(d.source, d.target) for d in texts]
    f1 = total_score(texts, results).strict.f1
    assert f1 >= FLOORS[name]
    assert abs(score([d.swapped() for d in texts]) - f1) < 0.01
    assert not any(result.warnings for result in results)
    sure = [
        (bead.source, bead.target) in gold
        for d, result in zip(texts, results, strict=True)
        for gold in [set(sides_of(d.gold))]
        for bead in result
        if bead.confidence >= 0.95
    ]
    assert sum(sure) >= 0.97 * len(sure) > 0


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_cut_on_each_side(corpora, script):
    d = cut(merged_lines(corpora, script), 0.2, 0.6)
    assert score([d]) > 0.99


def test_gacha_beats_a_mean_of_one_and_its_own_inverse(corpora):
    texts = documents(corpora, "mac-zh-en")
    means = (1 / align(d.source, d.target, mean="gacha").mean for d in texts)
    inverse = [align(d.source, d.target, mean=mean) for d, mean in zip(texts, means, strict=True)]
    others = score(texts, mean=1.0), total_score(texts, inverse).strict.f1
    assert score(texts, mean="gacha") > max(others)


@pytest.mark.parametrize("mean", ["gacha", None])
def test_the_eight_human_beads_of_ntumc(corpora, mean):
    folder = corpora / "alignment" / "ntumc-en-ja"
    text = align_files(folder / "source_corpus.txt", folder / "target_corpus.txt", mean=mean)
    human = read_aligned(folder / "human_aligned.tsv")
    assert [pair.source for pair in text.pairs] == [pair.source for pair in human.pairs]
    assert [len(pair.target) for pair in text.pairs] == [1, 1, 1, 1, 1, 2, 1, 2]


def test_the_bible_is_followed_from_end_to_end(corpora):
    (bible,) = documents(corpora, "bible-en-zh")
    beads = align(bible.source, bible.target)
    assert_complete(beads, bible.source, bible.target)
    assert total_score([bible], [beads]).lax.recall > 0.99
