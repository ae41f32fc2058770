"""Align two lists of sentences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, overload

import numpy as np

from seamline.alignment.arrays import Floats, Ints
from seamline.alignment.beads import Bead, Point
from seamline.alignment.constraints import Constraints
from seamline.alignment.options import (
    DEFAULT_MODEL,
    METHODS,
    Mean,
    Method,
    Progress,
    method_for,
    silently,
)
from seamline.alignment.profile import LARGEST, SMALLEST, Profile
from seamline.errors import SeamlineError
from seamline.jit import COMPILING, on_compile
from seamline.text import quoted

if TYPE_CHECKING:
    from seamline.alignment.table import TranslationTable

MOST_SENTENCES = 2_000_000
"""Of both sides together."""
MOST_CHARACTERS = 500_000_000

_RELATED, _TOO_FEW = 0.42, 8
_GALE_CHURCH = Profile()
UNRELATED = (
    "the two texts do not look like translations of each other: hardly any of their sentences "
    "pair up with confidence"
)


@dataclass(frozen=True)
class Alignment(Sequence[Bead]):
    """Beads in order, which hold every sentence of both sides exactly once."""

    beads: tuple[Bead, ...]
    method: Method
    mean: float
    """Target characters per source character: as given, or as measured."""
    warnings: tuple[str, ...] = ()

    @overload
    def __getitem__(self, index: int) -> Bead: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Bead]: ...
    def __getitem__(self, index: int | slice) -> Bead | Sequence[Bead]:
        return self.beads[index]

    def __len__(self) -> int:
        return len(self.beads)

    def __iter__(self) -> Iterator[Bead]:
        return iter(self.beads)


def align(
    source_sentences: Sequence[str],
    target_sentences: Sequence[str],
    *,
    method: Method | None = None,
    mean: Mean | None = None,
    variance: float | None = None,
    profile: Profile | None = None,
    pins: Iterable[Bead] = (),
    boundaries: Iterable[Point] = (),
    table: "TranslationTable | None" = None,
    model: str | None = None,
    progress: Progress | None = None,
) -> Alignment:
    """Find which sentences translate each other. The same input gives the same output.

    `method` is `lexical` unless a `mean`, `variance` or `profile` is given, which select `length`.
    The other methods calibrate themselves, and take a given mean only as their first guess.
    `pins` are beads that the result must hold, and `boundaries` are places (source sentences
    before it, target sentences before it) that no bead may cross. `table` gives the words a head
    start, and `model` names the model or folder for `embedding`.
    """
    source, target, report = source_sentences, target_sentences, progress or silently
    _refuse_bad_sides(source, target)
    if method not in (None, *METHODS):
        raise SeamlineError(f"{quoted(str(method))} is no method; choose {', '.join(METHODS)}")
    method = method or method_for(mean, variance, profile) or "lexical"
    given, chosen = None if mean == "gacha" else mean, profile or _GALE_CHURCH
    chosen = chosen if given is None else replace(chosen, mean=given)
    chosen = chosen if variance is None else replace(chosen, variance=variance)
    constraints = Constraints(len(source), len(target), pins, boundaries)
    with on_compile(lambda: report(0, COMPILING)):
        if not (source and target):
            steps = np.arange(len(source) + len(target) + 1)
            path = np.column_stack([steps * bool(source), len(source) + steps * bool(target)])
            return Alignment(
                tuple(constraints.beads(path, np.ones(len(steps)))), method, chosen.mean
            )
        if method == "length":
            found = _by_length(source, target, constraints, chosen, mean == "gacha")
        else:
            guess = chosen.mean if given or profile else None
            name = (model or DEFAULT_MODEL) if method == "embedding" else None
            found = _by_words(source, target, constraints, guess, table, name, report)
    path, confidences, ratio = found
    beads = tuple(constraints.beads(path, confidences))
    is_related = method == "length" or _look_related(beads, min(len(source), len(target)))
    return Alignment(beads, method, ratio, () if is_related else (UNRELATED,))


def _look_related(beads: Iterable[Bead], shorter_side: int) -> bool:
    """Whether much of the shorter side is likely to be paired rightly, or is too short to tell."""
    paired = sum((b.confidence or 0) * min(len(b.source), len(b.target)) for b in beads)
    return shorter_side < _TOO_FEW or paired > _RELATED * shorter_side


def _refuse_bad_sides(source: Sequence[str], target: Sequence[str]) -> None:
    if isinstance(source, str) or isinstance(target, str):
        raise SeamlineError("align takes two lists of sentences; for two paths, use align_files")
    sentences, characters = len(source) + len(target), sum(map(len, source)) + sum(map(len, target))
    if sentences > MOST_SENTENCES or characters > MOST_CHARACTERS:
        raise SeamlineError(
            f"a pair may have {MOST_SENTENCES:,} sentences and {MOST_CHARACTERS:,} characters, and "
            f"this has {sentences:,} and {characters:,}; split it into documents, and align them "
            "as folders"
        )


_Found = tuple[Ints, Floats, float]


def _by_length(
    source: Sequence[str],
    target: Sequence[str],
    constraints: Constraints,
    profile: Profile,
    measure_mean: bool,
) -> _Found:
    from seamline.alignment.gale_church import align_by_length
    from seamline.alignment.tokens import measure

    lengths = measure([*source, *target])
    left, right = int(lengths[len(source)]), int(lengths[-1] - lengths[len(source)])
    if measure_mean:
        ratio = max(right, 1) / max(left, 1)
        profile = replace(profile, mean=min(max(ratio, SMALLEST), LARGEST))
    path, confidences = align_by_length(lengths, constraints, profile)
    return path, confidences, profile.mean


def _by_words(
    source: Sequence[str],
    target: Sequence[str],
    constraints: Constraints,
    guess: float | None,
    table: "TranslationTable | None",
    model: str | None,
    report: Progress,
) -> _Found:
    from seamline.alignment.evidence import Evidence
    from seamline.alignment.lexical import align_lexically
    from seamline.alignment.seeds import NOTHING_KNOWN
    from seamline.alignment.weights import EMBEDDING, LEXICAL

    vectors = None
    if model:
        from seamline.alignment.encoder import encode

        vectors, report = encode([*source, *target], model, report), silently
    known = table.known if table else NOTHING_KNOWN
    evidence = Evidence(source, target, constraints.blocks, known, vectors, guess)
    outcome = align_lexically(evidence, constraints.boxes, EMBEDDING if model else LEXICAL, report)
    return outcome.path, outcome.confidences, evidence.fit.ratio
