import re
from xml.etree import ElementTree

import pytest

from seamline import draw_svg, draw_tree, make_tree, parse_brackets


def test_top_down_counts_wide_characters_and_not_accents():
    assert draw_tree(parse_brackets("((東京都 cafe\u0301) x)")).split("\n") == [
        "     ┌───4───┐",
        "  ┌──3──┐    │",
        "  0     1    2",
        "東京都 cafe\u0301  x",
    ]


def test_sideways_when_too_wide_or_right_to_left():
    assert draw_tree(parse_brackets("((a b) c)"), width=5) == "┬─┬─ 0 a\n│ └─ 1 b\n└─ 2 c"
    assert draw_tree(make_tree("שלום עולם")) == "┬─ 0 שלום\n└─ 1 עולם"


@pytest.mark.parametrize("shape", ["left", "right", "balanced"])
def test_a_long_sentence_is_drawn_whole_in_short_lines(shape):
    tree = make_tree([f"w{n}" for n in range(5000)], shape)
    drawing = draw_tree(tree)
    assert sorted(re.findall(r"w\d+", drawing)) == sorted(tree.words)
    assert max(map(len, drawing.split("\n"))) < 80
    assert len(draw_svg(tree)) < 200 * 5000


def test_words_stay_text():
    tree = make_tree(["<script>", "&amp;", "\x1b[2J", "\uffff"])
    assert "\x1b" not in draw_tree(tree) + draw_tree(tree, width=1)
    svg = ElementTree.fromstring(draw_svg(tree, highlight=4))
    assert [e.text for e in svg.iter() if e.get("font-weight")] == ["<script>", "&amp;"]
    assert {element.tag.partition("}")[2] for element in svg.iter()} == {"svg", "g", "path", "text"}
