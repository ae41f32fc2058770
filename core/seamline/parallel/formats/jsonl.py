"""The format `jsonl`: one JSON object a row, all with the same keys, as data loaders want."""

from collections.abc import Sequence

import msgspec

from seamline.alignment.beads import Bead
from seamline.errors import SeamlineError
from seamline.parallel.aligned import AlignedText, Marker, Pair, Row
from seamline.parallel.corpus import is_marker

# JSON allows these in a string, but many readers of JSON Lines end the line there.
_LINE_BREAKERS = "\x85\u2028\u2029"


class _Record(msgspec.Struct):
    source: tuple[str, ...] | str
    target: tuple[str, ...] | str
    confidence: float | None = None
    confirmed: bool = False
    marker: bool = False
    source_lines: tuple[int, ...] | None = None
    target_lines: tuple[int, ...] | None = None


def render_jsonl(text: AlignedText) -> str:
    """One record a line. Line numbers are null where the raw sides are not known."""
    beads = [None] * len(text.rows) if text.beads is None else text.beads
    records = [_record(row, bead) for row, bead in zip(text.rows, beads, strict=True)]
    written = msgspec.json.Encoder().encode_lines(records).decode()
    for char in _LINE_BREAKERS:
        written = written.replace(char, f"\\u{ord(char):04x}")
    return written


def parse_jsonl(lines: Sequence[str], name: str) -> AlignedText:
    """Records with at least `source` and `target`, each a string or a list of sentences."""
    decoder = msgspec.json.Decoder(_Record)
    rows, beads, numbers = [], [], []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = decoder.decode(line)
            row = _row(record)
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            raise SeamlineError(
                f'{name}:{number}: {error}; a record is like {{"source": ["…"], "target": ["…"]}}'
            ) from None
        if not row.source and not row.target:
            continue
        rows.append(row)
        numbers.append(number)
        if record.source_lines is not None and record.target_lines is not None:
            confidence = row.certainty if isinstance(row, Pair) else None
            beads.append(Bead(record.source_lines, record.target_lines, confidence))
    return AlignedText(rows, beads if len(beads) == len(rows) else None, file_lines=numbers)


def _record(row: Row, bead: Bead | None) -> _Record:
    if isinstance(row, Pair):
        record = _Record(row.source, row.target, row.certainty, row.confirmed)
    else:
        record = _Record(_sentences(row.source), _sentences(row.target), marker=True)
    if bead:
        record.source_lines, record.target_lines = bead.source, bead.target
    return record


def _row(record: _Record) -> Row:
    source, target = _sentences(record.source), _sentences(record.target)
    if not record.marker:
        confidence = None if record.confirmed else record.confidence
        return Pair(source, target, confidence, record.confirmed)
    marker = Marker(" ".join(source), " ".join(target))
    same_tag = marker.source == marker.target and marker.source.startswith("#")
    if not same_tag and not all(map(is_marker, source + target)):
        raise ValueError("a marker's text must be “#”, or start with “# ”")
    return marker


def _sentences(side: tuple[str, ...] | str) -> tuple[str, ...]:
    return tuple(filter(str.strip, (side,) if isinstance(side, str) else side))
