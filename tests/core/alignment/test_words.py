import math

import numpy as np
import pytest

from seamline.alignment import words
from seamline.alignment.constraints import Constraints
from seamline.alignment.evidence import Evidence
from seamline.alignment.lexicon import LEAST_SHARE, MET, MISSED
from seamline.alignment.search import likely_beads
from seamline.alignment.seeds import NOTHING_KNOWN
from seamline.alignment.weights import Weights
from tests.core.alignment.pairs import translation


def line_by_line(source, target):
    """Evidence whose words were counted as if line i translated line i."""
    constraints = Constraints(len(source), len(target))
    evidence = Evidence(source, target, constraints.blocks, NOTHING_KNOWN)
    evidence.assume(1.0)
    starts, partners = evidence.text.starts, np.roll(np.arange(2 * len(source)), len(source))
    evidence.count_words(np.column_stack([starts[partners], starts[partners + 1]]))
    return evidence, constraints.boxes[0].whole()


def plain_ratio(reading, sentence, start, stop):
    """The formula of `words`, for a sentence and a span of the other side."""
    text, index, lexicon, _ = reading
    span = text.words[text.starts[start] : text.starts[stop]].tolist()
    counted = text.words[slice(*lexicon.opposite[sentence])].tolist()
    total = 0.0
    for word in text.words[text.starts[sentence] : text.starts[sentence + 1]]:
        entries = range(lexicon.starts[word], lexicon.starts[word + 1])
        shares = {
            lexicon.partners[e]: lexicon.shares[
                e, MET if lexicon.partners[e] in counted else MISSED
            ]
            for e in entries
        }
        shares = {partner: float(q) for partner, q in shares.items() if q >= LEAST_SHARE}
        found = sum(q * index.rarity[s] * span.count(s) / len(span) for s, q in shares.items())
        explained = sum(shares.values())
        total += math.log(1 + words._MOST_EXPLAINED / max(explained, 1) * (found - explained))
    return total


def test_the_kernel_computes_the_plain_formula():
    evidence, corridor = line_by_line(*translation(14, even=True)[:2])
    lattice = evidence.by_words(Weights(words_root=1.0, words_against=0.5))(corridor)
    beads = likely_beads(lattice, np.isfinite(lattice.scores).astype(np.float32), 1.0)
    for source, target, shape, _, cell in list(zip(*beads, strict=True))[::23]:
        ratios = [
            plain_ratio(evidence.reading, sentence, *other)
            for own, other in ([(source, target), (target, source)] if shape > 1 else [])
            for sentence in range(*own)
        ]
        expected = sum(math.sqrt(max(ratio, 0) + 1) + 0.5 * min(ratio, 0) for ratio in ratios)
        assert lattice.scores[cell, shape] == pytest.approx(expected, abs=1e-3)


def test_a_wrong_alignment_does_not_confirm_itself():
    evidence, _ = line_by_line(*(translation(200, seed, even=True)[seed] for seed in (0, 1)))
    ratios = [plain_ratio(evidence.reading, i, 200 + i, 201 + i) for i in range(200)]
    assert np.mean(ratios) < 0
