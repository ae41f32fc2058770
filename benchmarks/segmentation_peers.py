"""What the segmenter and the scorer are compared with: Morfessor, and plain Python loops.

Usage, to time Morfessor as a process: python -m benchmarks.segmentation_peers TRAIN TEST
"""

import random
import sys
from collections.abc import Sequence

from seamline.segmentation.dataset import Dataset, read_dataset
from seamline.segmentation.rows import MARKER, Row


def morfessor_rows(train: Dataset, test: Dataset, supervised: bool = False) -> list[str]:
    """Morfessor Baseline on word types, with its default settings.

    Supervised, it is also given every split whose morphemes join up to their word; it cannot
    represent the others.
    """
    import morfessor

    morfessor.utils.show_progress_bar = False
    random.seed(0)
    splits = {
        token.text: tuple(morpheme.text for morpheme in morphemes)
        for line in train.lines
        for token, morphemes in Row(line, train.layout).pairs()
        if token.text
    }
    model = morfessor.BaselineModel()
    model.load_data([(1, word) for word in splits])
    if supervised:
        model.set_annotations({w: [s] for w, s in splits.items() if "".join(s) == w and all(s)})
    model.train_batch()
    texts = [line.partition("\t")[0] for line in test.lines]
    return [
        text
        + "\t"
        + " ".join(MARKER.join(model.viterbi_segment(w)[0]) for w in text.split(" ") if w)
        for text in texts
    ]


def plain_score(gold: Sequence[str], guess: Sequence[str]) -> tuple[float, float, float, float]:
    """Precision, recall, F and distance, straight from the formulas."""
    correct = guessed = expected = edits = 0
    for rows in zip(gold, guess, strict=True):
        wanted, given = (r.split("\t")[1].replace(" @@", "|").replace(" ", "|") for r in rows)
        correct += _common(wanted.split("|"), given.split("|"))
        expected += wanted.count("|") + 1
        guessed += given.count("|") + 1
        edits += _distance(wanted, given)
    f_measure = 200 * correct / (guessed + expected)
    return 100 * correct / guessed, 100 * correct / expected, f_measure, edits / len(gold)


def _common(one: list[str], other: list[str]) -> int:
    above = [0] * (len(other) + 1)
    for left in one:
        row = [0]
        for at, right in enumerate(other):
            row.append(above[at] + 1 if left == right else max(row[at], above[at + 1]))
        above = row
    return above[-1]


def _distance(one: str, other: str) -> int:
    above = list(range(len(other) + 1))
    for left in one:
        row = [above[0] + 1]
        for at, right in enumerate(other):
            row.append(min(row[at] + 1, above[at + 1] + 1, above[at] + (left != right)))
        above = row
    return above[-1]


if __name__ == "__main__":
    print(*morfessor_rows(*map(read_dataset, sys.argv[1:3])), sep="\n")
