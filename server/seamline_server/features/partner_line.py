"""In one of two line-parallel files: the partner's line, and realigning where they drift."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lsprotocol import types

from seamline.parallel.sides import Partner, name_from, opens_with_marker
from seamline_server.diagnostics import diagnostic
from seamline_server.document import Document
from seamline_server.feature import Note, code_actions, hover, provides, run_command
from seamline_server.markdown import code, escaped
from seamline_server.monitor import monitors
from seamline_server.session import Session

_REALIGNED_RULES = ("drift", "line-count")
_MOST_MISSING = 0.1
"""Files whose sizes differ by more than this share, and a few lines, are raw texts."""
_FEW_LINES = 3


@hover("corpus")
async def partner_hover(
    session: Session, document: Document, line: int, column: int
) -> Note | None:
    """The line with the same number in the partner."""
    if (found := await _partner_lines(session, document, line)) is None:
        return None
    path, lines = found
    title = f"**{code(name_from(document.path, path))}, line {line + 1}**"
    parts = [f"{title}  \n{escaped(lines[line]) or '*blank*'}"]
    if len(lines) != len(document.lines):
        parts.append("*The files differ in length, so this may not be the line's translation.*")
    return Note("\n\n".join(parts), 0, len(document.line(line)))


@provides(types.TEXT_DOCUMENT_DEFINITION, "corpus")
async def partner_definition(
    session: Session, document: Document, params: types.DefinitionParams
) -> types.Location | None:
    """Jump to the line with the same number in the partner."""
    start = types.Position(params.position.line, 0)
    found = await _partner_lines(session, document, start.line)
    return types.Location(session.uri_of(found[0]), types.Range(start, start)) if found else None


@code_actions("corpus")
def realign_action(
    session: Session, document: Document, params: types.CodeActionParams
) -> Iterator[types.CodeAction]:
    """Where the files slip apart, offer to align them. That changes neither file."""
    report, partner = monitors[document.uri].report(), _partner(document)
    if report is None or partner is None:
        return
    findings = report.on_lines(params.range.start.line, params.range.end.line + 1)
    if slips := [finding for finding in findings if finding.rule in _REALIGNED_RULES]:
        uris = [document.uri, session.uri_of(partner.path)]
        source, target = reversed(uris) if partner.is_source else uris
        title = f"Realign with {name_from(document.path, partner.path)}"
        kind = types.CodeActionKind.QuickFix
        action = run_command(title, kind, "seamline.align", source=source, target=target)
        action.diagnostics = [diagnostic(session, document, slips[0])]
        yield action


def _partner(document: Document) -> Partner | None:
    partner = document.sheet.neighbours if document.sheet else None
    return partner if isinstance(partner, Partner) else None


async def _partner_lines(
    session: Session, document: Document, line: int
) -> tuple[Path, Sequence[str]] | None:
    """The partner's path and lines, if it has this line and line numbers mean the same in both."""
    if _partner(document) is None:
        await monitors[document.uri].checked()
    if (partner := _partner(document)) is None:
        return None
    lines = (session.document_at(partner.path) or partner).lines
    slack = 0 if opens_with_marker(lines) else _FEW_LINES + _MOST_MISSING * len(lines)
    in_step = abs(len(lines) - len(document.lines)) <= slack
    return (partner.path, lines) if in_step and line < len(lines) else None
