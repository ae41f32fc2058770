"""Running row rules, so that one cause gives one finding."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import Any

import numpy as np

from seamline.checking.block import Block
from seamline.checking.findings import SEVERITIES, Fault
from seamline.checking.kind import Kind
from seamline.checking.rule import RowRule, Stage

Found = list[tuple[RowRule, Fault]]

_MOST_FAULTS_PER_RULE = 100
"""In one row. Beyond it they say nothing new, and each may carry a copy of a very long row."""


def in_running_order(rules: Iterable[RowRule]) -> list[RowRule]:
    """By stage, then by severity, then as given."""
    return sorted(rules, key=lambda rule: (rule.stage, SEVERITIES.index(rule.severity)))


def examine(row: Any, rules: Sequence[RowRule]) -> Found:
    """The faults of one row, under rules that are in running order."""
    found: Found = []
    for rule in rules:
        if found and rule.stage is Stage.SENSE and has_error(found):
            break
        earlier = found[:] if rule.stage is Stage.TEXT else ()
        limit = len(found) + _MOST_FAULTS_PER_RULE
        for fault in rule.check(row):
            if rule.stage is Stage.SHAPE:
                return [(rule, fault)]
            if not earlier or not any(_overlap(fault, other) for _, other in earlier):
                found.append((rule, fault))
            if len(found) == limit:
                break
    return found


def examine_block(
    block: Block[Any], kind: Kind[Any, Any], rules: Sequence[RowRule]
) -> Iterator[tuple[int, Found]]:
    """The faulty lines of a block. A rule sees only the lines that its screen marks."""
    if not rules:
        return
    marks = np.array([rule.screen(block) for rule in rules])
    suspects = np.flatnonzero(marks.any(axis=0))
    patterns = np.ascontiguousarray(marks[:, suspects].T).view(f"V{len(rules)}").ravel().tolist()
    chosen = {pattern: list(compress(rules, pattern)) for pattern in set(patterns)}
    for index, pattern in zip(suspects.tolist(), patterns, strict=True):
        if found := examine(kind.parse(block.lines[index], block.layout), chosen[pattern]):
            yield index, found


def has_error(found: Found) -> bool:
    """Whether any of a row's faults is an error, whatever severity the settings give it."""
    return any((fault.severity or rule.severity) == "error" for rule, fault in found)


def _overlap(one: Fault, other: Fault) -> bool:
    return one.start < other.end and other.start < one.end
