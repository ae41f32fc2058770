"""A segmenter's predictions for a whole file."""

import json
from collections.abc import Iterator

from seamline.errors import SeamlineError
from seamline.files import StrPath
from seamline.segmentation.dataset import Dataset, read_dataset
from seamline.segmentation.rows import MARKER
from seamline.segmentation.segmenter.candidate import Candidate
from seamline.segmentation.segmenter.model import Segmenter, train_segmenter


def segment(
    source: StrPath | Dataset,
    *train: StrPath | Dataset,
    keep_labels: bool = False,
    encoding: str = "utf-8",
) -> list[str]:
    """Learn from the `train` files, and return the lines of `source` with predicted splits."""
    rows = read_dataset(source, encoding)
    return label_rows(train_segmenter(*train, encoding=encoding), rows, keep_labels=keep_labels)


def label_rows(segmenter: Segmenter, rows: Dataset, *, keep_labels: bool = False) -> list[str]:
    """Each line with its best split, and its category if the training rows had them.

    The first column, blank lines and any header stay as they are, and with `keep_labels` so do
    the rows that have a split.
    """
    lines = list(rows.lines)
    for index, text, (best,) in _predictions(segmenter, rows, 1, keep_labels):
        lines[index] = best.fill(lines[index] if keep_labels else text)
    return lines


def candidate_records(
    segmenter: Segmenter, rows: Dataset, *, count: int = 3, keep_labels: bool = False
) -> list[str]:
    """A line of JSON for each predicted row: its line number, its text and its candidates."""
    return [
        json.dumps(
            {
                "line": index + 1,
                "text": text,
                "candidates": [
                    {**candidate._asdict(), "confidence": round(candidate.confidence, 4)}
                    for candidate in candidates
                ],
            },
            ensure_ascii=False,
        )
        for index, text, candidates in _predictions(segmenter, rows, count, keep_labels)
    ]


def _predictions(
    segmenter: Segmenter, rows: Dataset, count: int, keep_labels: bool
) -> Iterator[tuple[int, str, list[Candidate]]]:
    texts = {}
    for index, (text, *others) in rows.rows():
        if MARKER in text or not text.strip():
            cause = "holds a split" if text.strip() else "is empty"
            raise SeamlineError(
                f"{rows.name}:{index + 1}: the first column {cause}; "
                "a row is a word or sentence, then optionally a tab and its split"
            )
        if not (keep_labels and others and others[0].strip()):
            texts[index] = text
    found = segmenter.candidates(texts.values(), sentences=rows.layout.sentences, count=count)
    return zip(texts, texts.values(), found, strict=True)
