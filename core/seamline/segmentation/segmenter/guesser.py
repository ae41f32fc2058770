"""Splitting words that the training rows do not hold.

The first stage scores the edits of each character, a search turns them into a shortlist of whole
splits, and the second stage reranks those by their morphemes.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from seamline.processes import cores
from seamline.segmentation.segmenter import contexts, lexicon
from seamline.segmentation.segmenter.calibration import calibrate
from seamline.segmentation.segmenter.contexts import Words
from seamline.segmentation.segmenter.edits import START, Splits, learn_edits
from seamline.segmentation.segmenter.ranker import (
    UNKNOWN,
    Choices,
    Rates,
    learn,
    new_ranker,
    rank,
)
from seamline.segmentation.segmenter.search import Lattice, Shortlist, shortlist
from seamline.segmentation.segmenter.strings import Ints, Longs, Strings, pack, unpack

Ranked = list[tuple[str, float]]
"""Splits with their confidences, best first."""

_MAX_CONTEXTS = 2_500_000
"""The characters that are tallied for the first stage: about 200,000 words, and 300 MB."""
_MAX_LESSONS = 60_000
"""The words that the rankers learn from. They only weigh counts, which takes few examples."""
_BATCH = 1000
_MAX_THREADS = 8
_EPOCHS = 3
_HELD_OUT = 2000
_EDIT_RATES = Rates(network=0.1, features=0.05)
_SPLIT_RATES = Rates(network=0.05, features=0.05)


class Example(NamedTuple):
    """A word and its split, from a word file or from running text."""

    word: str
    split: str
    running: bool


class _Lesson(NamedTuple):
    choices: Choices
    right: Longs
    found: Shortlist


class Guesser:
    """Learns from examples in random order, whose words are at most `MAX_LENGTH` long.

    Attributes:
        opinions: For tokens of running text, in lower case: what the other examples suggest.
    """

    def __init__(self, examples: Sequence[Example]) -> None:
        words = _words([e.word for e in examples], [e.running for e in examples])
        self._edits, own_edits, splits = learn_edits(words.text, pack([e.split for e in examples]))
        tallied = int(np.searchsorted(words.text.starts, _MAX_CONTEXTS, "right")) - 1
        self._contexts = contexts.count_contexts(_cut(words.text, 0, tallied), own_edits)
        self._lexicon = lexicon.count_morphemes(words, splits)
        self._edit_ranker = new_ranker(contexts.COLUMNS)
        self._split_ranker = new_ranker(lexicon.COLUMNS)
        count = min(tallied, _MAX_LESSONS)
        held = min(max(count // 10, min(count // 3, 100), 1), _HELD_OUT)
        edges = [*range(0, count - held, _BATCH), count - held, count]
        lessons = [self._lesson(*_batch(words, own_edits, splits, *at)) for at in pairwise(edges)]
        self._learn_splits(lessons)
        self.opinions: dict[str, Ranked] = {}
        if any(example.running for example in examples):
            guesses = (g for choices, _, found in lessons for g in self._ranked(found, choices, 3))
            pairs = zip(examples, guesses, strict=False)
            self.opinions = {e.word.lower(): guess for e, guess in pairs if e.running}

    def guess(self, words: Sequence[str], running: bool, count: int) -> list[Ranked]:
        """The likeliest splits of each word."""
        batches = (words[first : first + _BATCH] for first in range(0, len(words), _BATCH))
        with ThreadPoolExecutor(min(cores(), _MAX_THREADS)) as pool:
            guesses = pool.map(partial(self._guess, running=running, count=count), batches)
            return list(chain.from_iterable(guesses))

    def _guess(self, words: Sequence[str], running: bool, count: int) -> list[Ranked]:
        batch = _words(words, [running] * len(words))
        found = self._shortlist(batch, np.full(len(batch.text.codes), UNKNOWN, np.int32))
        unknown = Splits(pack([]), np.zeros(0, np.int32))
        choices, _ = lexicon.describe_splits(self._lexicon, batch, found, unknown)
        return list(self._ranked(found, choices, count))

    def _ranked(self, found: Shortlist, choices: Choices, count: int) -> Iterator[Ranked]:
        words = len(found.options) - 1
        scores = rank(self._split_ranker, choices)
        confidences = self._calibration.confidences(scores, found.options)
        owners = np.repeat(np.arange(words), np.diff(found.options))
        order = np.lexsort((-confidences, owners))
        places = np.arange(len(order)) - found.options[owners]
        best = order[places < count]
        ranked = list(zip(unpack(found.splits.text, best), confidences[best].tolist(), strict=True))
        for start, end in pairwise(np.searchsorted(owners[best], np.arange(words + 1))):
            yield ranked[start:end]

    def _shortlist(self, words: Words, own: Ints) -> Shortlist:
        """Run the first stage, learning from the true edits where they are known.

        Each character is scored before it is learned from, so a training word gets the shortlist
        of an unseen one, and the second stage needs no held-out folds.
        """
        choices, edits, right = contexts.describe_characters(self._contexts, words, own)
        scores = learn(self._edit_ranker, choices, right, np.arange(len(right)), _EDIT_RATES)
        return shortlist(words.text, Lattice(choices.options, edits, scores), self._edits)

    def _lesson(self, words: Words, own: Ints, splits: Splits) -> _Lesson:
        found = self._shortlist(words, own)
        return _Lesson(*lexicon.describe_splits(self._lexicon, words, found, splits), found)

    def _learn_splits(self, lessons: list[_Lesson]) -> None:
        """Train the second stage. The last lesson is held out until it has served to calibrate."""
        random = np.random.default_rng(0)
        *others, held = lessons
        for epoch in range(1, _EPOCHS + 1):
            if epoch == _EPOCHS:
                scores = rank(self._split_ranker, held.choices)
                self._calibration = calibrate(scores, held.choices.options, held.right)
            for choices, right, _ in lessons if epoch == _EPOCHS else others:
                order = random.permutation(np.flatnonzero(right != UNKNOWN))
                learn(self._split_ranker, choices, right, order, _SPLIT_RATES)


def letter_case(word: str) -> int:
    """0 for lower case or none, 1 for a capital at the start only, 2 for all capitals, else 3."""
    if word == word.lower():
        return 0
    return 1 if word[1:] == word[1:].lower() else 2 if word.isupper() else 3


def _words(words: Sequence[str], running: Sequence[bool]) -> Words:
    styles = 2 * np.array(list(map(letter_case, words))) + np.array(running)
    return Words(pack([START + word for word in words]), styles.astype(np.uint8))


def _cut(text: Strings, first: int, last: int) -> Strings:
    start, end = text.starts[first], text.starts[last]
    starts = text.starts[first : last + 1] - start
    return Strings(text.codes[start:end], text.folded[start:end], starts)


def _batch(
    words: Words, edits: Ints, splits: Splits, first: int, last: int
) -> tuple[Words, Ints, Splits]:
    sources = splits.sources[splits.text.starts[first] : splits.text.starts[last]]
    return (
        Words(_cut(words.text, first, last), words.styles[first:last]),
        edits[words.text.starts[first] : words.text.starts[last]],
        Splits(_cut(splits.text, first, last), sources),
    )
