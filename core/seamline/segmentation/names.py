"""What a segmentation file's name says, and which files belong with it."""

import re
from pathlib import Path
from typing import NamedTuple

from seamline.files import plain_name

SPLITS = ("train", "dev", "test")

_NAME = re.compile(
    r"(?P<language>.+)\.(?P<level>word|sentence)\.(?P<split>train|dev|test)"
    r"(?P<more>(?:\.[^.]+)*)\.(?:tsv|txt|csv|gold|predictions)"
)
_PREDICTIONS = re.compile(r"(?<![a-z])(?:predictions?|preds?|predicted|guess)(?![a-z])")


class Name(NamedTuple):
    """The parts of `LANGUAGE.LEVEL.SPLIT[.VARIANT].tsv`. `gold` and `predictions` are variants."""

    language: str
    level: str
    split: str
    variant: str


def parse_name(path: Path) -> Name | None:
    """A file's name in parts, if it follows the shared task's pattern."""
    name = plain_name(path)
    if not (match := _NAME.fullmatch(name)):
        return None
    variant = re.sub(r"\.(tsv|txt|csv)$", "", name[match.end("split") :]).lstrip(".")
    return Name(match["language"], match["level"], match["split"], variant)


def is_predictions(path: Path) -> bool:
    """Whether a file's name, or that of its folder, marks it as a system's output."""
    folder = path.absolute().parent.name.lower()
    return bool(_PREDICTIONS.search(plain_name(path)) or _PREDICTIONS.fullmatch(folder))


def relatives(path: Path) -> dict[Name, Path]:
    """The other labelled or input files of the same language in a file's folder."""
    own = parse_name(path)
    if own is None or not path.parent.is_dir():
        return {}
    return {
        name: other
        for other in sorted(path.parent.iterdir(), reverse=True)
        if (name := parse_name(other))
        and name != own
        and name.language == own.language
        and name.variant in ("", "gold")
    }
