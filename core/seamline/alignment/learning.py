"""Learn one translation table from many pairs, by aligning them as one text with boundaries."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain, islice, pairwise

from seamline.alignment.beads import Point
from seamline.alignment.constraints import Constraints
from seamline.alignment.evidence import Evidence
from seamline.alignment.lexical import rough_search
from seamline.alignment.lexicon import MET
from seamline.alignment.options import Progress, silently
from seamline.alignment.seeds import NOTHING_KNOWN
from seamline.alignment.table import Row, TranslationTable, Word
from seamline.alignment.tokens import spellings
from seamline.alignment.weights import LEXICAL
from seamline.alignment.words import Reading
from seamline.jit import COMPILING, on_compile

SAMPLE_SENTENCES = 16_000
"""Of both sides together. No more pairs are read once there are so many."""
_LEAST_SHARE = 0.04
_FEWEST_PAIRS = 4
"""Long pairs give only their beginnings, so that the sample comes from at least so many."""


def learn_table(
    pairs: Iterable[tuple[Sequence[str], Sequence[str]]],
    seed: TranslationTable | None = None,
    progress: Progress | None = None,
) -> TranslationTable:
    """Learn from pairs of source and target sentences. What `seed` knows is kept and used."""
    source: list[str] = []
    target: list[str] = []
    boundaries: list[Point] = []
    waiting = (pair for pair in pairs if all(pair))
    first = list(islice(waiting, _FEWEST_PAIRS))
    for left, right in chain(first, waiting):
        share = min(SAMPLE_SENTENCES / len(first) / (len(left) + len(right)), 1)
        source += left[: math.ceil(len(left) * share)]
        target += right[: math.ceil(len(right) * share)]
        boundaries.append((len(source), len(target)))
        if len(source) + len(target) >= SAMPLE_SENTENCES:
            break
    rows, report = seed.rows() if seed else {}, progress or silently
    with on_compile(lambda: report(0, COMPILING)):
        if boundaries:
            constraints = Constraints(len(source), len(target), boundaries=boundaries)
            known = seed.known if seed else NOTHING_KNOWN
            evidence = Evidence(source, target, constraints.blocks, known)
            rough_search(evidence, constraints.boxes, LEXICAL, report)
            for word, row in _rows(evidence.reading).items():
                rows[word] = Row(row.sentences, rows.get(word, row).shares | row.shares)
        return TranslationTable(rows)


def _rows(reading: Reading) -> dict[Word, Row]:
    """Each share leaves one meeting out, so a pair of the sample cannot confirm its own beads."""
    text, lexicon = reading.text, reading.lexicon
    words, partners = spellings(text.letters), lexicon.partners.tolist()
    shares, seen = lexicon.shares[:, MET].clip(0, 1).tolist(), lexicon.seen.tolist()
    rows = {
        (int(word >= text.source_words), words[word]): Row(
            int(seen[word]),
            {words[partners[at]]: shares[at] for at in range(*span) if shares[at] >= _LEAST_SHARE},
        )
        for word, span in enumerate(pairwise(lexicon.starts.tolist()))
    }
    return {word: row for word, row in rows.items() if row.sentences > 1 and row.shares}
