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
    joins_in_brackets: float = 0.0
    joins_initial: float = 0.0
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
        shape_prior=0.9,
        paired=1.47,
        one_to_one=-0.68,
        many_to_many=-0.44,
        sentences=0.32,
        omitted=-0.58,
        length_fit=0.89,
        length_sharpness=0.05,
        length_surprise=0.65,
        log_length=0.41,
        short_in_merge=-1.23,
        joins_semicolon=0.98,
        joins_colon=1.11,
        joins_open_end=0.3,
        joins_exclamation=0.49,
        joins_lower_case=1.25,
        joins_in_brackets=2.16,
        joins_initial=1.03,
        same_mark=1.36,
        same_question=1.56,
        same_quote_end=3.4,
        same_start=2.33,
    ),
    rough=Weights(
        shape_prior=0.44,
        paired=1.03,
        one_to_one=0.23,
        many_to_many=-0.93,
        sentences=0.19,
        omitted=-1.33,
        length_fit=0.67,
        length_sharpness=-0.11,
        length_surprise=0.03,
        log_length=0.69,
        short_in_merge=-1.74,
        joins_learned=0.6,
        joins_semicolon=-0.46,
        joins_colon=0.47,
        joins_open_end=-0.37,
        joins_exclamation=0.01,
        joins_lower_case=0.17,
        joins_in_brackets=2.36,
        joins_initial=0.55,
        ends_learned=0.77,
        starts_learned=0.52,
        same_mark=-0.5,
        same_question=1.26,
        same_quote_end=1.12,
        same_start=0.66,
        words_root=0.8,
        words_against=0.07,
    ),
    fine=Weights(
        shape_prior=0.56,
        paired=2.09,
        one_to_one=-0.07,
        many_to_many=-0.7,
        sentences=-2.09,
        omitted=-0.91,
        length_fit=0.54,
        length_sharpness=0.75,
        length_surprise=0.62,
        log_length=0.61,
        short_in_merge=-1.06,
        joins_learned=0.37,
        joins_semicolon=0.08,
        joins_colon=0.49,
        joins_open_end=-0.16,
        joins_exclamation=-0.07,
        joins_lower_case=0.15,
        joins_in_brackets=2.38,
        joins_initial=0.66,
        ends_learned=0.3,
        starts_learned=0.26,
        same_mark=-0.25,
        same_question=0.59,
        same_quote_end=0.79,
        same_start=0.46,
        order_root=0.73,
        order_against=0.07,
        order_edges=0.04,
        order_share=0.57,
        clauses_differ=-0.3,
        quotes_differ=-0.41,
        numbers_differ=-0.61,
        pause_at_join=1.32,
        like_pauses=0.08,
    ),
)

EMBEDDING = Schedule(
    first=LEXICAL.first,
    rough=Weights(
        shape_prior=0.34,
        paired=-0.33,
        one_to_one=0.41,
        many_to_many=-0.67,
        sentences=-0.17,
        omitted=-0.91,
        length_fit=0.54,
        length_sharpness=-0.9,
        length_surprise=-0.22,
        log_length=0.29,
        short_in_merge=-0.83,
        joins_learned=0.51,
        joins_semicolon=-0.37,
        joins_colon=0.69,
        joins_open_end=-0.13,
        joins_exclamation=-0.12,
        joins_lower_case=0.47,
        joins_in_brackets=2.49,
        joins_initial=0.74,
        ends_learned=0.6,
        starts_learned=0.1,
        same_mark=-0.61,
        same_question=1.05,
        same_quote_end=1.15,
        same_start=0.16,
        words_root=0.32,
        words_against=0.03,
        cosine=2.16,
        cosine_sentences=0.52,
        cosine_length=0.11,
        cosine_each=1.35,
    ),
    fine=Weights(
        shape_prior=0.53,
        paired=0.29,
        one_to_one=-0.05,
        many_to_many=-0.33,
        sentences=-1.3,
        omitted=-0.12,
        length_fit=0.38,
        length_surprise=0.23,
        log_length=0.34,
        short_in_merge=-0.58,
        joins_learned=0.32,
        joins_semicolon=0.09,
        joins_colon=0.6,
        joins_open_end=-0.11,
        joins_exclamation=-0.1,
        joins_lower_case=0.33,
        joins_in_brackets=2.47,
        joins_initial=0.77,
        ends_learned=0.37,
        starts_learned=-0.12,
        same_mark=-0.51,
        same_question=0.37,
        same_quote_end=0.85,
        same_start=0.32,
        order_root=0.45,
        order_against=0.06,
        order_edges=0.01,
        order_share=0.26,
        clauses_differ=-0.16,
        quotes_differ=-0.54,
        numbers_differ=-0.33,
        pause_at_join=1.04,
        like_pauses=0.04,
        cosine=2.18,
        cosine_length=0.23,
        cosine_each=1.41,
    ),
)
