"""How much each kind of evidence counts. `benchmarks/alignment_weights.py` fits these numbers.

A bead's score is a weighted sum of features, and a sentence in a run of omissions scores 0.
"""

from typing import NamedTuple


class Weights(NamedTuple):
    """One weight a feature."""

    # The bead's shape
    shape_prior: float = 0.0
    """ln of the shape's share of the beads in this pair."""
    paired: float = 0.0
    one_to_one: float = 0.0
    many_to_many: float = 0.0
    sentences: float = 0.0
    """How many a bead with two sides holds."""
    omitted: float = 0.0
    # Its lengths
    length_fit: float = 0.0
    """The log density of the difference between the sides."""
    length_sharpness: float = 0.0
    """How much less the lengths of partners differ than those of any two sentences."""
    length_surprise: float = 0.0
    """How unusual the lengths are, for so many sentences."""
    log_length: float = 0.0
    short_in_merge: float = 0.0
    # Each place inside it where a sentence ends
    joins_learned: float = 0.0
    """How often this pair's beads go on after such an ending, and into such an opening."""
    joins_semicolon: float = 0.0
    joins_colon: float = 0.0
    joins_open_end: float = 0.0
    joins_exclamation: float = 0.0
    joins_lower_case: float = 0.0
    # How its two sides end and begin
    ends_learned: float = 0.0
    starts_learned: float = 0.0
    same_mark: float = 0.0
    same_question: float = 0.0
    same_quote_end: float = 0.0
    same_start: float = 0.0
    # The log likelihood ratio of each sentence's words, given the other side
    words_root: float = 0.0
    """Its root, where it is positive: the first good word says more than the tenth."""
    words_against: float = 0.0
    """The ratio itself, where it is negative."""
    order_root: float = 0.0
    order_against: float = 0.0
    """The same two, with translations expected at like places in the two sides."""
    order_edges: float = 0.0
    """The ratio of the first and last words of a side."""
    order_share: float = 0.0
    """The share of a sentence's known words whose partners are there."""
    # Its clauses
    clauses_differ: float = 0.0
    quotes_differ: float = 0.0
    numbers_differ: float = 0.0
    """How much the two sides differ in their counts of these."""
    pause_at_join: float = 0.0
    """How near the other side has a comma or the like to where a sentence ends inside this one."""
    like_pauses: float = 0.0
    # Its sentence vectors
    cosine: float = 0.0
    cosine_sentences: float = 0.0
    cosine_length: float = 0.0
    cosine_each: float = 0.0


class Schedule(NamedTuple):
    """The weights for each stage of a method."""

    first: Weights
    """Before any word is known."""
    rough: Weights
    """For every bead of the corridor, without word order."""
    fine: Weights
    """For the beads that are then still in doubt."""


LEXICAL = Schedule(
    first=Weights(
        shape_prior=0.89,
        paired=1.48,
        one_to_one=-0.66,
        many_to_many=-0.43,
        sentences=0.3,
        omitted=-0.62,
        length_fit=0.9,
        length_sharpness=0.06,
        length_surprise=0.63,
        log_length=0.4,
        short_in_merge=-1.15,
        joins_semicolon=0.96,
        joins_colon=1.18,
        joins_open_end=0.29,
        joins_exclamation=0.49,
        joins_lower_case=1.25,
        same_mark=1.4,
        same_question=1.54,
        same_quote_end=3.4,
        same_start=2.34,
    ),
    rough=Weights(
        shape_prior=0.43,
        paired=1.12,
        one_to_one=0.28,
        many_to_many=-0.93,
        sentences=0.18,
        omitted=-1.39,
        length_fit=0.67,
        length_sharpness=-0.22,
        length_surprise=0.03,
        log_length=0.69,
        short_in_merge=-1.7,
        joins_learned=0.6,
        joins_semicolon=-0.48,
        joins_colon=0.64,
        joins_open_end=-0.39,
        joins_exclamation=-0.01,
        joins_lower_case=0.11,
        ends_learned=0.83,
        starts_learned=0.51,
        same_mark=-0.44,
        same_question=1.18,
        same_quote_end=1.08,
        same_start=0.68,
        words_root=0.8,
        words_against=0.08,
    ),
    fine=Weights(
        shape_prior=0.56,
        paired=2.1,
        one_to_one=-0.09,
        many_to_many=-0.59,
        sentences=-2.11,
        omitted=-0.95,
        length_fit=0.54,
        length_sharpness=0.76,
        length_surprise=0.62,
        log_length=0.6,
        short_in_merge=-1.07,
        joins_learned=0.39,
        joins_semicolon=0.09,
        joins_colon=0.71,
        joins_open_end=-0.18,
        joins_exclamation=-0.06,
        joins_lower_case=0.07,
        ends_learned=0.36,
        starts_learned=0.26,
        same_mark=-0.27,
        same_question=0.49,
        same_quote_end=0.66,
        same_start=0.68,
        order_root=0.73,
        order_against=0.07,
        order_edges=0.04,
        order_share=0.51,
        clauses_differ=-0.31,
        quotes_differ=-0.41,
        numbers_differ=-0.69,
        pause_at_join=1.32,
        like_pauses=0.07,
    ),
)

EMBEDDING = Schedule(
    first=LEXICAL.first,
    rough=Weights(
        shape_prior=0.33,
        paired=-0.52,
        one_to_one=0.39,
        many_to_many=-0.69,
        sentences=-0.87,
        omitted=-1.41,
        length_fit=0.54,
        length_sharpness=-0.73,
        length_surprise=-0.18,
        log_length=0.1,
        short_in_merge=-0.53,
        joins_learned=0.54,
        joins_semicolon=-0.42,
        joins_colon=0.73,
        joins_open_end=-0.18,
        joins_exclamation=-0.01,
        joins_lower_case=0.55,
        ends_learned=0.57,
        starts_learned=0.13,
        same_mark=-0.48,
        same_question=0.87,
        same_quote_end=1.22,
        same_start=0.32,
        words_root=0.28,
        words_against=0.01,
        cosine=2.39,
        cosine_sentences=0.77,
        cosine_length=0.37,
        cosine_each=1.13,
    ),
    fine=Weights(
        shape_prior=0.56,
        paired=-0.01,
        one_to_one=-0.01,
        many_to_many=-0.44,
        sentences=-1.37,
        omitted=-0.15,
        length_fit=0.4,
        length_sharpness=0.04,
        length_surprise=0.3,
        log_length=0.27,
        short_in_merge=-0.6,
        joins_learned=0.32,
        joins_semicolon=0.11,
        joins_colon=0.7,
        joins_open_end=-0.12,
        joins_exclamation=-0.04,
        joins_lower_case=0.34,
        ends_learned=0.24,
        starts_learned=-0.15,
        same_mark=-0.39,
        same_question=0.53,
        same_quote_end=0.96,
        same_start=0.42,
        order_root=0.47,
        order_against=0.03,
        order_edges=0.03,
        order_share=-0.16,
        clauses_differ=-0.19,
        quotes_differ=-0.56,
        numbers_differ=-0.25,
        pause_at_join=1.02,
        like_pauses=0.04,
        cosine=2.11,
        cosine_sentences=0.26,
        cosine_length=0.46,
        cosine_each=1.1,
    ),
)
