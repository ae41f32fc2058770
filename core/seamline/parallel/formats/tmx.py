"""The format `tmx`: TMX 1.4b, the exchange format of translation memories.

A pair is one `<tu>`. Confidences and markers travel in `<prop>` elements, which other tools skip.
A character that XML cannot hold is an empty placeholder, `<ph type="x-U+000C"/>`.
"""

import re
from dataclasses import dataclass, field
from html import escape
from xml.parsers import expat

from seamline.errors import SeamlineError
from seamline.parallel.aligned import AlignedText, Marker, Pair, Row
from seamline.parallel.formats.tabular import (
    CONFIRMED,
    parse_confidence,
    parse_row,
    render_confidence,
    render_row,
)
from seamline.parallel.languages import Languages, checked_tag
from seamline.text import printable, quoted

FORMAT_VERSION = 1
UNKNOWN_LANGUAGES = ("x-source", "x-target")
"""Private-use tags, which keep the sides apart where nobody has named their languages."""

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PLACEHOLDER = re.compile(r"x-U\+(00[01][0-9A-F]|FFF[EF])")
_NATIVE_CODE = {"bpt", "ept", "it", "ph", "ut"}
_CONFIDENCE, _MARKER_BEFORE, _MARKER_AFTER = "x-confidence", "x-marker", "x-marker-after"


def render_tmx(text: AlignedText) -> str:
    """A whole document. An empty side is an empty `<seg>`, since some readers go by position."""
    source, target = (
        escape(tag or unknown)
        for tag, unknown in zip(text.languages, UNKNOWN_LANGUAGES, strict=True)
    )
    units: list[tuple[list[str], Pair]] = []
    markers: list[Row] = []
    for row in text.rows:
        if isinstance(row, Marker):
            markers.append(row)
            continue
        units.append((_marker_props(_MARKER_BEFORE, markers), row))
        markers = []
    if units:
        units[-1][0].extend(_marker_props(_MARKER_AFTER, markers))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        f'  <header creationtool="Seamline" creationtoolversion="{FORMAT_VERSION}" o-tmf="Seamline"'
        f' segtype="sentence" adminlang="en" srclang="{source}" datatype="plaintext"/>\n  <body>\n'
        + "".join([_unit(props, pair, source, target) for props, pair in units])
        + "  </body>\n</tmx>\n"
    )


def parse_tmx(document: str, name: str, languages: Languages = (None, None)) -> AlignedText:
    """The units of a translation memory in two of its languages, without inline formatting."""
    reader = _Reader(name)
    reader.read(document)
    source, target = _choose_languages(reader, languages)
    rows: list[Row] = []
    numbers: list[int] = []
    for unit in reader.units:
        rows += unit.rows(source, target)
        numbers += [unit.line] * (len(rows) - len(numbers))
    known = [None if tag in (*UNKNOWN_LANGUAGES, "") else tag for tag in (source, target)]
    try:
        languages = checked_tag(known[0]), checked_tag(known[1])
    except SeamlineError as error:
        raise SeamlineError(f"{name}: {error}") from None
    return AlignedText(rows, languages=languages, file_lines=numbers)


def _unit(props: list[str], pair: Pair, source: str, target: str) -> str:
    if pair.certainty is not None:
        value = CONFIRMED if pair.confirmed else render_confidence(pair.confidence)
        props = [*props, _prop(_CONFIDENCE, value)]
    return (
        f"    <tu>\n{''.join(props)}"
        f'      <tuv xml:lang="{source}"><seg>{_segment(pair.source)}</seg></tuv>\n'
        f'      <tuv xml:lang="{target}"><seg>{_segment(pair.target)}</seg></tuv>\n    </tu>\n'
    )


def _prop(kind: str, value: str) -> str:
    return f'      <prop type="{kind}">{escape(value, quote=False)}</prop>\n'


def _marker_props(kind: str, markers: list[Row]) -> list[str]:
    lines = (_NOT_XML.sub("\N{REPLACEMENT CHARACTER}", render_row(row)) for row in markers)
    return [_prop(kind, line) for line in lines]


def _segment(sentences: tuple[str, ...]) -> str:
    text = escape(" ".join(sentences), quote=False).replace("\r", "&#13;")
    return _NOT_XML.sub(lambda match: f'<ph type="x-U+{ord(match[0]):04X}"/>', text)


@dataclass
class _Unit:
    line: int
    props: list[tuple[str, str]] = field(default_factory=list)
    segments: list[tuple[str, str]] = field(default_factory=list)
    """Each variant's language and text."""

    def rows(self, source: str, target: str) -> list[Row]:
        written = dict(self.props).get(_CONFIDENCE, "")
        sides = self._take(source), self._take(target)
        pairs = (
            [Pair(*sides, parse_confidence(written), written == CONFIRMED)] if any(sides) else []
        )
        return [*self._markers(_MARKER_BEFORE), *pairs, *self._markers(_MARKER_AFTER)]

    def _take(self, language: str) -> tuple[str, ...]:
        for index, (tag, text) in enumerate(self.segments):
            if tag.lower() == language.lower():
                del self.segments[index]
                return (text,) if text.strip() else ()
        return ()

    def _markers(self, kind: str) -> list[Row]:
        rows = (parse_row(value) for key, value in self.props if key == kind)
        return [row for row in rows if isinstance(row, Marker)]


class _Reader:
    """Collects the units. It opens no other file and expands no entity."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.source_language = ""
        self.units: list[_Unit] = []
        self._parser = expat.ParserCreate()
        self._open: list[str] = []
        self._language = self._prop_type = ""
        self._pieces: list[str] = []
        self._code_depth = 0

    def read(self, document: str) -> None:
        parser = self._parser
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity
        try:
            parser.Parse(document, True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            raise SeamlineError(f"{self.name}:{error.lineno}: not valid XML: {cause}") from None

    def _refuse_entity(self, entity: str, *_: object) -> None:
        raise self._error(f"the entity {quoted(entity)} is not allowed in TMX; write its text out")

    def _error(self, cause: str) -> SeamlineError:
        return SeamlineError(f"{self.name}:{self._parser.CurrentLineNumber}: {cause}")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._open and tag != "tmx":
            raise self._error(f"the root element is {quoted(tag)}, so this is not TMX")
        self._open.append(tag)
        if tag == "header":
            self.source_language = attributes.get("srclang", "")
        elif tag == "tu":
            self.units.append(_Unit(self._parser.CurrentLineNumber))
        elif tag == "tuv":
            self._language = attributes.get("xml:lang") or attributes.get("lang", "")
        elif tag in ("seg", "prop"):
            self._pieces, self._prop_type = [], attributes.get("type", "")
        elif tag in _NATIVE_CODE:
            if placeholder := _PLACEHOLDER.fullmatch(attributes.get("type", "")):
                self._text(chr(int(placeholder[1], 16)))
            self._code_depth += 1

    def _text(self, text: str) -> None:
        if not self._code_depth:
            self._pieces.append(text)

    def _end(self, tag: str) -> None:
        self._open.pop()
        if tag in _NATIVE_CODE:
            self._code_depth -= 1
        elif tag == "seg" and self._open[-2:] == ["tu", "tuv"]:
            self.units[-1].segments.append((self._language, "".join(self._pieces)))
        elif tag == "prop" and self._open[-1:] == ["tu"]:
            self.units[-1].props.append((self._prop_type, "".join(self._pieces)))


def _choose_languages(reader: _Reader, wanted: Languages) -> tuple[str, str]:
    """The two tags, as the file spells them. Where the file has more, the user must choose."""
    tags = list({tag.lower(): tag for unit in reader.units for tag, _ in unit.segments}.values())
    if not tags:
        return wanted[0] or "", wanted[1] or ""
    source, target = (tag and _find(tag, tags) for tag in wanted)
    if set(tags) <= set(UNKNOWN_LANGUAGES):
        return UNKNOWN_LANGUAGES
    if not wanted[0]:
        rest = [tag for tag in tags if tag != target] or tags
        source = _find(reader.source_language, rest) or rest[0]
    if not wanted[1] and len(tags) <= 2:
        target = next((tag for tag in tags if tag != source), source)
    if not source or not target:
        raise SeamlineError(
            f"{reader.name}: its languages are {printable(', '.join(tags))}; choose two of them "
            "with --source-language and --target-language"
        )
    return source, target


def _find(wanted: str, tags: list[str]) -> str | None:
    """The tag itself, or else its only regional form: `en` finds `EN-GB`."""
    wanted = wanted.lower()
    same = [tag for tag in tags if tag.lower() == wanted]
    found = same or [tag for tag in tags if tag.lower().startswith(wanted + "-")]
    return found[0] if len(found) == 1 else None
