"""How close an alignment is to a gold one, by Vecalign's convention.

Precision counts every guessed bead. Recall counts only the gold beads that have both sides.
A strict match is the very same bead; a lax one overlaps a bead on both sides.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from seamline.alignment.beads import Bead

_Sides = tuple[frozenset[int], frozenset[int]]


@dataclass(frozen=True)
class Matches:
    """The counts behind precision and recall. Add those of several files to micro-average."""

    right: int = 0
    """Guessed beads that match a gold bead."""
    guessed: int = 0
    found: int = 0
    """Gold beads with both sides that match a guessed bead."""
    wanted: int = 0

    def __add__(self, other: "Matches") -> "Matches":
        return Matches(
            self.right + other.right,
            self.guessed + other.guessed,
            self.found + other.found,
            self.wanted + other.wanted,
        )

    @property
    def precision(self) -> float:
        """The share of guessed beads that are right, from 0 to 1."""
        return self.right / self.guessed if self.guessed else 0.0

    @property
    def recall(self) -> float:
        """The share of two-sided gold beads that were found, from 0 to 1."""
        return self.found / self.wanted if self.wanted else 0.0

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


@dataclass(frozen=True)
class AlignmentScore:
    """Strict and lax matches. `sum(scores, AlignmentScore())` micro-averages several files."""

    strict: Matches = Matches()
    lax: Matches = Matches()

    def __add__(self, other: "AlignmentScore") -> "AlignmentScore":
        return AlignmentScore(self.strict + other.strict, self.lax + other.lax)


def score_alignment(gold: Iterable[Bead], guess: Iterable[Bead]) -> AlignmentScore:
    """Score guessed beads against gold ones, which may cross or have gaps."""
    truth, guessed = _distinct(gold), _distinct(guess)
    wanted = {sides for sides in truth if all(sides)}
    return AlignmentScore(
        Matches(len(guessed & truth), len(guessed), len(wanted & guessed), len(wanted)),
        Matches(_touching(guessed, truth), len(guessed), _touching(wanted, guessed), len(wanted)),
    )


def _distinct(beads: Iterable[Bead]) -> set[_Sides]:
    return {(frozenset(b.source), frozenset(b.target)) for b in beads if b.source or b.target}


def _touching(beads: set[_Sides], others: set[_Sides]) -> int:
    """How many of `beads` equal one of `others`, or overlap one on both sides."""
    targets_of: defaultdict[int, list[frozenset[int]]] = defaultdict(list)
    for source, target in others:
        for index in source:
            targets_of[index].append(target)
    return sum(
        (source, target) in others
        or any(not target.isdisjoint(other) for index in source for other in targets_of[index])
        for source, target in beads
    )
