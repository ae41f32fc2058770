import pytest
from hypothesis import given, settings

import seamline
from seamline import Marker, Pair
from seamline.parallel.aligning import resolve_options
from seamline.parallel.formats import indexed, tabular
from seamline.parallel.formats.jsonl import parse_jsonl
from seamline.parallel.formats.tmx import parse_tmx
from seamline.parallel.writing import render_files
from seamline.settings import AlignSettings
from seamline.text import split_lines
from tests.core.parallel.texts import GOLD, SOURCE, TARGET, raw_lines


def joined(text, side):
    return " ".join(sentence for pair in text.pairs for sentence in getattr(pair, side))


@settings(max_examples=200)
@given(raw_lines, raw_lines)
def test_every_sentence_comes_out_once_and_in_order_in_every_format(source, target):
    text = seamline.align_lines(source, target, mean="gacha")
    written = {name: seamline.render_aligned(text, name) for name in ("tsv", "review", "jsonl")}
    assert tabular.parse_rows(split_lines(written["review"]), "").rows == text.rows
    assert parse_jsonl(split_lines(written["jsonl"]), "").rows == text.rows
    tsv = tabular.parse_rows(split_lines(written["tsv"]), "", review=False)
    tmx = parse_tmx(seamline.render_aligned(text, "tmx"), "")
    beads = indexed.parse_beads(split_lines(seamline.render_aligned(text, "beads")), "").values()
    rungs = indexed.parse_ladder(split_lines(seamline.render_aligned(text, "ladder")), "").values()
    for name, lines, moses in zip(
        ("source", "target"), (source, target), render_files(text, "moses"), strict=True
    ):
        side = getattr(text.corpus, name)
        whole = " ".join(side.sentences)
        assert joined(text, name) == joined(tsv, name) == joined(tmx, name) == whole
        assert " ".join(filter(None, split_lines(moses))) == whole
        assert len(split_lines(moses)) == len(text.pairs)
        numbers = [line for bead in beads for line in getattr(bead, name)]
        assert sorted(numbers) == list(range(len(lines)))
        assert [line for line in numbers if line in side.sentence_lines] == side.sentence_lines
        assert [line for rung in rungs for line in getattr(rung, name)] == list(range(len(lines)))
        titles = [getattr(row, name) for row in text.rows if isinstance(row, Marker)]
        assert list(filter(None, titles)) == [lines[i].rstrip() for i in side.marker_lines]


@given(raw_lines, raw_lines)
def test_no_bead_crosses_a_matched_marker(source, target):
    text = seamline.align_lines(source, target, mean="gacha")
    places = [(bead.source, bead.target) for bead in text.beads]
    for i, j in text.corpus.matched:
        row = places.index(((i,), (j,)))
        for index, (left, right) in enumerate(places):
            above = [line < i for line in left] + [line < j for line in right]
            assert set(above) == {index < row}


def test_translated_titles_are_both_kept():
    text = seamline.align_lines(["# One", "Yes."], ["# Eins", "Ja."], method="length")
    assert seamline.render_aligned(text) == "# One\t# Eins\nYes.\tJa.\n"
    assert not text.warnings


def test_the_lengths_tell_which_bare_marker_is_missing():
    short, long = "Short one.", "This sentence goes on for a good deal longer than the others do."
    source = ["#", short, "#", long, "#", short]
    target = ["#", short, long, "#", short]
    text = seamline.align_lines(source, target, names=("a.en", "a.de"), method="length")
    markers = [row for row in text.rows if isinstance(row, Marker)]
    assert markers == [Marker("#", "#"), Marker("#", ""), Marker("#", "#")]
    assert text.warnings == [
        "a.en:3: the marker “#” has no partner in a.de; it is kept, but is no boundary"
    ]


def test_blank_lines_get_beads_of_their_own():
    text = seamline.align_lines(["One.", "", "Two."], ["Eins.", "<p>", "", "Zwei."], mean=1)
    lines = split_lines(seamline.render_aligned(text, "beads"))
    places = [":".join(line.split(":")[:2]) for line in lines]
    assert places == ["[0]:[0]", "[1]:[1]", "[]:[2]", "[2]:[3]"]


def test_the_example_aligns_as_its_gold_file_says():
    assert seamline.render_aligned(seamline.align_files(SOURCE, TARGET)) == GOLD.read_text("utf-8")


@pytest.mark.parametrize(
    ("split", "sentences"),
    [
        ("lines", ["Dr. Lee came.", "She sat", "down.", "Fine."]),
        ("paragraphs", ["Dr. Lee came.", "She sat down.", "Fine."]),
    ],
)
def test_sentence_splitting_keeps_the_markers(split, sentences):
    lines = ["# Part 1. Start", "Dr. Lee came. She sat", "down.", "", "Fine."]
    text = seamline.align_lines(lines, lines, split=split, languages=("en", "en"), mean=1)
    assert text.rows[0] == Marker(lines[0], lines[0])
    assert [row.source for row in text.rows if isinstance(row, Pair)] == [(s,) for s in sentences]


@given(raw_lines)
def test_sentence_splitting_loses_nothing(lines):
    paragraph = ". ".join(lines)
    for language in ("en", "ja", "de", None):
        pieces = seamline.split_sentences(paragraph, language)
        assert "".join("".join(pieces).split()) == "".join(paragraph.split())


def test_given_options_go_before_the_projects():
    project = AlignSettings(method="lexical", mean=2.0, variance=3.0)
    assert resolve_options(AlignSettings(), project)["method"] == "lexical"
    options = resolve_options(AlignSettings(mean="gacha"), project)
    assert (options["method"], options["mean"], options["variance"]) == ("length", "gacha", 3.0)
