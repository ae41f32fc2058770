"""Keeping one document's diagnostics up to date, without ever holding the event loop for long."""

import asyncio
import gc
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from lsprotocol import types

from seamline.checking.baseline import Accepted, Baseline, baseline_file
from seamline.checking.checker import checked_settings
from seamline.checking.kind import Source
from seamline.checking.registry import KINDS, recognise
from seamline.checking.report import Report
from seamline.checking.sheet import Sheet, SlowFaults
from seamline.errors import SeamlineError
from seamline.files import read_lines
from seamline.settings import SETTINGS_FILES, nearest
from seamline_server.diagnostics import diagnostics, notice
from seamline_server.document import Document
from seamline_server.session import Session, disk_stamp

_STEP_SECONDS = 0.008
"""The event loop is held for about this long at a time."""
_STREAM_SECONDS = 0.25
"""While a large document is being checked, what has been found so far is sent this often."""
_LARGE_LINES = 200_000
_PATIENCE_SECONDS = 1.5
"""A smaller document's diagnostics are sent all at once, unless they take longer than this."""
_PAUSE_SECONDS = 0.6
"""Slow rules wait until typing has stopped for this long."""

Stamps = dict[Path, object]

monitors: dict[str, "Monitor"] = {}
"""By URI, one for each open document."""


class Monitor:
    """Checks a document as it is edited, and as the files that bear on it change."""

    def __init__(self, session: Session, document: Document) -> None:
        self._session = session
        self._document = document
        self._pulled = session.server.server_capabilities.diagnostic_provider is not None
        self._chosen_kind: str | None = None
        self._accepted: Accepted = {}
        self._refusal: str | None = None
        self._edited_line = 0
        self._neighbours: Stamps = {}
        self._stale_neighbours = True
        self._settings_read: Stamps = {}
        self._last_seen: object = None
        self._checking: asyncio.Task[None] | None = None
        self._slow: asyncio.Task[None] | None = None
        self._slow_is_stale = True
        self._due = 0.0
        self._presentable = asyncio.Event()
        self.reload()

    def report(self) -> Report | None:
        """What is known to be wrong just now."""
        sheet = self._document.sheet
        return Report(sheet, self._accepted) if sheet else None

    def edit(self, version: int, changes: Iterable[types.TextDocumentContentChangeEvent]) -> None:
        """Apply a client's edits."""
        self._document.version = version
        for change in changes:
            try:
                self._edited_line = self._document.apply(change)
            except SeamlineError:
                self._document.sheet = None  # A fresh sheet will say why it cannot be checked.
        self._recognise()

    def choose_kind(self, kind: str | None) -> None:
        """Take the document as a kind, as `none`, or for None as whatever it is recognised as."""
        self._chosen_kind = kind
        self._recognise()
        self._refresh()

    def reload(self) -> None:
        """Read the settings and the baseline again."""
        document = self._document
        self._settings_read = self._stamp_settings()
        try:
            document.settings = checked_settings(document.path)
            self._accepted = Baseline.of(document.path, document.settings).accepted(document.path)
        except SeamlineError as error:
            self._session.complain(str(error))
        self._recognise(announce=True)

    def poll(self, at_once: bool = False) -> None:
        """Catch up with other files, once they have stopped changing."""
        neighbours = {path: self._session.stamp(path) for path in self._neighbours}
        stamps = (self._stamp_settings(), neighbours)
        settled, self._last_seen = at_once or stamps == self._last_seen, stamps
        if settled and stamps != (self._settings_read, self._neighbours):
            self._stale_neighbours, self._neighbours = True, neighbours
            self.reload()
            self._refresh()

    async def checked(self) -> None:
        """Wait until every line has been checked."""
        while self._checking and not self._checking.done():
            await asyncio.wait([self._checking])

    async def pull(self) -> list[types.Diagnostic]:
        """The diagnostics, for a client that asks. One that cannot be asked back waits for all."""
        await self._presentable.wait()
        if not self._session.supports("workspace.diagnostics.refresh_support"):
            while pending := [t for t in (self._checking, self._slow) if t and not t.done()]:
                await asyncio.wait(pending)
        return self._diagnostics()

    def close(self) -> None:
        """Stop all work, and take the diagnostics away."""
        self._document.sheet = self._refusal = None
        self._present()
        gc.unfreeze()

    def _recognise(self, announce: bool = False) -> None:
        document, before = self._document, self._document.kind
        source = Source(document.path, document.settings)
        if self._chosen_kind:
            kind = KINDS.get(self._chosen_kind)
        else:
            excluded = document.settings.excludes(document.path)
            kind = None if excluded else recognise(source, document.lines)
        if not (document.sheet and (document.sheet.kind, document.sheet.source) == (kind, source)):
            document.sheet = Sheet(document.lines, kind, source) if kind else None
            self._stale_neighbours = True
        if (announce or document.kind != before) and self._session.options.get("status"):
            status = {"uri": document.uri, "kind": document.kind}
            self._session.server.protocol.notify("seamline/status", status)
        self._refusal = None
        self._slow_is_stale = True
        self._due = time.monotonic() + _PATIENCE_SECONDS * (len(document.lines) < _LARGE_LINES)
        if self._checking is None or self._checking.done():
            self._presentable.clear()
            self._checking = self._session.start(self._check())

    async def _check(self) -> None:
        """Work until the sheet is complete. Each step looks afresh, for edits come in between."""
        share, looking = 1.0, None
        try:
            while (sheet := self._document.sheet) and (
                not sheet.complete or self._stale_neighbours or looking
            ):
                started = time.monotonic()
                if not sheet.complete:
                    sheet.advance(share)
                    gc.freeze()  # Else each full collection would walk a million findings.
                    share *= _STEP_SECONDS / max(time.monotonic() - started, 0.001)
                    share = min(max(share, 0.05), 1)
                elif looking is None:
                    looking = self._session.start(self._meet_neighbours(sheet))
                elif (await asyncio.wait([looking], timeout=_STEP_SECONDS))[0]:
                    looking = None
                    continue
                if time.monotonic() > self._due:
                    self._present()
                    self._due = time.monotonic() + _STREAM_SECONDS
                await asyncio.sleep(0.0005)  # Lets the thread that reads requests run.
        except SeamlineError as error:
            self._document.sheet, self._refusal = None, str(error)
        finally:
            self._present()
        if sheet and sheet.has_slow_rules and (self._slow is None or self._slow.done()):
            self._slow = self._session.start(self._run_slow_rules())

    async def _meet_neighbours(self, sheet: Sheet) -> None:
        def read(path: Path) -> Sequence[str]:
            stamps[path] = self._session.stamp(path)
            return self._session.read(path)

        stamps: Stamps = {}
        self._stale_neighbours = False
        sheet.meet(await asyncio.to_thread(sheet.look_around, read))
        self._neighbours = stamps

    async def _run_slow_rules(self) -> None:
        while self._slow_is_stale:
            self._slow_is_stale = False
            await asyncio.sleep(_PAUSE_SECONDS)
            sheet = self._document.sheet
            if self._slow_is_stale or not (sheet and sheet.has_slow_rules):
                continue
            documents = filter(None, map(self._session.document_at, self._neighbours))
            texts = {d.path: "\n".join([*d.lines, ""]) for d in (self._document, *documents)}
            try:
                faults = await self._session.background.run(
                    _slow_faults, sheet.kind.name, sheet.source, texts
                )
            except SeamlineError as error:
                self._session.complain(str(error))
                return
            if not self._slow_is_stale and sheet is self._document.sheet and sheet.complete:
                sheet.adopt(faults)
                self._present()

    def _present(self) -> None:
        """Push the diagnostics, or let a client that pulls have them."""
        if not self._pulled:
            document = self._document
            params = types.PublishDiagnosticsParams(
                uri=document.uri, diagnostics=self._diagnostics(), version=document.version
            )
            self._session.server.text_document_publish_diagnostics(params)
        elif self._presentable.is_set():
            self._refresh()
        self._presentable.set()

    def _refresh(self) -> None:
        if self._pulled and self._session.supports("workspace.diagnostics.refresh_support"):
            self._session.server.workspace_diagnostic_refresh(None)

    def _diagnostics(self) -> list[types.Diagnostic]:
        if self._refusal:
            return [notice(self._refusal, types.DiagnosticSeverity.Error)]
        report = self.report()
        return (
            diagnostics(self._session, self._document, report, self._edited_line) if report else []
        )

    def _stamp_settings(self) -> Stamps:
        """These count only as they are saved. The folder's stamp tells of new siblings."""
        path = self._document.path
        files = (*nearest(path, SETTINGS_FILES), baseline_file(path, self._document.settings))
        return {file: disk_stamp(file) for file in (*files, path.parent)}


def _slow_faults(kind: str, source: Source, buffers: Mapping[Path, str]) -> SlowFaults:
    """Runs in the worker."""

    def read(path: Path) -> list[str]:
        return buffers[path].split("\n")[:-1] if path in buffers else read_lines(path)

    sheet = Sheet(read(source.path), KINDS[kind], source)
    return sheet.finish(read)
