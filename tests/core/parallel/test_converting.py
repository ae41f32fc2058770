import itertools

import pytest

import seamline
from seamline import SeamlineError, Selection
from tests.core.parallel.texts import GOLD, SOURCE, TARGET

SIDES = SOURCE, TARGET
READABLE = ["tsv", "review", "beads", "ladder", "jsonl", "tmx", "moses"]


def converted(tmp_path, content, format, name="aligned.txt", **options):
    (tmp_path / name).write_text(content, "utf-8")
    text = seamline.convert(tmp_path / name, format, **options)
    return seamline.render_aligned(text, format), list(text.warnings)


@pytest.mark.parametrize(("first", "second"), list(itertools.product(READABLE, repeat=2)))
def test_with_the_sides_every_format_converts_to_every_other(tmp_path, first, second):
    paths = [GOLD]
    for step, format in enumerate((first, second, "tsv")):
        partner = paths[1] if paths[1:] else None
        text = seamline.convert(paths[0], format, partner=partner, sides=SIDES)
        assert not text.warnings
        paths = seamline.write_aligned(text, tmp_path / f"{step}.txt", format)
    assert paths[0].read_bytes() == GOLD.read_bytes()


def test_a_review_needs_no_sides(tmp_path):
    review = "# T\na ~~~ b\tc\tok\n\td\t0.250\n"
    beads = "[0]:[0]:1.000\n[1, 2]:[1]:1.000\n[]:[2]:0.250\n"
    assert converted(tmp_path, review, "beads") == (beads, [])
    assert converted(tmp_path, converted(tmp_path, review, "jsonl")[0], "review") == (review, [])


def test_beads_and_ladders_need_no_text(tmp_path):
    assert converted(tmp_path, "0 0\n2 1\n2 2\n", "beads") == ("[0, 1]:[0]\n[]:[1]\n", [])
    ladder, warnings = converted(tmp_path, "[0]:[1]\n[1]:[0]\n", "ladder")
    assert ladder == "0\t0\n2\t2\n"
    assert "2 beads had to be widened" in warnings[0]


@pytest.mark.parametrize(
    ("content", "format", "options", "message"),
    [
        ("[0]:[0]\n", "tsv", {}, "no text; name the raw sides"),
        ("a\tb\n", "beads", {}, "does not say where sentences end"),
        ("a\tb\n", "tsv", {"selection": Selection(one_to_one=True)}, "where sentences end"),
        ("a\tb\n", "tsv", {"selection": Selection(0.5)}, "no confidences"),
        ("a\tb\t1\n", "ladder", {"selection": Selection(0.5)}, "cannot leave pairs out"),
        ("[0]:[0]\n[21]:[1]\n", "tsv", {"sides": SIDES}, ":2: .* has 21 lines"),
        ("English\tGerman\n", "beads", {"sides": SIDES}, ":1: nothing like “English”"),
        ('{"source": "a"}\n', "tsv", {}, ":1: .*`target`"),
    ],
)
def test_what_cannot_be_done_is_refused(tmp_path, content, format, options, message):
    with pytest.raises(SeamlineError, match=message):
        converted(tmp_path, content, format, **options)


def test_sentences_that_no_bead_holds_are_reported(tmp_path):
    _, warnings = converted(tmp_path, "[1]:[1]\n", "tsv", sides=SIDES)
    assert "source_corpus.txt:3: the alignment leaves out 17 sentences" in warnings[0]


def test_edits_survive_when_the_sides_are_given(tmp_path):
    edited = GOLD.read_text("utf-8").replace("Bring rubber boots!", "Bring your rubber boots!")
    assert converted(tmp_path, edited, "tsv", sides=SIDES) == (edited, [])
    assert "1 row differs" in converted(tmp_path, edited, "review", sides=SIDES)[1][0]


def test_a_selection_says_what_it_left_out(tmp_path):
    review = "a\tA\t0.9\nb\tB\t0.899\nc ~~~ d\tC\t1\ne\tE\tok\nf\t\t1\n"
    assert converted(tmp_path, review, "tsv", selection=Selection(0.9, one_to_one=True)) == (
        "a\tA\ne\tE\n",
        ["left out 3 of 5 pairs, which hold 6 of 10 sentences (60.0%)"],
    )


def test_moses_files_keep_blank_lines_as_rows_and_must_be_equally_long(tmp_path):
    (tmp_path / "x.de").write_text("A\nB\n# C\n")
    assert converted(tmp_path, "a\n\n# c\n\n", "tsv", "x.en", partner=tmp_path / "x.de")[0] == (
        "a\tA\n\tB\n\\u{23} c\t\\u{23} C\n"
    )
    with pytest.raises(SeamlineError, match="not line-parallel"):
        converted(tmp_path, "a\n", "tsv", "x.en", partner=tmp_path / "x.de")


@pytest.mark.parametrize(
    ("saved", "clean"),
    [
        ('Source\tTarget\n"""Hi,"" I said."\t"Ja, ja."\n', '"Hi," I said.\tJa, ja.\n'),
        ('"a"\t"b"\t"0.5"\n' * 4, "a\tb\n" * 4),
        *((text, text) for text in ('"Hi."\t"Ja."\n', '"a""b"\t"Hi," I said.\n')),
    ],
)
def test_only_a_spreadsheets_header_and_quotes_are_taken_off(tmp_path, saved, clean):
    result, warnings = converted(tmp_path, saved, "tsv")
    assert (result, bool(warnings)) == (clean, saved != clean)
