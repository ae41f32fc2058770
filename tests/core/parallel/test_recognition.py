import textwrap

import pytest

import seamline
from tests.core.parallel.bitexts import bitext, save

SOURCE, TARGET = bitext(40)
PERL = ["#!/usr/bin/perl", "use strict;", 'my $name = "a";', 'print "Hello there, $name";']
SHARP = ["using System;", "class Main {", "    static void Main() { Run(); }", "}"]
QUESTIONS = [
    "Where does the ferry leave from?\tThe ferry leaves from the old harbour.",
    "Is there a lift?\tYes, there is.",
    "How long does the crossing to the island take?\tThe crossing takes an hour in the summer.",
] * 3


def kinds(folder, files):
    return list(seamline.check(*save(folder, files), skip_unknown=True).checked.values())


@pytest.mark.parametrize(
    "names",
    [("x.en", "x.el"), ("x.cs", "x.pl"), ("en/x.txt", "el/x.txt"), ("X.EN.TXT", "X.EL.TXT")],
)
def test_sides_are_found_in_a_folder(tmp_path, names):
    save(tmp_path, dict(zip(names, (SOURCE, TARGET), strict=True)))
    assert list(seamline.check(tmp_path).checked.values()) == ["corpus", "corpus"]


@pytest.mark.parametrize(
    "files",
    [
        {"notes.txt": SOURCE},
        {"main.pl": PERL, "main.cs": SHARP, "main.ts": SHARP, "main.sh": PERL},
        {"test.pl": PERL, "test.cs": SHARP},
        {"README.en": SOURCE, "README.de": TARGET},
        {"en/LICENSE.txt": SOURCE, "de/LICENSE.txt": TARGET},
        {"locale/en/app.txt": SOURCE, "locale/de/app.txt": TARGET},
        {"index.html.en": SOURCE, "index.html.de": TARGET},
        {"words.en": ["the", "a", "of"], "words.de": ["der", "ein"]},
        {"app.en": ["ok = All right"] * 5, "app.de": ["ok = In Ordnung"] * 6},
        {f"about.{tag}": textwrap.wrap(" ".join(SOURCE), 72) for tag in ("en", "de")},
        {"faq.tsv": QUESTIONS},
        {"reviews.tsv": [f"{n}\t{line}" for n, line in enumerate(SOURCE)]},
        {"similarity.tsv": [f"{a}\t{b}\t0.5" for a, b in zip(SOURCE, TARGET, strict=True)]},
        {"titles.tsv": [f"{a}\t{b}" for a, b in zip(SOURCE, TARGET[::-1], strict=True)]},
        {"reads.aligned.tsv": ["chr1\t1200", "chr2\t77"]},
    ],
    ids=lambda files: next(iter(files)),
)
def test_unrelated_files_are_of_no_kind(tmp_path, files):
    assert kinds(tmp_path, files) == []


def test_a_script_beside_a_corpus_is_not_its_partner(tmp_path):
    files = {"train.en": SOURCE, "train.cs": SHARP, "train.de": TARGET}
    assert kinds(tmp_path, files) == ["corpus", "corpus"]
    assert list(seamline.check(tmp_path)) == []


def test_tables_are_told_by_content_though_the_first_line_is_broken(tmp_path):
    rows = [f"{a}\t{b}" for a, b in zip(SOURCE, TARGET, strict=True)]
    scored = [f"{SOURCE[0]} ~~~ {row}\t0.9" for row in rows]
    files = {"a.tsv": ["broken", *rows], "b.txt": ["broken", *scored]}
    assert kinds(tmp_path, files) == ["aligned", "review"]
