import gzip
import os

import pytest

import seamline
from seamline import SeamlineError, Selection
from seamline.alignment.table import load_table
from seamline.parallel.folders.journal import NAME as JOURNAL
from tests.core.parallel.texts import contents, write_collection


@pytest.fixture
def sides(tmp_path):
    return write_collection(tmp_path, 4)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def counts(run):
    return run.aligned, run.kept, len(run.problems)


def test_files_pair_by_path_or_stem_and_results_keep_the_stem(tmp_path, out):
    pairs = {
        "a b/ü.txt": "a b/ü.txt",
        "x.en": "x.de",
        "v.1": "v.1",
        "v.2": "v.2",
        ".hidden": ".other",
    }
    for side, names in (("s", pairs), ("t", pairs.values())):
        for name in names:
            (tmp_path / side / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / side / name).write_text(f"{side}.\n")
        (tmp_path / side / "z.TXT.gz").write_bytes(gzip.compress(f"{side}.\n".encode()))
    assert counts(seamline.align_folders(tmp_path / "s", tmp_path / "t", out)) == (5, 0, 0)
    results = contents(out)
    del results[JOURNAL]
    assert results == {f"{stem}.tsv": b"s.\tt.\n" for stem in ("a b/ü", "x", "v.1", "v.2", "z")}


def test_bad_and_unpaired_files_are_reported_and_the_rest_go_on(sides, out):
    source, target = sides
    (source / "0001.txt").write_bytes(b"fine\ncaf\xe9\n")
    (source / "0002.txt").unlink()
    run = seamline.align_folders(source, target, out)
    assert counts(run) == (2, 0, 2)
    assert "0002.txt: no file in" in run.problems[0]
    assert "0001.txt:2: byte 0xE9" in run.problems[1]
    assert sorted(contents(out)) == [JOURNAL, "0000.tsv", "0003.tsv"]


def test_a_rerun_does_only_what_is_missing_or_changed(sides, out):
    seamline.align_folders(*sides, out)
    first = contents(out)
    os.utime(sides[0] / "0000.txt", (0, 0))
    assert counts(seamline.align_folders(*sides, out)) == (0, 4, 0)
    (out / "0001.tsv").unlink()
    (out / ".seamline-0123.tmp").write_text("half")
    assert counts(seamline.align_folders(*sides, out)) == (1, 3, 0)
    assert contents(out) == first
    (sides[1] / "0002.txt").write_text("Anders.\n")
    assert counts(seamline.align_folders(*sides, out)) == (1, 3, 0)
    assert "Anders." in (out / "0002.tsv").read_text()
    assert counts(seamline.align_folders(*sides, out, mean=1.2)) == (4, 0, 0)


def test_a_cut_journal_costs_only_its_last_entry(sides, out):
    seamline.align_folders(*sides, out)
    first = contents(out)
    (out / JOURNAL).write_bytes(first[JOURNAL][:-9])
    assert counts(seamline.align_folders(*sides, out)) == (1, 3, 0)
    assert contents(out) == first


def test_a_rerun_never_overwrites_corrections(sides, out):
    seamline.align_folders(*sides, out, format="review")
    review = out / "0000.review.tsv"
    review.write_text("a\tb\tok\n")
    warnings = []
    run = seamline.align_folders(*sides, out, format="review", warn=warnings.append)
    assert counts(run) == (0, 4, 0)
    assert "has been edited" in warnings[0]
    assert counts(seamline.align_folders(*sides, out, format="review", mean=1.2)) == (3, 0, 1)
    (out / JOURNAL).unlink()
    assert counts(seamline.align_folders(*sides, out, format="review")) == (0, 0, 4)
    assert review.read_text() == "a\tb\tok\n"


def test_results_never_land_among_the_inputs(sides, tmp_path):
    for side in sides:
        (side / "en").mkdir()
        (side / "en" / "0000.txt").write_text("One.\n")
    before = contents(sides[0])
    with pytest.raises(SeamlineError, match="among the inputs"):
        seamline.align_folders(*sides, sides[0] / "out")
    assert counts(seamline.align_folders(*sides, tmp_path)) == (4, 0, 1)
    assert contents(sides[0]) == before


def test_a_saved_table_gives_the_same_results(tmp_path):
    sides = write_collection(tmp_path, 30)
    table = tmp_path / "table.tsv"
    runs = {
        "learned": {"save_table": table},
        "alone": {"learn": False},
    }
    for name, options in runs.items():
        seamline.align_folders(*sides, tmp_path / name, format="beads", **options)
    reused = {"table": load_table(table), "learn": False}
    seamline.align_folders(*sides, tmp_path / "reused", format="beads", **reused)
    learned, alone, reused = (contents(tmp_path / name) for name in (*runs, "reused"))
    del learned[JOURNAL], alone[JOURNAL], reused[JOURNAL]
    assert reused == learned != alone


def test_moses_pairs_are_named_after_the_folders_languages(sides, out):
    run = seamline.align_folders(*sides, out, format="moses", selection=Selection(one_to_one=True))
    assert (run.left_out.pairs, run.left_out.of_pairs) == (4, 20)
    assert [(out / f"0000.{tag}").read_text().count("\n") for tag in ("en", "de")] == [4, 4]


def test_the_index_makes_way_for_a_document_of_its_name(sides, out):
    for side in sides:
        (side / "0000.txt").rename(side / "index.txt")
    run = seamline.align_folders(*sides, out, format="html")
    assert run.index == out / "_index.html"
    assert 'href="./index.html"' in run.index.read_text("utf-8")


def test_workers_give_the_same_bytes_as_one_process(tmp_path):
    sides = write_collection(tmp_path, 300)
    for jobs in (1, 2):
        seamline.align_folders(*sides, tmp_path / str(jobs), format="jsonl", jobs=jobs)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")
