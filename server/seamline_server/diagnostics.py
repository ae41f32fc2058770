"""Findings as LSP diagnostics."""

from pathlib import Path

from lsprotocol import types

from seamline.checking.findings import SEVERITIES, Finding
from seamline.checking.report import Report
from seamline.text import counted
from seamline_server.document import Document
from seamline_server.session import Session

MOST_DIAGNOSTICS = 300
"""For one document. More would not be read, and would slow every keystroke."""

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "hint": types.DiagnosticSeverity.Hint,
}


def diagnostics(
    session: Session, document: Document, report: Report, near: int
) -> list[types.Diagnostic]:
    """A report's most pressing findings and, if there are more, one note that says how many."""
    findings, omitted = report.capped(MOST_DIAGNOSTICS, near)
    shown = [diagnostic(session, document, finding) for finding in findings]
    if omitted:
        counts = ", ".join(counted(omitted[level], level) for level in SEVERITIES if omitted[level])
        more = f"{omitted.total():,} more findings are not shown ({counts})"
        shown.append(notice(f"{more}. `seamline check` lists them all."))
    return shown


def diagnostic(session: Session, document: Document, finding: Finding) -> types.Diagnostic:
    """One finding."""
    places = None
    if related := finding.related:
        uri = session.uri_of(Path(related.path)) if related.path else document.uri
        start = types.Position(related.line, 0)
        location = types.Location(uri, types.Range(start, start))
        places = [types.DiagnosticRelatedInformation(location, related.message)]
    return types.Diagnostic(
        range=document.range(finding.line, finding.start, finding.end),
        message=finding.message,
        severity=_SEVERITIES[finding.severity],
        code=finding.rule,
        source="seamline",
        related_information=places,
    )


def notice(
    message: str, severity: types.DiagnosticSeverity = types.DiagnosticSeverity.Information
) -> types.Diagnostic:
    """A message about a whole document, at its start."""
    start = types.Position(0, 0)
    return types.Diagnostic(types.Range(start, start), message, severity, source="seamline")
