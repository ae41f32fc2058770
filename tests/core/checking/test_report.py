import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamline.checking.block import Block
from seamline.checking.report import Report
from tests.core.checking.texts import rows, sheet_of


@given(st.lists(rows("words"), max_size=30), st.integers(3, 12), st.integers(0, 30))
def test_a_capped_report_accounts_for_every_finding(lines, limit, near):
    report = Report(sheet_of(lines, "words"), {})
    everything = report.findings()
    shown, omitted = report.capped(limit, near)
    folded = [finding for finding in everything if finding.rows > 1]
    assert set(folded) <= set(shown) <= set(everything)
    assert len(shown) == max(len(folded), min(limit, len(everything)))
    assert len(shown) + omitted.total() == len(everything)


@pytest.mark.parametrize("literal", ["a", "é", "ab", "aéb", "\na", "b\n", "\n\n", "\t\t", "a\x7f"])
@given(st.lists(st.text("ab\té𝒜\x7f", max_size=5), min_size=1, max_size=5))
def test_a_block_finds_what_a_loop_finds(literal, lines):
    block = Block(lines, None)
    expected = [literal in f"\n{line}\n" for line in lines]
    assert Block(lines, None).containing(literal).tolist() == expected
    block.find(literal[1:] or literal)  # A search also builds on one for its ending.
    assert block.containing(literal).tolist() == expected
    assert block.holding(str.isalpha).tolist() == [any(map(str.isalpha, line)) for line in lines]
    assert block.column(1) == [[*line.split("\t"), ""][1] for line in lines]
