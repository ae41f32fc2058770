"""The kinds of parallel text: a raw or line-parallel side, aligned pairs, and a review."""

from seamline.checking.kind import Kind
from seamline.parallel import recognition
from seamline.parallel.rules import pairs, rows, structure
from seamline.parallel.rules.rows import Line
from seamline.parallel.sides import read_partner

__all__ = ["KINDS", "pairs", "rows", "structure"]


KINDS = (
    Kind(
        name="review",
        summary="An alignment under review: source, target and confidence",
        named=recognition.is_review_name,
        resembles=recognition.resembles_review,
        survey=lambda source, sample: True,
        parse=Line,
    ),
    Kind(
        name="aligned",
        summary="Aligned sentences: source and target, one pair a row",
        named=lambda path: False,
        resembles=recognition.resembles_aligned,
        survey=lambda source, sample: False,
        parse=Line,
    ),
    Kind(
        name="corpus",
        summary="One side of a parallel corpus, one sentence a line",
        named=recognition.is_corpus_name,
        resembles=recognition.resembles_corpus,
        survey=lambda source, sample: False,
        parse=Line,
        neighbours=read_partner,
        may_be=recognition.may_be_a_side,
    ),
)
