r"""The formats `tsv` and `review`: one pair or marker a line.

    source⇥target                       tsv: a side's sentences are joined by a space
    one ~~~ two⇥target⇥0.912            review: by ` ~~~ `; the confidence may be `ok`
    # Title                             a marker that both sides have
    # Title⇥# Titel                     a translated one
    # Title⇥#none                       one that the target lacks

A character that would be read as structure is written `\u{HEX}`. All other text is verbatim.
"""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from seamline.errors import SeamlineError
from seamline.parallel.aligned import AlignedText, Marker, Pair, Row
from seamline.parallel.corpus import is_blank, is_marker
from seamline.text import quoted

JOINER = " ~~~ "
CONFIRMED = "ok"

_NO_MARKER = "#none"
_CODE = r"u\{(9|A|D|23|5C|7E)\}"
_ESCAPED = re.compile(rf"\\{_CODE}")
_BREAKS_A_CELL = re.compile(rf"[\t\n\r]|\\(?={_CODE})")
_LOOKS_LIKE_JOINER = re.compile(r"(?<![^ ])~(?=~~(?![^ ]))")
# An editor that trims white space, or a person who deletes a sentence, leaves `~~~` at an edge.
_JOINERS = re.compile(r"(?:^| )~~~(?: ~~~)*(?: |$)")


@dataclass(frozen=True)
class Malformed:
    """Why a line is no row, and the code-point span at fault."""

    message: str
    start: int
    end: int


def escape(sentence: str, *, review: bool = True) -> str:
    """A sentence as it is written in a cell."""
    text = _escape_breaks(sentence)
    if review and "~~~" in text:
        text = _LOOKS_LIKE_JOINER.sub(_code, text)
    return r"\u{23}" + text[1:] if is_marker(text) else text


def unescape(text: str) -> str:
    """The inverse of `escape`."""
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text) if "\\" in text else text


def render_row(row: Row, *, review: bool = True) -> str:
    """One line of `review`, or else of `tsv`, without its end."""
    if isinstance(row, Marker):
        titles = [row.source] if row.source == row.target else [row.source, row.target]
        return "\t".join(_escape_breaks(title) or _NO_MARKER for title in titles)
    if not review:
        source, target = " ".join(row.source), " ".join(row.target)
        return f"{escape(source, review=False)}\t{escape(target, review=False)}"
    source, target = JOINER.join(map(escape, row.source)), JOINER.join(map(escape, row.target))
    confidence = CONFIRMED if row.confirmed else render_confidence(row.confidence)
    return f"{source}\t{target}\t{confidence}"


def parse_row(line: str, *, review: bool = True) -> Row | Malformed | None:
    """One line of `review`, or else of `tsv`; None for an empty one. It never raises.

    A `tsv` cell does not say where its sentences end, so it is read as one.
    """
    if not line.strip():
        return None
    cells = line.split("\t")
    width = 3 if review else 2
    if any(cell.strip() for cell in cells[width:]):
        message = f"the row has {len(cells)} columns; {_shape(review)}"
        return Malformed(message, len("\t".join(cells[:width])), len(line))
    if "#" in line and (marker := _parse_marker(cells)):
        return marker
    if len(cells) == 1:
        return Malformed(f"the row has no tab; {_shape(review)}", 0, len(line))
    pair = Pair(_sentences(cells[0], review), _sentences(cells[1], review))
    if not review or len(cells) == 2 or not (written := cells[2].strip()):
        return pair
    if written.lower() == CONFIRMED:
        return Pair(pair.source, pair.target, confirmed=True)
    if (confidence := parse_confidence(written)) is None:
        start = len(cells[0]) + len(cells[1]) + 2
        message = f"the confidence {quoted(written)} is neither a number nor “{CONFIRMED}”"
        return Malformed(message, start, start + len(cells[2]))
    return Pair(pair.source, pair.target, confidence)


def render_rows(rows: Iterable[Row], *, review: bool = True) -> str:
    """A whole file."""
    return "".join([render_row(row, review=review) + "\n" for row in rows])


def parse_rows(lines: Sequence[str], name: str, *, review: bool = True) -> AlignedText:
    """A whole file, without its empty rows. The first malformed line is an error."""
    rows, numbers = [], []
    for number, line in enumerate(lines, 1):
        row = parse_row(line, review=review)
        if isinstance(row, Malformed):
            raise SeamlineError(f"{name}:{number}: {row.message}")
        if isinstance(row, Pair) and "<p>" in line:
            row = replace(row, source=_text_only(row.source), target=_text_only(row.target))
        if row and (row.source or row.target):
            rows.append(row)
            numbers.append(number)
    return AlignedText(rows, file_lines=numbers)


def render_confidence(confidence: float | None) -> str:
    """Three decimals, or nothing."""
    return "" if confidence is None else f"{confidence:.3f}"


def parse_confidence(text: str) -> float | None:
    """Any finite number: hunalign's scores leave 0 to 1, and spreadsheets write `0,9`."""
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _shape(review: bool) -> str:
    columns = "source⇥target⇥confidence" if review else "source⇥target"
    return f"write {columns}, with \\u{{9}} for a tab inside a sentence"


def _code(match: re.Match[str]) -> str:
    return f"\\u{{{ord(match[0]):X}}}"


def _escape_breaks(text: str) -> str:
    if "\t" in text or "\\" in text or "\n" in text or "\r" in text:
        return _BREAKS_A_CELL.sub(_code, text)
    return text


def _parse_marker(cells: list[str]) -> Marker | None:
    source, target = (cell.rstrip() for cell in [*cells, ""][:2])
    if (len(cells) == 1 and source.startswith("#")) or (is_marker(source) and not target):
        return Marker(unescape(source), unescape(source))
    titles = ["" if title == _NO_MARKER else title for title in (source, target)]
    if any(titles) and all(is_marker(title) for title in titles if title):
        return Marker(*map(unescape, titles))
    return None


def _sentences(cell: str, review: bool) -> tuple[str, ...]:
    parts = _JOINERS.split(cell) if review and "~~~" in cell else (cell,)
    return tuple([unescape(part) for part in parts if part.strip()])


def _text_only(sentences: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sentence for sentence in sentences if not is_blank(sentence))
