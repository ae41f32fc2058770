"""After any run of edits, a document has the client's text and a fresh check's findings."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types

import seamline
from seamline.checking import sheet as sheets
from seamline.checking.registry import KINDS
from seamline.checking.report import Report
from seamline.text import split_lines
from seamline_server.document import Document, path_of
from seamline_server.positions import Units
from tests.core.checking.texts import DEBRIS, rows, sheet_of


def position(text, index, units):
    lines = re.split("\n", text[:index])
    return types.Position(len(lines) - 1, len(lines[-1].encode(units.codec)) // units.size)


@pytest.mark.parametrize("kind", KINDS)
@given(data=st.data(), encoding=st.sampled_from(["utf-8", "utf-16", "utf-32"]))
def test_findings_after_edits_equal_a_fresh_check(kind, data, encoding):
    units = Units.named(encoding)
    several = st.lists(rows(kind), max_size=12).map("\n".join)
    text = data.draw(several)
    document = Document("file:///data", 1, text, units)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sheets, "_BLOCK_LINES", 3)  # So that edits also meet a half-checked sheet.
        document.sheet = sheet = sheet_of(document.lines, kind)
        for _ in range(data.draw(st.integers(1, 8))):
            start = data.draw(st.integers(0, len(text)))
            end = min(len(text), start + data.draw(st.sampled_from([0, 0, 1, 5, 60])))
            new = data.draw(st.sampled_from(["", "\n", *DEBRIS]) | several)
            span = types.Range(position(text, start, units), position(text, end, units))
            document.apply(types.TextDocumentContentChangePartial(span, new))
            text = text[:start] + new + text[end:]
            assert document.lines == split_lines(text)
            Report(sheet, {}).findings()
            if data.draw(st.booleans()):
                sheet.advance()
        sheet.finish(seamline.read_lines)
    assert Report(sheet, {}).findings() == Report(sheet_of(split_lines(text), kind), {}).findings()


@pytest.mark.parametrize(
    ("text", "start", "end", "new", "lines"),
    [
        ("a\r\nb", (0, 9), (1, 0), "", ["ab"]),
        ("a\rb\r", (7, 0), (9, 9), "c", ["a", "b", "c"]),
        ("a\u2028b\nc", (1, 0), (1, 1), "d\r\ne\r", ["a\u2028b", "d", "e"]),
        ("𝒜b", (0, 1), (0, 3), "", []),
        ("abc", (0, 2), (0, 1), "x", ["axc"]),
        ("\ufeffab", (0, 2), (0, 2), "x", ["axb"]),
    ],
)
def test_odd_positions(text, start, end, new, lines):
    document = Document("untitled:Untitled-1", 1, text, Units.named("utf-16"))
    span = types.Range(types.Position(*start), types.Position(*end))
    document.apply(types.TextDocumentContentChangePartial(span, new))
    assert document.lines == lines


def test_a_windows_uri_keeps_its_drive_and_its_letters():
    path = path_of("file:///C%3A/my%20donn%C3%A9es/eng.word.dev.tsv")
    assert path.as_posix() == "c:/my données/eng.word.dev.tsv"
