"""A profile: what lengths and bead shapes to expect of a language pair, as a readable file."""

import math
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field

from seamline.alignment.beads import Shape
from seamline.errors import SeamlineError
from seamline.files import StrPath, read_file
from seamline.text import quoted

FORMAT_VERSION = 1
MAX_BEAD_SIDE = 8
"""The most sentences that one side of a bead may hold."""

GALE_CHURCH_PRIORS = {
    (1, 1): 0.89,
    (1, 0): 0.0099,
    (0, 1): 0.0099,
    (2, 1): 0.089,
    (1, 2): 0.089,
    (2, 2): 0.011,
}

SMALLEST, LARGEST = 1e-6, 1e6  # Within these, every bead's cost is a finite number.


def _gale_church_penalties() -> dict[Shape, float]:
    return {shape: -math.log(prior) for shape, prior in GALE_CHURCH_PRIORS.items()}


@dataclass(frozen=True)
class Profile:
    """The parameters of the length model. The defaults are Gale and Church's (1993)."""

    mean: float = 1.0
    """Target characters per source character, not counting spaces."""
    variance: float = 6.8
    """Of the target length, per source character."""
    penalties: Mapping[Shape, float] = field(default_factory=_gale_church_penalties)
    """−ln P(shape) for each bead shape that may be used."""

    def __post_init__(self) -> None:
        _require_number("the mean", self.mean, SMALLEST)
        _require_number("the variance", self.variance, SMALLEST)
        for (source, target), penalty in self.penalties.items():
            _require_number(f"the penalty of {source}:{target}", penalty, 0)
            if not (min(source, target) >= 0 and 0 < max(source, target) <= MAX_BEAD_SIDE):
                raise SeamlineError(
                    f"{source}:{target} is no bead shape; a side holds at most {MAX_BEAD_SIDE} "
                    "sentences, and one side at least 1"
                )
            if not (source and target) and source + target > 1:
                raise SeamlineError(f"{source}:{target} is no bead shape; omissions are 1:0 or 0:1")
        if not {(1, 0), (0, 1)} <= self.penalties.keys():
            raise SeamlineError('the penalties need "1:0" and "0:1", or some texts cannot align')


def _require_number(name: str, value: object, least: float) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise SeamlineError(f"{name} is {quoted(str(value))}; it must be a number")
    if not least <= value <= LARGEST:
        raise SeamlineError(f"{name} is {value}; it must lie between {least:g} and {LARGEST:,.0f}")


def dump_profile(profile: Profile) -> str:
    """The profile as TOML, which `load_profile` reads."""
    by_penalty = sorted(profile.penalties.items(), key=lambda item: (item[1], item[0]))
    lines = [
        "# A Seamline alignment profile. Lengths are characters without spaces.",
        f"version = {FORMAT_VERSION}",
        f"mean = {profile.mean:.6g}  # target characters per source character",
        f"variance = {profile.variance:.6g}  # of the target length, per source character",
        "",
        "[penalties]  # -ln P(bead of source:target sentences)",
        *(f'"{source}:{target}" = {penalty:.4f}' for (source, target), penalty in by_penalty),
    ]
    return "\n".join(lines) + "\n"


def load_profile(path: StrPath, encoding: str = "utf-8") -> Profile:
    """Read a profile. What the file leaves out keeps Gale and Church's value."""
    file = read_file(path, encoding)
    try:
        return _from_toml(tomllib.loads("\n".join(file.lines())))
    except (ValueError, RecursionError) as error:
        raise SeamlineError(
            f"{file.name}: not a profile: {error}; `seamline calibrate` writes one"
        ) from None
    except SeamlineError as error:
        raise SeamlineError(f"{file.name}: {error}") from None


def _from_toml(document: dict[str, object]) -> Profile:
    if document.pop("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise SeamlineError(f"this release reads profiles of version {FORMAT_VERSION}; upgrade it")
    if unknown := sorted(document.keys() - {"mean", "variance", "penalties"}):
        raise SeamlineError(
            f"unknown key {quoted(unknown[0])}; a profile has mean, variance and [penalties]"
        )
    if not document:
        raise SeamlineError("the profile is empty; `seamline calibrate` writes one")
    penalties = document.get("penalties", {})
    if not isinstance(penalties, dict):
        raise SeamlineError('penalties must be a table of lines such as "2:1" = 2.4')
    given = {_parse_shape(key): value for key, value in penalties.items()}
    document["penalties"] = _gale_church_penalties() | given
    return Profile(**document)  # type: ignore[arg-type]  # It checks its own values.


def _parse_shape(key: str) -> Shape:
    match = re.fullmatch(r"([0-9]{1,3})[:-]([0-9]{1,3})", key)
    if not match:
        raise SeamlineError(f'{quoted(key)} is no bead shape; write it like "2:1"')
    return int(match[1]), int(match[2])
