"""The other side of a corpus, going by names.

Two files are partners when their paths differ only in words that name a side: a language, or a
role such as `source`. So `x.en` goes with `x.ja`, `en/x.txt` with `ja/x.txt`, and
`news-src.eng.txt` with `news-ref.deu.txt`.
"""

import os
import re
import time
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from seamline.files import plain_name
from seamline.parallel.languages import language_tag

_SOURCE_WORDS = frozenset(("source", "src", "original", "orig"))
_TARGET_WORDS = frozenset(("target", "tgt", "trg", "ref", "reference", "translation", "translated"))

_SIDE = "\0"
_WORD = re.compile(r"[a-z]{2,3}[-_](?:[a-z]{2}|[a-z]{4})(?![^\W_])|[^\W_]+")
_LANGUAGE_PAIR = re.compile(r"(?<![a-z])([a-z]{2,3})[-_2]([a-z]{2,3})(?![a-z])")
_TEXT_ENDING = re.compile(r"(\.te?xt)?(\.gz)?$", re.IGNORECASE)
_TEXT_SUFFIXES = ("txt", "text", "tok", "detok", "raw", "plain", "snt", "sent", "bpe", "utf8")
_FOLDER_LEVELS = 3
"""How far above a file the folder that names its side may be."""
_SETTLED_SECONDS = 2
"""A folder's time stamp is too coarse to tell apart changes that are closer than this."""


class _Name(NamedTuple):
    """A name with `_SIDE` in place of its last language and last role, and those two."""

    pattern: str
    language: str | None
    role: str | None

    @property
    def has_side(self) -> bool:
        return bool(self.language or self.role)

    def is_like(self, other: "_Name") -> bool:
        return self.pattern == other.pattern and bool(self.role) == bool(other.role)


def find_partners(path: Path, also: Iterable[Path] = ()) -> list[Path]:
    """The files that may translate `path`, the likeliest first: on disk, or among `also`."""
    path = Path(os.path.normpath(path.absolute()))
    if not _may_be_text(path):
        return []
    own = _name(plain_name(path))
    found = {*also, *(_entries(path.parent).get(own.pattern, ()) if own.has_side else ())}
    for folder in path.parents[:_FOLDER_LEVELS]:
        if (name := _name(folder.name.lower())).has_side:
            for other in _entries(folder.parent).get(name.pattern, ()):
                found.update(_entries(other / path.parent.relative_to(folder)).get(own.pattern, ()))
    return sorted(
        (other for other in found if are_partners(path, other) and not other.is_dir()),
        key=lambda other: (other.parent != path.parent, _rank(other, path), other),
    )


def are_partners(one: Path, other: Path) -> bool:
    """Whether two absolute paths differ in a side, and in nothing else."""
    differences = _differences(one, other)
    return (
        len(one.parts) == len(other.parts)
        and bool(differences)
        and all(left.is_like(right) for left, right in differences)
    )


def in_order(one: Path, other: Path) -> tuple[Path, Path]:
    """Source and target: by role, by a pair such as `de-en` in the name, or with English first.

    Where the names do not say, the order is the one given.
    """
    return (other, one) if _rank(other, one) < _rank(one, other) else (one, other)


def shared_stem(source: Path, target: Path) -> str:
    """A name for what is made of two sides: `train.en` and `train.de` give `train.en-de`."""
    name, other = (_TEXT_ENDING.sub("", path.name, count=1) for path in (source, target))
    if not are_partners(source, target):
        return name if name == other else f"{name}-{other}"
    if plain_name(source) != plain_name(target):
        for start, stop in sorted(_side_spans(name.lower()).values(), reverse=True):
            name = name[:start].rstrip("._- ") + name[stop:]
    tags = [(a.language, b.language) for a, b in _differences(source, target)]
    pair = next((f"{a}-{b}" for a, b in tags if a and b and a != b), "")
    parts = (name.strip("._- "), "" if pair.lower() in name.lower() else pair)
    return ".".join(filter(None, parts)) or "aligned"


def language_pair(path: Path) -> tuple[str, str] | None:
    """The two languages in a name such as `news.de-en.tsv`."""
    name = plain_name(path)
    for start in range(len(name), -1, -1):
        if match := _LANGUAGE_PAIR.match(name, start):
            source, target = language_tag(match[1]), language_tag(match[2])
            if source and target and source != target:
                return source, target
    return None


def _differences(one: Path, other: Path) -> list[tuple[_Name, _Name]]:
    """The parts in which two paths differ, last first."""
    left, right = ([*path.parent.parts, plain_name(path)] for path in (one, other))
    pairs = zip(reversed(left), reversed(right), strict=False)
    names = ((_name(a.lower()), _name(b.lower())) for a, b in pairs if a != b)
    return [(a, b) for a, b in names if a != b]


def _rank(path: Path, other: Path) -> tuple[bool, bool, bool, bool]:
    """Lower for the side that is more likely the source."""
    names = [name for name, _ in _differences(path, other)]
    roles, languages = {name.role for name in names}, {name.language for name in names}
    pair = language_pair(path)
    return (
        "source" not in roles,
        "target" in roles,
        pair is None or pair[0] not in languages,
        not any(tag and tag.partition("-")[0] == "en" for tag in languages),
    )


def _may_be_text(path: Path) -> bool:
    suffix = Path(plain_name(path)).suffix[1:]
    return not suffix or suffix in _TEXT_SUFFIXES or _name(suffix).pattern == _SIDE


def _side_spans(name: str) -> dict[str, tuple[int, int]]:
    """Where the last language and the last role stand in a name."""
    spans = {}
    for match in _WORD.finditer(name):
        whole = "-" in (language_tag(match[0]) or "")
        for word in [match] if whole else re.compile(r"[^\W_]+").finditer(name, *match.span()):
            if word[0] in _SOURCE_WORDS | _TARGET_WORDS:
                spans["role"] = word.span()
            elif language_tag(word[0]):
                spans["language"] = word.span()
    return spans


@lru_cache(maxsize=4096)
def _name(name: str) -> _Name:
    spans = _side_spans(name)
    words = {key: name[start:stop] for key, (start, stop) in spans.items()}
    for start, stop in sorted(spans.values(), reverse=True):
        name = name[:start] + _SIDE + name[stop:]
    role = words.get("role") and ("source" if words["role"] in _SOURCE_WORDS else "target")
    return _Name(name, language_tag(words.get("language", "")), role)


def _entries(folder: Path) -> dict[str, list[Path]]:
    """A folder's entries by pattern. It is listed once, however many of its files are checked."""
    try:
        changed = folder.stat().st_mtime
        settled = abs(time.time() - changed) > _SETTLED_SECONDS
        return _listed(folder, changed if settled else time.time())
    except (OSError, ValueError):
        return {}


@lru_cache(maxsize=512)
def _listed(folder: Path, stamp: float) -> dict[str, list[Path]]:
    entries = defaultdict(list)
    for entry in folder.iterdir():
        entries[_name(plain_name(entry)).pattern].append(entry)
    return dict(entries)
