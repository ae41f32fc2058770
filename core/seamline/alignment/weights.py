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


_F = Weights(shape_prior=1, length_fit=1, length_sharpness=1, length_surprise=1, sentences=0.7, omitted=0.7)
LEXICAL = Schedule(_F, _F._replace(words_root=0.7), _F._replace(order_root=0.7))
EMBEDDING = LEXICAL
