"""Every kind and rule, and how a file's kind is recognised."""

from difflib import get_close_matches
from typing import Any

from seamline.checking import common_rules  # noqa: F401  (importing a module defines its rules)
from seamline.checking.kind import Kind, Source, sample_of
from seamline.checking.rule import DEFINED, FileRule, RowRule
from seamline.errors import SeamlineError
from seamline.parallel import kinds as parallel
from seamline.segmentation import kinds as segmentation
from seamline.trees import kinds as trees

KINDS: dict[str, Kind[Any, Any]] = {
    kind.name: kind for kind in (*trees.KINDS, *segmentation.KINDS, *parallel.KINDS)
}
"""In the order in which they are tried."""


def rules() -> list[RowRule | FileRule]:
    """Every rule, by name."""
    return [DEFINED[name] for name in sorted(DEFINED)]


def rule_named(name: str) -> RowRule | FileRule:
    """One rule."""
    if name not in DEFINED:
        close = get_close_matches(name.lower(), DEFINED, n=1)
        advice = f"did you mean {close[0]!r}?" if close else "`seamline rule` lists them"
        raise SeamlineError(f"there is no rule named {name!r}; {advice}")
    return DEFINED[name]


def recognise(source: Source, lines: list[str]) -> Kind[Any, Any] | None:
    """A file's kind by the settings, then its name, then its content; None if it has none."""
    if chosen := source.settings.kind_of(source.path):
        return KINDS.get(chosen)
    sample = sample_of(lines)
    return next((kind for kind in KINDS.values() if kind.named(source.path)), None) or next(
        (kind for kind in KINDS.values() if kind.resembles(source.path, sample)), None
    )
