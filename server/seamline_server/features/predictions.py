"""The segmenter's predictions for unlabelled rows: in a hover, and filled in by a code action."""

from collections.abc import Iterator

from lsprotocol import types

from seamline.errors import SeamlineError
from seamline.segmentation.rows import MARKER, Row, Span, category_in_words
from seamline.segmentation.segmenter.candidate import Candidate
from seamline.text import counted
from seamline_server.document import Document
from seamline_server.feature import Arguments, Note, code_actions, command, hover, run_command
from seamline_server.learner import learner_of, warm_up
from seamline_server.markdown import code, escaped
from seamline_server.session import Session

_NOTHING_TO_LEARN = (
    "No prediction yet: label some rows, here or in a training file beside this one."
)
_LEAST_CONFIDENCE = 0.01
_ROWS_AT_ONCE = 1000


class _Fill(Arguments):
    uri: str
    start: int = 0
    end: int | None = None


def is_unlabelled(document: Document, line: int) -> bool:
    """Whether a line of a segmentation file is a word or sentence that waits for its split."""
    word, _, rest = document.line(line).partition("\t")
    if not word.strip() or MARKER in word or rest.partition("\t")[0].strip():
        return False
    return document.sheet is not None and line >= len(document.sheet.layout.header)


@hover("words", "sentences")
async def prediction_hover(
    session: Session, document: Document, line: int, column: int
) -> Note | None:
    """The likeliest splits of the word, or of the sentence's token, under the cursor."""
    if document.sheet is None or not is_unlabelled(document, line):
        return None
    row: Row = document.sheet.row(line)
    tokens = row.tokens() if row.layout.sentences else [Span(row.word, 0)]
    at = next((n for n, token in enumerate(tokens) if token.start <= column <= token.end), None)
    if at is None:
        return None
    learner = learner_of(session, document)
    if row.layout.sentences:
        candidates = await learner.ask("token_candidates", row.word, at)
    else:
        candidates = (await learner.ask("candidates", [row.word]) or [None])[0]
    if candidates:
        text = _described(candidates)
    elif learner.is_starting:
        text = "Learning from the labelled rows; predictions will show here in a moment."
    else:
        text = escaped(learner.problem or _NOTHING_TO_LEARN)
    return Note(text, tokens[at].start, tokens[at].end)


def _described(candidates: list[Candidate]) -> str:
    best, *others = candidates
    parts = [f"**Predicted** split: {code(best.split)} ({best.percentage} sure)"]
    if best.category:
        parts.append(f"Predicted category {best.category}: {category_in_words(best.category)}")
    if others := [other for other in others if other.confidence >= _LEAST_CONFIDENCE]:
        parts.append("Or " + ", ".join(f"{code(o.split)} ({o.percentage})" for o in others))
    return "\n\n".join(parts)


@code_actions("words", "sentences")
def fill_action(
    session: Session, document: Document, params: types.CodeActionParams
) -> Iterator[types.CodeAction]:
    """Offered when the selection has an unlabelled row, or is too long to look through."""
    start, last = params.range.start.line, params.range.end
    end = min(last.line + (last.character > 0 or last.line == start), len(document.lines))
    if end - start > _ROWS_AT_ONCE:
        title = "Fill in the selected unlabelled rows with predicted splits"
    elif count := sum(is_unlabelled(document, line) for line in range(start, end)):
        warm_up(session, document)
        splits = "its predicted split" if count == 1 else "predicted splits"
        title = f"Fill in {counted(count, 'unlabelled row')} with {splits}"
    else:
        return
    kind = types.CodeActionKind.RefactorRewrite
    yield run_command(title, kind, "seamline.fill", uri=document.uri, start=start, end=end)


@command("seamline.fill")
async def fill(session: Session, which: _Fill) -> int:
    """Give the unlabelled rows in `start:end` their best split, as one edit. Gives their number."""
    document = session.document(which.uri)
    if document.sheet is None or document.kind not in ("words", "sentences"):
        raise SeamlineError(f"{document.path.name} is not a segmentation file.")
    layout, version = document.sheet.layout, document.version
    lines = range(len(document.lines))[max(which.start, 0) : which.end]
    changes: dict[int, str | None] = {}
    async with session.progress("Predicting splits") as report:
        learner = learner_of(session, document)
        await learner.catch_up()
        for done in range(0, len(lines), _ROWS_AT_ONCE):
            some = lines[done : done + _ROWS_AT_ONCE]
            rows = {line: document.lines[line] for line in some if is_unlabelled(document, line)}
            words = [row.partition("\t")[0] for row in rows.values()]
            found = await learner.ask("candidates", words, sentences=layout.sentences, count=1)
            if found is None or learner.problem:
                raise SeamlineError(learner.problem or _NOTHING_TO_LEARN)
            if document.version != version:
                raise SeamlineError(f"{document.path.name} changed meanwhile; try again.")
            for (line, row), (best,) in zip(rows.items(), found, strict=True):
                changes[line] = best.fill(row, category=layout.categories or not layout.labelled)
            report(done / len(lines), counted(len(changes), "row"))
    if changes:
        await session.edit(document.rows_edit(changes), f"Fill in {counted(len(changes), 'row')}")
    return len(changes)
