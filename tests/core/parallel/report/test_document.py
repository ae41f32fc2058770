import seamline
from seamline import AlignedText, Pair
from seamline.parallel.report.summary import summarize


def test_a_page_does_not_give_away_where_the_files_are(tmp_path):
    for side, content in (("en", "# Lone\nOne.\n"), ("de", "Eins.\n")):
        (tmp_path / side).mkdir()
        (tmp_path / side / "a.txt").write_text(content)
    text = seamline.align_files(tmp_path / "en/a.txt", tmp_path / "de/a.txt")
    page = seamline.render_aligned(text, "html")
    assert "a.txt:1: the marker" in page
    assert tmp_path.name not in page


def test_sound_sentences_have_a_partner_and_no_doubt():
    rows = [Pair(("a", "b"), ("A",), 0.9), Pair(("c",), (), 1.0), Pair(("d",), ("D",), 0.5)]
    summary = summarize(AlignedText(rows))
    assert (summary.soundness, summary.doubtful, summary.unpaired) == (0.5, 1, 1)


def test_an_empty_alignment_has_a_page():
    assert "Show only doubtful pairs (0)" in seamline.render_aligned(AlignedText([]), "html")
