"""Exporting a review or an aligned file, with its unsaved edits, to another format."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lsprotocol import types

from seamline.errors import SeamlineError
from seamline.parallel.formats.catalog import FORMATS, Format
from seamline.parallel.formats.tabular import parse_rows
from seamline.parallel.languages import Languages
from seamline.parallel.partners import language_pair
from seamline.parallel.writing import render_files
from seamline.text import counted
from seamline_server.document import Document
from seamline_server.feature import Arguments, code_actions, command, run_command
from seamline_server.results import save_new
from seamline_server.session import Session

_ENDING = re.compile(r"(\.review)?\.(tsv|txt)(\.gz)?$", re.IGNORECASE)
_LINE_NUMBERS: tuple[Format, ...] = ("beads", "ladder")


class _Export(Arguments):
    uri: str
    format: Format


@code_actions("review", "aligned")
def export_actions(
    session: Session, document: Document, params: types.CodeActionParams
) -> Iterator[types.CodeAction]:
    """One action for each format that the document has enough for."""
    lacking = ("review",) if document.kind == "review" else ("tsv", *_LINE_NUMBERS)
    for format in FORMATS:
        if format not in lacking:
            title, kind = f"Export as {format}", types.CodeActionKind.Refactor
            yield run_command(title, kind, "seamline.export", uri=document.uri, format=format)


@command("seamline.export")
async def export(session: Session, asked: _Export) -> str:
    """Write a new file beside the document. Gives its URI; for `moses`, the source side's."""
    document = session.document(asked.uri)
    path, review = document.path, document.kind == "review"
    if document.kind not in ("review", "aligned"):
        raise SeamlineError(f"{path.name} is no alignment; align a pair, and export the result.")
    if not path.is_absolute():
        raise SeamlineError("Save the file first: the export is put beside it.")
    if asked.format in _LINE_NUMBERS and not review:
        raise SeamlineError(
            f"{path.name} does not say where its sentences end; use `seamline convert` with "
            "--source and --target."
        )
    languages = language_pair(path) or (None, None)
    contents, doubtful = await session.jobs.run(
        _rendered, list(document.lines), path.name, review, asked.format, languages
    )
    stem = path.parent / _ENDING.sub("", path.name)
    paths = save_new(session, stem, asked.format, languages, contents)
    left = f" It includes {counted(doubtful, 'doubtful pair')}." if doubtful else ""
    session.tell(f"Exported to {' and '.join(new.name for new in paths)}.{left}")
    return session.uri_of(paths[0])


def _rendered(
    lines: list[str], name: str, review: bool, format: Format, languages: Languages
) -> tuple[list[str], int]:
    """Runs in the worker. Gives each file's content, and the number of doubtful pairs."""
    text = replace(parse_rows(lines, name, review=review), languages=languages)
    return render_files(text, format), sum(pair.doubtful for pair in text.pairs)
