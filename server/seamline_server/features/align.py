"""Aligning a pair of texts: the code action, the command, and finding the partner."""

import asyncio
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Literal

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from seamline.alignment.options import Method, Progress
from seamline.checking.checker import checked_settings
from seamline.errors import SeamlineError
from seamline.files import plain_name, read_lines, refuse_long_lines
from seamline.parallel.aligning import align_lines, resolve_options
from seamline.parallel.formats.catalog import Format
from seamline.parallel.languages import languages_of
from seamline.parallel.partners import find_partners, in_order, shared_stem
from seamline.parallel.recognition import is_surely_a_side
from seamline.parallel.sides import name_from
from seamline.parallel.writing import render_files
from seamline.settings import AlignSettings, Positive
from seamline_server.document import Document, path_of
from seamline_server.feature import Arguments, code_actions, command, request, run_command
from seamline_server.results import is_taken, numbered, save_new, show
from seamline_server.session import Session

_Side = tuple[Path, list[str] | None]
"""A file, and its lines if it is open."""

_MOST_CHOICES = 8
_ALIGN_AGAIN = "Align again into a new file"


class _Align(Arguments):
    source: str
    target: str | None = None
    method: Method | None = None
    mean: Positive | Literal["gacha"] | None = None
    variance: Positive | None = None
    profile: str | None = None
    format: Format | None = None


class _File(Arguments):
    uri: str


@code_actions()
def align_action(
    session: Session, document: Document, params: types.CodeActionParams
) -> Iterator[types.CodeAction]:
    """Offered anywhere in one side of a corpus, once for each partner."""
    path = document.path
    if document.kind == "corpus" or (not document.kind and is_surely_a_side(path, _open(session))):
        kind = types.CodeActionKind.Refactor
        others = _partners(session, path)[:_MOST_CHOICES]
        for other in others:
            source, target = map(session.uri_of, in_order(path, other))
            title = f"Align with {name_from(path, other)}"
            yield run_command(title, kind, "seamline.align", source=source, target=target)
        if not others:
            yield run_command("Align with…", kind, "seamline.align", source=document.uri)


@request("seamline/partners")
def partners(session: Session, file: _File) -> dict[str, list[str]]:
    """The likely partners, best first, and those among them that should be the source."""
    path = path_of(file.uri)
    found = _partners(session, path)
    sources = [other for other in found if in_order(path, other)[0] == other]
    return {
        "candidates": [session.uri_of(other) for other in found],
        "sources": [session.uri_of(other) for other in sources],
    }


@command("seamline.align")
async def align(session: Session, asked: _Align) -> str | None:
    """Align two texts into a new file beside the source, and open it. Gives its URI."""
    source = path_of(asked.source)
    target = path_of(asked.target) if asked.target else await _choose_partner(session, source)
    if target is None:
        return None
    if not asked.target:
        source, target = in_order(source, target)
    if source == target:
        raise SeamlineError(f"{source.name} is named as both sides; choose its translation.")
    if not source.is_absolute():
        raise SeamlineError("Save the source first: the alignment is put beside it.")
    defaults = checked_settings(source).align
    format = asked.format or defaults.format or "review"
    stem = source.with_name(shared_stem(source, target))
    earlier = list(takewhile(lambda path: is_taken(session, path), numbered(stem, "review")))
    if format == "review" and earlier:
        answers = [f"Resume {earlier[-1].name}", _ALIGN_AGAIN]
        try:
            answer = await session.ask(f"{source.name} has been aligned before.", answers)
        except JsonRpcException:  # The editor cannot ask.
            session.tell(f"Resuming {earlier[-1].name}. To align again, rename or delete it.")
            answer = answers[0]
        if answer != _ALIGN_AGAIN:
            return await show(session, earlier[-1]) if answer else None
    given = AlignSettings(asked.method, asked.mean, asked.variance, _profile(asked, source))
    sides = _side(session, source), _side(session, target)
    try:
        async with session.progress(f"Aligning {source.name}") as progress:
            contents, warnings = await session.jobs.run(
                _aligned, *sides, given, defaults, format, progress=progress
            )
    except asyncio.CancelledError:
        return None
    paths = save_new(session, stem, format, languages_of(source, target), contents)
    if warnings:
        session.tell("\n".join(warnings), types.MessageType.Warning)
    return await show(session, paths[0])


def _open(session: Session) -> list[Path]:
    return [document.path for document in session.documents.values()]


def _partners(session: Session, path: Path) -> list[Path]:
    found = find_partners(path, _open(session))
    return sorted(found, key=lambda other: session.document_at(other) is None)


async def _choose_partner(session: Session, path: Path) -> Path | None:
    """The one partner, or else the user's choice among the partners or the open texts."""
    found = _partners(session, path)
    if len(found) == 1:
        return found[0]
    found = found or [
        document.path
        for document in session.documents.values()
        if document.path != path and _may_be_translation(document)
    ]
    if not found:
        raise SeamlineError(
            f"Found no translation of {path.name}. Open it too, or name the two files alike, "
            "such as x.en and x.de."
        )
    choices = {name_from(path, other): other for other in found[:_MOST_CHOICES]}
    try:
        answer = await session.ask(f"Align {path.name} with which file?", list(choices))
    except JsonRpcException:
        raise SeamlineError(
            f"This editor cannot ask which file translates {path.name} ({', '.join(choices)}). "
            "Use a code action, or `seamline align`."
        ) from None
    return choices.get(answer or "")


def _may_be_translation(document: Document) -> bool:
    is_text = plain_name(document.path).endswith(".txt") or not document.path.is_absolute()
    return document.kind == "corpus" or (document.kind is None and is_text)


def _side(session: Session, path: Path) -> _Side:
    document = session.document_at(path)
    return path, list(document.lines) if document else None


def _profile(asked: _Align, source: Path) -> str | None:
    """A URI, or a path from the source's folder."""
    if asked.profile and asked.profile.startswith("file:"):
        return str(path_of(asked.profile))
    return asked.profile and str(source.parent / Path(asked.profile).expanduser())


def _aligned(
    source: _Side,
    target: _Side,
    given: AlignSettings,
    defaults: AlignSettings,
    format: Format,
    progress: Progress,
) -> tuple[list[str], list[str]]:
    """Runs in the worker. Gives the content of each file to write, and the warnings."""
    texts = []
    for path, lines in (source, target):
        texts.append(read_lines(path) if lines is None else lines)
        refuse_long_lines(texts[-1], str(path))
    text = align_lines(
        texts[0],
        texts[1],
        names=(name_from(target[0], source[0]), name_from(source[0], target[0])),
        languages=languages_of(source[0], target[0]),
        progress=progress,
        **resolve_options(given, defaults),
    )
    return render_files(text, format), list(text.warnings)
