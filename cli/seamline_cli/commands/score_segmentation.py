"""`seamline score segmentation`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from seamline.errors import SeamlineError
from seamline.text import printable
from seamline_cli.console import Encoding, emit, note

if TYPE_CHECKING:
    from seamline.segmentation.score import Mistake, Score


def segmentation(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="GOLD GUESS", help="The gold file and the predictions."),
    ] = None,
    gold: Annotated[str | None, typer.Option(help="GOLD, as the official script takes it.")] = None,
    guess: Annotated[str | None, typer.Option(help="GUESS, likewise.")] = None,
    category: Annotated[bool, typer.Option("--category", help="Also score each category.")] = False,
    errors: Annotated[
        int, typer.Option(min=0, metavar="N", help="List the N commonest errors.")
    ] = 0,
    output_format: Annotated[Literal["text", "json"], typer.Option(help="How to print.")] = "text",
    encoding: Encoding = "utf-8",
) -> None:
    """Score predicted splits with the official SIGMORPHON 2022 measures.

    \b
    Example:
      seamline score segmentation eng.word.dev.tsv eng.word.dev.predictions --category
    """
    import json

    from seamline.segmentation.score import score_segmentation

    paths = [path for path in (gold, *(files or ()), guess) if path]
    if len(paths) != 2:
        raise SeamlineError("name two files: GOLD GUESS, or --gold GOLD --guess GUESS")
    result = score_segmentation(paths[0], paths[1], mistakes=errors, encoding=encoding)
    for message in result.notes:
        note(f"note: {message}")
    if category and not result.categories:
        note(f"note: {paths[0]} has no categories.")
    scores = {**(result.categories if category else {}), "all": result.overall}
    if output_format == "json":
        report: dict[str, object] = {name: score.measures() for name, score in scores.items()}
        if errors:
            report["errors"] = [mistake._asdict() for mistake in result.mistakes]
        emit(json.dumps(report, ensure_ascii=False) + "\n")
    else:
        emit("".join(f"{printable(line)}\n" for line in _table(scores, result.mistakes)))


def _table(scores: dict[str, "Score"], mistakes: list["Mistake"]) -> list[str]:
    lines = [f"{'category':8} {'rows':>9} {'precision':>9} {'recall':>9} f_measure {'distance':>9}"]
    for name, score in scores.items():
        measures = " ".join(f"{value:9.2f}" for value in score.measures().values())
        lines.append(f"{name:8} {score.rows:9,} {measures}")
    if mistakes:
        lines += ["", "   times  first line  gold → guess"]
    return lines + [
        f"{m.times:8,}  {m.line:10}  {m.gold or '(nothing)'} → {m.guess or '(nothing)'}"
        for m in mistakes
    ]
