"""A morpheme's other occurrences, in its file and the training files beside it."""

import asyncio
import time
from itertools import islice
from pathlib import Path

from lsprotocol import types

from seamline.errors import SeamlineError
from seamline.segmentation.companions import training_files
from seamline.segmentation.concordance import Concordance
from seamline.segmentation.rows import MARKER, Layout, Row, Span
from seamline.text import counted
from seamline_server.document import Document
from seamline_server.feature import CLOSED, Note, hover, provides
from seamline_server.learner import stamp
from seamline_server.markdown import code
from seamline_server.session import Session

_PATIENCE_SECONDS = 0.08
"""A hover or a completion goes without the files that take longer than this to index."""
_TURN_SECONDS = 0.004
_EXAMPLES = 4
_ROWS_FOR_EXAMPLES = 40
_LONGEST_EXAMPLE = 80
_MOST_REFERENCES = 2000


class _Index:
    """A file's concordance, and the task that brings it up to date."""

    def __init__(self) -> None:
        self.concordance = Concordance()
        self.users: set[str] = set()
        self._stamp: object = None
        self._task: asyncio.Task[None] | None = None

    def catch_up(self, session: Session, path: Path) -> asyncio.Task[None]:
        if self._task is None or self._task.done():
            self._task = session.start(self._update(session, path))
        return self._task

    async def _update(self, session: Session, path: Path) -> None:
        while self.users and self._stamp != (now := stamp(session, path)):
            try:
                lines = await asyncio.to_thread(session.read, path)
            except SeamlineError:
                lines = []  # That file's own check says why it cannot be read.
            turn = time.monotonic()
            for _ in self.concordance.update(lines):
                if time.monotonic() > turn + _TURN_SECONDS:
                    await asyncio.sleep(0.0005)  # Lets the thread that reads requests run.
                    turn = time.monotonic()
            self._stamp = now


_indexes: dict[Path, _Index] = {}


async def concordances(
    session: Session, document: Document, patience: float | None = _PATIENCE_SECONDS
) -> dict[Path, Concordance]:
    """The up-to-date indexes of a document and its training files."""
    tasks = {}
    for path in (document.path, *training_files(document.path)):
        index = _indexes.setdefault(path, _Index())
        index.users.add(document.uri)
        tasks[path] = index.concordance, index.catch_up(session, path)
    await asyncio.wait([task for _, task in tasks.values()], timeout=patience)
    return {path: concordance for path, (concordance, task) in tasks.items() if task.done()}


@provides(CLOSED)
def _drop(session: Session, document: Document) -> None:
    for path, index in list(_indexes.items()):
        index.users.discard(document.uri)
        if not index.users:
            del _indexes[path]


@hover("words", "sentences")
async def morpheme_hover(
    session: Session, document: Document, line: int, column: int
) -> Note | None:
    """How often the morpheme under the cursor occurs, with examples from other rows."""
    if (morpheme := _morpheme_at(document, line, column)) is None:
        return None
    counts: list[str] = []
    examples: dict[str, None] = {}
    for path, concordance in (await concordances(session, document)).items():
        where = "this file" if path == document.path else code(path.name)
        counts.append(f"{counted(concordance.count(morpheme.text), 'time')} in {where}")
        for other, text in islice(concordance.rows_with(morpheme.text), _ROWS_FOR_EXAMPLES):
            if (path, other) != (document.path, line):
                examples |= dict.fromkeys(_examples(text, morpheme.text))
    if not counts:
        return None
    summary = f"{code(morpheme.text)} occurs {' and '.join(counts)}."
    listed = "".join(f"\n- {example}" for example in islice(examples, _EXAMPLES))
    return Note(f"{summary}\n{listed}".strip(), morpheme.start, morpheme.end)


@provides(types.TEXT_DOCUMENT_REFERENCES, "words", "sentences")
async def references(
    session: Session, document: Document, params: types.ReferenceParams
) -> list[types.Location] | None:
    """The occurrences of the morpheme under the cursor, up to a number that editors can list."""
    if (morpheme := _morpheme_at(document, *document.locate(params.position))) is None:
        return None
    places: list[types.Location] = []
    total = 0
    for path, concordance in (await concordances(session, document, None)).items():
        uri, total = session.uri_of(path), total + concordance.count(morpheme.text)
        for line, text in concordance.rows_with(morpheme.text):
            if len(places) >= _MOST_REFERENCES:
                break
            for found in _morphemes(text):
                if found.text == morpheme.text:
                    ends = (session.units.offset(text, at) for at in (found.start, found.end))
                    span = types.Range(*(types.Position(line, end) for end in ends))
                    places.append(types.Location(uri, span))
    if total > _MOST_REFERENCES:
        session.tell(f"Listing the first {_MOST_REFERENCES:,} of {total:,} occurrences.")
    return places[:_MOST_REFERENCES]


def _morphemes(text: str) -> list[Span]:
    return [morpheme for word in Row(text, Layout()).analyses() for morpheme in word]


def _morpheme_at(document: Document, line: int, column: int) -> Span | None:
    """A marker counts as part of the morpheme after it."""
    text = document.line(line)
    if column <= text.find("\t"):
        return None
    return next((m for m in _morphemes(text) if m.text and column <= m.end), None)


def _examples(text: str, morpheme: str) -> list[str]:
    """The words of a row that have a morpheme, each with its split."""
    pairs = Row(text, Layout(sentences=True)).pairs() or Row(text, Layout()).pairs()
    splits = ((token.text, [m.text for m in morphemes]) for token, morphemes in pairs)
    return [
        f"{code(word)} = {code(MARKER.join(morphemes))}"
        for word, morphemes in splits
        if morpheme in morphemes and len(word) <= _LONGEST_EXAMPLE
    ]
