"""`seamline server`."""

from typing import Annotated

import typer


def server(
    stdio: Annotated[
        bool, typer.Option("--stdio", hidden=True, help="Some clients pass it; it is the only way.")
    ] = True,
) -> None:
    """Speak the Language Server Protocol on standard input and output.

    \b
    Example, as an editor's server command:
      seamline server
    """
    from seamline_server.app import serve

    serve()
