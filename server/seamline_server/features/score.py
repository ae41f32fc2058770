"""Scoring an open file of predictions against its gold file."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from seamline.errors import SeamlineError
from seamline.segmentation.companions import gold_file
from seamline.segmentation.dataset import Dataset
from seamline.text import split_lines
from seamline_server.document import Document, path_of
from seamline_server.feature import Arguments, code_actions, command, run_command
from seamline_server.session import Session

_Measures = dict[str, dict[str, float]]


class _Score(Arguments):
    uri: str
    gold: str | None = None


@code_actions("words", "sentences")
def score_action(
    session: Session, document: Document, params: types.CodeActionParams
) -> Iterator[types.CodeAction]:
    """Offered anywhere in a predictions file whose gold file can be found."""
    if document.sheet and document.sheet.layout.predictions and (gold := gold_file(document.path)):
        kind = types.CodeActionKind.Source
        yield run_command(f"Score against {gold.name}", kind, "seamline.score", uri=document.uri)


@command("seamline.score")
async def score(session: Session, which: _Score) -> _Measures:
    """Show the score, unsaved edits included. Gives what `--category --output-format json` does."""
    guess = path_of(which.uri)
    gold = path_of(which.gold) if which.gold else gold_file(guess)
    if gold is None:
        raise SeamlineError(
            f"No gold file for {guess.name} is in its folder or the one above. Name the two alike, "
            "as eng.word.dev.predictions and eng.word.dev.tsv, or use the command line."
        )
    texts = [(p, "\n".join(await asyncio.to_thread(session.read, p))) for p in (gold, guess)]
    measures, notes = await session.jobs.run(_score, texts)
    summary = (
        "F {f_measure:.2f}, precision {precision:.2f}, recall {recall:.2f}, distance {distance:.2f}"
    ).format_map(measures["all"])
    session.tell(" ".join([f"Against {gold.name}: {summary}.", *notes]))
    return measures


def _score(texts: list[tuple[Path, str]]) -> tuple[_Measures, list[str]]:
    """Runs in the worker."""
    from seamline.segmentation.score import score_segmentation

    result = score_segmentation(*(Dataset.of(split_lines(text), path.name) for path, text in texts))
    scores = {**result.categories, "all": result.overall}
    return {name: each.measures() for name, each in scores.items()}, result.notes
