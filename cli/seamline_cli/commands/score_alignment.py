"""`seamline score alignment`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from seamline_cli import alignments
from seamline_cli.console import Encoding, emit


def alignment(
    gold: Annotated[
        Path, typer.Argument(metavar="GOLD", help="A checked alignment, or a folder of them.")
    ],
    guess: Annotated[Path, typer.Argument(metavar="GUESS", help="The alignment to score.")],
    source: alignments.RawSource = None,
    target: alignments.RawTarget = None,
    output_format: Annotated[Literal["text", "json"], typer.Option(help="How to print.")] = "text",
    encoding: Encoding = "utf-8",
) -> None:
    """Give strict and lax precision, recall and F1, by Vecalign's convention.

    \b
    Examples:
      seamline score alignment gold/ aligned/
      seamline score alignment human_aligned.tsv book.tsv --source book.en --target book.ja
    """
    import json
    from dataclasses import asdict

    from seamline.parallel.gold import score_alignment_files

    sides = alignments.raw_sides(source, target)
    score, warnings = score_alignment_files(gold, guess, sides=sides, encoding=encoding)
    alignments.warn(warnings)
    kinds = {"strict": score.strict, "lax": score.lax}
    if output_format == "json":
        report = {
            kind: {"precision": m.precision, "recall": m.recall, "f1": m.f1, **asdict(m)}
            for kind, m in kinds.items()
        }
        emit(json.dumps(report) + "\n")
    else:
        rows = (f"{k:6} {m.precision:9.3f} {m.recall:7.3f} {m.f1:6.3f}\n" for k, m in kinds.items())
        emit(f"{'':6} {'precision':>9} {'recall':>7} {'F1':>6}\n{''.join(rows)}")
