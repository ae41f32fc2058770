"""`seamline segment`."""

from typing import Annotated, Literal

import typer

from seamline.text import counted
from seamline_cli.console import Encoding, Output, emit, note

_MANY_ROWS = 30_000
"""More than this take long enough that the user is told what is going on."""


def segment(
    source: Annotated[
        str, typer.Argument(metavar="INPUT", help="Words or tokenised sentences, one a line.")
    ],
    train: Annotated[
        list[str], typer.Option(metavar="FILE", help="A labelled file to learn from. Repeatable.")
    ],
    output: Output = None,
    keep_labels: Annotated[
        bool, typer.Option("--keep-labels", help="Predict only the rows that have no split yet.")
    ] = False,
    level: Annotated[
        Literal["words", "sentences"] | None,
        typer.Option("--kind", help="What INPUT holds, if its name and rows mislead."),
    ] = None,
    output_format: Annotated[
        Literal["tsv", "jsonl"],
        typer.Option(help="jsonl gives ranked candidates with confidences."),
    ] = "tsv",
    candidates: Annotated[
        int, typer.Option(min=1, metavar="N", help="The most candidates in a jsonl row.")
    ] = 3,
    encoding: Encoding = "utf-8",
) -> None:
    """Learn from labelled files, and split the words or sentences of another into morphemes.

    \b
    Example:
      seamline segment eng.word.test.tsv --train eng.word.train.tsv -o eng.word.test.predictions
    """
    from seamline.files import refuse_overwriting
    from seamline.segmentation.dataset import Dataset, read_dataset

    if output:
        refuse_overwriting(output, [source, *train])
    rows = read_dataset(source, encoding)
    if level:
        rows = Dataset.of(rows.lines, rows.name, sentences=level == "sentences")
    lessons = [read_dataset(path, encoding) for path in train]

    from seamline.jit import COMPILING, on_compile
    from seamline.segmentation.segmenter.labelling import candidate_records, label_rows
    from seamline.segmentation.segmenter.model import train_segmenter

    learned = sum(len(lesson.lines) for lesson in lessons)
    if learned + len(rows.lines) > _MANY_ROWS:
        note(f"Learning from {counted(learned, 'row')} to split {len(rows.lines):,}…")
    with on_compile(lambda: note(COMPILING)):
        segmenter = train_segmenter(*lessons)
        if skipped := segmenter.skipped:
            note(
                f"note: {skipped[0]}: {counted(len(skipped), 'malformed row')} not learned from; "
                "`seamline check` explains why."
            )
        if output_format == "jsonl":
            lines = candidate_records(segmenter, rows, count=candidates, keep_labels=keep_labels)
        else:
            lines = label_rows(segmenter, rows, keep_labels=keep_labels)
    emit("".join(f"{line}\n" for line in lines), output)
