"""The checker on public data. `SEAMLINE_SNAPSHOT=write` renews the counts."""

import json
import os
import random
from collections import Counter
from pathlib import Path

import pytest

import seamline
from tests.core.segmentation.faults import FAULTS

SNAPSHOT = Path(__file__).with_name("public_corpora.json")


@pytest.fixture(scope="module")
def result(corpora):
    return seamline.check(corpora)


def test_counts_per_file_and_rule(result, corpora):
    counts = {}
    for (path, rule), count in sorted(Counter((f.path, f.rule) for f in result).items()):
        counts.setdefault(Path(path).relative_to(corpora).as_posix(), {})[rule] = count
    if os.environ.get("SEAMLINE_SNAPSHOT") == "write":
        SNAPSHOT.write_text(json.dumps(counts, indent=1) + "\n")
    assert counts == json.loads(SNAPSHOT.read_text())


def test_known_faults_are_flagged(result):
    known = {
        ("mon.word.train.tsv", 14738): "empty-morpheme",
        ("mon.sentence.dev.tsv", 64): "marker-spacing",
        ("eng.word.dev.tsv", 38565): "leading-marker",
        ("mon.word.train.tsv", 736): "extra-space",
        ("eng.sentence.train.tsv", 1985): "extra-space",
        ("eng.sentence.train.tsv", 6502): "token-count",
        ("eng.word.test.tsv", 17436): "spreadsheet-error",
        ("eng.word.dev.tsv", 35943): "markup",
        ("eng.word.dev.tsv", 1270): "mojibake",
        ("eng.sentence.dev.tsv", 342): "unrelated-split",
        ("spa.word.dev.tsv", 78): "edge-hyphen",
        ("mon.sentence.train.tsv", 163): "mixed-script",
        ("mon.sentence.train.tsv", 266): "not-nfc",
        ("eng.sentence.train.tsv", 3742): "conflicting-split",
        ("ces.sentence.dev.tsv", 1): "literal-pipe",
    }
    found = [((Path(f.path).name, f.line + 1), f.rule) for f in result]
    assert sorted(item for item in found if item[0] in known) == sorted(known.items())


@pytest.mark.parametrize("language", ["eng", "fra", "hun", "ita", "spa"])
def test_every_injected_fault_is_caught_once(language, corpora):
    name = f"{language}.word.dev.tsv"
    lines = seamline.read_lines(corpora / "segmentation" / name)[:8000]
    faulty = {f.line for f in seamline.check_text("\n".join(lines), name).findings}
    plain = [
        n
        for n, line in enumerate(lines)
        if n not in faulty
        and "@@" in line
        and line.split("\t")[0].isalpha()
        and line.index("\t") > 4
    ]
    expected = {}
    for turn, n in enumerate(random.Random(1).sample(plain, 40 * len(FAULTS))):
        expected[n], damage = FAULTS[turn % len(FAULTS)]
        lines[n] = damage(*lines[n].split("\t"))
    findings = seamline.check_text("\n".join(lines), name).findings
    assert [(f.line, f.rule) for f in findings if f.line not in faulty] == sorted(expected.items())
