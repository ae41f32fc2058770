"""Strategies for datasets of every kind: the rules' own examples, shuffled and damaged."""

from pathlib import Path

from hypothesis import strategies as st

import seamline
from seamline.checking.kind import Source
from seamline.checking.registry import KINDS
from seamline.checking.sheet import Sheet
from seamline.settings import Settings

DEBRIS = [
    *" \t@-|\"';,#01[]{}:\\a\u00a0\u200b\u200d\u0301\u2028аé𝒜",
    *["  ", " @@", "@@", "\t010", "\t000", "Ã©", "&amp;", "[[x]]", "#NAME?", " ~~~ ", '""', "99"],
]
EXTRA_ROWS = {
    "words": [
        "unlockable\tun @@lock @@able\t010",
        "ice cream\tice cream\t001",
        "ox\tox\t000",
        "ox",
    ],
    "sentences": ["Cats sleep .\tCat @@s sleep .", "A b c\tA b c", "Dogs bark"],
}


def example_rows(kind):
    examples = [rule.example for rule in seamline.rules() if rule.kinds[0] == kind]
    rows = {row for e in examples for row in (e.bad + e.good).split("\n")[:6]}
    return sorted(rows | set(EXTRA_ROWS.get(kind, ["word"])))


@st.composite
def rows(draw, kind):
    row = draw(st.sampled_from(example_rows(kind)))
    for _ in range(draw(st.integers(0, 2))):
        at = draw(st.integers(0, len(row)))
        row = row[:at] + draw(st.sampled_from(["", *DEBRIS])) + row[at + draw(st.integers(0, 1)) :]
    return row


def sheet_of(lines, kind):
    """A finished sheet with every quick rule on."""
    everything = tuple(rule.name for rule in seamline.rules() if not getattr(rule, "slow", False))
    sheet = Sheet(lines, KINDS[kind], Source(Path("data"), Settings(select=everything)))
    sheet.finish(seamline.read_lines)
    return sheet
