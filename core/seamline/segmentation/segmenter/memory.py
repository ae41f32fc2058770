"""Splitting tokens that the training sentences hold, where neighbours tell homonyms apart."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice, pairwise
from math import exp, log

from rapidfuzz.distance import Indel

from seamline.segmentation.segmenter.examples import Examples, spread
from seamline.segmentation.segmenter.guesser import Ranked, letter_case
from seamline.segmentation.segmenter.ranker import Ranker, rank
from seamline.segmentation.segmenter.strings import SEAM
from seamline.segmentation.segmenter.tables import Option, choices_of, name_of, train
from seamline.segmentation.segmenter.tally import count_level, share_level

Place = tuple[Sequence[str], int]
"""A sentence's tokens, and the index of one."""

_MAX_LESSONS = 30_000
_MAX_OPTIONS = 8
_UNSEEN = 0.2
"""Added to each count before learning, so that a split never seen has a chance."""


class Memory:
    """The splits of each token, whatever its letter case.

    The word files' `entries` and the guesser's `opinions` are weighed too, because a token that
    was seen once or twice may have been split wrongly.
    """

    def __init__(
        self,
        examples: Examples,
        entries: Mapping[str, Sequence[str]],
        opinions: Mapping[str, Ranked],
    ) -> None:
        self._splits: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._written: dict[tuple[str, str], str] = {}
        self._cased: Counter[tuple[str, str]] = Counter()
        for (token, split), count in reversed(examples.tokens.most_common()):
            self._splits[token.lower()][split.lower()] += count
            self._cased[token, split.lower()] += count
            self._written[token, split.lower()] = split
        self._listed = {
            token: [split.lower() for split in entries.get(token, ()) if " " not in split]
            for token in self._splits
        }
        self._guessed = {
            token: {s.lower(): p for s, p in opinions.get(token, ()) if " " not in s}
            for token in self._splits
        }
        self._trust = _trust_by_count(self._splits)
        doubtful = {token for token, _ in self._cased if len(self._options(token)) > 1}
        lessons = [
            ((words, at), split.lower())
            for words, splits in examples.sentences
            for at, split in enumerate(splits)
            if words[at] in doubtful
        ]
        self._beside = Counter(
            (side, _neighbour(words, at + side).lower(), words[at].lower(), split)
            for (words, at), split in lessons
            for side in (-1, 1)
        )
        self._ranker = self._learn(spread(lessons, _MAX_LESSONS))

    def __contains__(self, token: str) -> bool:
        return token.lower() in self._splits

    def recall(self, places: Sequence[Place]) -> list[Ranked]:
        """The splits of known tokens. The confidences leave room for a split not yet seen."""
        tokens = [words[at] for words, at in places]
        options = {token: self._options(token) for token in set(tokens)}
        plain = {token: self._ranked(token, splits[:1], [0.0]) for token, splits in options.items()}
        results = [plain[token] for token in tokens]
        doubtful = [n for n, token in enumerate(tokens) if len(options[token]) > 1]
        if self._ranker and doubtful:
            choices = choices_of([self._describe(places[n], options[tokens[n]]) for n in doubtful])
            scores = rank(self._ranker, choices).tolist()
            for n, (first, last) in zip(doubtful, pairwise(choices.options.tolist()), strict=True):
                results[n] = self._ranked(tokens[n], options[tokens[n]], scores[first:last])
        return results

    def _learn(self, lessons: Sequence[tuple[Place, str]]) -> Ranker | None:
        """Each occurrence of a token is judged by its other occurrences."""
        offers, answers = [], []
        for (words, at), own in lessons:
            options = self._options(words[at], own)
            if own in options and len(options) > 1 and self._splits[words[at].lower()].total() > 1:
                offers.append(self._describe((words, at), options, own))
                answers.append(options.index(own))
        return train(choices_of(offers), answers) if offers else None

    def _ranked(self, token: str, splits: list[str], scores: list[float]) -> Ranked:
        trust = self._trust[count_level(self._splits[token.lower()].total())]
        ranked = [
            (self._written.get((token, split)) or _recased(token, split), trust * exp(score))
            for split, score in zip(splits, scores, strict=True)
        ]
        return sorted(ranked, key=lambda pair: -pair[1])

    def _options(self, token: str, own: str | None = None) -> list[str]:
        """A token's splits, commonest first, as they would be without one occurrence of `own`."""
        folded = token.lower()
        seen = self._splits[folded].most_common(_MAX_OPTIONS)
        options = [split for split, count in seen if count > (split == own)]
        options += [*self._listed[folded], *islice(self._guessed[folded], 1)]
        if token != folded:
            options.append(folded)  # A name is often left whole.
        return list(dict.fromkeys(options))

    def _describe(self, place: Place, options: list[str], own: str | None = None) -> list[Option]:
        words, at = place
        token, folded = words[at], words[at].lower()
        before, after = _neighbour(words, at - 1), _neighbour(words, at + 1)
        overall, cased, *_ = counts = [
            [count - (split == own) for split, count in zip(options, column, strict=True)]
            for column in (
                [self._splits[folded][split] for split in options],
                [self._cased[token, split] for split in options],
                [self._beside[-1, before.lower(), folded, split] for split in options],
                [self._beside[1, after.lower(), folded, split] for split in options],
            )
        ]
        case = 2 * letter_case(token) + (at == 0)
        cases = 3 * min(letter_case(before), 2) + min(letter_case(after), 2)
        around = [before.lower(), after.lower(), before[-2:], after[-2:], "", str(case)]
        listed, described = self._listed[folded], []
        for index, split in enumerate(options):
            seams = min(split.count(SEAM), 3)
            whole = not seams
            guessed = int(10 * self._guessed[folded].get(split, 0) ** 0.5)
            levels = [
                *(2 * share_level(column[index], sum(column)) + whole for column in counts),
                8 * guessed + count_level(overall[index]),
                8 * guessed + count_level(sum(overall)),
                2 * (9 * case + cases) + whole,
                4 * (bool(listed) + (split in listed)) + seams,
                16 * count_level(sum(cased)) + 2 * case + whole,
            ]
            ending = name_of("" if whole else split.rpartition(SEAM)[2])
            features = [31 * ending + name_of(text) for text in around]
            described.append(Option(log(overall[index] + _UNSEEN), levels, features))
        return described


def _neighbour(words: Sequence[str], at: int) -> str:
    return words[at] if 0 <= at < len(words) else ""


def _trust_by_count(splits: Mapping[str, Counter[str]]) -> list[float]:
    """By how often a token was seen: the chance that its next split is one that it already had."""
    repeats, totals = [4.0] * 8, [4.2] * 8  # Without evidence, about 95%.
    for seen in splits.values():
        if (total := seen.total()) > 1:
            totals[count_level(total - 1)] += total
            repeats[count_level(total - 1)] += sum(count for count in seen.values() if count > 1)
    return [repeat / total for repeat, total in zip(repeats, totals, strict=True)]


def _recased(token: str, split: str) -> str:
    """A lower-case split with the capitals of its token."""
    folded = token.lower()
    if folded == token:
        return split
    if letter_case(token) == 2:
        return split.upper()
    letters = list(split[0].upper() + split[1:] if token[0].isupper() else split)
    if len(folded) == len(token) and len(letters) == len(split):
        for start, at, size in Indel.editops(folded, split).as_matching_blocks():
            letters[at : at + size] = token[start : start + size]
    return "".join(letters)
