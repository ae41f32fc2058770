"""Semantic tokens for the morphemes, markers and categories of the lines in view."""

from collections.abc import Iterator
from itertools import islice

from lsprotocol import types

from seamline.segmentation.rows import CATEGORY, Row
from seamline_server.capabilities import TOKEN_TYPES
from seamline_server.document import Document
from seamline_server.feature import provides
from seamline_server.features.predictions import is_unlabelled
from seamline_server.learner import warm_up
from seamline_server.positions import Units
from seamline_server.session import Session

_FIRST, _LATER, _MARKER, _CATEGORY = range(len(TOKEN_TYPES))
_MOST_LINES = 2000
_MOST_TOKENS = 20_000
"""Several screens' worth, for a client that asks about a whole file."""
_MARKER_LENGTH = len("@@")


@provides(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, "words", "sentences")
def semantic_tokens(
    session: Session, document: Document, params: types.SemanticTokensRangeParams
) -> types.SemanticTokens | None:
    """Each token is five numbers, the first two of them relative to the token before."""
    if (sheet := document.sheet) is None:
        return None
    first = max(params.range.start.line, len(sheet.layout.header))
    lines = range(first, min(params.range.end.line + 1, len(document.lines)))[:_MOST_LINES]
    if any(is_unlabelled(document, line) for line in lines):
        warm_up(session, document)
    tokens = (
        (line, *token)
        for line in lines
        for token in _tokens(session.units, sheet.row(line), document.offset(line, 0))
    )
    data: list[int] = []
    last_line = last_start = 0
    for line, start, length, kind in islice(tokens, _MOST_TOKENS):
        data += line - last_line, start - last_start * (line == last_line), length, kind, 0
        last_line, last_start = line, start
    return types.SemanticTokens(data)


def _tokens(units: Units, row: Row, offset: int) -> Iterator[tuple[int, int, int]]:
    """Starts and lengths in the client's units, counted piecewise so that long rows stay quick."""
    column = 0
    for start, end, kind in _spans(row):
        offset += units.offset(row.text[column:start], start - column)
        column = start
        if end > start:
            yield offset, units.offset(row.text[start:end], end - start), kind


def _spans(row: Row) -> Iterator[tuple[int, int, int]]:
    for first, *laters in row.analyses():
        yield first.start, first.end, _FIRST
        for later in laters:
            yield later.start - _MARKER_LENGTH, later.start, _MARKER
            yield later.start, later.end, _LATER
    if CATEGORY.fullmatch(row.category):
        yield row.split_end + 1, row.split_end + 1 + len(row.category), _CATEGORY
