"""Letting the user say what kind of file a document is."""

from typing import Literal

from seamline.checking.findings import KindName
from seamline_server.feature import Arguments, command
from seamline_server.monitor import monitors
from seamline_server.session import Session


class _Choice(Arguments):
    uri: str
    kind: KindName | Literal["none"] | None = None


@command("seamline.setKind")
def set_kind(session: Session, choice: _Choice) -> str | None:
    """Override the kind until the document is closed, and give the kind that it now has."""
    document = session.document(choice.uri)
    monitors[document.uri].choose_kind(choice.kind)
    return document.kind
