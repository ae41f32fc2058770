"""Fit the weights in `seamline.alignment.weights`, and print them.

A score is linear in the weights, so the gold paths' conditional log likelihood has the gradient
(features expected on gold paths) − (features expected on all paths), and forward-backward gives
both. What a search learns depends on the weights too, so the fit is repeated.
"""

import argparse
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from benchmarks.alignment_sets import (
    SCRIPTS,
    SETS,
    Document,
    cut,
    documents,
    excerpts,
    merged_lines,
    total_score,
)
from benchmarks.harness import corpora, table
from seamline import Bead, learn_table
from seamline.alignment import lexical
from seamline.alignment.arrays import Floats, Ints, Scores
from seamline.alignment.constraints import Constraints
from seamline.alignment.encoder import encode
from seamline.alignment.evidence import Evidence, Weigher
from seamline.alignment.options import DEFAULT_MODEL, silently
from seamline.alignment.search import Lattice, bead_probabilities, likely_beads
from seamline.alignment.seeds import NOTHING_KNOWN, Known
from seamline.alignment.weights import EMBEDDING, LEXICAL, Schedule, Weights

WRONG = -3.0
"""What a path pays for each sentence in a bead that is not gold; some gold cannot be reached."""
RIDGE, TOWARD = 2.0, np.array(Weights(shape_prior=1, length_fit=1))
MOST_BEADS_TO_ENCODE, BEADS_TO_DAMAGE = 500, 400
NUDGE = 0.01


class Case(NamedTuple):
    """A training document. A group of them counts in proportion to the root of its size."""

    origin: str
    group: str
    document: Document
    known: Known = NOTHING_KNOWN


class Example(NamedTuple):
    """One search. Its open beads score `fixed + features @ weights`."""

    lattice: Lattice
    places: Ints
    fixed: Scores
    features: Scores
    run_features: Floats
    penalty: Scores
    weight: float


def cases(folder: Path, embedding: bool) -> Iterator[Case]:
    """The gold sets; and so that the weights suit them too, folders, excerpts and damaged texts."""
    for name in (*SETS[:4], SETS[5]) if embedding else SETS:
        texts = documents(folder, name)[:60]
        if embedding:
            texts = [d for d in texts if len(d.gold) <= MOST_BEADS_TO_ENCODE]
        yield from (Case(name, name, d) for d in texts)
        if name not in SETS[:4]:
            continue
        heads = [d.rebuilt(d.gold[:BEADS_TO_DAMAGE]) for d in texts]
        yield from (Case(name, "short", p) for d in heads for p in excerpts(d, 12)[::5])
        yield from (Case(name, "gaps", cut(d, 0.3, 0.7)) for d in heads[:2])
        yield from (Case(name, "replaced", cut(d, 0.4, 0.5)) for d in heads[-2:])
        if texts[1:] and not embedding:
            known = learn_table((d.source, d.target) for d in texts).known
            yield from (Case(name, "folders", d, known) for d in texts)
    for number, script in enumerate(() if embedding else SCRIPTS):
        lines = merged_lines(folder, script, seed=1)
        yield Case(SETS[-1], "gaps", cut(lines.rebuilt(lines.gold[300 * number :][:200]), 0.2, 0.6))


def prepared(case: Case, embedding: bool) -> tuple[Evidence, Constraints]:
    source, target, _ = case.document
    vectors = encode(source + target, DEFAULT_MODEL, silently) if embedding else None
    constraints = Constraints(len(source), len(target))
    return Evidence(source, target, constraints.blocks, case.known, vectors), constraints


def weigher(stage: str, case: Case, schedule: Schedule, embedding: bool) -> Weigher:
    """The beads that a stage chooses among."""
    evidence, constraints = prepared(case, embedding)
    if stage == "first":
        lengths, paired = np.diff(evidence.lengths), [b for b in case.document.gold if all(b.shape)]
        target = sum(lengths[evidence.middle + j] for bead in paired for j in bead.target)
        evidence.assume(float(target / sum(lengths[i] for bead in paired for i in bead.source)))
        return lambda weights: evidence.by_form(weights)(constraints.boxes[0].whole())
    if stage == "rough":
        outcome = lexical.first_search(evidence, constraints.boxes, schedule.first)
        corridor = lexical.next_corridor(evidence, outcome, schedule)
        return lambda weights: evidence.by_words(weights)(corridor)
    return evidence.fine(lexical.rough_search(evidence, constraints.boxes, schedule, silently))


def cases_for(stage: str, everything: list[Case]) -> list[Case]:
    """Early stages must not give up on a weak stretch, so they never see one that is replaced.

    The first searches whole tables, and gets a few pieces of each group.
    """
    if stage == "fine":
        return everything
    kept = [case for case in everything if case.group not in ("replaced", "folders")]
    if stage == "rough":
        return kept
    chosen = []
    for group in dict.fromkeys(case.group for case in kept if case.group != "short"):
        pieces = [
            case._replace(document=cut(piece, 0.2, 0.6) if group == "gaps" else piece)
            for case in kept
            if case.group == group
            for piece in excerpts(case.document, 60) or [case.document]
        ]
        chosen += pieces[:: max(len(pieces) // 12, 1)]
    return chosen


def example(weigh: Weigher, start: Weights, document: Document, weight: float) -> Example:
    """A feature is what a weight of 1 adds to the score. Hopeless wrong beads are left out."""
    lattice = weigh(start)
    is_open = np.isfinite(lattice.scores)
    beads, middle = likely_beads(lattice, is_open.astype(np.float32), 1.0), len(document.source)
    gold = {(span(b.source, 0), span(b.target, middle)) for b in document.gold if all(b.shape)}
    for bead in (bead for bead in document.gold if not all(bead.shape)):
        gold |= {(span((i,), 0), None) for i in bead.source}
        gold |= {(None, span((j,), middle)) for j in bead.target}
    is_gold = np.array(
        [
            ((a, b) if a < b else None, (c, d) if c < d else None) in gold
            for a, b, c, d in np.hstack([beads.source, beads.target]).tolist()
        ]
    )
    kept = is_gold | (beads.shape < 2) | (bead_probabilities(lattice)[0][is_open] > 0)
    places = np.flatnonzero(is_open)[kept]
    fixed, features, run_features = weigh(Weights()).scores.flat[places], [], []
    for name in Weights._fields:
        unit = weigh(Weights(**{name: 1.0}))
        features.append(unit.scores.flat[places] - fixed)
        run_features.append(unit.run_bonus)
    penalty = np.where(is_gold, 0, WRONG * lattice.shapes.sum(axis=1)[beads.shape])[kept]
    lattice.scores[:] = -np.inf
    arrays = np.stack(features, axis=1), np.array(run_features), penalty.astype(np.float32)
    return Example(lattice, places, fixed, *arrays, weight)


def span(side: tuple[int, ...], offset: int) -> tuple[int, int]:
    return offset + side[0], offset + side[-1] + 1


def loss(example: Example, point: Floats) -> tuple[float, Floats]:
    """The negative log likelihood and its gradient."""
    lattice, places, fixed, features, run_features, penalty, weight = example
    scores, bonus = fixed + features @ point.astype(np.float32), point @ run_features
    value, gradient = 0.0, np.zeros(len(point))
    for sign, values in (weight, scores), (-weight, scores + penalty):
        lattice.scores.flat[places] = values
        shares, total = bead_probabilities(lattice._replace(run_bonus=tuple(bonus)))
        nudged = (lattice._replace(run_bonus=tuple(bonus + step)) for step in NUDGE * np.eye(2))
        runs = [(bead_probabilities(other)[1] - total) / NUDGE for other in nudged]
        value += sign * total
        gradient += sign * (shares.flat[places] @ features + run_features @ runs)
    return value, gradient


def fit(examples: list[Example], start: Weights) -> Weights:
    """L-BFGS, in coordinates that even out the spread of the examples' gradients."""
    gradients = np.array([loss(example, np.array(start))[1] for example in examples])
    curvature = gradients.T @ gradients
    curvature += np.diag(curvature.diagonal() / 50 + 10)
    turn = np.linalg.inv(np.linalg.cholesky(curvature)).T

    def objective(step: Floats) -> tuple[float, Floats]:
        point = start + turn @ step
        with ThreadPoolExecutor(2) as pool:
            values, slopes = zip(*pool.map(lambda e: loss(e, point), examples), strict=True)
        value = sum(values) + RIDGE / 2 * ((point - TOWARD) ** 2).sum()
        return value, turn.T @ (sum(slopes) + RIDGE * (point - TOWARD))

    options = {"maxiter": 40, "ftol": 2e-5, "maxcor": 30}
    best = minimize(objective, np.zeros(len(start)), jac=True, method="L-BFGS-B", options=options)
    return Weights(*(start + turn @ best.x).round(2).tolist())


def refit(everything: list[Case], schedule: Schedule, embedding: bool) -> Schedule:
    for stage in Schedule._fields[embedding:]:
        chosen, start = cases_for(stage, everything), getattr(schedule, stage)
        sizes = {case.group: 0 for case in chosen}
        for case in chosen:
            sizes[case.group] += len(case.document.gold)
        weights = {group: (1000 / max(size, 500)) ** 0.5 for group, size in sizes.items()}
        weights |= {group: weights[group] * 0.3 for group in sizes.keys() & {"replaced", "folders"}}
        examples = [
            example(weigher(stage, c, schedule, embedding), start, c.document, weights[c.group])
            for c in chosen
        ]
        schedule = schedule._replace(**{stage: fit(examples, start)})
    return schedule


def aligned(document: Document, schedule: Schedule, embedding: bool) -> list[Bead]:
    evidence, constraints = prepared(Case("", "", document), embedding)
    outcome = lexical.align_lexically(evidence, constraints.boxes, schedule, silently)
    return constraints.beads(outcome.path, outcome.confidences)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--embedding", action="store_true", help="for the method embedding")
    parser.add_argument(
        "--held-out", action="store_true", help="score each set with weights fitted on the others"
    )
    options = parser.parse_args()
    embedding, schedule = options.embedding, EMBEDDING if options.embedding else LEXICAL
    everything = list(cases(corpora(), embedding))

    def held_out(name: str) -> tuple[str, str]:
        others = refit([case for case in everything if case.origin != name], schedule, embedding)
        texts = documents(corpora(), name)
        guesses = (aligned(document, others, embedding) for document in texts)
        return name, f"{total_score(texts, guesses).strict.f1:.3f}"

    if options.held_out:
        names = SETS[:3] if embedding else SETS
        table("Fitted without the set", ["Set", "Strict F1"], map(held_out, names))
        return
    for stage, weights in refit(everything, schedule, embedding)._asdict().items():
        given = ", ".join(f"{name}={value}" for name, value in weights._asdict().items() if value)
        print(f"{stage}=Weights({given}),")


if __name__ == "__main__":
    main()
