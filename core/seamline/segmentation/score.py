"""The official score of the SIGMORPHON 2022 shared task on morpheme segmentation.

Each marker and each space is a boundary, written `|`. A row's correct count is the longest common
subsequence of its two lists of morphemes, and its distance is the Levenshtein distance between
the two strings.
"""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein
from rapidfuzz.process import cpdist

from seamline.files import StrPath
from seamline.segmentation.dataset import Dataset, read_dataset
from seamline.segmentation.overlap import overlaps
from seamline.segmentation.pairing import Paired, pair_rows
from seamline.segmentation.rows import MARKER


class Score(NamedTuple):
    """Sums over some rows, and the measures that follow from them."""

    rows: int
    correct: int
    guessed: int
    expected: int
    edits: int

    @property
    def precision(self) -> float:
        """The percentage of guessed morphemes that are right."""
        return 100 * self.correct / self.guessed

    @property
    def recall(self) -> float:
        """The percentage of gold morphemes that were found."""
        return 100 * self.correct / self.expected

    @property
    def f_measure(self) -> float:
        """The harmonic mean of precision and recall."""
        return 200 * self.correct / (self.guessed + self.expected)

    @property
    def distance(self) -> float:
        """The mean edit distance of a row, in characters."""
        return self.edits / self.rows

    def measures(self) -> dict[str, float]:
        """The four measures under their official names, to two decimals."""
        names = ("precision", "recall", "f_measure", "distance")
        return {name: round(getattr(self, name), 2) for name in names}


class Mistake(NamedTuple):
    """A run of gold morphemes, what was guessed for it, how often, and first on which line."""

    gold: str
    guess: str
    times: int
    line: int


@dataclass(frozen=True)
class SegmentationScore:
    """The score of a whole file.

    Attributes:
        categories: The score of each category in the gold file, in order.
        mistakes: The commonest ones, if any were asked for.
        notes: What was odd about the files, though not enough to refuse them.
    """

    overall: Score
    categories: dict[str, Score]
    mistakes: list[Mistake]
    notes: list[str]


def score_segmentation(
    gold: StrPath | Dataset, guess: StrPath | Dataset, *, mistakes: int = 0, encoding: str = "utf-8"
) -> SegmentationScore:
    """Score a file of predictions against a gold file with the same rows in the same order.

    Raises:
        SeamlineError: The row counts differ, most first columns differ, or rows are shifted.
    """
    paired = pair_rows(read_dataset(gold, encoding), read_dataset(guess, encoding))
    golds, guesses = _with_bars(paired.gold), _with_bars(paired.guess)
    edits = cpdist(golds, guesses, scorer=Levenshtein.distance)
    counts = [np.ones(len(golds)), *overlaps(golds, guesses), edits]
    names = sorted(set(paired.categories) - {""})
    numbers = {name: number for number, name in enumerate([*names, ""])}
    groups = np.fromiter(map(numbers.__getitem__, paired.categories), np.int64, len(golds))
    sums = np.array([np.bincount(groups, column, len(numbers)) for column in counts], np.int64)
    return SegmentationScore(
        Score(*sums.sum(axis=1).tolist()),
        {name: Score(*sums[:, numbers[name]].tolist()) for name in names},
        _commonest(paired, golds, guesses, mistakes) if mistakes else [],
        paired.notes,
    )


def _with_bars(splits: list[str]) -> list[str]:
    return "\n".join(splits).replace(MARKER, "|").replace(" ", "|").split("\n")


def _commonest(paired: Paired, golds: list[str], guesses: list[str], most: int) -> list[Mistake]:
    times: Counter[tuple[str, str]] = Counter()
    lines: dict[tuple[str, str], int] = {}
    for index, gold, guess in zip(paired.lines, golds, guesses, strict=True):
        if gold == guess:
            continue
        wanted, given, i, j = gold.split("|"), guess.split("|"), 0, 0
        for match in LCSseq.editops(wanted, given).as_matching_blocks():
            if (match.a, match.b) != (i, j):
                mistake = "|".join(wanted[i : match.a]), "|".join(given[j : match.b])
                times[mistake] += 1
                lines.setdefault(mistake, index + 1)
            i, j = match.a + match.size, match.b + match.size
    return [Mistake(*pair, count, lines[pair]) for pair, count in times.most_common(most)]
