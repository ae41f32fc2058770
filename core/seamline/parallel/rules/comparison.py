"""What the rules that compare two sides share: are the sides line-parallel, and which lines pair?

A raw text and a damaged line-parallel one differ only in degree. So files count as line-parallel
if their names or sizes promise it, or if they slip apart in only a few places.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from seamline.checking.block import Numbers
from seamline.checking.findings import Fault, Related
from seamline.checking.sheet import Sheet
from seamline.parallel.corpus import is_marker
from seamline.parallel.drift import MOST_SLIPS, Drift, Slip, find_drift
from seamline.parallel.formats.tabular import JOINER
from seamline.parallel.languages import languages_of
from seamline.parallel.partners import language_pair
from seamline.parallel.recognition import names_a_split
from seamline.parallel.sides import Partner, name_from, opens_with_marker

Span = tuple[int, int]

_SIZE_THAT_PROMISES = 100
"""Raw texts of so many lines are seldom equally long by chance."""
_LEAST_FIT = 0.8
_LINES_PER_MARKER = 500
_MARGIN = 3
"""Lines this close to a slip may be on its wrong side."""
_UNRELATED_BELOW = 0.2
"""A correlation of lengths. True pairs have about 0.9."""


class Pairs(NamedTuple):
    """Texts that should translate each other, and the line on which each pair stands."""

    lines: Numbers
    source: Sequence[str]
    target: Sequence[str]
    lengths: Numbers
    """Two rows: the sources' lengths, and the targets'."""

    @classmethod
    def of(cls, lines: Numbers, source: Sequence[str], target: Sequence[str]) -> "Pairs":
        """Pairs, with their lengths counted."""
        lengths = [np.fromiter(map(len, side), np.int64, len(side)) for side in (source, target)]
        return cls(lines, source, target, np.array(lengths))


class Table:
    """An aligned file or a review."""

    def __init__(self, sheet: Sheet) -> None:
        self.lines = list(sheet.lines)
        self.is_training_data = names_a_split(sheet.source.path)
        self.is_translation = language_pair(sheet.source.path) is not None
        self.is_running_text = opens_with_marker(self.lines) or "gold" in sheet.source.path.name
        self._review = sheet.kind.name == "review"

    @cached_property
    def pairs(self) -> Pairs:
        """The well-formed rows that are no markers and, in a review, are not confirmed."""
        lines, source, target = [], [], []
        for line, text in enumerate(self.lines):
            cells = text.split("\t")
            if len(cells) < 2 or (text[0] == "#" and (is_marker(cells[0]) or cells[0] == "#none")):
                continue
            if len(cells) > 2 and not self._is_open(cells[2:]):
                continue
            lines.append(line)
            source.append(cells[0])
            target.append(cells[1])
        if self._review:
            source, target = ([_unjoined(cell) for cell in side] for side in (source, target))
        return Pairs.of(np.array(lines, np.int64), source, target)

    def fault(self, line: int, message: str, spans: tuple[Span, Span] | None = None) -> Fault:
        """A fault in a whole pair or, given a span of each side, in that of the target."""
        source, target, *_ = self.lines[line].split("\t")
        start, end = spans[1] if spans else (-len(source) - 1, len(target))
        return Fault(len(source) + 1 + start, len(source) + 1 + end, message)

    def name(self, side: int) -> str:
        """What a message calls the source (0) or the target (1)."""
        return ("the source", "the target")[side]

    def _is_open(self, extra: list[str]) -> bool:
        if self._review and extra.pop(0).strip().lower() == "ok":
            return False
        return not "".join(extra).strip()


class Sides:
    """A side and its partner. Both files come to the same conclusions, so each is said once."""

    def __init__(self, sheet: Sheet, partner: Partner) -> None:
        self.lines = list(sheet.lines)
        self.partner = partner
        self.partner_name = name_from(sheet.source.path, partner.path)
        self.own = int(partner.is_source)
        """0 if this file is the source, and 1 if it is the target."""
        both = (self.lines, partner.lines)
        self.source, self.target = both[self.own], both[1 - self.own]
        self.is_training_data = names_a_split(sheet.source.path)
        self.in_folders = sheet.source.path.absolute().parent.name != partner.path.parent.name
        self.is_translation = all(languages_of(sheet.source.path, partner.path))

    @cached_property
    def has_paragraphs(self) -> bool:
        """Whether the sides are raw text with markers. In crawled text, `# ` starts a few lines."""
        sides = (self.source, self.target)
        if any(map(opens_with_marker, sides)) or self.is_training_data:
            return any(map(opens_with_marker, sides))
        counts = (sum(is_marker(line) for line in side if line[:1] == "#") for side in sides)
        return all(n * _LINES_PER_MARKER >= len(s) > 0 for n, s in zip(counts, sides, strict=True))

    @property
    def slips(self) -> list[Slip]:
        """Where the sides slip apart."""
        return self._drift.slips

    @property
    def overhang(self) -> int:
        """The lines at the target's end that the source lacks; negative for the reverse."""
        return len(self.target) - len(self.source) - (self.slips[-1].offset if self.slips else 0)

    @property
    def is_promised(self) -> bool:
        """Whether the names or sizes say that the sides are meant to be line-parallel."""
        return self.is_training_data or len(self.source) == len(self.target) >= _SIZE_THAT_PROMISES

    @property
    def is_raw(self) -> bool:
        """Whether the sides plainly wait to be aligned: paragraphs, or texts of a collection."""
        is_short = min(len(self.source), len(self.target)) < _SIZE_THAT_PROMISES
        return self.has_paragraphs or (self.in_folders and is_short and not self.is_promised)

    @property
    def is_line_parallel(self) -> bool:
        """Whether the sides are in step but for a few faults, each worth a finding of its own."""
        size = min(len(self.source), len(self.target))
        few = min(3 + size / 500, MOST_SLIPS - 1, size if self.is_promised else size / 80)
        fits = self._drift.fit >= _LEAST_FIT or not (self.slips or self.overhang)
        return not self.is_raw and fits and len(self.slips) + bool(self.overhang) <= few

    @cached_property
    def is_unrelated(self) -> bool:
        """Whether two languages' line lengths have nothing to do with each other."""
        if (
            not self.is_translation
            or self.slips
            or len(self._in_step.lines) < 2 * _SIZE_THAT_PROMISES
        ):
            return False
        roots = np.sqrt(self._in_step.lengths)
        return bool(roots.std(axis=1).min() > 1 and np.corrcoef(roots)[0, 1] < _UNRELATED_BELOW)

    @property
    def pairs(self) -> Pairs:
        """The lines that are in step. Those after a slip have one cause, and one finding."""
        return _NO_PAIRS if self.is_unrelated else self._in_step

    def fault(self, line: int, message: str, spans: tuple[Span, Span] | None = None) -> Fault:
        """A fault in a whole line or, given a span of each side, in this file's."""
        start, end = spans[self.own] if spans else (0, len(self.lines[line]))
        return Fault(start, end, message, related=self.related(line, "The other side"))

    def related(self, line: int, message: str) -> Related:
        """A line of the partner, or its last one."""
        return Related(
            max(min(line, len(self.partner.lines) - 1), 0), message, str(self.partner.path)
        )

    def name(self, side: int) -> str:
        """What a message calls the source (0) or the target (1)."""
        return "this line" if side == self.own else f"the line in {self.partner_name}"

    @cached_property
    def _drift(self) -> Drift:
        drift = Drift([], 0) if self.is_raw else find_drift(self.source, self.target)
        is_noise = len(self.source) == len(self.target) and drift.fit < 1 - _LEAST_FIT
        return Drift([], drift.fit) if is_noise else drift

    @cached_property
    def _in_step(self) -> Pairs:
        if not self.is_line_parallel:
            return _NO_PAIRS
        kept = np.ones(min(len(self.source), len(self.target)), np.bool_)
        for slip in self.slips:
            kept[max(min(slip.source, slip.target) - _MARGIN, 0) :] = False
            kept[max(slip.source, slip.target) + _MARGIN :] = slip.offset == 0
        if kept.all():
            return Pairs.of(
                np.arange(len(kept)), self.source[: len(kept)], self.target[: len(kept)]
            )
        lines = np.flatnonzero(kept)
        source, target = ([side[n] for n in lines.tolist()] for side in (self.source, self.target))
        return Pairs.of(lines, source, target)


_NO_PAIRS = Pairs.of(np.empty(0, np.int64), [], [])
_KNOWN: WeakKeyDictionary[Sheet, tuple[Partner | None, Table | Sides]] = WeakKeyDictionary()


def comparison_of(sheet: Sheet) -> Table | Sides | None:
    """The one comparison that all rules use for a sheet's text. None for a side that is alone."""
    partner: Partner | None = sheet.neighbours
    if sheet.kind.name == "corpus" and partner is None:
        return None
    known = _KNOWN.get(sheet)
    if known is None or known[0] is not partner or known[1].lines != sheet.lines:
        known = _KNOWN[sheet] = partner, Sides(sheet, partner) if partner else Table(sheet)
    return known[1]


def _unjoined(cell: str) -> str:
    """With spaces for each joiner, so that offsets stay as they are."""
    return cell.replace(JOINER, " " * len(JOINER))
