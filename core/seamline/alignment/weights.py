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
    """Between the sums of the two sides, as a share of what is typical in this pair."""
    cosine_sentences: float = 0.0
    cosine_length: float = 0.0
    """The same, times the bead's sentences, and times the root of its length."""
    cosine_each: float = 0.0
    """Between each sentence and the other side."""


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
        shape_prior=1.05,
        paired=1.39,
        one_to_one=-0.81,
        many_to_many=-0.23,
        sentences=0.54,
        omitted=0.04,
        length_fit=0.9,
        length_sharpness=0.09,
        length_surprise=0.55,
        log_length=0.45,
        short_in_merge=-1.33,
        joins_semicolon=0.94,
        joins_colon=1.03,
        joins_open_end=0.38,
        joins_exclamation=0.43,
        joins_lower_case=1.13,
        joins_in_brackets=2.14,
        joins_initial=1.11,
        same_mark=1.4,
        same_question=1.54,
        same_quote_end=3.57,
        same_start=1.85,
    ),
    rough=Weights(
        shape_prior=0.47,
        paired=0.82,
        one_to_one=0.4,
        many_to_many=-0.83,
        sentences=0.17,
        omitted=-1.31,
        length_fit=0.65,
        length_sharpness=-0.15,
        length_surprise=0.18,
        log_length=0.56,
        short_in_merge=-1.41,
        joins_learned=0.68,
        joins_semicolon=-0.66,
        joins_colon=0.26,
        joins_open_end=-0.3,
        joins_lower_case=0.07,
        joins_in_brackets=2.54,
        joins_initial=0.55,
        ends_learned=0.67,
        starts_learned=0.64,
        same_mark=-0.48,
        same_question=1.25,
        same_quote_end=1.24,
        same_start=0.4,
        words_root=0.76,
        words_against=0.1,
    ),
    fine=Weights(
        shape_prior=0.61,
        paired=2.28,
        one_to_one=-0.05,
        many_to_many=-0.6,
        sentences=-2.16,
        omitted=-0.65,
        length_fit=0.54,
        length_sharpness=0.69,
        length_surprise=0.58,
        log_length=0.6,
        short_in_merge=-0.84,
        joins_learned=0.39,
        joins_semicolon=-0.03,
        joins_colon=0.36,
        joins_open_end=-0.15,
        joins_exclamation=-0.07,
        joins_lower_case=0.17,
        joins_in_brackets=2.48,
        joins_initial=0.58,
        ends_learned=0.17,
        starts_learned=0.34,
        same_mark=-0.22,
        same_question=0.75,
        same_quote_end=1.03,
        same_start=0.27,
        order_root=0.76,
        order_against=0.07,
        order_edges=0.04,
        order_share=0.73,
        clauses_differ=-0.29,
        quotes_differ=-0.46,
        numbers_differ=-0.72,
        pause_at_join=1.31,
        like_pauses=0.1,
    ),
)

EMBEDDING = Schedule(
    first=LEXICAL.first,
    rough=Weights(
        shape_prior=0.33,
        paired=-0.34,
        one_to_one=0.49,
        many_to_many=-0.63,
        sentences=-0.22,
        omitted=-0.78,
        length_fit=0.52,
        length_sharpness=-0.98,
        length_surprise=-0.01,
        log_length=0.31,
        short_in_merge=-0.73,
        joins_learned=0.61,
        joins_semicolon=-0.73,
        joins_colon=0.31,
        joins_open_end=-0.19,
        joins_exclamation=-0.26,
        joins_lower_case=0.39,
        joins_in_brackets=2.62,
        joins_initial=0.62,
        ends_learned=0.6,
        starts_learned=0.18,
        same_mark=-0.65,
        same_question=1.04,
        same_quote_end=1.04,
        same_start=0.11,
        words_root=0.35,
        words_against=0.03,
        cosine=2.49,
        cosine_sentences=0.7,
        cosine_length=-0.13,
        cosine_each=1.19,
    ),
    fine=Weights(
        shape_prior=0.51,
        paired=0.39,
        one_to_one=0.13,
        many_to_many=-0.46,
        sentences=-1.31,
        omitted=-0.1,
        length_fit=0.41,
        length_sharpness=-0.17,
        length_surprise=0.21,
        log_length=0.36,
        short_in_merge=-0.34,
        joins_learned=0.39,
        joins_semicolon=-0.11,
        joins_colon=0.28,
        joins_open_end=-0.23,
        joins_exclamation=-0.27,
        joins_lower_case=0.25,
        joins_in_brackets=2.53,
        joins_initial=0.62,
        ends_learned=0.33,
        starts_learned=-0.06,
        same_mark=-0.47,
        same_question=0.49,
        same_quote_end=0.79,
        same_start=0.24,
        order_root=0.51,
        order_against=0.06,
        order_edges=0.01,
        order_share=0.09,
        clauses_differ=-0.18,
        quotes_differ=-0.54,
        numbers_differ=-0.51,
        pause_at_join=0.98,
        like_pauses=0.06,
        cosine=2.4,
        cosine_sentences=0.09,
        cosine_length=0.14,
        cosine_each=1.25,
    ),
)
