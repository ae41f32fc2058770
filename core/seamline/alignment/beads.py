"""The bead: a few sentences and their translation."""

from dataclasses import dataclass

Shape = tuple[int, int]
"""How many source and target sentences a bead holds: (2, 1) is a 2:1 bead."""

Point = tuple[int, int]
"""A place between beads: how many source and target sentences lie before it."""


@dataclass(frozen=True, slots=True)
class Bead:
    """Sentences that translate each other, by their indices from 0. One side may be empty."""

    source: tuple[int, ...]
    target: tuple[int, ...]
    confidence: float | None = None
    """The probability that exactly this bead is right; None where nobody has estimated it."""

    @property
    def shape(self) -> Shape:
        """The number of sentences on each side."""
        return len(self.source), len(self.target)
