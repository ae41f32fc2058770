"""Editing a tree as brackets: from an encoding, and back to one."""

from collections.abc import Iterator

from lsprotocol import types

from seamline.trees.pasting import Paste, encode_pasted
from seamline.trees.pointing import target_at
from seamline_server.document import Document
from seamline_server.feature import code_actions
from seamline_server.session import Session

_REWRITE = types.CodeActionKind.RefactorRewrite


@code_actions("trees")
def bracket_actions(
    session: Session, document: Document, params: types.CodeActionParams
) -> Iterator[types.CodeAction]:
    """Encode the brackets at the cursor, or else write the encoding there as brackets."""
    line, column = document.locate(params.range.start)
    if document.sheet is None or line >= len(document.lines):
        return
    place = (document.lines, document.sheet.layout, line, column)
    if right := encode_pasted(*place, "right"):
        left = encode_pasted(*place, "left") or right
        yield _encode(document, right, "" if left == right else ", branching right")
        if left != right:
            yield _encode(document, left, ", branching left")
    elif (target := target_at(document.sheet.row(line), column)) and target.tree.joins:
        assert target.sentence.encoding is not None
        edit = document.rows_edit({line: target.sentence.encoding.changed(target.tree.brackets)})
        yield types.CodeAction("Edit the tree as brackets", _REWRITE, edit=edit)


def _encode(document: Document, paste: Paste, how: str) -> types.CodeAction:
    title = "Encode the brackets" + " as a sentence and its tree" * paste.rewords + how
    edit = document.splice_edit(paste.start, paste.stop, paste.records)
    return types.CodeAction(title, _REWRITE, edit=edit)
