"""A prediction. It stands apart so that the server can hold one without importing numba."""

from typing import NamedTuple


class Candidate(NamedTuple):
    """One way to split a word or a sentence.

    Attributes:
        split: As it is written in a file: `un @@lock @@able`.
        confidence: The chance, from 0 to 1, that the whole split is right.
        category: Three bits, for a word, if the training rows had them.
    """

    split: str
    confidence: float
    category: str | None = None

    @property
    def percentage(self) -> str:
        """The confidence for people, which never rounds up to certainty."""
        return f"{min(self.confidence, 0.99):.0%}"

    def fill(self, row: str, *, category: bool = True) -> str:
        """An unlabelled row with this split. A category that the row already has is kept."""
        word, _, own, *rest = *row.split("\t"), "", ""
        third = own or (category and self.category) or ""
        return "\t".join([word, self.split, third, *rest]).rstrip("\t")
