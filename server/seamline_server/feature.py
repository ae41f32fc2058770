"""How a feature plugs in: decorated functions, in a module that `features/__init__.py` lists."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NamedTuple, TypeVar

import msgspec
from lsprotocol import types

from seamline_server.document import Document
from seamline_server.session import Session


class Arguments(msgspec.Struct, rename="camel"):
    """The base of the one object that a command or a request of our own takes."""


class Note(NamedTuple):
    """A part of a hover: Markdown about columns `start:end` of the line."""

    markdown: str
    start: int
    end: int


class Provider(NamedTuple):
    kinds: tuple[str, ...]
    function: Callable[..., Any]


F = TypeVar("F", bound=Callable[..., Any])
Hover = TypeVar(
    "Hover", bound=Callable[[Session, Document, int, int], Note | Awaitable[Note | None] | None]
)
Actions = TypeVar(
    "Actions",
    bound=Callable[[Session, Document, types.CodeActionParams], Iterable[types.CodeAction]],
)

CLOSED = "closed"
PROVIDERS: defaultdict[str, list[Provider]] = defaultdict(list)
COMMANDS: dict[str, Callable[..., Any]] = {}
REQUESTS: dict[str, Callable[..., Any]] = {}


def provides(method: str, *kinds: str) -> Callable[[F], F]:
    """Answer an LSP request on documents of some kinds, or of any: `(session, document, params)`.

    The function may be async. The first answer that is not None is sent. `provides(CLOSED)`
    is called with `(session, document)`, to drop what a feature keeps for a document.
    """

    def register(function: F) -> F:
        PROVIDERS[method].append(Provider(kinds, function))
        return function

    return register


def hover(*kinds: str) -> Callable[[Hover], Hover]:
    """Add a `Note` to hovers: `(session, document, line, column)`, for a line that exists."""
    return provides(types.TEXT_DOCUMENT_HOVER, *kinds)


def code_actions(*kinds: str) -> Callable[[Actions], Actions]:
    """Yield code actions. It runs at each move of the cursor, so long work goes in a command."""
    return provides(types.TEXT_DOCUMENT_CODE_ACTION, *kinds)


def command(name: str) -> Callable[[F], F]:
    """Define a command of `capabilities.COMMANDS`: `(session, arguments)`, perhaps async.

    `arguments` is checked against its annotation. A `SeamlineError` is shown to the user.
    """
    return _entered(COMMANDS, name)


def request(method: str) -> Callable[[F], F]:
    """Define a request of our own, like a command. A `SeamlineError` becomes its error reply."""
    return _entered(REQUESTS, method)


def _entered(table: dict[str, Callable[..., Any]], name: str) -> Callable[[F], F]:
    def register(function: F) -> F:
        table[name] = function
        return function

    return register


def run_command(title: str, kind: str, name: str, **arguments: Any) -> types.CodeAction:
    """A code action that runs one of our commands."""
    return types.CodeAction(title, kind, command=types.Command(title, name, arguments=[arguments]))
