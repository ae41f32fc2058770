"""The one learner: a small network that chooses among options.

An option is made of parts. A part has levels (small numbers, one a column) and hashed features:

    score(option) = trust * prior + sum over its parts of
                    (output . relu(sum of embeddings[column, level]) + sum of weights[feature])

A softmax over the options of a choice gives their probabilities. Training is AdaGrad on the
log-likelihood of the right option.
"""

from typing import NamedTuple

import numpy as np

from seamline.jit import kernel
from seamline.segmentation.segmenter.strings import Bytes, Floats, Ints, Longs

FEATURE_MASK = (1 << 21) - 1
LEVELS = 256
UNKNOWN = -1
"""In place of the right option, where it is not known or not on offer."""

_HIDDEN = 32
_NEGLIGIBLE = 0.003
"""Options whose gradient is smaller are skipped, which is most of them."""


class Choices(NamedTuple):
    """Choice `c` has options `options[c]:options[c + 1]`, and `parts` divides the parts alike."""

    options: Longs
    priors: Floats
    parts: Longs
    levels: Bytes
    features: Ints


class Ranker(NamedTuple):
    """The parameters, each beside the sum of its squared gradients."""

    embeddings: Floats
    embedding_squares: Floats
    output: Floats
    weights: Floats
    trust: Floats


class Rates(NamedTuple):
    """AdaGrad's step sizes for the network and for the hashed features."""

    network: float
    features: float


def new_ranker(columns: int, seed: int = 0) -> Ranker:
    """A ranker that still follows the priors."""
    random = np.random.default_rng(seed)
    embeddings = random.normal(0, 0.3 / columns**0.5, (columns * LEVELS, _HIDDEN))
    return Ranker(
        embeddings.astype(np.float32),
        np.ones(columns * LEVELS, np.float32),
        np.resize(np.array([0.3, -0.3], np.float32), _HIDDEN),
        np.zeros((FEATURE_MASK + 1, 2), np.float32),
        np.ones(2, np.float32),
    )


def rank(ranker: Ranker, choices: Choices) -> Floats:
    """The log-probability of each option."""
    count = len(choices.options) - 1
    return learn(ranker, choices, np.full(count, UNKNOWN), np.arange(count), Rates(0.0, 0.0))


@kernel
def learn(ranker: Ranker, choices: Choices, right: Longs, order: Longs, rates: Rates) -> Floats:
    """Learn from the choices in `order`. Return the log-probabilities from before each update."""
    scores = np.zeros(len(choices.priors), np.float32)
    hidden = np.zeros(_HIDDEN, np.float32)
    for choice in order:
        first, last = choices.options[choice], choices.options[choice + 1]
        if last - first < 2:
            continue
        for option in range(first, last):
            score = ranker.trust[0] * choices.priors[option]
            for part in range(choices.parts[option], choices.parts[option + 1]):
                score += _score(ranker, choices, part, hidden)
            scores[option] = score
        _normalise(scores[first:last])
        if right[choice] == UNKNOWN:
            continue
        slope = 0.0
        for option in range(first, last):
            gradient = (option == right[choice]) - np.exp(scores[option])
            slope += gradient * choices.priors[option]
            if abs(gradient) > _NEGLIGIBLE:
                for part in range(choices.parts[option], choices.parts[option + 1]):
                    _update(ranker, choices, part, gradient, rates, hidden)
        ranker.trust[1] += slope * slope
        ranker.trust[0] += rates.network * slope / np.sqrt(ranker.trust[1])
    return scores


@kernel
def _normalise(scores: Floats) -> None:
    top, total = scores[0], 0.0
    for score in scores:
        top = max(top, score)
    for score in scores:
        total += np.exp(score - top)
    for at in range(len(scores)):
        scores[at] -= top + np.log(total)


@kernel
def _score(ranker: Ranker, choices: Choices, part: int, hidden: Floats) -> float:
    """Score a part, and leave the inputs of its hidden units in `hidden`."""
    for unit in range(_HIDDEN):
        hidden[unit] = 0
    for column in range(choices.levels.shape[1]):
        row = column * LEVELS + choices.levels[part, column]
        for unit in range(_HIDDEN):
            hidden[unit] += ranker.embeddings[row, unit]
    score = np.float32(0)
    for unit in range(_HIDDEN):
        score += ranker.output[unit] * max(hidden[unit], np.float32(0))
    for column in range(choices.features.shape[1]):
        score += ranker.weights[choices.features[part, column], 0]
    return float(score)


@kernel
def _update(
    ranker: Ranker, choices: Choices, part: int, gradient: float, rates: Rates, hidden: Floats
) -> None:
    _score(ranker, choices, part, hidden)
    for unit in range(_HIDDEN):
        hidden[unit] = ranker.output[unit] if hidden[unit] > 0 else 0
    square = np.float32(gradient * gradient)
    for column in range(choices.levels.shape[1]):
        row = column * LEVELS + choices.levels[part, column]
        ranker.embedding_squares[row] += square
        step = np.float32(rates.network * gradient) / np.sqrt(ranker.embedding_squares[row])
        for unit in range(_HIDDEN):
            ranker.embeddings[row, unit] += step * hidden[unit]
    for column in range(choices.features.shape[1]):
        feature = choices.features[part, column]
        ranker.weights[feature, 1] += square
        spread = np.sqrt(np.float32(1) + ranker.weights[feature, 1])
        ranker.weights[feature, 0] += np.float32(rates.features * gradient) / spread
