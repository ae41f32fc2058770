"""How sentences end and begin, as evidence of which ones share a bead and which ones pair up."""

from typing import NamedTuple

import numpy as np

from seamline.alignment.arrays import Bytes, Floats
from seamline.alignment.search import TARGET_ONLY, Beads
from seamline.alignment.tokens import Text
from seamline.alignment.weights import Weights
from seamline.jit import kernel

_STOP, _QUESTION, _EXCLAMATION, _SEMICOLON, _COLON, _COMMA, _UNMARKED = range(7)
_MARKS = tuple(map(ord, ".?!;:,"))
_CLOSED = 7
"""Added to an ending when a quotation mark or a bracket follows it."""
_CAPITAL, _SMALL, _SPEECH, _NUMBER, _BRACKET = range(5)
_CLASSES = 2 * _CLOSED

_QUOTE, _DASH, _OPENING, _CLOSING, _ZERO, _NINE = map(ord, '"-()09')
_SMOOTHING = 3.0
"""Beads that are added to both a count and its expectation, so that a rare class says little."""


class Marks(NamedTuple):
    """For each sentence, two classes, and two signs that a splitter has cut it short."""

    ending: Bytes
    opening: Bytes
    in_brackets: Bytes
    """Whether it ends inside brackets that the next one closes."""
    after_initial: Bytes


class Habits(NamedTuple):
    """What a pair's beads show of its marks, as log ratios of counts to chance."""

    joins: Floats
    """For each sentence: that its bead goes on after it."""
    ends: Floats
    """[source class, target class]: that a bead's sides end so."""
    starts: Floats


def no_habits(sentences: int) -> Habits:
    """Before any bead is known."""
    return Habits(np.zeros(sentences), *np.zeros((2, _CLASSES, _CLASSES)))


@kernel
def read_marks(text: Text) -> Marks:
    """Classify each sentence by its first and last tokens."""
    starts, words, is_capital, letters = text.starts, text.words, text.is_capital, text.letters
    ending = np.full(len(is_capital), _UNMARKED, np.uint8)
    opening = np.full(len(is_capital), _SMALL, np.uint8)
    for sentence in range(len(is_capital)):
        first, last = starts[sentence], starts[sentence + 1] - 1
        if last < first:
            continue
        while last > first and letters[words[last], 0] in (_QUOTE, _CLOSING):
            last -= 1
        for mark in range(len(_MARKS)):
            if letters[words[last], 0] == _MARKS[mark]:
                ending[sentence] = mark
        ending[sentence] += _CLOSED * (last < starts[sentence + 1] - 1)
        letter = letters[words[first], 0]
        if letter in (_QUOTE, _DASH):
            opening[sentence] = _SPEECH
        elif letter == _OPENING:
            opening[sentence] = _BRACKET
        elif _ZERO <= letter <= _NINE:
            opening[sentence] = _NUMBER
        elif is_capital[sentence]:
            opening[sentence] = _CAPITAL
    return Marks(ending, opening, _in_brackets(text), text.ends_in_initial)


@kernel
def _in_brackets(text: Text) -> Bytes:
    inside, before = np.zeros(len(text.starts) - 1, np.uint8), 0
    for sentence in range(len(inside)):
        depth = lowest = 0
        for token in range(text.starts[sentence], text.starts[sentence + 1]):
            letter = text.letters[text.words[token], 0]
            depth += (letter == _OPENING) - (letter == _CLOSING)
            lowest = min(lowest, depth)
        if lowest < 0 and before:
            inside[sentence - 1] = 1
        before = depth - lowest
    return inside


@kernel
def learn_habits(marks: Marks, middle: int, beads: Beads) -> Habits:
    """Count the marks in likely beads."""
    ending, opening, _, _ = marks
    joined = np.zeros(len(ending))
    ends, starts = np.zeros((_CLASSES, _CLASSES)), np.zeros((_CLASSES, _CLASSES))
    source, target, shape, probability, _ = beads
    for bead in range(len(shape)):
        if shape[bead] > TARGET_ONLY:
            for side in (source, target):
                for sentence in range(side[bead, 0], side[bead, 1] - 1):
                    joined[sentence] += probability[bead]
            ends[ending[source[bead, 1] - 1], ending[target[bead, 1] - 1]] += probability[bead]
            starts[opening[source[bead, 0]], opening[target[bead, 0]]] += probability[bead]
    joins = np.zeros(len(ending))
    for start, stop in ((0, middle - 1), (middle, len(ending) - 1)):
        _add_join_odds(joins[start:stop], joined[start:stop], ending[start:stop])
        _add_join_odds(joins[start:stop], joined[start:stop], opening[start + 1 : stop + 1])
    return Habits(joins, _association(ends), _association(starts))


@kernel
def _add_join_odds(joins: Floats, joined: Floats, classes: Bytes) -> None:
    counts, totals = np.zeros(_CLASSES), np.zeros(_CLASSES)
    rate = 0.0
    for gap in range(len(joined)):
        counts[classes[gap]] += joined[gap]
        totals[classes[gap]] += 1
        rate += joined[gap] / len(joined)
    for gap in range(len(joined)):
        count, total = counts[classes[gap]], totals[classes[gap]]
        joins[gap] += np.log(
            (count + _SMOOTHING)
            / (total * rate + _SMOOTHING)
            * (total * (1 - rate) + _SMOOTHING)
            / (total - count + _SMOOTHING)
        )


@kernel
def _association(counts: Floats) -> Floats:
    rows, columns, total = np.zeros(_CLASSES), np.zeros(_CLASSES), 1e-9
    for a in range(_CLASSES):
        for b in range(_CLASSES):
            rows[a] += counts[a, b]
            columns[b] += counts[a, b]
            total += counts[a, b]
    for a in range(_CLASSES):
        for b in range(_CLASSES):
            expected = rows[a] * columns[b] / total
            counts[a, b] = np.log((counts[a, b] + _SMOOTHING) / (expected + _SMOOTHING))
    return counts


@kernel
def weigh_marks(marks: Marks, middle: int, habits: Habits, weights: Weights) -> Habits:
    """The pair's habits and those of any language, as scores.

    A mark says little if every sentence has it, so each side's join scores are centred on 0.
    """
    ending, opening, in_brackets, after_initial = marks
    joins = np.zeros(len(ending))
    for start, stop in ((0, middle), (middle, len(ending))):
        mean_join = 0.0
        for sentence in range(start, stop):
            mark, then = ending[sentence] % _CLOSED, opening[min(sentence + 1, stop - 1)]
            joins[sentence] = (
                weights.joins_semicolon * (mark == _SEMICOLON)
                + weights.joins_colon * (mark == _COLON)
                + weights.joins_open_end * (mark >= _COMMA)
                + weights.joins_exclamation * (mark in (_QUESTION, _EXCLAMATION))
                + weights.joins_in_brackets * in_brackets[sentence]
                + weights.joins_initial * (after_initial[sentence] and ending[sentence] == _STOP)
                + weights.joins_lower_case * (then == _SMALL)
            )
            mean_join += joins[sentence] / (stop - start)
        for sentence in range(start, stop):
            joins[sentence] += weights.joins_learned * habits.joins[sentence] - mean_join
    ends, starts = np.empty((_CLASSES, _CLASSES)), np.empty((_CLASSES, _CLASSES))
    for a in range(_CLASSES):
        for b in range(_CLASSES):
            one, other = a % _CLOSED, b % _CLOSED
            ends[a, b] = (
                weights.ends_learned * habits.ends[a, b]
                + weights.same_mark * (one == other != _STOP)
                + weights.same_question * (one == other == _QUESTION)
                + weights.same_quote_end * (a >= _CLOSED and b >= _CLOSED)
            )
            starts[a, b] = weights.starts_learned * habits.starts[a, b]
            starts[a, b] += weights.same_start * (a == b >= _SPEECH)
    return Habits(joins, ends, starts)
