import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamline import Marker, Pair, SeamlineError
from seamline.parallel.formats.tabular import Malformed, parse_row, parse_rows, render_row
from tests.core.parallel.texts import rows


@given(rows)
def test_a_review_row_survives(row):
    assert parse_row(render_row(row)) == row


@given(st.text("#~ \t\\u{9}a0.ok", max_size=20), st.booleans())
def test_any_line_gives_a_row_or_a_span_inside_it(line, review):
    row = parse_row(line, review=review)
    if isinstance(row, Malformed):
        assert 0 <= row.start < row.end <= len(line)
    else:
        assert (row is None) == (not line.strip())


@pytest.mark.parametrize(
    ("sentence", "written"),
    [
        ("a\tb", r"a\u{9}b"),
        ("a ~~~ b", r"a \u{7E}~~ b"),
        ("# not a title", r"\u{23} not a title"),
        (r"a\u{9}b", r"a\u{5C}u{9}b"),
        *(
            (text, text)
            for text in (r"C:\temp\new", r"\u{1F600}", "#1 fan", "a~~~b ~~~~", '"a" <b>')
        ),
    ],
)
def test_only_what_would_be_misread_is_escaped(sentence, written):
    assert render_row(Pair((sentence,), ("x",), 0.5)) == f"{written}\tx\t0.500"


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("a ~~~ b\tc\tOK\t\t", Pair(("a", "b"), ("c",), confirmed=True)),
        ("a ~~~\t~~~ c\t0,5", Pair(("a",), ("c",), 0.5)),
        ("a\t\t-0.3", Pair(("a",), (), -0.3)),
        ("a\tb", Pair(("a",), ("b",))),
        ("# A\t\t", Marker("# A", "# A")),
        ("# A\t# B\t0.3", Marker("# A", "# B")),
        ("#none\t# B", Marker("", "# B")),
        ("#tag\t#Tag", Pair(("#tag",), ("#Tag",))),
    ],
)
def test_rows_as_people_and_other_tools_write_them(line, row):
    assert parse_row(line) == row


def test_hunaligns_paragraph_rows_are_dropped():
    assert parse_rows(["<p>\t<p>\t0", "", "a ~~~ <p>\tb\t1"], "").rows == [Pair(("a",), ("b",), 1)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("a;b;0.5", "no tab"), ("a\tb\t0.5\td", "4 columns"), ("a\tb\tnan", "neither a number")],
)
def test_a_malformed_row_is_named(line, cause):
    with pytest.raises(SeamlineError, match=f"x.review.tsv:3: .*{cause}"):
        parse_rows(["a\tb\t1", "", line], "x.review.tsv")
