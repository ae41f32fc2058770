"""Splitting tokens that the training sentences hold, where neighbours tell homonyms apart."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import exp, log

from rapidfuzz.distance import Indel

from seamline.segmentation.segmenter.examples import Sentence, spread
from seamline.segmentation.segmenter.guesser import Ranked, letter_case
from seamline.segmentation.segmenter.ranker import rank
from seamline.segmentation.segmenter.strings import SEAM
from seamline.segmentation.segmenter.tables import Option, choices_of, name_of, train
from seamline.segmentation.segmenter.tally import count_level, share_level

Place = tuple[Sequence[str], int]
"""A sentence's tokens, and the index of one."""

_MAX_LESSONS = 30_000
_MAX_OPTIONS = 8


class Memory:
    """The splits of each token, whatever its letter case.

    `entries` are the word files' splits, which count as one more opinion.
    """

    def __init__(
        self,
        tokens: Mapping[tuple[str, str], int],
        sentences: Sequence[Sentence],
        entries: Mapping[str, Sequence[str]],
    ) -> None:
        self._entries = entries
        self._splits: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._written: dict[tuple[str, str], str] = {}
        self._cased: Counter[tuple[str, str]] = Counter()
        for (token, split), count in sorted(tokens.items(), key=lambda item: item[1]):
            self._splits[token.lower()][split.lower()] += count
            self._cased[token, split.lower()] += count
            self._written[token, split.lower()] = split
        self._trust = _trust_by_count(self._splits)
        self._beside: Counter[tuple[int, str, str, str]] = Counter()
        lessons = [
            ((words, at), split.lower())
            for words, splits in sentences
            for at, split in enumerate(splits)
            if len(self._options(words[at])) > 1
        ]
        for (words, at), split in lessons:
            for side in (-1, 1):
                self._beside[
                    side, _neighbour(words, at + side).lower(), words[at].lower(), split
                ] += 1
        offers, answers = [], []
        for place, own in spread(lessons, _MAX_LESSONS):
            options = self._options(place[0][place[1]], own)
            if (
                own in options
                and len(options) > 1
                and self._splits[place[0][place[1]].lower()].total() > 1
            ):
                offers.append(self._describe(place, options, own))
                answers.append(options.index(own))
        self._ranker = train(choices_of(offers), answers) if offers else None

    def __contains__(self, token: str) -> bool:
        return token.lower() in self._splits

    def recall(self, places: Sequence[Place]) -> list[Ranked]:
        """The splits of known tokens. The confidences leave room for a split not yet seen."""
        options = {token: self._options(token) for token in {words[at] for words, at in places}}
        plain = {token: self._ranked(token, splits[:1], [0.0]) for token, splits in options.items()}
        results = [plain[words[at]] for words, at in places]
        doubtful = [n for n, (words, at) in enumerate(places) if len(options[words[at]]) > 1]
        if self._ranker and doubtful:
            tokens = [places[n][0][places[n][1]] for n in doubtful]
            offers = [
                self._describe(places[n], options[t], None)
                for n, t in zip(doubtful, tokens, strict=True)
            ]
            choices = choices_of(offers)
            scores, firsts = rank(self._ranker, choices).tolist(), choices.options.tolist()
            for n, token, first in zip(doubtful, tokens, firsts, strict=False):
                splits = options[token]
                results[n] = self._ranked(token, splits, scores[first : first + len(splits)])
        return results

    def _ranked(self, token: str, splits: list[str], scores: list[float]) -> Ranked:
        trust = self._trust[count_level(self._splits[token.lower()].total())]
        ranked = [
            (self._written.get((token, split)) or _recased(token, split), trust * exp(score))
            for split, score in zip(splits, scores, strict=True)
        ]
        return sorted(ranked, key=lambda pair: -pair[1])

    def _options(self, token: str, own: str | None = None) -> list[str]:
        """A token's splits, commonest first, as they would be without one occurrence of `own`."""
        seen = self._splits[token.lower()]
        options = [split for split, n in seen.most_common(_MAX_OPTIONS) if n > (split == own)]
        options += [
            split.lower() for split in self._entries.get(token.lower(), ()) if " " not in split
        ]
        if token != token.lower():
            options.append(token.lower())  # A name is often left whole.
        return list(dict.fromkeys(options))

    def _describe(self, place: Place, options: list[str], own: str | None) -> list[Option]:
        words, at = place
        token, folded = words[at], words[at].lower()
        before, after = _neighbour(words, at - 1), _neighbour(words, at + 1)
        counts = [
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
        listed = [split.lower() for split in self._entries.get(folded, ())]
        around = (before.lower(), after.lower(), before[-2:], after[-2:])
        described = []
        for index, split in enumerate(options):
            seams = min(split.count(SEAM), 3)
            ending = split.rpartition(SEAM)[2] if seams else ""
            levels = [
                2 * share_level(column[index], sum(column)) + (not seams) for column in counts
            ]
            levels += [
                2 * (9 * case + cases) + (not seams),
                4 * (bool(listed) + (split in listed)) + seams,
                16 * count_level(sum(counts[1])) + 2 * case + (not seams),
            ]
            features = [name_of(ending) * 31 + name_of(text) for text in (*around, "", str(case))]
            prior = log(counts[0][index] + 0.2)
            described.append(Option(prior, levels, features))
        return described


def _neighbour(words: Sequence[str], at: int) -> str:
    return words[at] if 0 <= at < len(words) else ""


def _trust_by_count(splits: Mapping[str, Counter[str]]) -> list[float]:
    """By how often a token was seen: the chance that its next split is one that it already had."""
    repeats, totals = [4.0] * 8, [4.2] * 8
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
