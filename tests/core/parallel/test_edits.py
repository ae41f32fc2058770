from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seamline.parallel import edits
from seamline.parallel.aligned import Marker, Pair
from seamline.parallel.edits import SIDES, ImpossibleEditError, Place
from seamline.parallel.formats.tabular import parse_row, parse_rows, render_row
from seamline.parallel.realigning import realign

ROWS = ["# One", "a ~~~ b\tA\t0.500", "c\tB ~~~ C\tok", "# Two", "d\tD\t0.900"]

sentences = st.lists(
    st.sampled_from(["a", "Yes.", "a longer one", "# no marker", "#1", "x ~~~ y", "t\tab", "~~~"]),
    max_size=3,
).map(tuple)
pairs = st.builds(Pair, sentences, sentences, st.sampled_from([None, 0.5]), st.booleans())
markers = st.sampled_from(
    [Marker("# A", "# A"), Marker("# A", "# B"), Marker("# A", ""), Marker("", "# B")]
)
rows = st.one_of(pairs, pairs, pairs, markers).filter(lambda row: row.source or row.target)
documents = st.lists(rows.map(render_row) | st.just(""), max_size=10)
steps = st.tuples(st.integers(0, 5), st.integers(0, 9), st.sampled_from(SIDES), st.integers(0, 2))


def after(edit, line, *more, lines=ROWS):
    return edit(lines, line, *more).applied_to(lines)


def side_of(lines, side, keep=lambda marker: True):
    """A side's sentences and markers, in order."""
    found = []
    for row in parse_rows(lines, "test").rows:
        if isinstance(row, Pair):
            found += getattr(row, side)
        elif getattr(row, side) and keep(row):
            found.append((getattr(row, side),))
    return found


def stepped(lines, action, line, side, sentence):
    edit, *more = [
        (edits.move_up, side),
        (edits.move_down, side),
        (edits.merge,),
        (edits.split, Place(side, sentence)),
        (edits.confirm,),
        (edits.confirm_above,),
    ][action]
    with suppress(ImpossibleEditError):
        return after(edit, line, *more, lines=lines)
    return lines


def realigned(lines):
    return [render_row(row) for row in realign(parse_rows(lines, "test")).rows]


@settings(max_examples=300)
@given(documents, st.lists(steps, max_size=12))
def test_no_run_of_edits_loses_repeats_or_reorders_a_sentence_or_marker(lines, run):
    before = [side_of(lines, side) for side in SIDES]
    for step in run:
        lines = stepped(lines, *step)
        assert [side_of(lines, side) for side in SIDES] == before


@given(documents, st.lists(steps, max_size=4))
def test_realigning_keeps_every_sentence_and_each_confirmed_row(lines, run):
    for step in run:
        lines = stepped(lines, *step)
    new = realigned(lines)
    for side in SIDES:
        assert side_of(new, side, lambda _: False) == side_of(lines, side, lambda _: False)
        assert sorted(side_of(new, side), key=str) == sorted(side_of(lines, side), key=str)
    confirmed = [[p for p in parse_rows(t, "").pairs if p.confirmed] for t in (lines, new)]
    assert sorted(confirmed[0], key=str) == sorted(confirmed[1], key=str)
    if len(confirmed[0]) == len(lines):
        assert confirmed[0] == confirmed[1]


@given(st.lists(rows.filter(lambda row: not isinstance(row, Marker) or row.matched), max_size=10))
def test_realigning_moves_nothing_past_a_matched_marker(text):
    lines = list(map(render_row, text))
    assert [side_of(realigned(lines), s) for s in SIDES] == [side_of(lines, s) for s in SIDES]


def test_realigning_mends_the_rows_round_a_confirmed_one():
    long, lang = "The ferry leaves at 7:40 every morning.", "Die Fähre geht jeden Morgen um 7:40."
    lines = ["Yes.\tSehr gerne, aber nicht heute.\tok", f"{long}\t\t0.3", f"\t{lang}\t0.3"]
    first, second = map(parse_row, realigned(lines))
    assert first == parse_row(lines[0])
    assert (second.source, second.target, second.confirmed) == ((long,), (lang,), False)


def test_a_moved_sentence_takes_the_verdict_from_both_rows():
    assert after(edits.move_down, 1, "source")[1:3] == ["a\tA\t", "b ~~~ c\tB ~~~ C\t"]
    assert after(edits.move_up, 2, "target")[1:3] == ["a ~~~ b\tA ~~~ B\t", "c\tC\t"]


def test_at_a_marker_a_sentence_gets_its_own_row_and_goes_no_further():
    lines = after(edits.move_down, 2, "target")
    assert lines[2:5] == ["c\tB\t", "\tC\t", "# Two"]
    with pytest.raises(ImpossibleEditError, match="end of its paragraph"):
        edits.move_down(lines, 3, "target")
    with pytest.raises(ImpossibleEditError, match="last row of its paragraph"):
        edits.merge(ROWS, 2)


def test_a_marker_stops_only_its_own_side_and_an_emptied_row_goes():
    lines = ["a\t\t", "# T\t#none", "\tA\t"]
    assert after(edits.move_up, 2, "target", lines=lines) == ["a\tA\t", "# T\t#none"]


def test_merge_and_split():
    merged = after(edits.merge, 1)
    assert merged[1:3] == ["a ~~~ b ~~~ c\tA ~~~ B ~~~ C\t", "# Two"]
    cut = after(edits.split, 1, Place("target", 2), lines=merged)
    assert cut[1:3] == ["a ~~~ b\tA ~~~ B\t", "c\tC\t"]
    assert after(edits.split, 4)[4:] == ["d\t\t", "\tD\t"]


def test_confirming():
    assert after(edits.confirm, 1)[1] == "a ~~~ b\tA\tok"
    assert after(edits.confirm, 2)[2] == "c\tB ~~~ C\t"
    assert edits.confirm_above(ROWS, 3) == (1, 2, ["a ~~~ b\tA\tok"])


def test_a_malformed_neighbour_is_never_rewritten():
    with pytest.raises(ImpossibleEditError, match="mend line 2 first"):
        edits.merge(["a\tA\t", "no tab"], 0)


@pytest.mark.parametrize(
    ("before", "place"),
    [
        ("", ("source", 0)),
        ("a ~~~ ", ("source", 1)),
        ("a ~~~ b", ("source", 1)),
        ("a ~~~ b\t", ("target", 0)),
        ("a ~~~ b\tA ~~~ ", ("target", 1)),
        ("a ~~~ b\tA ~~~ B\t0", ("target", 0)),
    ],
)
def test_the_sentence_under_the_cursor(before, place):
    assert edits.place_at("a ~~~ b\tA ~~~ B\t0.5", len(before)) == place
