"""The command table, and the one place where failures become messages and exit codes."""

import io
import os
import sys
from typing import Annotated

import typer

from seamline.errors import SeamlineError
from seamline_cli.commands import (
    align,
    calibrate,
    check,
    convert,
    rule,
    score_alignment,
    score_segmentation,
    segment,
    server,
    tree,
    vocab,
)
from seamline_cli.console import FAILED, note

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
score = typer.Typer(no_args_is_help=True, help="Score a segmentation or an alignment against gold.")

app.command()(check.check)
app.command()(rule.rule)
app.command()(align.align)
app.command()(calibrate.calibrate)
app.command()(convert.convert)
app.command()(segment.segment)
app.command()(vocab.vocab)
app.command()(server.server)
app.add_typer(tree.app, name="tree")
score.command()(score_segmentation.segmentation)
score.command()(score_alignment.alignment)
app.add_typer(score, name="score")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("seamline", version("seamline"))
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Check, explain and align line-based NLP datasets."""


def main() -> None:
    """Run the command line. Results are UTF-8 whatever the locale."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # BLAS threads cost start-up time, and Seamline shares work among processes instead.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        app(prog_name="seamline")
    except (SeamlineError, OSError) as error:
        note(f"error: {error}")
        sys.exit(FAILED)
    except MemoryError:
        note("error: out of memory; split the input into smaller files")
        sys.exit(FAILED)
