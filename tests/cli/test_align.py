import gzip
import json
import os
import signal
import subprocess
import sys
import time

import pytest

import seamline
from tests.core.parallel.texts import EXAMPLES, GOLD, SOURCE, TARGET, contents, write_collection

SIDES = "--source", SOURCE, "--target", TARGET


def test_it_reads_standard_input_and_gzip_and_prints_tsv(cli, tmp_path):
    (tmp_path / "de.gz").write_bytes(gzip.compress(TARGET.read_bytes()))
    done = cli("align", "-", "de.gz", stdin="\ufeff" + SOURCE.read_text("utf-8"))
    assert (done.returncode, done.stdout) == (0, GOLD.read_text("utf-8"))


def test_ntumc_gives_its_eight_human_beads_with_gacha(cli, corpora):
    folder = corpora / "alignment" / "ntumc-en-ja"
    source, target = folder / "source_corpus.txt", folder / "target_corpus.txt"
    cli("align", source, target, "gacha", "-o", "guess.tsv")
    options = "--source", source, "--target", target, "--output-format", "json"
    done = cli("score", "alignment", folder / "human_aligned.tsv", "guess.tsv", *options)
    strict = json.loads(done.stdout)["strict"]
    assert (strict["f1"], strict["right"]) == (1, 8)


def test_a_calibrated_profile_serves_as_penalties_and_in_the_settings(cli, tmp_path):
    assert cli("calibrate", SOURCE, TARGET, GOLD, "-o", "p.toml").returncode == 0
    profile = seamline.load_profile(tmp_path / "p.toml")
    expected = seamline.render_aligned(
        seamline.align_files(SOURCE, TARGET, profile=profile), "beads"
    )
    arguments = profile.mean, profile.variance, "p.toml"
    assert cli("align", SOURCE, TARGET, *arguments, "--format", "beads").stdout == expected
    (tmp_path / "seamline.toml").write_text('[align]\nprofile = "p.toml"\nformat = "beads"\n')
    (tmp_path / "en").write_bytes(SOURCE.read_bytes())
    assert cli("align", "en", TARGET).stdout == expected


def test_warnings_and_what_was_left_out_go_to_standard_error(cli, tmp_path):
    (tmp_path / "a.en").write_text("# Lone\nOne two.\nThree.\nFour five six.\n")
    (tmp_path / "a.de").write_text("Eins zwo. Dreie.\nVier fuenf six.\n")
    done = cli("align", "a.en", "a.de", "1", "--one-to-one", "--format", "moses", "-o", "out")
    assert (done.returncode, done.stdout) == (0, "")
    assert "a.en:1: the marker “# Lone” has no partner" in done.stderr
    assert "left out 1 of 2 pairs" in done.stderr
    assert (tmp_path / "out.de").read_text() == "Vier fuenf six.\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("align a.en a.de -o a.de", "this is the input a.de"),
        ("align a.en a.de --format moses -o a", "this is the input a.en"),
        ("align a.en a.de --save-table a.de", "this is the input a.de"),
        ("align a.en a.de --format moses", "-o PREFIX"),
        ("align a.en a.de out.tsv", "MEAN is “out.tsv”"),
        ("align a.en a.de gacha --words a.en", "length uses no words"),
        ("align a.en a.de -o no/such.tsv", "there is no folder no"),
        ("align a.en missing", "missing: cannot read"),
        ("align - -", "only one side"),
        ("align . a.de", "is a folder and a.de is not"),
        ("align . .", "name a folder for them with -o"),
        ("convert a.en a.de --format moses -o a", "this is the input a.en"),
        ("convert a.en a.de", "--format"),
        ("convert a.en --format tsv --source a.en", "go together"),
        ("calibrate a.en a.de a.en -o a.de", "this is the input a.de"),
    ],
)
def test_a_mistake_is_named_and_touches_no_file(cli, tmp_path, arguments, message):
    (tmp_path / "a.en").write_text("One.\n")
    (tmp_path / "a.de").write_text("Eins.\n")
    done = cli(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert contents(tmp_path) == {"a.en": b"One.\n", "a.de": b"Eins.\n"}


def test_the_outputs_name_gives_the_format(cli, tmp_path):
    assert cli("convert", GOLD, *SIDES, "-o", "gold.ladder").returncode == 0
    assert (tmp_path / "gold.ladder").read_text().endswith("20\t19\n21\t20\n")
    done = cli("score", "alignment", GOLD, "gold.ladder", *SIDES)
    assert done.stdout.splitlines()[1].split() == ["strict", "1.000", "1.000", "1.000"]


def test_an_unpaired_file_sets_the_exit_status(cli, tmp_path):
    write_collection(tmp_path, 2)
    (tmp_path / "de" / "0001.txt").unlink()
    done = cli("align", "en", "de", "-o", "out", "--words", EXAMPLES / "leaflets" / "words.dic")
    assert done.returncode == 1
    assert done.stderr.endswith("Aligned 1 pair of files, 1 problem: out\n")


@pytest.mark.skipif(os.name != "posix", reason="it sends signals to a process group")
def test_ctrl_c_stops_the_workers_and_a_rerun_finishes_the_job(tmp_path):
    sides = write_collection(tmp_path, 3000, length=3)
    command = [sys.executable, "-m", "seamline_cli", "align", *sides, "gacha", "-j2", "-o", "out"]
    process = subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    while not (tmp_path / "out" / "0000.tsv").exists() and process.poll() is None:
        time.sleep(0.005)
    os.killpg(process.pid, signal.SIGINT)
    _, errors = process.communicate(timeout=60)  # The workers share the pipe, so they are gone too.
    assert process.returncode == 130
    assert "run the same command" in errors
    assert "Traceback" not in errors
    done = seamline.align_folders(*sides, tmp_path / "out", mean="gacha", jobs=1)
    assert done.kept > 0
    assert (done.aligned + done.kept, len(contents(tmp_path / "out"))) == (3000, 3001)


def test_the_output_cannot_replace_the_settings(cli, tmp_path):
    (tmp_path / "seamline.toml").write_text("ignore = []\n")
    (tmp_path / "a.en").write_text("One.\n")
    assert cli("align", "a.en", TARGET, "-o", "seamline.toml").returncode == 2
    assert (tmp_path / "seamline.toml").read_text() == "ignore = []\n"
