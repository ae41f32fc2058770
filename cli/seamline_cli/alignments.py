"""What the commands that read or write alignments share."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from seamline.errors import SeamlineError
from seamline.parallel.formats.catalog import Format, format_of_name
from seamline_cli.console import emit, note

if TYPE_CHECKING:
    from seamline.parallel.aligned import AlignedText

MinConfidence = Annotated[
    float | None,
    typer.Option("--min-confidence", metavar="0..1", help="Leave out less confident pairs."),
]
OneToOne = Annotated[
    bool, typer.Option("--one-to-one", help="Keep only pairs of one sentence a side.")
]
SourceLanguage = Annotated[
    str | None,
    typer.Option(metavar="TAG", help="Such as en, for tmx and moses, if the paths do not say."),
]
TargetLanguage = Annotated[str | None, typer.Option(metavar="TAG", help="Likewise.")]
RawSource = Annotated[
    Path | None,
    typer.Option("--source", help="The raw source side, which supplies what a format lacks."),
]
RawTarget = Annotated[Path | None, typer.Option("--target", help="The raw target side.")]


def raw_sides(source: Path | None, target: Path | None) -> tuple[Path, Path] | None:
    """Both of `--source` and `--target`, or neither."""
    if source and target:
        return source, target
    if source or target:
        raise SeamlineError("--source and --target go together; name both raw sides")
    return None


def output_file(output: Path | None) -> Path | None:
    """The path of `-o`; None for standard output."""
    return None if output is None or str(output) == "-" else output


def chosen_format(
    given: Format | None, output: Path | None, default: Format | None, folders: bool = False
) -> Format:
    """The format that `--format` names, or that the file name after `-o` ends in, or `default`."""
    format = given or (format_of_name(output.name) if output and not folders else None) or default
    if format is None:
        raise SeamlineError("name the format to write with --format")
    if format == "moses" and output is None:
        raise SeamlineError("moses is two files; name their common prefix with -o PREFIX")
    return format


def protect(outputs: Iterable[Path | None], inputs: Iterable[Path | str | None]) -> None:
    """Raise, before any work is done, if an output is an input or cannot be a file."""
    from seamline.files import refuse_overwriting

    named = [path for path in inputs if path]
    for output in filter(None, outputs):
        refuse_overwriting(output, map(str, named))
        if output.is_dir():
            raise SeamlineError(f"{output}: this is a folder; name a file to write")
        if not output.parent.is_dir():
            raise SeamlineError(f"{output}: cannot write: there is no folder {output.parent}")


def warn(warnings: Iterable[str]) -> None:
    """Print warnings on standard error."""
    for warning in warnings:
        note(f"warning: {warning}")


def deliver(text: "AlignedText", format: Format, output: Path | None) -> None:
    """Write an aligned text to `output` or to standard output."""
    from seamline.parallel.writing import render_aligned, write_aligned

    if format == "tmx" and not all(text.languages):
        warn(
            ["the languages are not known; name them with --source-language and --target-language"]
        )
    if output is None:
        emit(render_aligned(text, format))
    elif len(paths := write_aligned(text, output, format)) > 1:
        note(f"Wrote {paths[0]} and {paths[1]}.")
