"""Looking at a tree: on hover, as highlighted words, and as a picture for a client's panel."""

from itertools import islice

from lsprotocol import types

from seamline.text import counted
from seamline.trees.drawing import drawn_lines
from seamline.trees.pointing import Target, holds, number_spans, phrase_span, target_at
from seamline.trees.svg import draw_svg
from seamline.trees.tree import Tree
from seamline_server.document import Document
from seamline_server.feature import Arguments, Note, hover, provides, request
from seamline_server.markdown import code, fenced
from seamline_server.session import Session

_WIDTH = 72
"""Editors wrap or cut a hover that is much wider."""
_MOST_LINES = 80
_MOST_WORDS = 24
_LONGEST_LINE = 200


class _Identifier(Arguments):
    uri: str


class _Position(Arguments):
    line: int
    character: int


class _Cursor(Arguments):
    text_document: _Identifier
    position: _Position


def _target(document: Document, line: int, column: int) -> Target | None:
    if document.sheet is None or document.kind != "trees" or not 0 <= line < len(document.lines):
        return None
    return target_at(document.sheet.row(line), column)


@hover("trees")
def tree_hover(session: Session, document: Document, line: int, column: int) -> Note | None:
    """The tree of an encoding, under the phrase of the number that is pointed at."""
    target = _target(document, line, column)
    if target is None or not holds(target.sentence.encoding, column):
        return None
    tree, node = target.tree, target.node
    if node is None:
        return Note(_drawing(tree, tree.root), *target.span)
    start, stop = tree.spans[node]
    place = f"words {start} to {stop - 1}" if tree.children(node) else "the word"
    written = code(document.lines[line][slice(*target.span)])
    heading = f"Node {written} covers {place} {code(_abridged(tree.phrase(node)))}"
    shown = tree.root if len(tree.words) <= _MOST_LINES else node
    return Note(f"{heading}\n\n{_drawing(tree, shown)}", *target.span)


def _abridged(words: tuple[str, ...]) -> str:
    if len(words) > _MOST_WORDS:
        words = (*words[: _MOST_WORDS // 2], "…", *words[-_MOST_WORDS // 2 :])
    return " ".join(word[:_LONGEST_LINE] for word in words)


def _drawing(tree: Tree, node: int) -> str:
    lines = list(islice(drawn_lines(tree, node, _WIDTH), _MOST_LINES + 1))
    drawing = fenced("\n".join(line[:_LONGEST_LINE] for line in lines[:_MOST_LINES]))
    if len(lines) > _MOST_LINES:
        size = counted(len(tree.phrase(node)), "word")
        drawing += (
            f"\n\nThis is the start of a tree over {size}; `seamline tree show` draws it all."
        )
    return drawing


@provides(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, "trees")
def highlight_node(
    session: Session, document: Document, params: types.DocumentHighlightParams
) -> list[types.DocumentHighlight] | None:
    """The words under the node at the cursor, and then the places that name the node."""
    line, column = document.locate(params.position)
    target = _target(document, line, column)
    if target is None or target.node is None:
        return None
    kinds = types.DocumentHighlightKind
    places = [(phrase_span(target, target.node), kinds.Text)]
    places += [(span, kinds.Read) for span in number_spans(target, target.node)]
    return [types.DocumentHighlight(document.range(line, *span), kind) for span, kind in places]


@request("seamline/tree")
def tree_picture(session: Session, cursor: _Cursor) -> dict[str, str] | None:
    """The tree of the record at the cursor, as SVG and as text."""
    document = session.document(cursor.text_document.uri)
    position = types.Position(max(cursor.position.line, 0), max(cursor.position.character, 0))
    if (target := _target(document, *document.locate(position))) is None:
        return None
    text = "\n".join(drawn_lines(target.tree, target.tree.root, _WIDTH))
    return {"svg": draw_svg(target.tree, highlight=target.node), "text": text}
