"""Reading and writing text files: the only place where bytes become text, and back."""

import gzip
import io
import os
import secrets
import shutil
import sys
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import webencodings

from seamline.errors import SeamlineError, UnreadableTextError
from seamline.text import split_lines

StrPath = str | os.PathLike[str]

STDIN = "-"
MAX_FILE_BYTES = 1 << 30
"""After decompression. The largest public datasets in these formats are under a tenth of this."""
MAX_LINE_LENGTH = 1_000_000
"""In characters. The tree of a 5,000-token sentence takes about 100,000."""

_BOM = "\ufeff"


@dataclass(frozen=True)
class TextFile:
    """A file's text, with what is needed to write it back in the same form."""

    name: str
    text: str
    encoding: str = "utf-8"
    bom: bool = False

    def lines(self) -> list[str]:
        """The lines without their ends."""
        lines = split_lines(self.text)
        refuse_long_lines(lines, self.name)
        return lines

    def encode(self, text: str) -> bytes:
        """`text` in this file's encoding, with its byte-order mark if it had one."""
        try:
            return webencodings.encode(_BOM * self.bom + text, self.encoding)
        except UnicodeEncodeError as error:
            char = error.object[error.start]
            raise SeamlineError(
                f"{self.name}: {self.encoding} cannot hold {char!r}; save the file as UTF-8 first"
            ) from None


def read_file(path: StrPath, encoding: str = "utf-8") -> TextFile:
    """Read a file, a `.gz` file or, for `-`, standard input.

    A byte-order mark overrides `encoding`. Nothing else is guessed.
    """
    name = "<stdin>" if os.fspath(path) == STDIN else os.fspath(path)
    data = _read_bytes(path, name)
    try:
        text, used = webencodings.decode(data, encoding, errors="strict")
    except LookupError:
        raise SeamlineError(
            f"unknown encoding {encoding!r}; use a name such as utf-8, windows-1251 or shift_jis"
        ) from None
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        raise _not_text(name, before, f"byte 0x{error.object[error.start]:02X}") from None
    if "\0" in text:
        raise _not_text(name, text[: text.index("\0")], "a zero byte")
    bom = used.name.startswith("utf") and data.startswith(webencodings.encode(_BOM, used))
    return TextFile(name, text, used.name, bom)


def read_lines(path: StrPath, encoding: str = "utf-8") -> list[str]:
    """The lines of a file, a `.gz` file or, for `-`, standard input, without their ends."""
    return read_file(path, encoding).lines()


def refuse_long_lines(lines: list[str], name: str, first_line: int = 0) -> None:
    """Raise if a line is longer than `MAX_LINE_LENGTH`."""
    if max(map(len, lines), default=0) > MAX_LINE_LENGTH:
        index = next(i for i, line in enumerate(lines) if len(line) > MAX_LINE_LENGTH)
        raise SeamlineError(
            f"{name}:{first_line + index + 1}: the line has {len(lines[index]):,} characters, and "
            f"the limit is {MAX_LINE_LENGTH:,}; Seamline reads one row or sentence a line"
        )


def write_file(path: StrPath, content: str | bytes) -> None:
    """Write a whole file or nothing. Text is written as UTF-8, and a `.gz` name is compressed.

    An existing file keeps its permissions, and a symbolic link keeps pointing at it.
    """
    data = content.encode() if isinstance(content, str) else content
    if _is_gzip(path):
        data = gzip.compress(data, compresslevel=6, mtime=0)
    target = Path(path)
    try:
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # A device or a pipe cannot be replaced.
        else:
            _replace(target.resolve() if target.is_symlink() else target, data)
    except OSError as error:
        raise SeamlineError(f"{path}: cannot write: {error.strerror}") from None


def refuse_overwriting(output: StrPath, inputs: Iterable[StrPath]) -> None:
    """Raise if `output` is one of `inputs`, under any name."""
    if not Path(output).is_file():
        return
    for path in inputs:
        if os.fspath(path) != STDIN and Path(path).exists() and Path(output).samefile(path):
            raise SeamlineError(f"{output}: this is the input {path}; choose another output path")


def plain_name(path: StrPath) -> str:
    """A file's name as it is matched: in lower case and without `.gz`."""
    return Path(path).name.lower().removesuffix(".gz")


def _replace(target: Path, data: bytes) -> None:
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise PermissionError(0, "the file is read-only")
    draft = target.with_name(f".seamline-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            stream.write(data)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _is_gzip(path: StrPath) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def _read_bytes(path: StrPath, name: str) -> bytes:
    try:
        if os.fspath(path) == STDIN:
            return _read_within_limit(sys.stdin.buffer, name)
        if Path(path).stat().st_size > MAX_FILE_BYTES:
            raise _too_large(name)
        with gzip.open(path) if _is_gzip(path) else Path(path).open("rb") as stream:
            return _read_within_limit(stream, name)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise SeamlineError(f"{name}: cannot read: {cause}") from None


def _read_within_limit(stream: BinaryIO | gzip.GzipFile, name: str) -> bytes:
    whole = io.BytesIO()
    while piece := stream.read(1 << 20):
        whole.write(piece)
        if whole.tell() > MAX_FILE_BYTES:
            raise _too_large(name)
    return whole.getvalue()


def _too_large(name: str) -> SeamlineError:
    return SeamlineError(
        f"{name}: the text is over the limit of {MAX_FILE_BYTES >> 20:,} MiB; split the file"
    )


def _not_text(name: str, before: str, culprit: str) -> UnreadableTextError:
    line = len(split_lines(before + "."))
    return UnreadableTextError(
        f"{name}:{line}: {culprit} is not text in the expected encoding; save the file as UTF-8, "
        "or name its encoding with --encoding (such as windows-1252)"
    )
