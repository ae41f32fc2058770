"""From a sheet's hits to findings: without the accepted ones, folded, and capped."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from seamline.checking.baseline import Accepted, not_accepted
from seamline.checking.findings import SEVERITIES, Finding, Severity
from seamline.checking.rule import Hits
from seamline.checking.sheet import Sheet
from seamline.text import counted

_NEAR_LINES = 60
"""About a screen above and below an edit."""


class Group(NamedTuple):
    """One rule's hits, as they are reported. A folded group is one finding."""

    rule: str
    severity: Severity
    hits: Hits
    folded: bool

    @property
    def size(self) -> int:
        """The number of findings."""
        return 1 if self.folded else len(self.hits.lines)

    def between(self, start: int, stop: int) -> range:
        """The indices of the findings on lines `start:stop`."""
        return range(*np.searchsorted(self.hits.lines[: self.size], (start, stop)).tolist())


class Report:
    """What a sheet's rules have found. It is void once the sheet is edited."""

    def __init__(self, sheet: Sheet, accepted: Accepted) -> None:
        self.sheet = sheet
        self.accepted = accepted
        self.groups = sorted(_groups(sheet, accepted), key=lambda g: SEVERITIES.index(g.severity))
        self._path = str(sheet.source.path)

    def findings(self) -> list[Finding]:
        """Every finding, in the order of the text."""
        return _ordered([self._finding(g, n) for g in self.groups for n in range(g.size)])

    def on_lines(self, start: int, stop: int) -> list[Finding]:
        """The findings on lines `start:stop`."""
        return _ordered([self._finding(g, n) for g in self.groups for n in g.between(start, stop)])

    def capped(self, limit: int, near: int) -> tuple[list[Finding], Counter[Severity]]:
        """At most `limit` findings, and the numbers left out.

        File-wide findings and those around line `near` come first, then the gravest. Rules of one
        severity share the room, so that a flood from one does not hide another.
        """
        chosen = [set(range(group.folded)) for group in self.groups]
        room = limit - sum(map(len, chosen))

        def take(index: int, wanted: range, share: int) -> None:
            nonlocal room
            fresh = [n for n in wanted[: share + len(chosen[index])] if n not in chosen[index]]
            chosen[index].update(fresh[:share])
            room -= len(fresh[:share])

        for reach in (0, _NEAR_LINES):
            for index, group in enumerate(self.groups):
                take(index, group.between(near - reach, near + reach + 1), max(room, 0))
        for severity in SEVERITIES:
            peers = sorted((g.size, i) for i, g in enumerate(self.groups) if g.severity == severity)
            for rank, (size, index) in enumerate(peers):
                take(index, range(size), max(room, 0) // (len(peers) - rank))
        findings: list[Finding] = []
        omitted: Counter[Severity] = Counter()
        for group, indices in zip(self.groups, chosen, strict=True):
            findings += [self._finding(group, n) for n in indices]
            omitted[group.severity] += group.size - len(indices)
        return _ordered(findings), +omitted

    def rows_of(self, finding: Finding) -> list[int]:
        """The lines that a finding stands for."""
        for group in self.groups:
            if group.folded and (group.rule, group.hits.lines[0]) == (finding.rule, finding.line):
                return list(map(int, np.unique(group.hits.lines)))
        return [finding.line]

    def _finding(self, group: Group, index: int) -> Finding:
        line = int(group.hits.lines[index])
        start, end, message, fix, related, severity = group.hits.fault(index)
        rows = len(group.hits.lines) if group.folded else 1
        if group.folded and group.hits.fold:
            message += " " + group.hits.fold.message.replace("{rows}", counted(rows, "row"))
        if severity is None or group.rule in self.sheet.source.settings.severity:
            severity = group.severity
        text = self.sheet.lines[line]
        return Finding(
            self._path, line, start, end, group.rule, severity, message, text, fix, related, rows
        )


def _groups(sheet: Sheet, accepted: Accepted) -> Iterator[Group]:
    for rule, found in sheet.hits():
        fold = found.fold
        folded = fold is not None and len(found.lines) > 1 and fold.when(len(found.lines), sheet)
        severity = (fold.severity if fold and folded else None) or found.severity or rule.severity
        severity = sheet.source.settings.severity.get(rule.name, severity)
        hits = not_accepted(sheet, found, accepted[rule.name]) if rule.name in accepted else found
        if len(hits.lines):
            yield Group(rule.name, severity, hits, folded and len(hits.lines) > 1)


def _ordered(findings: list[Finding]) -> list[Finding]:
    findings.sort(key=lambda finding: finding[1:5])
    return findings
