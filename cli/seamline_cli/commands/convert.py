"""`seamline convert`."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from seamline.parallel.formats.catalog import Format
from seamline_cli import alignments
from seamline_cli.console import Encoding, Output


def convert(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An alignment, in any format.")],
    partner: Annotated[
        Path | None,
        typer.Argument(metavar="PARTNER", help="The target file, if FILE is one of a moses pair."),
    ] = None,
    format: Annotated[
        Format | None, typer.Option(help="The format to write, if -o's name does not end in it.")
    ] = None,
    input_format: Annotated[
        Format | None,
        typer.Option("--from", metavar="FORMAT", help="FILE's format, if it cannot be told."),
    ] = None,
    source: alignments.RawSource = None,
    target: alignments.RawTarget = None,
    output: Output = None,
    min_confidence: alignments.MinConfidence = None,
    one_to_one: alignments.OneToOne = False,
    source_language: alignments.SourceLanguage = None,
    target_language: alignments.TargetLanguage = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Write an alignment in another format.

    \b
    Examples:
      seamline convert book.review.tsv --format tmx --source-language en --target-language de
      seamline convert book.beads --format tsv --source book.en --target book.de
      seamline convert train.en train.de -o train.tmx
    """
    from seamline.parallel import converting
    from seamline.parallel.selecting import Selection
    from seamline.parallel.writing import output_paths

    output = alignments.output_file(output)
    format = alignments.chosen_format(format, output, None)
    gc.disable()  # Rows form no cycles.
    text = converting.convert(
        file,
        format,
        input_format=input_format,
        partner=partner,
        sides=alignments.raw_sides(source, target),
        selection=Selection(min_confidence, one_to_one),
        languages=(source_language, target_language),
        encoding=encoding,
    )
    if output:  # Only now are the names of a moses pair known.
        outputs = output_paths(output, format, text.languages)
        alignments.protect(outputs, [file, partner, source, target])
    alignments.warn(text.warnings)
    alignments.deliver(text, format, output)
