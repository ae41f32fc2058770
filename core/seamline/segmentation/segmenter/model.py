"""The segmenter: what it remembers, what it guesses, and how the two make a row's candidates."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Literal
from unicodedata import is_normalized, normalize

from seamline.errors import SeamlineError
from seamline.files import StrPath
from seamline.segmentation.dataset import Dataset, read_dataset
from seamline.segmentation.rows import MARKER
from seamline.segmentation.segmenter.candidate import Candidate
from seamline.segmentation.segmenter.categories import Categoriser
from seamline.segmentation.segmenter.edits import MAX_LENGTH
from seamline.segmentation.segmenter.examples import Examples, collect, tokens_of
from seamline.segmentation.segmenter.guesser import Example, Guesser, Ranked
from seamline.segmentation.segmenter.memory import Memory
from seamline.segmentation.segmenter.strings import SEAM

_MAX_WORDS = 1_000_000
"""The guesser learns from at most this many different words; all of them are remembered."""
_BATCH = 10_000
_ENTRY_TRUST = 0.99
"""The confidence in the split that a word file gives for the very same word."""


class Segmenter:
    """A trained segmenter; `train_segmenter` makes one. The same rows give the same predictions.

    Attributes:
        skipped: The labelled rows that could not be learned from, as `name:line`.
    """

    def __init__(self, examples: Examples) -> None:
        self.skipped = examples.skipped
        self._entries: dict[str, list[str]] = {}
        for (word, split), _ in examples.entries.most_common():
            self._entries.setdefault(word, []).append(split)
        lessons = _lessons(self._entries, examples)
        self._guesser = Guesser(lessons) if lessons else None
        self._categoriser = Categoriser(examples.categories) if examples.categories else None
        self._memory = None
        if examples.tokens:
            opinions = self._guesser.opinions if self._guesser else {}
            self._memory = Memory(examples, self._entries, opinions)

    def segment(self, texts: Iterable[str], *, sentences: bool = False) -> list[str]:
        """The best split of each word or, with `sentences`, of each tokenised sentence."""
        return [best.split for (best,) in self.candidates(texts, sentences=sentences, count=1)]

    def candidates(
        self, texts: Iterable[str], *, sentences: bool = False, count: int = 3
    ) -> Iterator[list[Candidate]]:
        """Up to `count` splits of each word or sentence, best first, and at least one."""
        if count < 1:
            raise SeamlineError(f"cannot give {count} candidates; ask for 1 or more")
        remaining = iter(texts)
        while batch := list(islice(remaining, _BATCH)):
            rows = [tokens_of(text, sentences) for text in batch]
            ranked = [_combined(row, count) for row in self.token_splits(rows, sentences, count)]
            found = [_written(text, splits) for text, splits in zip(batch, ranked, strict=True)]
            if sentences or self._categoriser is None:
                yield from found
                continue
            entries = [(t, c.split) for t, row in zip(batch, found, strict=True) for c in row]
            categories = iter(self.categories(entries))
            yield from ([c._replace(category=next(categories)) for c in row] for row in found)

    def token_candidates(self, sentence: str, token: int, *, count: int = 3) -> list[Candidate]:
        """The splits of one token of a sentence, counted from 0, in the light of its neighbours."""
        near = tokens_of(sentence, sentences=True)[max(token - 1, 0) : token + 2]
        (ranked,) = self.token_splits([near], sentences=True, count=count)
        return _written(sentence, ranked[min(token, 1)][:count])

    def categories(self, entries: Sequence[tuple[str, str]]) -> Sequence[str | None]:
        """The category of each (word, split); None if the training rows had no categories."""
        if self._categoriser is None:
            return [None] * len(entries)
        return self._categoriser.categorise([(w, s.replace(MARKER, SEAM)) for w, s in entries])

    def token_splits(
        self, rows: Sequence[Sequence[str]], sentences: bool, count: int
    ) -> list[list[Ranked]]:
        """The likeliest splits of each token of each row, with `SEAM` for the marker."""
        # Word files and running text follow different conventions, so each answers for itself.
        memory = self._memory if sentences or not self._entries else None
        places = [(row, at) for row in rows for at in range(len(row))]
        if memory:
            recalled = iter(memory.recall([(row, at) for row, at in places if row[at] in memory]))
            known = [next(recalled) if row[at] in memory else [] for row, at in places]
        else:
            known = [self._listed(row[at], sentences) for row, at in places]
        tokens = [row[at] for row, at in places]
        wanted = [token for token, seen in zip(tokens, known, strict=True) if count > 1 or not seen]
        guesses = self._guess(
            list(dict.fromkeys(wanted)), memory is not None, count + 2 * sentences
        )
        merged = (
            _merged(token, seen, guesses.get(token, []), sentences)
            for token, seen in zip(tokens, known, strict=True)
        )
        return [list(islice(merged, len(row))) for row in rows]

    def _listed(self, word: str, sentences: bool) -> Ranked:
        splits = [
            split for split in self._entries.get(word, ()) if not (sentences and " " in split)
        ]
        return [(split, _ENTRY_TRUST / len(splits)) for split in splits]

    def _guess(self, words: list[str], running: bool, count: int) -> dict[str, Ranked]:
        words = [word for word in words if len(word) <= MAX_LENGTH]
        if self._guesser is None:
            return {}
        return dict(zip(words, self._guesser.guess(words, running, count), strict=True))


def train_segmenter(*sources: StrPath | Dataset, encoding: str = "utf-8") -> Segmenter:
    """Learn from labelled files of one language: word level, sentence level or both.

    Unlabelled rows are passed over, and so are malformed ones, which `Segmenter.skipped` lists.
    """
    datasets = [read_dataset(source, encoding) for source in sources]
    examples = collect(datasets)
    if not (examples.entries or examples.tokens):
        where = examples.skipped[0] if examples.skipped else ", ".join(d.name for d in datasets)
        raise SeamlineError(
            f"{where or 'no training file'}: there is no well-formed labelled row to learn from; "
            "a row is a word, a tab and its split, such as “unlock⇥un @@lock”"
        )
    return Segmenter(examples)


def _lessons(entries: dict[str, list[str]], examples: Examples) -> list[Example]:
    """Each word once for each level, with its commonest split, in a fixed random order."""
    tokens: dict[str, Example] = {}
    for (token, split), _ in examples.tokens.most_common():
        tokens.setdefault(token.lower(), Example(token, split, running=True))
    lessons = [Example(word, splits[0], running=False) for word, splits in entries.items()]
    lessons += tokens.values()
    lessons = [e for e in lessons if len(e.word) <= MAX_LENGTH and len(e.split) <= 2 * MAX_LENGTH]
    random.Random(0).shuffle(lessons)
    return lessons[:_MAX_WORDS]


def _merged(token: str, seen: Ranked, guessed: Ranked, sentences: bool) -> Ranked:
    """What was seen comes first, and guesses share the confidence that it leaves."""
    if sentences:
        guessed = [guess for guess in guessed if " " not in guess[0]]
    if not (seen and guessed):
        return seen or guessed or [(token, 0.0)]
    left, splits = 1 - sum(chance for _, chance in seen), dict(seen)
    others = [(split, left * chance) for split, chance in guessed if split not in splits]
    return seen[:1] + sorted(seen[1:] + others, key=lambda pair: -pair[1])


def _combined(tokens: list[Ranked], count: int) -> Ranked:
    """A row's likeliest splits: each token's best, and then that with one token changed."""
    if len(tokens) == 1:
        return tokens[0][:count]
    best, confidence = [ranked[0][0] for ranked in tokens], 1.0
    for ranked in tokens:
        confidence *= ranked[0][1]
    rows = [(" ".join(best), confidence)]
    if count > 1:
        changes = [
            (min(chance / ranked[0][1], 1), at, split)
            for at, ranked in enumerate(tokens)
            for split, chance in ranked[1:]
        ]
        for odds, at, split in sorted(changes, reverse=True)[: count - 1]:
            rows.append((" ".join([*best[:at], split, *best[at + 1 :]]), confidence * odds))
    return rows


def _written(text: str, ranked: Ranked) -> list[Candidate]:
    """Splits as a file has them, with accents composed or not as in their text."""
    form: Literal["NFC", "NFD"] = "NFC" if is_normalized("NFC", text) else "NFD"
    return [Candidate(normalize(form, split.replace(SEAM, MARKER)), p) for split, p in ranked]
