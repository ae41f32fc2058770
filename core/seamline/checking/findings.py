"""What the checker says. Lines count from 0, and columns are code-point offsets in a line."""

from typing import Literal, NamedTuple

KindName = Literal["words", "sentences", "trees", "vocab", "corpus", "aligned", "review"]
Severity = Literal["error", "warning", "hint"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "hint")


class Fix(NamedTuple):
    """A new text for the row at fault, or None to delete the row.

    A safe fix never guesses, and keeps the number of rows, the first column and the token count.
    """

    title: str
    row: str | None
    safe: bool


class Related(NamedTuple):
    """Another line that explains a finding; `path` is None for the same file."""

    line: int
    message: str
    path: str | None = None


class Fault(NamedTuple):
    """What a rule sees wrong in one row. `severity` overrides the rule's own."""

    start: int
    end: int
    message: str
    fix: Fix | None = None
    related: Related | None = None
    severity: Severity | None = None


class Finding(NamedTuple):
    """A fault in its place. One that runs through a file stands for several `rows`.

    `text` is the row, and `text[start:end]` the characters at fault.
    """

    path: str
    line: int
    start: int
    end: int
    rule: str
    severity: Severity
    message: str
    text: str
    fix: Fix | None = None
    related: Related | None = None
    rows: int = 1
