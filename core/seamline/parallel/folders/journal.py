"""The output folder, and the record of what is in it that lets a rerun skip finished work.

An entry is on disk before its files are, and older files are gone by then. So wherever a run is
killed, a file that exists is whole, and is what its entry says unless somebody edited it.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from hashlib import blake2b
from pathlib import Path
from typing import BinaryIO

import msgspec

from seamline.errors import SeamlineError
from seamline.files import write_file
from seamline.parallel.report.summary import Summary

NAME = ".seamline-journal.jsonl"
FORMAT_VERSION = 1


class State(Enum):
    """How a result on disk stands to its inputs."""

    MISSING = auto()
    CURRENT = auto()
    OUTDATED = auto()
    EDITED = auto()
    EDITED_AND_OUTDATED = auto()
    UNRECORDED = auto()


class _Entry(msgspec.Struct, omit_defaults=True):
    version: int
    output: str
    inputs: str
    content: str
    summary: Summary | None = None


def digest(parts: Iterable[bytes]) -> str:
    """A short fingerprint of some data."""
    whole = blake2b(digest_size=10)
    for part in parts:
        whole.update(b"%d:" % len(part))
        whole.update(part)
    return whole.hexdigest()


class Journal:
    """Use `open_journal` to get one."""

    def __init__(self, folder: Path, stream: BinaryIO) -> None:
        self._folder, self._stream = folder, stream
        self._earlier = _read(folder / NAME)

    def state(self, outputs: list[str], inputs: str) -> State:
        """The state of the files at some relative paths, given the fingerprint of their inputs."""
        paths = [self._folder / output for output in outputs]
        line = self._earlier.get(_key(outputs[0]))
        if not line:
            return State.UNRECORDED if any(path.exists() for path in paths) else State.MISSING
        if not all(path.exists() for path in paths):
            return State.MISSING
        entry = msgspec.json.decode(line, type=_Entry)
        contents = [path.read_bytes() for path in paths]
        if digest(contents) == entry.content:
            return State.CURRENT if entry.inputs == inputs else State.OUTDATED
        if not any(contents):
            return State.MISSING
        return State.EDITED if entry.inputs == inputs else State.EDITED_AND_OUTDATED

    def write(
        self, outputs: list[str], inputs: str, contents: list[bytes], summary: Summary | None
    ) -> None:
        """Record a result, and write its files."""
        paths = [self._folder / output for output in outputs]
        if "/" in outputs[0]:
            paths[0].parent.mkdir(parents=True, exist_ok=True)
        if _key(outputs[0]) in self._earlier:
            for path in paths:
                path.unlink(missing_ok=True)
        entry = _Entry(FORMAT_VERSION, _key(outputs[0]), inputs, digest(contents), summary)
        self._stream.write(b"\n" + msgspec.json.encode(entry))  # A cut line spoils no other.
        for path, content in zip(paths, contents, strict=True):
            write_file(path, content)

    def summaries(self, outputs: Iterable[str]) -> dict[str, Summary]:
        """The summary of each of these reports that has one."""
        lines = _read(self._folder / NAME)
        recorded = ((output, lines.get(_key(output))) for output in outputs)
        entries = (
            (name, msgspec.json.decode(line, type=_Entry)) for name, line in recorded if line
        )
        return {name: entry.summary for name, entry in entries if entry.summary}


@contextmanager
def open_journal(folder: Path) -> Iterator[Journal]:
    """The journal of an output folder, which is made if need be, and cleared of stray drafts."""
    path = folder / NAME
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if path.exists():
            for draft in folder.rglob(".seamline-*.tmp"):
                draft.unlink()
        stream = path.open("ab", buffering=0)
    except OSError as error:
        raise SeamlineError(f"{folder}: cannot write a folder here: {error.strerror}") from None
    with stream:
        length = stream.tell()
        yield Journal(folder, stream)
        grown = stream.tell() > length
    if grown:  # One entry a result, in an order that does not depend on the workers.
        lines = _read(path)
        write_file(path, b"".join([lines.pop(key) + b"\n" for key in sorted(lines)]))


def _key(output: str) -> str:
    """A name that is not valid UTF-8 is spelled with escapes, as JSON must hold it."""
    return output if output.isascii() else os.fsencode(output).decode(errors="backslashreplace")


def _read(path: Path) -> dict[str, bytes]:
    """The last line for each output. Lines take less memory than entries would."""
    decoder = msgspec.json.Decoder(_Entry)
    lines = {}
    with path.open("rb") as stream:
        for line in stream:
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                lines[decoder.decode(line).output] = line.rstrip()
    return lines
