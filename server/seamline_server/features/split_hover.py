"""Hover on a word, or on a token of a sentence: its split, explained."""

from seamline.segmentation.rows import CATEGORY, Row, Span, category_in_words
from seamline.segmentation.surface import changes, morpheme_at
from seamline_server.document import Document
from seamline_server.feature import Note, hover
from seamline_server.markdown import code
from seamline_server.session import Session

_LONGEST_WORD = 300


@hover("words", "sentences")
def split_hover(session: Session, document: Document, line: int, column: int) -> Note | None:
    """The morphemes, the one under the cursor, the spelling changes and the category."""
    if document.sheet is None:
        return None
    row: Row = document.sheet.row(line)
    for token, morphemes in row.pairs():
        on_token = token.start <= column <= token.end
        on_split = morphemes[0].start <= column <= morphemes[-1].end
        if (on_token or on_split or not row.layout.sentences) and len(token.text) <= _LONGEST_WORD:
            texts = [morpheme.text for morpheme in morphemes]
            if on_token:
                index, span = morpheme_at(token.text, texts, column - token.start), token
            elif on_split:
                index = next(n for n, morpheme in enumerate(morphemes) if column <= morpheme.end)
                span = morphemes[index]
            else:
                index, span = None, Span(row.category, row.split_end + 1)
            return Note(_explained(token.text, texts, index, row.category), span.start, span.end)
    return None


def _explained(word: str, morphemes: list[str], index: int | None, category: str) -> str:
    if len(morphemes) > 1:
        shown = [f"**{code(m)}**" if n == index else code(m) for n, m in enumerate(morphemes)]
        parts = [f"{code(word)} = {' + '.join(shown)}"]
        if index is not None:
            parts.append(f"Morpheme {index + 1} of {len(morphemes)}: {code(morphemes[index])}")
    else:
        parts = [f"{code(word)} = {code(morphemes[0])}, one morpheme"]
    said = [
        f"{code(full)} is written {code(written)}"
        if full and written
        else f"{code(full)} is dropped"
        if full
        else f"{code(written)} is added"
        for full, written in changes(word, morphemes)
    ]
    if said:
        parts.append(f"In the word, {', and '.join(said)}.")
    if CATEGORY.fullmatch(category):
        parts.append(f"Category {category}: {category_in_words(category)}")
    return "\n\n".join(parts)
