"""The methods `lexical` and `embedding`: search, learn from what was found, and search again."""

import math
from typing import NamedTuple

from seamline.alignment.arrays import Ints
from seamline.alignment.corridor import Box, around, diagonal, join, span
from seamline.alignment.decoding import Outcome, decode
from seamline.alignment.evidence import Evidence
from seamline.alignment.form import COMMON_SHAPES
from seamline.alignment.guides import NEAR, SPARE_CELLS, corridor_of, guide_of, holds, lost_boxes
from seamline.alignment.options import Progress
from seamline.alignment.probes import BY_FORM, BY_WORDS, Prober
from seamline.alignment.search import Corridor, best_path
from seamline.alignment.weights import Schedule, Weights

_SMALL_BOX = 1_000
"""Cells. A smaller pair goes straight to its words."""
_BENEFIT_OF_THE_DOUBT = 0.8
"""In such a pair hardly a word is known, so a sentence that has no links is seldom omitted."""
_BEYOND_DOUBT = 0.93
_MOST_ROUNDS = 5
_SAME_RATIO, _OTHER_RATIO = 1.08, 1.35
_GOOD_SCORE = 0.5
"""For each sentence, of a first path that needs no other ratio tried."""
_LONG_LOST = 100_000
"""Cells. A lost box that is larger is probed, and teaches nothing."""
_WAYPOINTS = 12
"""Every so many beads of a path that lengths gave, the next search has to come near it."""


def align_lexically(
    evidence: Evidence, boxes: list[Box], schedule: Schedule, progress: Progress
) -> Outcome:
    """The path through some boxes, and its beads' probabilities."""
    outcome = rough_search(evidence, boxes, schedule, progress)
    if outcome.confidences.min() > _BEYOND_DOUBT:
        return outcome
    weigh = evidence.fine(outcome)
    del outcome  # Its arrays are large.
    weights = schedule.fine
    if span(boxes).cells < _SMALL_BOX and not evidence.has_table:
        weights = weights._replace(omitted=weights.omitted - _BENEFIT_OF_THE_DOUBT)
    return decode(weigh(weights), evidence.sentences)


def rough_search(
    evidence: Evidence, boxes: list[Box], schedule: Schedule, progress: Progress
) -> Outcome:
    """Learn and search in rounds, until nothing is in doubt that has not been searched."""
    if span(boxes).cells < _SMALL_BOX:
        return _search_small(evidence, span(boxes), schedule)
    progress(0.1, "Comparing lengths")
    outcome = first_search(evidence, boxes, schedule.first)
    for number in range(_MOST_ROUNDS + 1):
        progress(0.9 - 0.6 / (1 + number), "Learning words")
        corridor = next_corridor(evidence, outcome, schedule)
        if number == _MOST_ROUNDS or (number and holds(outcome.lattice.corridor, corridor)):
            break
        del outcome  # Its arrays are large.
        outcome = decode(evidence.by_words(schedule.rough)(corridor), evidence.sentences)
    return outcome


def _search_small(evidence: Evidence, whole: Box, schedule: Schedule) -> Outcome:
    """A few sentences teach few words, and none that a table would not know better."""
    totals, means = evidence.given_ratio or evidence.ratio_of_totals, evidence.ratio_of_means
    evidence.count_words()
    rows, columns = whole.sides
    radius = NEAR + 1 + rows // 8 + abs(rows - columns)
    corridor, tried = around(diagonal(whole, evidence.lengths), radius), {}
    for ratio in [totals] if _alike(totals, means, _OTHER_RATIO) else [totals, means]:
        evidence.assume(ratio)
        tried[ratio] = decode(evidence.by_words(schedule.rough)(corridor), evidence.sentences)
    best, outcome = max(tried.items(), key=lambda item: item[1].posterior.total)
    evidence.assume(best)
    if not evidence.has_table:
        evidence.learn(outcome)
    return outcome


def next_corridor(evidence: Evidence, outcome: Outcome, schedule: Schedule) -> Corridor:
    """Learn from the stretches that were found, and with that, look for the lost ones."""
    lost = lost_boxes(outcome)
    long = [box for box in lost if box.cells > _LONG_LOST]
    nothing_found = sum(box.sides[0] for box in long) == evidence.middle
    evidence.learn(outcome, () if nothing_found else long)
    found = []
    if sum(box.cells for box in long) > SPARE_CELLS:
        by_form = evidence.by_form(schedule.first, COMMON_SHAPES)
        by_words = evidence.by_words(schedule.rough)
        prober = Prober(evidence, by_words, BY_WORDS)
        for part in (part for box in long for part in prober.cut(box)):
            # Where probes failed, or a side is missing, lengths would only mislead.
            is_bridged = max(part.sides) < 2 * min(part.sides) and part.cells < 4 * _LONG_LOST
            path = best_path(by_form(prober.band(part)))[0] if is_bridged else part.corners
            found.append(path[:-1:_WAYPOINTS])
    return corridor_of(guide_of(outcome, lost, found), evidence.fit.slope)


class _Try(NamedTuple):
    is_matched: bool
    """Whether probes matched along much of the path."""
    score: float
    path: Ints


def first_search(evidence: Evidence, boxes: list[Box], weights: Weights) -> Outcome:
    """Search without words, under the ratio of lengths that fits best."""
    totals, means = evidence.given_ratio or evidence.ratio_of_totals, evidence.ratio_of_means
    tried: dict[float, _Try] = {}
    for number, ratio in enumerate([totals, means, means * _OTHER_RATIO, means / _OTHER_RATIO]):
        if not any(_alike(ratio, other) for other in tried):
            tried[ratio] = _try_ratio(evidence, boxes, weights, ratio)
        best = max(tried, key=lambda ratio: tried[ratio][:2])
        fits = _alike(totals, means) or tried[best].score > _GOOD_SCORE * evidence.sentences
        if tried[best].is_matched or (number and fits):
            break
    evidence.assume(best)
    corridor = around(tried[best].path, NEAR + 1)
    return decode(evidence.by_form(weights, COMMON_SHAPES)(corridor), evidence.sentences)


def _try_ratio(evidence: Evidence, boxes: list[Box], weights: Weights, ratio: float) -> _Try:
    evidence.assume(ratio)
    score = evidence.by_form(weights, COMMON_SHAPES)
    prober = Prober(evidence, score, BY_FORM)
    parts = [part for box in boxes for part in prober.cut(box)]
    paths, scores = zip(*(best_path(score(prober.band(part))) for part in parts), strict=True)
    is_matched = len(parts) - len(boxes) > 1 + evidence.middle / (10 * BY_FORM.steps[0])
    return _Try(is_matched, sum(scores), join(paths))


def _alike(one: float, other: float, within: float = _SAME_RATIO) -> bool:
    return abs(math.log(one / other)) < math.log(within)
