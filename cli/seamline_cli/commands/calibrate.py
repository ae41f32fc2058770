"""`seamline calibrate`."""

from pathlib import Path
from typing import Annotated

import typer

from seamline_cli import alignments
from seamline_cli.console import Encoding, Output, emit


def calibrate(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="One sentence a line.")],
    target: Annotated[Path, typer.Argument(metavar="TARGET", help="Its translation.")],
    gold: Annotated[
        Path, typer.Argument(metavar="GOLD", help="A checked alignment of them, or of a part.")
    ],
    output: Output = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Measure the mean, variance and bead penalties of a language pair, for `align --profile`.

    \b
    Example:
      seamline calibrate sample.en sample.ja human_aligned.tsv -o en-ja.toml
    """
    from seamline.alignment.profile import dump_profile
    from seamline.parallel.gold import calibrate_files

    alignments.protect([alignments.output_file(output)], [source, target, gold])
    profile, warnings = calibrate_files(source, target, gold, encoding=encoding)
    alignments.warn(warnings)
    emit(dump_profile(profile), output)
