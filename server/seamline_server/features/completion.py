"""Completion in segmentation files: whole splits, then known morphemes, then the category."""

from heapq import nlargest
from typing import NamedTuple

from lsprotocol import types

from seamline.segmentation.rows import MARKER, Row, category_in_words
from seamline.text import counted
from seamline_server.document import Document
from seamline_server.feature import provides
from seamline_server.features.morphemes import concordances
from seamline_server.learner import learner_of
from seamline_server.session import Session

_SPLITS = 5
_MORPHEMES = 50
_CATEGORIES = [f"{bits:03b}" for bits in range(8)]


class _Offer(NamedTuple):
    """A text for columns `start:end`."""

    text: str
    detail: str
    start: int
    end: int


@provides(types.TEXT_DOCUMENT_COMPLETION, "words", "sentences")
async def complete(
    session: Session, document: Document, params: types.CompletionParams
) -> types.CompletionList | None:
    """What suits the column that the cursor is in, best first."""
    line, column = document.locate(params.position)
    if document.sheet is None or line >= len(document.lines):
        return None
    row: Row = document.sheet.row(line)
    field = row.text.count("\t", 0, column)
    if field == 1 and row.word.strip():
        offers = await _morphemes(session, document, row, column)
        if column == row.split_end and not offers:
            offers = await _splits(session, document, row, line)
    elif field == 2 and not row.layout.sentences:
        offers = await _categories(session, document, row, line)
    else:
        return None
    items = [
        types.CompletionItem(
            offer.text,
            kind=types.CompletionItemKind.Value,
            detail=offer.detail,
            preselect=rank == 0,
            sort_text=f"{rank:03}",
            text_edit=types.TextEdit(document.range(line, offer.start, offer.end), offer.text),
        )
        for rank, offer in enumerate(offers)
    ]
    return types.CompletionList(is_incomplete=True, items=items)


async def _splits(session: Session, document: Document, row: Row, line: int) -> list[_Offer]:
    """The predicted splits that start with what has been typed."""
    learner = learner_of(session, document, typing_on=line)
    found = await learner.ask(
        "candidates", [row.word], sentences=row.layout.sentences, count=_SPLITS
    )
    return [
        _Offer(
            candidate.split, f"predicted, {candidate.percentage}", row.split_start, row.split_end
        )
        for candidate in (found[0] if found else ())
        if candidate.split.startswith(row.split)
    ]


async def _morphemes(session: Session, document: Document, row: Row, column: int) -> list[_Offer]:
    """After a marker: the morphemes that continue words, first those that this word contains."""
    before = row.text[row.split_start : column]
    _, marker, typed = before.rpartition(MARKER)
    if not marker or " " in typed:
        return []
    start = column - len(typed)
    whole = row.text[start : row.split_end].partition(" ")[0]
    counts = {whole: -1}  # The morpheme being typed is in the index too.
    for concordance in (await concordances(session, document)).values():
        for morpheme, count in concordance.laters.items():
            if morpheme.startswith(typed):
                counts[morpheme] = counts.get(morpheme, 0) + count
    tokens, at = row.word.split(" "), before.count(" ") - before.count(MARKER)
    word = tokens[at] if row.layout.sentences and at < len(tokens) else row.word
    known = (morpheme for morpheme, count in counts.items() if count > 0)
    best = nlargest(_MORPHEMES, known, key=lambda morpheme: (morpheme in word, counts[morpheme]))
    return [_Offer(m, counted(counts[m], "time"), start, start + len(whole)) for m in best]


async def _categories(session: Session, document: Document, row: Row, line: int) -> list[_Offer]:
    """Every category, the predicted one first."""
    learner = learner_of(session, document, typing_on=line)
    (predicted,) = await learner.ask("categories", [(row.word, row.split)]) or [None]
    start = row.split_end + 1
    return [
        _Offer(
            category,
            category_in_words(category) + " (predicted)" * (category == predicted),
            start,
            start + len(row.category),
        )
        for category in sorted(_CATEGORIES, key=lambda category: category != predicted)
    ]
