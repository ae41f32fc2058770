"""What a column of a record points at: which tree, and which of its nodes."""

import re
from itertools import islice
from typing import NamedTuple

from seamline.trees.encodings import NUMBER
from seamline.trees.members import Member
from seamline.trees.records import Record, Sentence
from seamline.trees.tree import Tree

Span = tuple[int, int]

_TOKEN = re.compile(r"\S+")


class Target(NamedTuple):
    """A tree and, if a number or a word is pointed at, its node. `span` is what is pointed at."""

    sentence: Sentence
    tree: Tree
    node: int | None
    span: Span


def holds(member: Member | None, column: int) -> bool:
    """Whether a column lies in a member, from its key to its value."""
    return member is not None and member.key_span[0] <= column <= member.span[1]


def sentence_at(record: Record, column: int) -> Sentence | None:
    """The sentence whose text or tree holds a column; else the record's first."""
    inside = (s for s in record.sentences if holds(s.text, column) or holds(s.encoding, column))
    return next(inside, None) or next(iter(record.sentences), None)


def target_at(record: Record, column: int) -> Target | None:
    """What a column points at; None if that sentence has no valid tree."""
    sentence = sentence_at(record, column)
    if sentence is None or sentence.encoding is None or (tree := sentence.tree) is None:
        return None
    if number := _match_at(sentence.encoding, NUMBER, column):
        triple, role = divmod(number[0], 3)
        node = (*tree.joins[triple], len(tree.words) + triple)[role]
        return Target(sentence, tree, node, number[1])
    if word := _match_at(sentence.text, _TOKEN, column):
        return Target(sentence, tree, *word)
    return Target(sentence, tree, None, (sentence.encoding.key_span[0], sentence.encoding.span[1]))


def phrase_span(target: Target, node: int) -> Span:
    """Where the words under a node are written in the line."""
    text = target.sentence.text
    tokens = list(islice(_TOKEN.finditer(text.value), *target.tree.spans[node]))
    return text.locate(tokens[0].start(), tokens[-1].end())


def number_spans(target: Target, node: int) -> list[Span]:
    """Where a node's number is written: as a parent and as a child."""
    tree, encoding = target.tree, target.sentence.encoding
    if encoding is None:
        return []
    nodes = (n for parent, join in enumerate(tree.joins, len(tree.words)) for n in (*join, parent))
    written = zip(nodes, NUMBER.finditer(encoding.value), strict=True)
    return [encoding.locate(*number.span()) for other, number in written if other == node]


def _match_at(member: Member, pattern: re.Pattern[str], column: int) -> tuple[int, Span] | None:
    """The index and the place of the match in a string that a column lies in, or just after."""
    if member.span[0] < column < member.span[1]:
        at = member.index_at(column)
        for index, match in enumerate(pattern.finditer(member.value)):
            if at <= match.end():
                return (index, member.locate(*match.span())) if match.start() <= at else None
    return None
