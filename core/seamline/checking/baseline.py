"""Accepted findings. The formats have no comments, so a checked-in file lists them by content."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec
import numpy as np

from seamline.checking.block import Numbers
from seamline.checking.rule import Hits
from seamline.checking.sheet import Sheet
from seamline.errors import SeamlineError
from seamline.files import read_file, write_file
from seamline.settings import Settings, nearest

BASELINE_FILE = "seamline-baseline.json"
_VERSION = 1

Accepted = Mapping[str, Numbers]
"""For one dataset: the digests of the rows that are accepted under each rule."""


class _Stored(msgspec.Struct, forbid_unknown_fields=True):
    version: int
    accepted: dict[str, dict[str, list[str]]] = {}


class Baseline:
    """A baseline file, which need not exist yet. It holds digests, never a dataset's text."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._stored = self._load() if file.exists() else _Stored(_VERSION)

    @classmethod
    def of(cls, dataset: Path, settings: Settings) -> "Baseline":
        """The baseline that covers a dataset."""
        return cls(baseline_file(dataset, settings))

    def accepted(self, dataset: Path) -> Accepted:
        """What is accepted in a dataset."""
        try:
            return {
                rule: np.frombuffer(bytes.fromhex("".join(digests)), ">i8").astype(np.int64)
                for rule, digests in self._stored.accepted.get(self._key(dataset), {}).items()
            }
        except ValueError:
            raise self._damaged("a digest is not 16 hexadecimal digits") from None

    def accept(self, dataset: Path, rule: str, rows: Iterable[str]) -> None:
        """Accept a rule's findings in some rows."""
        rules = self._stored.accepted.setdefault(self._key(dataset), {})
        rules[rule] = sorted({*rules.get(rule, ()), *(_digest(row).hex() for row in rows)})

    def forget(self, dataset: Path, rules: Iterable[str]) -> None:
        """Drop what is accepted in a dataset under some rules."""
        for rule in rules:
            self._stored.accepted.get(self._key(dataset), {}).pop(rule, None)

    def save(self) -> None:
        """Write the file, sorted and one digest a line, so that it diffs and merges well."""
        accepted = {key: rules for key, rules in self._stored.accepted.items() if rules}
        content = {"version": _VERSION, "accepted": accepted}
        data = msgspec.json.format(msgspec.json.encode(content, order="sorted"))
        write_file(self.file, data + b"\n")

    def _key(self, dataset: Path) -> str:
        return Path(os.path.relpath(dataset, self.file.parent)).as_posix()

    def _load(self) -> _Stored:
        try:
            stored = msgspec.json.decode(read_file(self.file).text, type=_Stored)
        except msgspec.DecodeError as error:
            raise self._damaged(str(error)) from None
        if stored.version != _VERSION:
            raise SeamlineError(f"{self.file}: version {stored.version} needs a newer Seamline")
        return stored

    def _damaged(self, cause: str) -> SeamlineError:
        return SeamlineError(f"{self.file}: not a baseline ({cause}); restore it, or delete it")


def baseline_file(dataset: Path, settings: Settings) -> Path:
    """The nearest baseline; else its place beside the settings, `.git` or the dataset."""
    names = [BASELINE_FILE, ".git", *([settings.file.name] if settings.file else [])]
    anchors = list(nearest(dataset, names))
    existing = [anchor for anchor in anchors if anchor.name == BASELINE_FILE]
    own = [anchor for anchor in anchors if anchor.name == ".git" or anchor == settings.file]
    return [*existing, *own, dataset.absolute()][0].with_name(BASELINE_FILE)


def not_accepted(sheet: Sheet, hits: Hits, digests: Numbers) -> Hits:
    """The hits whose rows have none of the digests."""
    kept = np.flatnonzero(~np.isin(sheet.remember(_digests, hits.lines), digests))
    return hits._replace(lines=hits.lines[kept], fault=lambda n: hits.fault(int(kept[n])))


def accepted_rules(row: str, accepted: Accepted) -> set[str]:
    """The rules under which a row is accepted."""
    if not accepted:
        return set()
    digest = int.from_bytes(_digest(row), signed=True)
    return {rule for rule, digests in accepted.items() if digest in digests}


def _digests(sheet: Sheet, lines: Numbers) -> Numbers:
    joined = b"".join(_digest(sheet.lines[line]) for line in lines.tolist())
    return np.frombuffer(joined, ">i8").astype(np.int64)


def _digest(row: str) -> bytes:
    return hashlib.blake2b(row.encode("utf-8", "surrogatepass"), digest_size=8).digest()
