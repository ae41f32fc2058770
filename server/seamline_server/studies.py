"""The segmenters of the open documents. This module's functions run in a worker process.

Training takes a thread of its own there, so the previous segmenter answers until the next is ready.
"""

import sys
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from seamline.errors import SeamlineError
from seamline.files import read_lines
from seamline.segmentation.dataset import Dataset
from seamline.text import split_lines

if TYPE_CHECKING:
    from seamline.segmentation.segmenter.model import Segmenter

Source = tuple[Path, str | None, bool | None]
"""A file, its text if it is open, and whether it holds sentences if that is known."""

_MOST_ROWS = 150_000
"""Of each file. More would add little to a suggestion, and much to the wait for it."""
_SWITCH_SECONDS = 0.0005
"""How long the training thread may keep an answer waiting at each turn."""

_trainer = ThreadPoolExecutor(1)
_training: dict[str, Future["Segmenter | None"]] = {}
_segmenters: dict[str, "Segmenter | None"] = {}


def begin(uri: str, sources: list[Source]) -> None:
    """Start training a document's next segmenter."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    _training[uri] = _trainer.submit(_train, sources)


def has_finished(uri: str) -> bool:
    """Whether the training has ended. If so, its segmenter takes over, or its error is raised."""
    if uri in _training:
        if not _training[uri].done():
            return False
        _segmenters[uri] = _training.pop(uri).result()
    return True


def ask(uri: str, method: str, *args: Any, **options: Any) -> list[Any] | None:
    """Call a method of a document's segmenter; None if there was nothing to learn from."""
    if uri not in _segmenters:
        raise SeamlineError("There is no segmenter for this document.")
    segmenter = _segmenters[uri]
    return list(getattr(segmenter, method)(*args, **options)) if segmenter else None


def forget(uri: str) -> None:
    """Drop a closed document's segmenter."""
    _segmenters.pop(uri, None)
    if training := _training.pop(uri, None):
        training.cancel()


def _train(sources: list[Source]) -> "Segmenter | None":
    from seamline.segmentation.segmenter.examples import collect, spread
    from seamline.segmentation.segmenter.model import Segmenter

    datasets = []
    for path, text, sentences in sources:
        lines = read_lines(path) if text is None else split_lines(text)
        whole = Dataset.of(lines, str(path), sentences)
        header = len(whole.layout.header)
        labelled = [line for line in lines[header:] if "\t" in line.rstrip()]
        datasets.append(replace(whole, lines=[*lines[:header], *spread(labelled, _MOST_ROWS)]))
    examples = collect(datasets)
    return Segmenter(examples) if examples.entries or examples.tokens else None
