"""Keep only the pairs that are fit for training, and say what that costs."""

from dataclasses import dataclass, replace

from seamline.errors import SeamlineError
from seamline.parallel.aligned import AlignedText, Pair
from seamline.parallel.formats.catalog import Format
from seamline.parallel.placing import row_beads
from seamline.text import counted


@dataclass(frozen=True)
class Selection:
    """Which pairs to write. The default keeps all of them."""

    min_confidence: float | None = None
    one_to_one: bool = False

    def __post_init__(self) -> None:
        if self.min_confidence is not None and not 0 <= self.min_confidence <= 1:
            raise SeamlineError(f"the confidence floor is {self.min_confidence}; use 0 to 1")

    def __bool__(self) -> bool:
        return self.min_confidence is not None or self.one_to_one

    def check_fits(self, format: Format) -> None:
        """Raise for a format that cannot do without some of the pairs."""
        if self and format in ("ladder", "review"):
            raise SeamlineError(
                f"{format} holds every sentence, so it cannot leave pairs out; choose another "
                "format, or drop --min-confidence and --one-to-one"
            )


@dataclass(frozen=True)
class LeftOut:
    """How many pairs and sentences there were, and were left out. Counts of files add up."""

    pairs: int = 0
    of_pairs: int = 0
    sentences: int = 0
    of_sentences: int = 0

    def __add__(self, other: "LeftOut") -> "LeftOut":
        return LeftOut(
            self.pairs + other.pairs,
            self.of_pairs + other.of_pairs,
            self.sentences + other.sentences,
            self.of_sentences + other.of_sentences,
        )

    def __str__(self) -> str:
        return (
            f"left out {self.pairs:,} of {counted(self.of_pairs, 'pair')}, which hold "
            f"{self.sentences:,} of {counted(self.of_sentences, 'sentence')} "
            f"({self.sentences / max(self.of_sentences, 1):.1%})"
        )


def select_pairs(text: AlignedText, selection: Selection) -> tuple[AlignedText, LeftOut]:
    """The text with its markers and the selected pairs.

    The floor spares a pair that has no confidence among others that do: a person made it.
    """
    floor, pairs = selection.min_confidence, text.pairs
    if floor is not None and pairs and all(pair.certainty is None for pair in pairs):
        raise SeamlineError("the alignment has no confidences, so --min-confidence cannot apply")
    beads = row_beads(text)
    kept, sizes, lost = [], [], []
    for index, (row, bead) in enumerate(zip(text.rows, beads, strict=True)):
        if isinstance(row, Pair):
            sizes.append(sum(bead.shape))
            unsure = floor is not None and row.certainty is not None and row.certainty < floor
            if unsure or (selection.one_to_one and bead.shape != (1, 1)):
                lost.append(sizes[-1])
                continue
        kept.append(index)
    selected = replace(
        text, rows=[text.rows[i] for i in kept], beads=[beads[i] for i in kept], file_lines=()
    )
    return selected, LeftOut(len(lost), len(sizes), sum(lost), sum(sizes))
