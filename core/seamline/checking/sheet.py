"""One file under check. It can be checked a block at a time, and edited at any moment."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from seamline.checking.block import Block, Numbers
from seamline.checking.columns import Column, Faults
from seamline.checking.findings import Fault
from seamline.checking.kind import SAMPLE_LINES, Kind, Reader, Source, sample_of
from seamline.checking.repeats import Repeats
from seamline.checking.rows import Found, examine, examine_block, has_error, in_running_order
from seamline.checking.rule import DEFINED, FileRule, Hits, RowRule, Screen
from seamline.files import refuse_long_lines

_BLOCK_LINES = 4096
_BLOCK_CHARACTERS = 400_000
"""A block is small enough to stay in the processor's cache, and to take a few milliseconds."""
_UNKNOWN = np.iinfo(np.int64).min

SlowFaults = Mapping[str, list[tuple[int, Fault]]]
Recall = Callable[["Sheet", Numbers], Numbers]


class Sheet:
    """A file's lines, and what the rules have seen in the first `checked` of them.

    Attributes:
        lines: Shared with the caller, who changes it only through `replace`.
        enabled: The names of the rules that are reported.
        neighbours: What `Kind.neighbours` gave, or None until `meet` is called.
    """

    def __init__(self, lines: list[str], kind: Kind[Any, Any], source: Source) -> None:
        self.lines = lines
        self.kind = kind
        self.source = source
        rules = [rule for rule in DEFINED.values() if kind.name in rule.kinds]
        ignored = source.settings.ignored_in(source.path)
        self.enabled = {
            rule.name for rule in rules if source.settings.selects(rule.name, rule.opt_in)
        } - ignored
        # An ignored row rule still runs: its fault must not come back under another name.
        self._row_rules = in_running_order(
            rule
            for rule in rules
            if isinstance(rule, RowRule) and (rule.name in self.enabled or not rule.opt_in)
        )
        self._file_rules = [r for r in rules if isinstance(r, FileRule) and r.name in self.enabled]
        self.layout = kind.survey(source, sample_of(lines))
        self.neighbours: Any = None
        self.checked = 0
        self.repeats = Repeats()
        self._faults = {name: Faults() for name in self.enabled}
        self._marks = {rule.marks: Column(np.bool_) for rule in self._file_rules if rule.marks}
        self._memories: dict[Recall, Column] = {}

    @property
    def complete(self) -> bool:
        """Whether every line has been checked."""
        return self.checked == len(self.lines)

    @property
    def has_slow_rules(self) -> bool:
        """Whether `finish` finds more than `advance` and `meet` do."""
        return any(rule.slow for rule in self._file_rules)

    def row(self, line: int) -> Any:
        """A line as its kind parses it."""
        return self.kind.parse(self.lines[line], self.layout)

    def examine(self, text: str) -> Found:
        """The faults that a row would have in this file."""
        found = examine(self.kind.parse(text, self.layout), self._row_rules)
        return [(rule, fault) for rule, fault in found if rule.name in self.enabled]

    def advance(self, share: float = 1) -> None:
        """Check one more block, or a share of one."""
        start = self.checked
        some = self.lines[start : start + _BLOCK_LINES : 16]
        size = min(_BLOCK_LINES, _BLOCK_CHARACTERS * len(some) / (sum(map(len, some)) + 1))
        self._scan(start, start, self.lines[start : start + math.ceil(share * size)])

    def finish(self, read: Reader) -> SlowFaults:
        """Do all that is left. Gives the slow rules' faults, for `adopt` on a twin sheet."""
        while not self.complete:
            self.advance()
        self.meet(self.look_around(read))
        faults = {rule.name: _listed(rule.check(self)) for rule in self._file_rules if rule.slow}
        self.adopt(faults)
        return faults

    def replace(self, start: int, stop: int, new: list[str]) -> None:
        """Replace `lines[start:stop]`. A small edit is checked at once; else see `advance`."""
        self.lines[start:stop] = new
        if start < SAMPLE_LINES or start + len(new) >= len(self.lines) - SAMPLE_LINES:
            layout = self.kind.survey(self.source, sample_of(self.lines))
            if layout != self.layout:
                self.layout = layout
                self._scan(0, self.checked, [])
        if stop <= self.checked and len(new) <= _BLOCK_LINES:
            self._scan(start, stop, new)
        elif start < self.checked:
            self._scan(start, self.checked, [])

    def look_around(self, read: Reader) -> Any:
        """Read the neighbouring files, for `meet`. It does not touch the sheet."""
        return self.kind.neighbours(self.source.path, read) if self.kind.neighbours else None

    def meet(self, neighbours: Any) -> None:
        """Take what `look_around` found."""
        self.neighbours = neighbours
        self._memories.clear()

    def adopt(self, faults: SlowFaults) -> None:
        """Take the slow rules' faults. Each stays until its line is edited, or the next call."""
        for name in self.enabled.intersection(faults):
            self._faults[name].splice(0, self.checked, self.checked, faults[name])

    def hits(self) -> Iterator[tuple[RowRule | FileRule, Hits]]:
        """What each enabled rule has found. File rules wait until the sheet is complete."""
        for name, kept in self._faults.items():
            if kept.faults:
                rule = DEFINED[name]
                fold = rule.fold if isinstance(rule, RowRule) else None
                yield rule, Hits(kept.lines, kept.faults.__getitem__, fold)
        if self.complete:
            for rule in self._file_rules:
                if not rule.slow:
                    yield from ((rule, hits) for hits in rule.check(self) if len(hits.lines))

    def marked(self, marks: Screen) -> Numbers:
        """The lines without an error that a file rule's `marks` picks out."""
        return np.flatnonzero(self._marks[marks].values)

    def remember(self, recall: Recall, lines: Numbers | None = None) -> Numbers:
        """A number for each of some lines, or of all. `recall` is asked once for each line's text.

        The number may depend on the line's text, the layout and the neighbours.
        """
        if recall not in self._memories:
            self._memories[recall] = Column(np.int64)
            self._memories[recall].splice(0, 0, np.full(self.checked, _UNKNOWN))
        known = self._memories[recall].values
        if lines is None:
            missing = np.flatnonzero(known == _UNKNOWN)
        else:
            missing = lines[known[lines] == _UNKNOWN]
        if len(missing):
            known[missing] = recall(self, missing)
        return known if lines is None else known[lines]

    def _scan(self, start: int, stop: int, lines: list[str]) -> None:
        """Put what is found in `lines` in place of what was known about lines `start:stop`."""
        block = Block(lines, self.layout)
        refuse_long_lines(lines, str(self.source.path), start)
        sound = block.every()
        new: defaultdict[str, list[tuple[int, Fault]]] = defaultdict(list)
        for index, found in examine_block(block, self.kind, self._row_rules) if lines else ():
            sound[index] = not has_error(found)
            for rule, fault in found:
                new[rule.name].append((index, fault))
        for name, kept in self._faults.items():
            if kept.faults or name in new:
                kept.splice(start, stop, len(lines), new[name])
        for marks, column in self._marks.items():
            column.splice(start, stop, marks(block) & sound if lines else sound)
        for column in self._memories.values():
            column.splice(start, stop, np.full(len(lines), _UNKNOWN))
        if self.kind.identify:
            keys, values = self.kind.identify(block) if lines else np.empty((2, 0), np.int64)
            self.repeats.splice(start, stop, keys * sound, values)
        self.checked += len(lines) - (stop - start)


def _listed(found: Iterable[Hits]) -> list[tuple[int, Fault]]:
    pairs = [(line, hits.fault(n)) for hits in found for n, line in enumerate(hits.lines.tolist())]
    return sorted(pairs, key=lambda pair: pair[0])
