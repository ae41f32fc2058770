"""Fit the weights in `seamline.alignment.weights`, and print them.

A score is linear in the weights, so the gold paths' conditional log likelihood has the gradient
(features expected on gold paths) − (features expected on all paths), and forward-backward gives
both. What a search learns depends on the weights too: fit again until they stand still.
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from seamline.alignment.pins import prepare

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
from seamline.alignment import lexical, weights
from seamline.alignment.aligner import align
from seamline.alignment.arrays import Floats, Ints, Scores
from seamline.alignment.encoder import encode
from seamline.alignment.meaning import prepare_vectors
from seamline.alignment.options import DEFAULT_MODEL
from seamline.alignment.search import Beads, Lattice, forward_backward, likely_beads
from seamline.alignment.tokens import read_pair
from seamline.alignment.weights import Schedule, Weights

RUN = Weights._fields.index("run")
WRONG = -10.0  # What a path pays for each bead that is not gold; not all gold beads can be made.
RIDGE = 1.0
MOST_BEADS = 800  # Of a document.


class Example(NamedTuple):
    """One search, with the features of each open bead."""

    lattice: Lattice
    open: Ints
    features: Scores
    penalty: Scores
    weight: float


def training_sets(folder: Path, embedding: bool) -> dict[str, list[Document]]:
    """The gold sets; and so that the weights suit them too, short pieces and texts with a gap."""
    sets = {
        name: [d.rebuilt(d.gold[:MOST_BEADS]) for d in documents(folder, name)] for name in SETS
    }
    if embedding:  # Encoding is slow.
        short = [d for d in sets["transread-en-fr"] if len(d.gold) <= 220]
        return {name: sets[name] for name in SETS[:3]} | {"transread-en-fr": short}
    scripts = (merged_lines(folder, script, seed=1) for script in SCRIPTS)
    sets["gaps"] = [
        cut(d.rebuilt(d.gold[300 * k :][:300]), 0.2, 0.6) for k, d in enumerate(scripts)
    ]
    for name in SETS[:4]:
        sets[name] += [piece for d in sets[name] for piece in excerpts(d, 12)[::5]]
    return sets


def searches(document: Document, schedule: Schedule, embedding: bool) -> list[lexical.Round]:
    """The first and the last search of a document."""
    reading, vectors = read_pair(document.source, document.target), None
    if embedding:
        raw = encode(document.source + document.target, DEFAULT_MODEL, lambda *_: None)
        vectors = prepare_vectors(raw, reading.text)
    bounds = prepare(document.source, document.target, (), ()).bounds
    pair, start = lexical.Pair(reading, bounds, None, vectors), lexical.Start()
    pair.schedule = schedule
    return [lexical.first_round(pair, start), lexical.last_round(pair, start, lambda _: None)]


def example(search: lexical.Round, document: Document, weight: float) -> Example:
    """A feature is the score under a weight of 1 for it and 0 for the others."""
    lattice = search.lattice
    is_open = np.isfinite(lattice.scores)
    units = (Weights(*row) for row in np.eye(len(Weights._fields)).tolist())
    features = np.stack([search.weigh(unit).scores[is_open] for unit in units], axis=1)
    gold = is_gold(likely_beads(lattice, is_open.astype(np.float32), 1.0), document)
    penalty = np.where(gold, 0, WRONG).astype(np.float32)
    return Example(lattice, np.flatnonzero(is_open), features, penalty, weight)


def is_gold(beads: Beads, document: Document) -> list[bool]:
    def span(side: tuple[int, ...]) -> tuple[int, int] | None:
        return (side[0], side[-1] + 1) if side else None

    gold = {(span(bead.source), span(bead.target)) for bead in document.gold}
    return [
        ((a, b) if a < b else None, (c, d) if c < d else None) in gold
        for a, b, c, d in np.hstack([beads.source, beads.target]).tolist()
    ]


def losses(examples: list[Example], point: Floats) -> Iterator[tuple[float, Floats]]:
    """Each example's negative log likelihood and its gradient."""
    for lattice, places, features, penalty, weight in examples:
        loss, gradient, scores = 0.0, np.zeros(len(point)), features @ point.astype(np.float32)
        for sign, values in ((weight, scores), (-weight, scores + penalty)):
            lattice.scores.flat[places] = values
            shares, total = forward_backward(lattice._replace(run_bonus=float(point[RUN])))
            nudged = forward_backward(lattice._replace(run_bonus=float(point[RUN]) + 0.01))[1]
            loss += sign * total
            gradient += sign * (shares.ravel()[places] @ features)
            gradient[RUN] += sign * (nudged - total) / 0.01
        yield loss, gradient


def fit(examples: list[Example], start: Weights, steps: int = 25) -> Weights:
    """BFGS, from the curvature that the spread of the examples' gradients suggests."""

    def objective(point: Floats) -> tuple[float, Floats]:
        values, gradients = zip(*losses(examples, point), strict=True)
        return sum(values) + RIDGE / 2 * point @ point, sum(gradients) + RIDGE * point

    point = np.array(start)
    gradients = np.array([gradient for _, gradient in losses(examples, point)])
    curvature = gradients.T @ gradients
    inverse = np.linalg.inv((curvature + np.diag(curvature.diagonal() / 20 + 5 * RIDGE)) / 2)
    value, gradient = objective(point)
    for _ in range(steps):
        step, new_value, new_gradient = backtrack(objective, point, -inverse @ gradient, value)
        change = new_gradient - gradient
        if step @ change > 0:
            turn = np.eye(len(point)) - np.outer(step, change) / (step @ change)
            inverse = turn @ inverse @ turn.T + np.outer(step, step) / (step @ change)
        point, gradient, gained, value = point + step, new_gradient, value - new_value, new_value
        if gained < 0.02:
            break
    return Weights(*point.round(2).tolist())


def backtrack(
    objective: Callable[[Floats], tuple[float, Floats]], point: Floats, step: Floats, value: float
) -> tuple[Floats, float, Floats]:
    while (result := objective(point + step))[0] > value and abs(step).max() > 1e-4:
        step = step / 3
    return step, *result


def gather(
    sets: dict[str, list[Document]], schedule: Schedule, embedding: bool
) -> Iterator[tuple[str, Example, Example]]:
    """Each document's two examples. A set counts in proportion to the root of its size."""
    for name, texts in sets.items():
        weight = (1000 / max(sum(len(d.gold) for d in texts), 500)) ** 0.5
        for document in texts:
            first, last = searches(document, schedule, embedding)
            yield name, example(first, document, weight), example(last, document, weight)


def refit(
    found: list[tuple[str, Example, Example]], start: Schedule, without: str = ""
) -> Schedule:
    kept = [pair for name, *pair in found if name != without]
    return Schedule(*(fit([pair[k] for pair in kept], start[k]) for k in range(2)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--embedding", action="store_true", help="fit the embedding method's")
    parser.add_argument(
        "--held-out", action="store_true", help="score each set with weights fitted on the others"
    )
    options = parser.parse_args()
    start = weights.EMBEDDING if options.embedding else weights.LEXICAL
    found = list(gather(training_sets(corpora(), options.embedding), start, options.embedding))
    print(refit(found, start))

    def held_out(name: str) -> tuple[str, str]:
        lexical.LEXICAL = lexical.EMBEDDING = refit(found, start, without=name)
        texts, method = documents(corpora(), name), "embedding" if options.embedding else None
        guesses = (align(d.source, d.target, method=method) for d in texts)
        return name, f"{total_score(texts, guesses).strict.f1:.3f}"

    if options.held_out:
        names = SETS[:3] if options.embedding else SETS
        table("Fitted without the set", ["Set", "Strict F1"], map(held_out, names))


if __name__ == "__main__":
    main()
