"""Correcting a review: its code actions, and the command behind them and the clients' keys."""

import asyncio
from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec
from lsprotocol import types

from seamline.alignment.options import Progress
from seamline.errors import SeamlineError
from seamline.parallel import edits
from seamline.parallel.aligned import Pair
from seamline.parallel.aligning import resolve_options
from seamline.parallel.edits import ImpossibleEditError, Place, SideName, Splice
from seamline.parallel.formats.tabular import parse_row, parse_rows, render_row
from seamline.parallel.realigning import realign
from seamline.settings import AlignSettings
from seamline_server.document import Document
from seamline_server.feature import Arguments, code_actions, command, run_command
from seamline_server.session import Session

_Action = Literal["moveUp", "moveDown", "merge", "split", "confirm", "confirmAbove", "realign"]
_Count = Annotated[int, msgspec.Meta(ge=0)]
_REWRITE = types.CodeActionKind.RefactorRewrite


class _Edit(Arguments):
    uri: str
    action: _Action
    line: _Count = 0
    side: SideName | None = None
    character: _Count | None = None
    version: int | None = None


def review_document(session: Session, uri: str) -> Document:
    """An open document, which must be a review."""
    document = session.document(uri)
    if document.kind != "review":
        raise SeamlineError(
            f"{document.path.name} is not a review. Align a pair to get one, or make one with "
            "`seamline convert --format review`."
        )
    return document


@code_actions("review")
def review_actions(
    session: Session, document: Document, params: types.CodeActionParams
) -> Iterator[types.CodeAction]:
    """The edits that make sense on the row under the cursor; its own side's moves come first."""
    line, column = document.locate(params.range.start)
    pair = parse_row(document.line(line))
    where = {"uri": document.uri, "line": line, "version": document.version}
    if isinstance(pair, Pair):
        place = edits.place_at(document.line(line), column)
        kind = types.CodeActionKind.QuickFix if pair.doubtful else _REWRITE
        for title, action, at in _offers(pair, place):
            try:
                splice = _splice(document.lines, line, action, at)
            except ImpossibleEditError:
                continue
            yield types.CodeAction(title, kind, edit=document.splice_edit(*splice))
        title = "Confirm every row down to this one"
        yield run_command(title, _REWRITE, "seamline.review", action="confirmAbove", **where)
    title = "Realign the unconfirmed rows"
    yield run_command(title, _REWRITE, "seamline.review", action="realign", **where)


@command("seamline.review")
async def review(session: Session, asked: _Edit) -> bool:
    """Make one edit, which can be undone in one step. Gives whether the document changed."""
    document = review_document(session, asked.uri)
    version = document.version if asked.version is None else asked.version
    splice = None
    if version == document.version:
        splice = await _asked_splice(session, document, asked)
    if version != document.version:
        raise SeamlineError(f"{document.path.name} changed meanwhile; try again.")
    if splice is None or splice.start == splice.stop:
        return False
    await session.edit(document.splice_edit(*splice), "Review the alignment")
    return True


def _offers(pair: Pair, place: Place) -> Iterator[tuple[str, _Action, Place]]:
    yield f"{'Unconfirm' if pair.confirmed else 'Confirm'} this row", "confirm", place
    for side in sorted(edits.SIDES, key=lambda side: side != place.side):
        first, last = ("first ", "last ") if len(getattr(pair, side)) > 1 else ("", "")
        yield f"Move the {first}{side} sentence up", "moveUp", Place(side, 0)
        yield f"Move the {last}{side} sentence down", "moveDown", Place(side, 0)
    yield "Merge with the next row", "merge", place
    yield f"Split the row{' before this sentence' if place.sentence else ''}", "split", place


def _splice(lines: list[str], line: int, action: _Action, place: Place) -> Splice:
    match action:
        case "moveUp":
            return edits.move_up(lines, line, place.side)
        case "moveDown":
            return edits.move_down(lines, line, place.side)
        case "merge":
            return edits.merge(lines, line)
        case "split":
            return edits.split(lines, line, place)
        case "confirm":
            return edits.confirm(lines, line)
    return edits.confirm_above(lines, line)


async def _asked_splice(session: Session, document: Document, asked: _Edit) -> Splice | None:
    if asked.action == "realign":
        return await _realign(session, document)
    _, column = document.locate(types.Position(asked.line, asked.character or 0))
    place = edits.place_at(document.line(asked.line), column)
    if asked.side not in (None, place.side):
        place = Place(asked.side or place.side, 0)
    return _splice(document.lines, asked.line, asked.action, place)


async def _realign(session: Session, document: Document) -> Splice | None:
    job = (list(document.lines), document.path.name, document.settings.align)
    try:
        async with session.progress(f"Realigning {document.path.name}") as progress:
            splice = await session.jobs.run(_realigned, *job, progress=progress)
    except asyncio.CancelledError:
        return None
    if splice.start == splice.stop:
        session.tell("Realigning changed nothing.")
    return splice


def _realigned(lines: list[str], name: str, settings: AlignSettings, progress: Progress) -> Splice:
    """Runs in the worker."""
    options = resolve_options(AlignSettings(), settings)
    text = realign(parse_rows(lines, name), progress=progress, **options)
    return edits.difference(lines, [render_row(row) for row in text.rows])
