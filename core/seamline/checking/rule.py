"""How a rule is defined: one decorated function, whose docstring is its explanation."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, NotRequired, TypedDict, TypeVar, Unpack

import numpy as np

from seamline.checking.block import Block, Mask, Numbers
from seamline.checking.findings import Fault, Severity

if TYPE_CHECKING:
    from seamline.checking.sheet import Sheet

Screen = Callable[[Block[Any]], Mask]
RowCheck = Callable[[Any], Iterable[Fault]]
FileCheck = Callable[["Sheet"], Iterable["Hits"]]
C = TypeVar("C", RowCheck, FileCheck)


class Stage(IntEnum):
    """The order in which rules see a row. It is how one cause gives one finding."""

    SHAPE = 0
    """The row cannot be read. The first fault is the row's only one."""
    TEXT = 1
    """Some characters are wrong. A fault that overlaps another rule's earlier one is dropped."""
    SENSE = 2
    """The row reads, but says something unlikely. Skipped in a row that has an error."""


class Example(NamedTuple):
    """A bad and a good text for a file, with any files that must lie beside it."""

    name: str
    bad: str
    good: str
    beside: Mapping[str, str] = {}
    encoding: str = "utf-8"


class Fold(NamedTuple):
    """Turns a fault that runs through a file into one finding.

    Attributes:
        message: Added to the first fault's message; `{rows}` becomes `12 rows`.
        when: Decides from the number of rows at fault. One row alone is never folded.
    """

    message: str = "{rows} are like this."
    when: Callable[[int, "Sheet"], bool] = lambda count, sheet: True
    severity: Severity | None = None


def most_rows(count: int, sheet: "Sheet") -> bool:
    """A `Fold.when` for faults that are only file-wide when most rows have them."""
    return 2 * count > len(sheet.lines)


class Hits(NamedTuple):
    """The lines at fault, ascending, and a way to get the fault of the n-th of them.

    Faults are made on demand, because an editor shows a few hundred of perhaps a million.
    `severity` overrides the rule's for all of them.
    """

    lines: Numbers
    fault: Callable[[int], Fault]
    fold: Fold | None = None
    severity: Severity | None = None

    @classmethod
    def at(cls, lines: Numbers, explain: Callable[[int], Fault], **options: Any) -> "Hits":
        """Hits whose fault is made from the line number."""
        return cls(lines, lambda index: explain(int(lines[index])), **options)

    @classmethod
    def of(cls, faults: Mapping[int, Fault], **options: Any) -> "Hits":
        """Hits from a few faults, by line."""
        return cls.at(np.array(sorted(faults), np.int64), faults.__getitem__, **options)


@dataclass(frozen=True, eq=False)
class Rule(Generic[C]):
    """One rule. See `row_rule` and `file_rule`."""

    name: str
    severity: Severity
    kinds: tuple[str, ...]
    example: Example
    check: C
    opt_in: bool = False

    @property
    def explanation(self) -> str:
        """What the rule flags, why, and what its fix does."""
        return inspect.cleandoc(self.check.__doc__ or "")

    @property
    def summary(self) -> str:
        """The explanation's first line."""
        return self.explanation.partition("\n")[0]


@dataclass(frozen=True, eq=False)
class RowRule(Rule[RowCheck]):
    screen: Screen = field(kw_only=True)
    stage: Stage = Stage.TEXT
    fold: Fold | None = None


@dataclass(frozen=True, eq=False)
class FileRule(Rule[FileCheck]):
    marks: Screen | None = None
    slow: bool = False


class _Common(TypedDict):
    kinds: tuple[str, ...]
    example: Example
    opt_in: NotRequired[bool]


DEFINED: dict[str, RowRule | FileRule] = {}
"""The rules defined so far. Read them through `seamline.checking.registry`."""


def row_rule(
    name: str,
    severity: Severity,
    *,
    screen: Screen,
    stage: Stage = Stage.TEXT,
    fold: Fold | None = None,
    **common: Unpack[_Common],
) -> Callable[[RowCheck], RowRule]:
    """Define a rule that sees one parsed row and yields its faults.

    `screen` marks the lines of a block that the check needs to see. It may mark too many, but
    never too few. Within a stage, errors run before other rules, in the order of definition.
    """

    def define(check: RowCheck) -> RowRule:
        rule = RowRule(name, severity, check=check, screen=screen, stage=stage, fold=fold, **common)
        DEFINED[name] = rule
        return rule

    return define


def file_rule(
    name: str,
    severity: Severity,
    *,
    marks: Screen | None = None,
    slow: bool = False,
    **common: Unpack[_Common],
) -> Callable[[FileCheck], FileRule]:
    """Define a rule that sees a whole `Sheet` and yields `Hits`.

    It runs at each keystroke, so it works on arrays: `sheet.marked(marks)`, `sheet.repeats`
    and `sheet.remember`. A `slow` rule may do anything; an editor runs it in the worker
    process once typing pauses.
    """

    def define(check: FileCheck) -> FileRule:
        rule = FileRule(name, severity, check=check, marks=marks, slow=slow, **common)
        DEFINED[name] = rule
        return rule

    return define
