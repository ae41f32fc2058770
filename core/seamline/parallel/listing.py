"""The documents in a folder, and which of them belong together."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from seamline.errors import SeamlineError

_SUFFIXES = re.compile(r"(?<=[^/])(\.review\.tsv|\.[^./]*)(\.gz)?$", re.IGNORECASE)
_LEFT_BY_SYSTEMS = {"thumbs.db", "desktop.ini", "__macosx"}


def list_files(folder: Path) -> list[str]:
    """The paths of the files under a folder, relative and with `/`, sorted. Hidden ones are not."""
    try:
        return sorted(_walk(os.fspath(folder), "", {os.path.realpath(folder)}))
    except OSError as error:
        raise SeamlineError(f"{error.filename}: cannot list: {error.strerror}") from None


def _walk(folder: str, prefix: str, above: set[str]) -> Iterator[str]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith(".") or entry.name.lower() in _LEFT_BY_SYSTEMS:
                continue
            if not entry.is_dir():
                yield prefix + entry.name
            elif (real := os.path.realpath(entry.path)) not in above:  # A link may lead back up.
                yield from _walk(entry.path, f"{prefix}{entry.name}/", above | {real})


def stem(name: str) -> str:
    """A relative path without its suffix; `.review.tsv` and `.txt.gz` are one suffix each."""
    return _SUFFIXES.sub("", name, count=1)


def by_stem(names: Iterable[str]) -> dict[str, str]:
    """Each name under its stem or, where several share a stem in any letter case, under itself."""
    stems = {name: stem(name) for name in names}
    counts = Counter(key.lower() for key in stems.values())
    whole = {name.lower() for name, key in stems.items() if counts[key.lower()] > 1}
    return {
        name if counts[key.lower()] > 1 or key.lower() in whole else key: name
        for name, key in stems.items()
    }
