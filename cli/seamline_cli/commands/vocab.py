"""`seamline vocab`."""

from typing import TYPE_CHECKING, Annotated

import typer

from seamline.errors import SeamlineError
from seamline.text import counted
from seamline_cli.console import Encoding, Output, emit, note

if TYPE_CHECKING:
    from seamline.trees.vocabulary import Coverage

_UNKNOWN_SHOWN = 10


def vocab(
    files: Annotated[list[str], typer.Argument(help="Tree datasets; - is standard input.")],
    min_count: Annotated[int, typer.Option(min=1, help="Leave out rarer words.")] = 1,
    max_size: Annotated[
        int | None, typer.Option(min=1, help="Keep only this many of the commonest words.")
    ] = None,
    key: Annotated[
        list[str] | None,
        typer.Option(help="Count only this text, such as target_sentence. May be repeated."),
    ] = None,
    coverage: Annotated[
        str | None,
        typer.Option(metavar="VOCAB", help="Report how much of the datasets a vocabulary covers."),
    ] = None,
    output: Output = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Build a vocabulary from tree datasets, commonest word first, or report one's coverage.

    \b
    Examples:
      seamline vocab reviews_train.json --min-count 2 -o reviews.vocab
      seamline vocab reviews_dev.json --coverage reviews.vocab
    """
    from seamline.files import refuse_overwriting
    from seamline.trees import vocabulary

    if coverage and (min_count > 1 or max_size):
        raise SeamlineError(
            "--min-count and --max-size build a vocabulary; drop them or --coverage"
        )
    if output:
        refuse_overwriting(output, [*files, *filter(None, [coverage])])
    known = vocabulary.read_vocabulary(coverage, encoding) if coverage else None
    counts = vocabulary.count_words(*files, keys=key or (), encoding=encoding)
    if not counts:
        raise SeamlineError(f"{', '.join(files)}: there is no word to count")
    if known is not None:
        emit(_report(vocabulary.vocabulary_coverage(counts, known)), output)
        return
    words = vocabulary.build_vocabulary(counts, min_count=min_count, max_size=max_size)
    emit("".join(f"{word}\n" for word in words), output)
    share = vocabulary.vocabulary_coverage(counts, words).token_share
    note(f"{counted(len(words), 'word')}, covering {share:.2%} of {counts.total():,} tokens.")


def _report(coverage: "Coverage") -> str:
    unknown = coverage.unknown
    lines = [
        f"Tokens: {coverage.token_share:.2%} known, {unknown.total():,} of {coverage.tokens:,} not",
        f"Words:  {coverage.type_share:.2%} known, {len(unknown):,} of {coverage.types:,} not",
        *["Commonest unknown words:"] * bool(unknown),
        *(f"{count:7,} {word}" for word, count in unknown.most_common(_UNKNOWN_SHOWN)),
    ]
    return "".join(f"{line}\n" for line in lines)
