"""What all commands share: where results and messages go, and the common options."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from seamline.text import printable

FOUND_PROBLEMS = 1
FAILED = 2

Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="Write the result here instead of to standard output."),
]
Encoding = Annotated[
    str, typer.Option("--encoding", help="The encoding of input that has no byte-order mark.")
]


def note(message: str) -> None:
    """Print one line of progress, summary or error on standard error."""
    print(printable(message), file=sys.stderr)


def emit(result: str, output: Path | None = None) -> None:
    """Write a result atomically to `output`, or else to standard output.

    A terminal is shown control characters as pictures; a pipe gets the text verbatim.
    """
    from seamline.files import STDIN, write_file

    if output is not None and str(output) != STDIN:
        write_file(output, result)
        return
    if sys.stdout.isatty():
        result = "\n".join(map(printable, result.split("\n")))
    sys.stdout.write(result)
    sys.stdout.flush()
