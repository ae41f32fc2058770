"""What the checker must know about a kind of file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from seamline.checking.block import Block, Numbers
from seamline.settings import Settings

SAMPLE_LINES = 200
"""Recognition and layout see this many lines from each end of a file, and no others."""

L = TypeVar("L")
R = TypeVar("R")

Reader = Callable[[Path], Sequence[str]]
"""Gives another file's lines: from its buffer in an editor, else from disk."""


class Source(NamedTuple):
    """Where some lines come from, and how they were saved."""

    path: Path
    settings: Settings
    encoding: str = "utf-8"
    bom: bool = False


@dataclass(frozen=True)
class Kind(Generic[L, R]):
    """A kind of file. `L` is its layout, and `R` its parsed row.

    Attributes:
        named: Whether a file's name, and those of the files beside it, settle the kind.
        resembles: Whether a file of no telling name is of this kind, going by a sample of lines.
        may_be: Whether a file of an unusual suffix is worth opening when a folder is checked.
        survey: The layout: the file-wide facts that row rules need, from a sample of lines.
            When an edit gives an unequal layout, every row is checked again.
        parse: One line as a row, which has the line as its `text`. It never raises.
        identify: For each line, a key that should not repeat, and a value by which repeats are
            compared; 0 for none. They feed `Sheet.repeats`.
        neighbours: What file rules need from other files; it becomes `Sheet.neighbours`.
    """

    name: str
    summary: str
    named: Callable[[Path], bool]
    resembles: Callable[[Path, Sequence[str]], bool]
    survey: Callable[[Source, Sequence[str]], L]
    parse: Callable[[str, L], R]
    may_be: Callable[[Path], bool] = lambda path: False
    identify: Callable[[Block[L]], tuple[Numbers, Numbers]] | None = None
    neighbours: Callable[[Path, Reader], Any] | None = None


def sample_of(lines: list[str]) -> list[str]:
    """The first and the last `SAMPLE_LINES` lines."""
    if len(lines) <= 2 * SAMPLE_LINES:
        return lines
    return lines[:SAMPLE_LINES] + lines[-SAMPLE_LINES:]
