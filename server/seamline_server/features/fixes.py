"""Quick fixes, fixing a whole document, and accepting a row into the baseline."""

import asyncio
from collections.abc import Iterator
from itertools import islice

from lsprotocol import types

from seamline.checking.baseline import Baseline
from seamline.checking.findings import Finding
from seamline.checking.fixing import row_changes
from seamline.checking.report import Report
from seamline.errors import SeamlineError
from seamline.text import counted
from seamline_server.diagnostics import diagnostic
from seamline_server.document import Document
from seamline_server.feature import Arguments, code_actions, command, run_command
from seamline_server.monitor import monitors
from seamline_server.session import Session

_QUICK_FIX = types.CodeActionKind.QuickFix
_FIX_ALL = types.CodeActionKind.SourceFixAll
_MOST_OFFERS = 12
"""In a long selection, only the first findings get actions."""
_ROWS_AT_ONCE = 300
"""Fixes for more rows than this are worked out by a command, between other requests."""


class _FixAll(Arguments):
    uri: str
    rule: str | None = None
    unsafe: bool = False


class _Accept(Arguments):
    uri: str
    version: int
    line: int
    rule: str


@code_actions()
def fix_actions(
    session: Session, document: Document, params: types.CodeActionParams
) -> Iterator[types.CodeAction]:
    """A fix and an acceptance for each finding on the selected lines, nearest the cursor first."""
    if (report := monitors[document.uri].report()) is None:
        return
    line, column = document.locate(params.range.start)
    findings = report.on_lines(line, min(params.range.end.line + 1, line + _ROWS_AT_ONCE))
    findings.sort(key=lambda f: (f.line, not f.start <= column <= f.end))
    accepts = {}
    for finding in findings[:_MOST_OFFERS]:
        if action := _quick_fix(document, report, finding):
            action.diagnostics = [diagnostic(session, document, finding)]
            yield action
        rows = "this row" if finding.rows == 1 else f"these {finding.rows:,} rows"
        where = "" if finding.line == line else f" on line {finding.line + 1}"
        accepts[f"Accept {rows}{where} ({finding.rule})"] = finding
    for title, finding in accepts.items():
        place = {"uri": document.uri, "version": document.version, "line": finding.line}
        yield run_command(title, _QUICK_FIX, "seamline.accept", rule=finding.rule, **place)
    if findings or params.context.only:
        yield from _fix_all(document, report)


def _quick_fix(document: Document, report: Report, finding: Finding) -> types.CodeAction | None:
    if (fix := finding.fix) is None:
        return None
    title = fix.title + (f" in {finding.rows:,} rows" if finding.rows > 1 else "")
    title += "" if fix.safe else " (unsafe)"
    if finding.rows > _ROWS_AT_ONCE:
        which = {"uri": document.uri, "rule": finding.rule, "unsafe": not fix.safe}
        return run_command(title, _QUICK_FIX, "seamline.fixAll", **which)
    changes = {finding.line: fix.row}
    if finding.rows > 1:
        changes = dict(row_changes(report, unsafe=not fix.safe, only=finding.rule))
    edit = document.rows_edit(changes)
    return types.CodeAction(title, _QUICK_FIX, edit=edit, is_preferred=fix.safe)


def _fix_all(document: Document, report: Report) -> Iterator[types.CodeAction]:
    title = "Apply all safe fixes"
    if not report.sheet.complete or sum(len(g.hits.lines) for g in report.groups) > _ROWS_AT_ONCE:
        yield run_command(title, _FIX_ALL, "seamline.fixAll", uri=document.uri)
    elif changes := dict(row_changes(report, unsafe=False)):
        yield types.CodeAction(title, _FIX_ALL, edit=document.rows_edit(changes))


@command("seamline.fixAll")
async def fix_all(session: Session, which: _FixAll) -> int:
    """Apply the safe fixes, or one rule's, as one edit. Gives the number of rows changed."""
    document = session.document(which.uri)
    monitor = monitors[document.uri]
    await monitor.checked()
    version, report = document.version, monitor.report()
    if report is None:
        raise SeamlineError(f"{document.path.name} is of no known kind, so it has no fixes.")
    changes: dict[int, str | None] = {}
    pending = row_changes(report, unsafe=which.unsafe, only=which.rule)
    while batch := dict(islice(pending, _ROWS_AT_ONCE)):
        changes |= batch
        await asyncio.sleep(0)
        if document.version != version:
            raise SeamlineError(f"{document.path.name} changed while it was being fixed.")
    if changes:
        await session.edit(document.rows_edit(changes), f"Fix {counted(len(changes), 'row')}")
    return len(changes)


@command("seamline.accept")
def accept(session: Session, which: _Accept) -> None:
    """List a finding's rows in the baseline."""
    document = session.document(which.uri)
    monitor = monitors[document.uri]
    if not document.path.is_absolute():
        raise SeamlineError("Save the file first: the baseline lists rows by their file.")
    report = monitor.report()
    findings = report.on_lines(which.line, which.line + 1) if report else []
    lines = [n for f in findings if report and f.rule == which.rule for n in report.rows_of(f)]
    if document.version != which.version or not lines:
        raise SeamlineError("The row has changed since; try again.")
    baseline = Baseline.of(document.path, document.settings)
    is_new = not baseline.file.exists()
    baseline.accept(document.path, which.rule, (document.lines[line] for line in lines))
    baseline.save()
    monitor.poll(at_once=True)
    if is_new:
        session.tell(f"Accepted rows are listed in {baseline.file}. Commit it to share them.")
