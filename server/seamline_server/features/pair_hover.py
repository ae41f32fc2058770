"""Hover on a row of an alignment: the pair stacked, and why it is doubted."""

from seamline.parallel.aligned import Pair
from seamline.parallel.doubts import doubts, ratio_around
from seamline.parallel.formats.tabular import parse_row, render_confidence
from seamline_server.document import Document
from seamline_server.feature import Note, hover
from seamline_server.markdown import escaped
from seamline_server.session import Session


@hover("review", "aligned")
def pair_hover(session: Session, document: Document, line: int, column: int) -> Note | None:
    """The source above the target, one sentence a line, and then the verdict."""
    pair = parse_row(document.lines[line], review=document.kind == "review")
    if not isinstance(pair, Pair):
        return None
    parts = [_side("Source", pair.source), _side("Target", pair.target)]
    if document.kind == "review":
        parts.append(_verdict(pair, document.lines, line))
    return Note("\n\n".join(parts), 0, len(document.lines[line]))


def _side(title: str, sentences: tuple[str, ...]) -> str:
    return "  \n".join([f"**{title}**", *(map(escaped, sentences) if sentences else ["*nothing*"])])


def _verdict(pair: Pair, lines: list[str], line: int) -> str:
    if pair.confirmed:
        return "**Confirmed.** Realigning keeps this row."
    if pair.confidence is None:
        return "**Not confirmed.** Confirm the row, or realigning may change it."
    confidence = render_confidence(pair.confidence)
    if not pair.doubtful:
        return f"Confidence {confidence}"
    reasons = doubts(pair, ratio_around(lines, line))
    return "\n".join([f"**Doubtful** (confidence {confidence}):", *(f"- {r}" for r in reasons)])
