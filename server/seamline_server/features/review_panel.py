"""What a side-by-side panel needs to draw a review: the rows in view, and every confidence."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
import numpy as np

from seamline.checking.block import Numbers
from seamline.checking.sheet import Sheet
from seamline.errors import SeamlineError
from seamline.parallel.aligned import DOUBTFUL_BELOW, Marker, Pair
from seamline.parallel.doubts import doubts, ratio_around
from seamline.parallel.formats.tabular import Malformed, parse_row
from seamline_server.feature import Arguments, request
from seamline_server.features.review import review_document
from seamline_server.monitor import monitors
from seamline_server.session import Session

_MILLION = 1_000_000
_NO_CONFIDENCE = -1


class _Review(Arguments):
    uri: str


class _Span(_Review):
    start: Annotated[int, msgspec.Meta(ge=0)]
    end: Annotated[int, msgspec.Meta(ge=0)]


class _Row(msgspec.Struct):
    line: int
    marker: str | None = None
    source: tuple[str, ...] = ()
    target: tuple[str, ...] = ()
    confidence: float | None = None
    confirmed: bool = False
    doubtful: bool = False
    doubts: Sequence[str] = ()


@request("seamline/reviewRows")
def review_rows(session: Session, span: _Span) -> dict[str, Any]:
    """One row for each of lines `start:end`."""
    document = review_document(session, span.uri)
    ratio = ratio_around(document.lines, span.start)
    lines = enumerate(document.lines[span.start : span.end], span.start)
    rows = [_row(line, text, ratio) for line, text in lines]
    return {"version": document.version, "lineCount": len(document.lines), "rows": rows}


@request("seamline/reviewOverview")
async def review_overview(session: Session, review: _Review) -> dict[str, Any]:
    """Each line's confidence from 0 to 1, and the doubtful lines. Only edited lines are read."""
    document = review_document(session, review.uri)
    await monitors[document.uri].checked()
    if document.sheet is None or not document.sheet.complete:
        raise SeamlineError(f"{document.path.name} cannot be read as a review.")
    values = document.sheet.remember(_millionths) / _MILLION
    return {
        "version": document.version,
        "confidences": [value if value >= 0 else None for value in values.tolist()],
        "doubtful": np.flatnonzero((values >= 0) & (values < DOUBTFUL_BELOW)).tolist(),
    }


def _row(line: int, text: str, ratio: float | None) -> _Row:
    """A malformed line is shown whole, as a source, so that no text is hidden."""
    match parse_row(text):
        case Pair() as pair:
            verdict = pair.confidence, pair.confirmed, pair.doubtful
            reasons = doubts(pair, ratio) if pair.doubtful else ()
            return _Row(line, None, pair.source, pair.target, *verdict, reasons)
        case Marker(source, target):
            return _Row(line, " / ".join(dict.fromkeys(filter(None, (source, target)))))
        case Malformed(message):
            return _Row(line, source=(text,), doubts=[message])
    return _Row(line)


def _millionths(sheet: Sheet, lines: Numbers) -> Numbers:
    rows = (parse_row(sheet.lines[line]) for line in lines.tolist())
    known = np.array([row.certainty if isinstance(row, Pair) else None for row in rows], float)
    scaled = np.round(np.clip(known, 0, 1) * _MILLION)
    return np.where(np.isnan(known), _NO_CONFIDENCE, scaled).astype(np.int64)
