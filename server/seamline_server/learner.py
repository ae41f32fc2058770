"""Keeping a document's segmenter trained, without anyone having to wait for it."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from seamline.errors import SeamlineError
from seamline.segmentation.companions import training_files
from seamline_server import studies
from seamline_server.document import Document
from seamline_server.feature import CLOSED, provides
from seamline_server.session import Session
from seamline_server.worker import Worker

_POLL_SECONDS = 0.05
_PATIENCE_SECONDS = 2.5
"""Requests wait for a document's first segmenter until this long after its training began."""
_REST = 2
"""After training, the worker rests for this many times as long, however fast the user types."""

# Predictions would wait behind a slow rule in the session's background worker.
_worker = Worker()
_learners: dict[str, "Learner"] = {}


class Learner:
    """Trains on a document and the training files beside it, when a prediction is wanted.

    Attributes:
        problem: Why the last training failed, if it did.
    """

    def __init__(self, session: Session, document: Document, typing_on: int | None) -> None:
        self.problem: str | None = None
        self._session = session
        self._document = document
        self._learned: object = None
        self._rested_at = 0.0
        self._training = self._first = session.start(self._train(typing_on))
        self._patient_until = time.monotonic() + _PATIENCE_SECONDS

    @property
    def is_starting(self) -> bool:
        """Whether the first segmenter is still being trained."""
        return not self._first.done()

    def refresh(self, typing_on: int | None = None) -> None:
        """Train again if the rows have changed. A half-typed line is not learned from."""
        rested = self._training.done() and time.monotonic() >= self._rested_at
        if rested and self._learned != self._stamp():
            self._training = self._session.start(self._train(typing_on))

    async def catch_up(self) -> None:
        """Wait for a segmenter that has seen the rows as they are now."""
        await asyncio.wait([self._training])
        await self.ask("segment", [])  # Notices if the worker was killed.
        self._rested_at = 0
        self.refresh()
        await asyncio.wait([self._training])

    async def ask(self, method: str, *args: Any, **options: Any) -> list[Any] | None:
        """Call a method of the latest `Segmenter`; None if there is none."""
        if self.is_starting:
            await asyncio.wait([self._first], timeout=self._patient_until - time.monotonic())
        if self.is_starting:
            return None
        # Editors cancel hovers all the time, and a cancelled job would kill the worker.
        job = self._session.start(self._ask(method, args, options))
        answer: list[Any] | None = await asyncio.shield(job)
        return answer

    async def _ask(self, method: str, args: Any, options: Any) -> list[Any] | None:
        try:
            return await _worker.run(studies.ask, self._document.uri, method, *args, **options)
        except SeamlineError:
            if self.problem is None and self._training.done():  # The worker was killed.
                self._training = self._first = self._session.start(self._train(None))
            return None

    async def _train(self, typing_on: int | None) -> None:
        started, uri = time.monotonic(), self._document.uri
        self._learned = self._stamp()
        if self._session.documents.get(uri) is not self._document:
            return
        try:
            await _worker.run(studies.begin, uri, self._sources(typing_on))
            while not await _worker.run(studies.has_finished, uri):
                await asyncio.sleep(_POLL_SECONDS)
            self.problem = None
        except SeamlineError as error:
            self.problem = str(error)
        if not self.is_starting:  # The first time is mostly starting up and compiling.
            self._rested_at = time.monotonic() + _REST * (time.monotonic() - started)

    def _sources(self, typing_on: int | None) -> list[studies.Source]:
        document = self._document
        sources: list[studies.Source] = []
        if document.sheet and not document.sheet.layout.predictions:
            lines = list(document.lines)
            if typing_on is not None:
                del lines[typing_on : typing_on + 1]
            sources.append((document.path, "\n".join(lines), document.sheet.layout.sentences))
        for path in training_files(document.path):
            other = self._session.document_at(path)
            sources.append((path, "\n".join(other.lines) if other else None, None))
        return sources

    def _stamp(self) -> object:
        paths = training_files(self._document.path)
        return self._document.version, self._document.kind, [stamp(self._session, p) for p in paths]


def stamp(session: Session, path: Path) -> object:
    """Something that changes whenever a file does, in its buffer or else on disk."""
    if document := session.document_at(path):
        return id(document), document.version
    with suppress(OSError):
        status = path.stat()
        return path, status.st_mtime_ns, status.st_size
    return None


def learner_of(session: Session, document: Document, typing_on: int | None = None) -> Learner:
    """A document's learner, which is now training if there is anything new to learn."""
    if document.uri not in _learners:
        _learners[document.uri] = Learner(session, document, typing_on)
    _learners[document.uri].refresh(typing_on)
    return _learners[document.uri]


def warm_up(session: Session, document: Document) -> None:
    """Start a document's first training, ahead of the first hover."""
    if document.uri not in _learners:
        learner_of(session, document)


@provides(CLOSED)
def _drop(session: Session, document: Document) -> None:
    if _learners.pop(document.uri, None):
        session.start(_worker.run(studies.forget, document.uri))
