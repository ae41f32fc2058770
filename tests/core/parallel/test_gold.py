import pytest

import seamline
from seamline import SeamlineError
from tests.core.parallel.texts import GOLD, SOURCE, TARGET


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content)


def test_marker_and_blank_beads_are_ignored(tmp_path):
    write(tmp_path, {"s": "#\na\n\nb\nc\n", "t": "#\nA\nB\nC\n"})
    write(tmp_path, {"gold": "[1]:[1]\n[3]:[2]\n[4]:[3]\n", "guess": "0 0\n1 1\n3 2\n5 4\n"})
    sides = tmp_path / "s", tmp_path / "t"
    score, warnings = seamline.score_alignment_files(
        tmp_path / "gold", tmp_path / "guess", sides=sides
    )
    assert (score.strict.precision, score.strict.recall, score.lax.f1) == (1 / 2, 1 / 3, 1)
    assert not warnings


def test_a_review_tells_which_beads_are_markers(tmp_path):
    write(tmp_path, {"gold": "[0]:[0]\n[1]:[1]\n", "guess": "#\na\tA\t1\n"})
    score, _ = seamline.score_alignment_files(tmp_path / "gold", tmp_path / "guess")
    assert (score.strict.wanted, score.strict.f1) == (1, 1)


def test_folders_pair_by_stem_and_are_micro_averaged(tmp_path):
    write(tmp_path, {"gold/a.txt": "[0]:[1]\n[1]:[0]\n", "guess/a.beads": "[0]:[0]\n[1]:[1]\n"})
    write(tmp_path, {"gold/b.txt": "[0]:[0]\n", "guess/b.review.tsv": "a\tA\t1\nb\tB\t1\n"})
    score, warnings = seamline.score_alignment_files(tmp_path / "gold", tmp_path / "guess")
    assert (score.strict.precision, score.strict.recall) == (1 / 4, 1 / 3)
    assert "only if both align the same texts" in warnings[0]
    (tmp_path / "guess/a.beads").unlink()
    with pytest.raises(SeamlineError, match=r"such as a\.txt"):
        seamline.score_alignment_files(tmp_path / "gold", tmp_path / "guess")


def test_edited_gold_calibrates_as_its_beads_do(tmp_path):
    beads = seamline.convert(GOLD, "beads", sides=(SOURCE, TARGET))
    seamline.write_aligned(beads, tmp_path / "gold.beads", "beads")
    edited = "English\tGerman\n" + GOLD.read_text("utf-8").replace(",", " ,").replace("the ", "")
    (tmp_path / "gold.tsv").write_text(edited, "utf-8")
    profile, _ = seamline.calibrate_files(SOURCE, TARGET, tmp_path / "gold.beads")
    again, warnings = seamline.calibrate_files(SOURCE, TARGET, tmp_path / "gold.tsv")
    assert again == profile != seamline.Profile()
    assert "gold.tsv:1: nothing like “English”" in warnings[0]


def test_gold_of_other_texts_is_refused():
    with pytest.raises(SeamlineError, match="in the right order"):
        seamline.calibrate_files(TARGET, SOURCE, GOLD)
