"""All that is known of a pair, and the lattices that it gives."""

from collections.abc import Callable, Sequence

import numpy as np

from seamline.alignment.arrays import Floats, Ints, Mask, Scores
from seamline.alignment.clauses import CLAUSE_FEATURES, clause_features, read_clauses
from seamline.alignment.corridor import Box
from seamline.alignment.decoding import Outcome
from seamline.alignment.form import SHAPES, Fit, add_form, evened_out, first_fit, refit, weigh_form
from seamline.alignment.lexicon import index_words, learn_lexicon, opposite_tokens
from seamline.alignment.marks import learn_habits, no_habits, read_marks, weigh_marks
from seamline.alignment.meaning import TYPICAL_COSINE, add_meaning, prepare_vectors, typical_cosine
from seamline.alignment.search import (
    TARGET_ONLY,
    Beads,
    Blocks,
    Corridor,
    Lattice,
    Scorer,
    likely_beads,
    open_beads,
)
from seamline.alignment.seeds import NOTHING_KNOWN, Known, count_sentences, find_seeds
from seamline.alignment.tokens import read_text
from seamline.alignment.weights import Weights
from seamline.alignment.words import (
    ORDER_FEATURES,
    Reading,
    add_words,
    order_features,
    start_reading,
)

Weigher = Callable[[Weights], Lattice]
"""Beads with their features, which give a lattice under any weights."""

_SHORT = 100
"""Source sentences. In no more than these, one ratio of lengths holds throughout."""
_LIKELY = 0.02
_RULED_OUT = 0.005
"""A bead that is less likely is dropped, and one that is so near to certain has no rival."""
_SETTLED_SCORE = 100.0


class Evidence:
    """A pair with at least one sentence on each side."""

    def __init__(
        self,
        source: Sequence[str],
        target: Sequence[str],
        blocks: Blocks,
        known: Known,
        vectors: Scores | None = None,
        ratio: float | None = None,
    ) -> None:
        self.text, self.lengths = read_text(source, target)
        self._raw_lengths = self.lengths
        self.middle, self.sentences = len(source), len(source) + len(target)
        self._blocks, self.given_ratio = blocks, ratio
        self.has_table = known is not NOTHING_KNOWN
        self._marks, self._habits = read_marks(self.text), no_habits(self.sentences)
        spread = count_sentences(self.text)
        self._index = index_words(self.text, spread)
        self._seeds = find_seeds(self.text, spread, known)
        self._vectors = (
            None if vectors is None else prepare_vectors(vectors, self.lengths, self.middle)
        )
        self._typical = TYPICAL_COSINE
        self.fit: Fit
        self.reading: Reading

    @property
    def ratio_of_totals(self) -> float:
        """Target characters per source character, if nothing is omitted."""
        source = float(self.lengths[self.middle])
        return (float(self.lengths[-1]) - source + 1) / (source + 1)

    @property
    def ratio_of_means(self) -> float:
        """The same, if a sentence is mostly translated by one sentence."""
        return self.ratio_of_totals * self.middle / (self.sentences - self.middle)

    def assume(self, ratio: float) -> None:
        """Start from a ratio of lengths, and the shapes that go with it."""
        self.fit = first_fit(ratio, ratio / self.ratio_of_means)

    def learn(self, outcome: Outcome, lost: Sequence[Box] = ()) -> None:
        """Calibrate on what a search found outside the `lost` boxes, and learn its words."""
        beads = likely_beads(outcome.lattice, outcome.posterior.beads, _LIKELY)
        omitted, confidences = outcome.posterior.omitted, outcome.confidences
        if lost:
            is_found = np.ones(self.sentences + 1, np.bool_)
            for box in lost:
                is_found[box.top : box.bottom] = is_found[box.left : box.right] = False
            beads, omitted = _rows(beads, is_found[beads.source[:, 0]]), omitted * is_found[:-1]
            confidences = confidences * is_found[outcome.path[:-1, 0]]
        if self.middle > _SHORT:
            self.lengths = evened_out(self._raw_lengths, self.middle, beads)
        self.fit = refit(self.lengths, self.middle, self.fit, beads, omitted)
        self._habits = learn_habits(self._marks, self.middle, beads)
        self.count_words(opposite_tokens(self.text.starts, outcome.path, confidences))
        if self._vectors:
            self._typical = typical_cosine(self._vectors, outcome.path, confidences)

    def count_words(self, opposite: Ints | None = None) -> None:
        """Make the lexicon: of the seeds, and of the tokens `opposite` each sentence."""
        if opposite is None:
            opposite = np.zeros((self.sentences, 2), np.int64)
        lexicon = learn_lexicon(self.text, self._index, self._seeds, opposite)
        self.reading = start_reading(self.text, self._index, lexicon)

    def by_form(self, weights: Weights, shapes: Ints = SHAPES, only: Beads | None = None) -> Scorer:
        """Score corridors by shapes, lengths and marks; of beads with two sides, `only` these."""
        habits = weigh_marks(self._marks, self.middle, self._habits, weights)
        form = weigh_form(self.lengths, self.middle, self.fit, self._marks, habits, weights)
        run_bonus = -form.priors[0], -form.priors[1]
        priors = form.priors
        if only:
            priors = np.where(np.arange(len(priors)) > TARGET_ONLY, -np.inf, priors)

        def score(corridor: Corridor) -> Lattice:
            scores = open_beads(corridor, shapes, priors, self._blocks)
            if only:
                scores[only.cell, only.shape] = form.priors[only.shape]
            lattice = Lattice(corridor, shapes, scores, run_bonus)
            add_form(lattice, form)
            return lattice

        return score

    def by_words(self, weights: Weights) -> Scorer:
        """Score corridors by all evidence but word order and clauses."""
        by_form = self.by_form(weights)

        def score(corridor: Corridor) -> Lattice:
            lattice = by_form(corridor)
            add_words(lattice, self.reading, weights)
            return self._with_meaning(lattice, weights)

        return score

    def fine(self, outcome: Outcome) -> Weigher:
        """The beads that a search left possible, with their word order and their clauses."""
        corridor, probabilities = outcome.lattice.corridor, outcome.posterior.beads
        possible = likely_beads(outcome.lattice, probabilities, _RULED_OUT)
        possible = _rows(possible, possible.shape > TARGET_ONLY)
        is_settled = possible.probability > 1 - _RULED_OUT
        doubtful = _rows(possible, ~is_settled)
        settled = possible.cell[is_settled], possible.shape[is_settled]
        coverage = self.fit.ratio / self.ratio_of_totals
        clauses = clause_features(self.text, read_clauses(self.text), doubtful, coverage)
        features = np.hstack([order_features(self.reading, doubtful), clauses])

        def weigh(weights: Weights) -> Lattice:
            lattice = self.by_form(weights, only=doubtful)(corridor)
            factors: Floats = np.array([getattr(weights, name) for name in _FINE_FEATURES])
            lattice.scores[doubtful.cell, doubtful.shape] += features @ factors
            lattice.scores[settled] = _SETTLED_SCORE
            return self._with_meaning(lattice, weights)

        return weigh

    def _with_meaning(self, lattice: Lattice, weights: Weights) -> Lattice:
        if self._vectors:
            add_meaning(lattice, self._vectors, self._typical, weights)
        return lattice


_FINE_FEATURES = ORDER_FEATURES + CLAUSE_FEATURES


def _rows(beads: Beads, chosen: Mask) -> Beads:
    return Beads._make(column[chosen] for column in beads)
