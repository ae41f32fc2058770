"""How much likelier it is that two lines translate each other than that they are strangers.

Every score is a log-likelihood ratio in nats: about +1 for a true pair, and below -1 otherwise.
"""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
Lines = NDArray[np.intp]

_NEIGHBOURS = 200
"""A line's length is measured against so many lines on each side, since corpora mix genres."""
_USUAL_CORRELATION = 0.9
"""Of the lengths of a sentence and its translation. It serves where files do not show theirs."""
_STRETCH = 64
"""The correlation is measured on stretches of so many lines, since only some may be in step."""
_LOOSE_SHARE = 0.04
"""The share of true pairs whose lengths tell nothing. It bounds what one bad pair can cost."""
_KEPT = 0.7
"""The chance that a translation keeps a token that both sides use."""
_TOKEN_WEIGHT = 0.5
"""Tokens come in groups, such as a first and a last name, so each counts for less."""
_MOST_FROM_TOKENS = 5.0
"""So that one line that recurs nearby is no proof of a slip."""
_TOKEN = re.compile(r"\d+|[?!:;(%？؟！：；（％]|(?<![a-z])[a-z]{4}|(?<![а-я])[а-я]{4}")
_MARKS = dict(zip("？؟！：；（％", "??!:;(%", strict=True))
_CHARACTERS_READ = 1000


class Likeness:
    """Scores for the lines of two files. Lengths are ready for all; tokens are read on demand."""

    def __init__(self, source: Sequence[str], target: Sequence[str]) -> None:
        self._texts = source, target
        self._source, self._target = _standard_lengths(source), _standard_lengths(target)
        self._correlation = _correlation(self._source, self._target)

    def by_length(self, source: Lines, target: Lines) -> Scores:
        """For any two arrays of line numbers that broadcast.

        Standard lengths x and y are taken as a normal pair of correlation r, against independent:
        ratio = exp(-(r²(x² + y²) - 2rxy) / 2(1 - r²)) / √(1 - r²).
        """
        x, y = self._source.take(source, mode="clip"), self._target.take(target, mode="clip")
        r = self._correlation
        exponent = (2 * r * x * y - r * r * (x * x + y * y)) / (2 * (1 - r * r))
        ratio = np.exp(np.minimum(exponent, 2)) / (1 - r * r) ** 0.5
        scores: Scores = np.log(_LOOSE_SHARE + (1 - _LOOSE_SHARE) * ratio)
        return scores

    def by_tokens(self, source: Lines, target: Lines) -> Scores:
        """For two arrays of nearby line numbers, of one shape.

        A token that a share p of these lines has gives log(kept / p) where both lines have it, and
        half of log((1 - kept) / (1 - p)) where only one does.
        """
        (left, rows), (right, columns) = map(_tokens, self._texts, (source, target))
        shared = {t: n for n, t in enumerate(sorted(set().union(*left) & set().union(*right)))}
        ours, theirs = _incidence(left, shared), _incidence(right, shared)
        counts = np.array([ours.sum(axis=0), theirs.sum(axis=0)])
        share = (counts.sum(axis=0) + 1) / (len(left) + len(right) + 4)
        rates = counts / np.array([[len(left)], [len(right)]], np.float32)
        kept = np.maximum(_KEPT * np.sqrt(rates.min(axis=0) / rates.max(axis=0)), share)
        both, one = np.log(kept / share), np.log((1 - kept) / (1 - share)) / 2
        table = (ours * (both - 2 * one)) @ theirs.T + (ours @ one)[:, None] + theirs @ one
        scores: Scores = np.minimum(_TOKEN_WEIGHT * table[rows, columns], _MOST_FROM_TOKENS)
        return scores


def _standard_lengths(lines: Sequence[str]) -> Scores:
    """Square roots of lengths, whose noise is about even, scaled to their neighbourhood."""
    roots = np.sqrt(np.fromiter(map(len, lines), np.float64, len(lines)))
    roots = np.minimum(roots, 3 * roots.mean())
    centred = roots - _local_mean(roots)
    standard: Scores = (centred / np.sqrt(_local_mean(centred**2) + 0.1)).astype(np.float32)
    return standard


def _local_mean(values: NDArray[np.float64]) -> NDArray[np.float64]:
    width = min(2 * _NEIGHBOURS, len(values))
    sums = np.concatenate([[0], np.cumsum(values)])
    means = (sums[width:] - sums[:-width]) / width
    return np.pad(means, ((width - 1) // 2, width // 2), mode="edge")


def _correlation(source: Scores, target: Scores) -> float:
    """The median over the stretches that are plainly in step, counted from either end."""
    size = min(len(source), len(target)) // _STRETCH * _STRETCH
    ends = (np.append(side[:size], side[len(side) - size :]) for side in (source, target))
    x, y = (side.reshape(-1, _STRETCH) for side in ends)
    found = 2 * (x * y).sum(axis=1) / ((x * x + y * y).sum(axis=1) + 1e-6)
    in_step = found[found > 0.5]
    return min(float(np.median(in_step)), 0.95) if len(in_step) else _USUAL_CORRELATION


def _tokens(texts: Sequence[str], lines: Lines) -> tuple[list[set[str]], Lines]:
    """The tokens of each distinct line, and for each of `lines` its index among those."""
    distinct, places = np.unique(lines.clip(0, len(texts) - 1), return_inverse=True)
    starts = (texts[line][:_CHARACTERS_READ].lower() for line in distinct.tolist())
    tokens = [{_MARKS.get(token, token) for token in _TOKEN.findall(text)} for text in starts]
    return tokens, places.reshape(lines.shape)


def _incidence(lines: list[set[str]], columns: dict[str, int]) -> Scores:
    table = np.zeros((len(lines), len(columns)), np.float32)
    cells = [
        row * len(columns) + columns[token]
        for row, tokens in enumerate(lines)
        for token in tokens
        if token in columns
    ]
    table.put(cells, 1)
    return table
