import json
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples/segmenting"
TRAIN, DEV = EXAMPLES / "eng.word.train.tsv", EXAMPLES / "eng.word.dev.tsv"
PREDICTIONS = EXAMPLES / "eng.word.dev.predictions"


def test_segment_reads_standard_input(cli):
    done = cli("segment", "-", "--train", TRAIN, stdin="cherries\r\n\r\nunfolded")
    assert done.stdout == "cherries\tcherry @@s\t100\n\nunfolded\tun @@fold @@ed\t110\n"


def test_candidates_go_to_a_file(cli, tmp_path):
    options = "--output-format", "jsonl", "--candidates", 2, "-o", "out.jsonl"
    assert cli("segment", "-", "--train", TRAIN, *options, stdin="\nsaving\n").returncode == 0
    record = json.loads((tmp_path / "out.jsonl").read_text("utf-8"))
    assert (record["line"], record["text"], len(record["candidates"])) == (2, "saving", 2)
    assert record["candidates"][0]["split"] == "save @@ing"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["segment", DEV, "--train", "own.tsv", "-o", "own.tsv"], "this is the input"),
        (["segment", DEV, "--train", "missing.tsv"], "missing.tsv: cannot read"),
        (["segment", DEV, "--train", "own.tsv"], "no well-formed labelled row"),
        (["score", "segmentation", DEV], "name two files"),
        (["score", "segmentation", TRAIN, PREDICTIONS], "predictions:1: found “unlockable”"),
    ],
)
def test_refusals(cli, tmp_path, args, message):
    (tmp_path / "own.tsv").write_text("cats\n")
    done = cli(*args)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert (tmp_path / "own.tsv").read_text() == "cats\n"


def test_the_score_takes_the_official_options(cli):
    files = "--guess", PREDICTIONS, "--gold", DEV
    report = json.loads(
        cli("score", "segmentation", *files, "--category", "--output-format", "json").stdout
    )
    assert report["all"] == {
        "precision": 89.47,
        "recall": 94.44,
        "f_measure": 91.89,
        "distance": 0.12,
    }
    assert list(report) == ["000", "010", "100", "101", "110", "all"]
