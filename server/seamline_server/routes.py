"""From LSP methods to the features. One feature's exception does not stop the others."""

import asyncio
import inspect
import logging
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any, get_type_hints

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

from seamline.errors import SeamlineError
from seamline_server import features  # noqa: F401  (importing a module registers its feature)
from seamline_server.document import Document
from seamline_server.feature import CLOSED, COMMANDS, PROVIDERS, REQUESTS
from seamline_server.monitor import Monitor, monitors
from seamline_server.session import Session

_REQUEST_FAILED = -32803
_POLL_SECONDS = 0.5


def connect(server: LanguageServer, params: types.InitializeParams) -> None:
    """Register every handler."""
    session = Session(server, params.initialization_options)
    answers: dict[str, Callable[..., Any]] = {
        **{method: partial(_first, method) for method in PROVIDERS if method != CLOSED},
        **{method: partial(_request, function) for method, function in REQUESTS.items()},
        types.TEXT_DOCUMENT_HOVER: _hover,
        types.TEXT_DOCUMENT_CODE_ACTION: _code_actions,
        types.WORKSPACE_EXECUTE_COMMAND: _command,
        types.TEXT_DOCUMENT_DIAGNOSTIC: _pull,
        types.TEXT_DOCUMENT_DID_OPEN: _open,
        types.TEXT_DOCUMENT_DID_CHANGE: _change,
        types.TEXT_DOCUMENT_DID_CLOSE: _close,
        types.TEXT_DOCUMENT_DID_SAVE: _look_again,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES: _look_again,
        types.WORKSPACE_DID_CHANGE_CONFIGURATION: _look_again,
    }
    server.protocol.fm.features.update({m: partial(f, session) for m, f in answers.items()})
    session.start(_watch())


def _open(session: Session, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    _close(session, params)
    session.documents[item.uri] = Document(item.uri, item.version, item.text, session.units)
    monitors[item.uri] = Monitor(session, session.documents[item.uri])


def _change(session: Session, params: types.DidChangeTextDocumentParams) -> None:
    if monitor := monitors.get(params.text_document.uri):
        monitor.edit(params.text_document.version, params.content_changes)


def _close(session: Session, params: Any) -> None:
    if document := session.documents.pop(params.text_document.uri, None):
        monitors.pop(document.uri).close()
        for provider in PROVIDERS[CLOSED]:
            provider.function(session, document)


def _look_again(session: Session, params: Any) -> None:
    for monitor in monitors.values():
        monitor.poll(at_once=True)


async def _watch() -> None:
    """Notice changed settings and siblings, since not every editor watches files."""
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        for monitor in monitors.values():
            monitor.poll()


async def _pull(
    session: Session, params: types.DocumentDiagnosticParams
) -> types.RelatedFullDocumentDiagnosticReport:
    monitor = monitors.get(params.text_document.uri)
    return types.RelatedFullDocumentDiagnosticReport(await monitor.pull() if monitor else [])


async def _answers(
    method: str, session: Session, document: Document | None, *args: Any
) -> AsyncIterator[Any]:
    for kinds, function in PROVIDERS[method] if document else ():
        try:
            if document and (not kinds or document.kind in kinds):
                answer = await _settled(function(session, document, *args))
                if answer is not None:
                    yield list(answer) if inspect.isgenerator(answer) else answer
        except SeamlineError as error:
            logging.warning("%s", error)
        except Exception:
            logging.exception("%s failed", function.__name__)


async def _settled(result: Any) -> Any:
    return await result if inspect.isawaitable(result) else result


async def _first(method: str, session: Session, params: Any) -> Any:
    document = session.documents.get(params.text_document.uri)
    return await anext(_answers(method, session, document, params), None)


async def _hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    document = session.documents.get(params.text_document.uri)
    if document is None or params.position.line >= len(document.lines):
        return None
    line, column = document.locate(params.position)
    notes = [n async for n in _answers(types.TEXT_DOCUMENT_HOVER, session, document, line, column)]
    if not notes:
        return None
    text = "\n\n---\n\n".join(note.markdown for note in notes)
    where = document.range(line, notes[0].start, notes[0].end)
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text), where)


async def _code_actions(session: Session, params: types.CodeActionParams) -> list[types.CodeAction]:
    document = session.documents.get(params.text_document.uri)
    answers = _answers(types.TEXT_DOCUMENT_CODE_ACTION, session, document, params)
    wanted = tuple(f"{kind}." if kind else "" for kind in map(_text, params.context.only or [""]))
    return [
        action
        async for actions in answers
        for action in actions
        if f"{_text(action.kind)}.".startswith(wanted)
    ]


def _text(kind: Any) -> str:
    return str(getattr(kind, "value", kind))


async def _command(session: Session, params: types.ExecuteCommandParams) -> Any:
    if params.command not in COMMANDS or len(params.arguments or ()) != 1:
        raise JsonRpcInvalidParams(f"{params.command}: expected a known command and one object")
    try:
        return await _call(COMMANDS[params.command], session, (params.arguments or [])[0])
    except SeamlineError as error:
        session.tell(str(error), types.MessageType.Error)
        return None


async def _request(function: Callable[..., Any], session: Session, params: Any) -> Any:
    try:
        return await _call(function, session, params)
    except SeamlineError as error:
        raise JsonRpcException(str(error), _REQUEST_FAILED) from None


async def _call(function: Callable[..., Any], session: Session, given: Any) -> Any:
    try:
        arguments = msgspec.convert(given, list(get_type_hints(function).values())[1])
    except msgspec.ValidationError as error:
        raise JsonRpcInvalidParams(f"Bad arguments: {error}") from None
    return msgspec.to_builtins(await _settled(function(session, arguments)))
