"""The names that callers of the aligner need before they pay for importing it."""

from collections.abc import Callable
from typing import Literal, get_args

Method = Literal["lexical", "length", "embedding"]
METHODS: tuple[Method, ...] = get_args(Method)

Mean = float | Literal["gacha"]
"""Target characters per source character; `gacha` takes the ratio from the two texts."""

Progress = Callable[[float, str], None]
"""Receives the share of the work that is done, from 0 to 1, and what is happening."""

DEFAULT_MODEL = "sentence-transformers/LaBSE"


def silently(_: float, __: str) -> None:
    """A `Progress` that shows nothing."""


def method_for(mean: Mean | None, variance: float | None, profile: object) -> Method | None:
    """The method that these options select, if any is given."""
    return None if (mean, variance, profile) == (None, None, None) else "length"
