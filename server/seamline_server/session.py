"""One editor's connection: its open documents, its workers, and ways of talking to the user."""

import asyncio
import logging
import uuid
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from seamline.alignment.options import Progress
from seamline.errors import SeamlineError
from seamline.files import read_lines
from seamline.text import printable
from seamline_server.document import Document
from seamline_server.positions import Units
from seamline_server.worker import Worker


class Session:
    """What every feature works with.

    Attributes:
        jobs: The worker for what the user asks for and waits on, such as aligning.
        background: The worker for what nobody waits on: slow rules and training.
    """

    def __init__(self, server: LanguageServer, options: Any) -> None:
        self.server = server
        self.options: dict[str, Any] = options if isinstance(options, dict) else {}
        self.units = Units.named(server.server_capabilities.position_encoding)
        self.documents: dict[str, Document] = {}
        self.jobs = Worker()
        self.background = Worker()
        self._last_complaint = ""
        self._tasks: set[asyncio.Task[Any]] = set()

    def supports(self, capability: str) -> Any:
        """A client capability by its dotted name, such as `window.show_document.support`."""
        found: Any = self.server.client_capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return found

    def document(self, uri: str) -> Document:
        """An open document that a command names."""
        if uri not in self.documents:
            raise SeamlineError(f"{uri} is not open; open it and try again.")
        return self.documents[uri]

    def document_at(self, path: Path) -> Document | None:
        """The open document of a file, however the client spells its URI."""
        return next((d for d in list(self.documents.values()) if d.path == path), None)

    def read(self, path: Path) -> list[str]:
        """A copy of a file's lines: from its buffer if it is open. Call it in a thread."""
        document = self.document_at(path)
        return list(document.lines) if document else read_lines(path)

    def stamp(self, path: Path) -> object:
        """Something that changes whenever what `read` gives does."""
        document = self.document_at(path)
        return (id(document), document.version) if document else disk_stamp(path)

    def uri_of(self, path: Path) -> str:
        """A file's URI, as the client spells it if the file is open."""
        document = self.document_at(path)
        return document.uri if document else path.absolute().as_uri()

    def start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Run a coroutine in the background. If it fails, the rest of the server goes on."""

        def done(task: asyncio.Task[Any]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and task.exception():
                logging.error("Background work failed", exc_info=task.exception())

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(done)
        return task

    def tell(self, message: str, level: types.MessageType = types.MessageType.Info) -> None:
        """Show the user a message."""
        self.server.window_show_message(types.ShowMessageParams(level, _inert(message)))

    def complain(self, message: str) -> None:
        """Show an error that several documents may run into, but not twice in a row."""
        if message != self._last_complaint:
            self.tell(message, types.MessageType.Error)
        self._last_complaint = message

    async def ask(self, question: str, answers: Sequence[str]) -> str | None:
        """Let the user choose one of some answers; None if they dismiss the question."""
        actions = [types.MessageActionItem(answer) for answer in answers]
        params = types.ShowMessageRequestParams(types.MessageType.Info, _inert(question), actions)
        chosen = await self.server.window_show_message_request_async(params)
        return chosen.title if chosen else None

    async def edit(self, edit: types.WorkspaceEdit, label: str) -> None:
        """Have the client apply an edit, as one step that can be undone."""
        params = types.ApplyWorkspaceEditParams(edit, label)
        if not (await self.server.workspace_apply_edit_async(params)).applied:
            raise SeamlineError(f"{label}: the document changed meanwhile; try again.")

    @asynccontextmanager
    async def progress(self, title: str) -> AsyncIterator[Progress]:
        """Show a progress bar. Its cancel button cancels the task that opened it."""
        if not self.supports("window.work_done_progress"):
            yield lambda fraction, message: None
            return
        bars, token, task = self.server.work_done_progress, uuid.uuid4().hex, asyncio.current_task()
        await bars.create_async(token)
        bars.begin(
            token, types.WorkDoneProgressBegin(_inert(title), cancellable=True, percentage=0)
        )
        bars.tokens[token].add_done_callback(lambda _: task and task.cancel())

        def report(fraction: float, message: str) -> None:
            step = types.WorkDoneProgressReport(message=message, percentage=int(100 * fraction))
            bars.report(token, step)

        try:
            yield report
        finally:
            bars.end(token, types.WorkDoneProgressEnd())


def disk_stamp(path: Path) -> object:
    """Something that changes whenever a file on disk does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _inert(message: str) -> str:
    """VS Code turns `[text](target)` in a message into a link, which may run a command."""
    return "\n".join(map(printable, message.split("\n"))).replace("](", "]\u200b(")
