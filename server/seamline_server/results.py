"""New files that the server makes for the user: named so that none replaces another, and shown."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from seamline.files import write_file
from seamline.parallel.formats.catalog import SUFFIXES, Format
from seamline.parallel.languages import Languages
from seamline.parallel.writing import output_paths
from seamline_server.session import Session


def numbered(stem: Path, format: Format) -> Iterator[Path]:
    """`x.tmx`, `x-2.tmx`, `x-3.tmx` and so on."""
    for number in count(1):
        yield Path(f"{stem}{f'-{number}' if number > 1 else ''}{SUFFIXES[format]}")


def is_taken(session: Session, path: Path) -> bool:
    """Whether a name is in use, on disk or by a buffer that is yet to be saved."""
    return path.is_symlink() or path.exists() or session.document_at(path) is not None


def save_new(
    session: Session, stem: Path, format: Format, languages: Languages, contents: Sequence[str]
) -> list[Path]:
    """Write a result's files under the first name that is free for all of them."""
    choices = (output_paths(name, format, languages) for name in numbered(stem, format))
    paths = next(paths for paths in choices if not any(is_taken(session, path) for path in paths))
    for path, content in zip(paths, contents, strict=True):
        write_file(path, content)
    return paths


async def show(session: Session, path: Path) -> str:
    """Open a file in the editor or, if it cannot do that, say where it is. Gives its URI."""
    uri = session.uri_of(path)
    with suppress(JsonRpcException):  # Helix shows documents without saying that it can.
        params = types.ShowDocumentParams(uri, take_focus=True)
        if (await session.server.window_show_document_async(params)).success:
            return uri
    session.tell(f"The result is in {path}.")
    return uri
