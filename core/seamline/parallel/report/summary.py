"""An aligned text in a few numbers."""

import msgspec

from seamline.parallel.aligned import AlignedText
from seamline.text import printable


class Summary(msgspec.Struct, frozen=True):
    """What a report's head shows, and what a folder's index ranks by."""

    pairs: int
    doubtful: int
    source_sentences: int
    target_sentences: int
    unpaired: int
    """Sentences with nothing on the other side."""
    sound: int
    """Sentences in pairs that have both sides and are not doubtful."""
    confidence: float | None
    """The mean over the pairs that have one."""
    warnings: tuple[str, ...]

    @property
    def soundness(self) -> float:
        """The share of all sentences that are `sound`."""
        sentences = self.source_sentences + self.target_sentences
        return self.sound / sentences if sentences else 1.0


def summarize(text: AlignedText) -> Summary:
    """Count the pairs of a text."""
    pairs = text.pairs
    sizes = [(len(pair.source), len(pair.target), pair.doubtful) for pair in pairs]
    confidences = [value for pair in pairs if (value := pair.certainty) is not None]
    return Summary(
        pairs=len(pairs),
        doubtful=sum(doubtful for _, _, doubtful in sizes),
        source_sentences=sum(n for n, _, _ in sizes),
        target_sentences=sum(m for _, m, _ in sizes),
        unpaired=sum(n + m for n, m, _ in sizes if not (n and m)),
        sound=sum(n + m for n, m, doubtful in sizes if n and m and not doubtful),
        confidence=round(sum(confidences) / len(confidences), 4) if confidences else None,
        warnings=tuple(map(printable, text.warnings)),
    )
