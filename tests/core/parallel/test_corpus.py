import pytest

from seamline.parallel.corpus import parse_corpus


def corpus(source, target):
    return parse_corpus(source.split("|"), target.split("|"))


def test_blank_lines_and_paragraph_signs_are_no_sentences():
    side = corpus("One.|| \t|<p>|Two.\t\t|#|# Title|#tag", "x").source
    assert side.sentences == ["One.", "Two.", "#tag"]
    assert side.sentence_lines == [0, 4, 7]
    assert side.marker_lines == [5, 6]


@pytest.mark.parametrize(
    ("source", "target", "matched"),
    [
        ("# A|a|# B|b", "# A|x|y|# B|z", [(0, 0), (2, 3)]),
        ("# One|a|# Two|b", "# Eins|x|# Zwei|y", [(0, 0), (2, 2)]),
        ("# 1|a|# Two|b", "# 1|x|# Zwei|y", [(0, 0), (2, 2)]),
        ("#|a|# Two|b", "# Eins|x|#|y", [(0, 0), (2, 2)]),
        ("# A|a|# B|b|# C|c", "# A|x|# C|z", [(0, 0), (4, 2)]),
        ("# A|# B|# C", "# A|# C|# D", [(0, 0), (2, 1)]),
        ("# A|#|#|# B|# C", "# A|#|#|# B", [(0, 0), (1, 1), (2, 2), (3, 3)]),
        ("#|a|#|b|#|c", "#|x|#|z", []),
        ("# Café |a|# B", "# Cafe\u0301|x", [(0, 0)]),
        ("#1|a|#2|b", "#1|x|#2|y", [(0, 0), (2, 2)]),
        ("#1 fan|a", "#1 Fan|x", []),
        ("# A|#tag|# B", "# A|# B|#tag", [(0, 0), (2, 1)]),
    ],
)
def test_markers_are_matched_without_guessing(source, target, matched):
    assert corpus(source, target).matched == matched


def test_a_hashtag_is_text_unless_the_other_side_has_the_same_line():
    both = corpus("#1|#love it", "#1|#liebe es")
    assert both.source.sentences == ["#love it"]
    assert both.boundaries == [(0, 0)]
