"""An aligned text in memory: what every format is read into and written from."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from seamline.alignment.beads import Bead
from seamline.parallel.corpus import Corpus
from seamline.parallel.languages import Languages

DOUBTFUL_BELOW = 0.8
"""A pair of lower confidence is worth a reader's look."""


@dataclass(frozen=True, slots=True)
class Pair:
    """Sentences that translate each other. Either side may be empty."""

    source: tuple[str, ...]
    target: tuple[str, ...]
    confidence: float | None = None
    confirmed: bool = False

    @property
    def certainty(self) -> float | None:
        """The confidence, counting a confirmed pair as 1."""
        return 1.0 if self.confirmed else self.confidence

    @property
    def doubtful(self) -> bool:
        """Whether the aligner was unsure, and nobody has confirmed the pair."""
        return self.certainty is not None and self.certainty < DOUBTFUL_BELOW


@dataclass(frozen=True, slots=True)
class Marker:
    """The start of a paragraph: each side's whole line, `#` included, or "" where it has none."""

    source: str
    target: str

    @property
    def matched(self) -> bool:
        """Whether both sides have it, so that no pair crosses it."""
        return bool(self.source and self.target)


Row = Pair | Marker


@dataclass(frozen=True)
class AlignedText:
    """Rows in order, and what is known of where they came from."""

    rows: Sequence[Row]
    beads: Sequence[Bead] | None = None
    """For each row, its line numbers in the raw sides."""
    corpus: Corpus | None = None
    """The raw sides."""
    languages: Languages = (None, None)
    warnings: Sequence[str] = ()
    file_lines: Sequence[int] = field(default=(), compare=False)
    """For each row, the line of the aligned file that it was read from, counting from 1."""

    @property
    def pairs(self) -> list[Pair]:
        """The rows that are not markers."""
        return [row for row in self.rows if isinstance(row, Pair)]
