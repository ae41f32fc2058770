"""A binary tree over a sentence. It is flat, so that no depth can overflow the stack."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from seamline.errors import SeamlineError

Side = Literal["left", "right"]
Shape = Literal["balanced", "left", "right"]
Join = tuple[int, int]


@dataclass(frozen=True)
class Tree:
    """Nodes 0 to n−1 are the words, and node n+k is the parent of the two nodes in `joins[k]`."""

    words: tuple[str, ...]
    joins: tuple[Join, ...]

    @property
    def root(self) -> int:
        """The node that covers the sentence."""
        return 2 * len(self.joins)

    @property
    def sentence(self) -> str:
        """The words, with a space between each two."""
        return " ".join(self.words)

    @property
    def encoding(self) -> str:
        """TreeEnc's `left,right,parent,…`; empty for one word."""
        triples = enumerate(self.joins, len(self.words))
        return ",".join([f"{left},{right},{parent}" for parent, (left, right) in triples])

    @property
    def brackets(self) -> str:
        """Plain brackets, such as `(I (love cats))`. A bracket in a word is `-LRB-` or `-RRB-`."""
        opening, closing = [0] * len(self.words), [0] * len(self.words)
        for start, stop in self.spans[len(self.words) :]:
            opening[start] += 1
            closing[stop - 1] += 1
        parts = zip(opening, map(escaped, self.words), closing, strict=True)
        return " ".join(["(" * before + word + ")" * after for before, word, after in parts])

    @cached_property
    def spans(self) -> Sequence[tuple[int, int]]:
        """For each node, the `start` and `stop` of its words."""
        spans = [(leaf, leaf + 1) for leaf in range(len(self.words))]
        for left, right in self.joins:
            spans.append((spans[left][0], spans[right][1]))
        return spans

    @cached_property
    def heights(self) -> Sequence[int]:
        """For each node, the number of steps down to its furthest word."""
        heights = [0] * len(self.words)
        for left, right in self.joins:
            heights.append(1 + max(heights[left], heights[right]))
        return heights

    def children(self, node: int) -> Join | None:
        """A node's left and right child; None for a word."""
        return self.joins[node - len(self.words)] if node >= len(self.words) else None

    def phrase(self, node: int) -> tuple[str, ...]:
        """The words under a node."""
        return self.words[slice(*self.spans[node])]


def escaped(word: str) -> str:
    """A word as it is written among brackets."""
    return word.replace("(", "-LRB-").replace(")", "-RRB-")


def join_all(nodes: Sequence[int], shape: Shape, joins: list[Join], word_count: int) -> int:
    """Put some neighbouring nodes under one, which is returned. New parents go to `joins`."""

    def join(left: int, right: int) -> int:
        joins.append((left, right))
        return word_count + len(joins) - 1

    if shape == "balanced" and len(nodes) > 1:
        halves = nodes[: len(nodes) // 2], nodes[len(nodes) // 2 :]
        return join(*(join_all(half, shape, joins, word_count) for half in halves))
    top, *others = nodes if shape == "left" else reversed(nodes)
    for node in others:
        top = join(top, node) if shape == "left" else join(node, top)
    return top


def make_tree(sentence: str | Sequence[str], shape: Shape = "balanced") -> Tree:
    """A tree that needs no parser: `balanced`, or branching to the `left` or `right`.

    A text is split at white space. In a balanced tree, the right half gets the odd word.
    """
    words = tuple(sentence.split() if isinstance(sentence, str) else sentence)
    if shape not in ("balanced", "left", "right"):
        raise SeamlineError(f"there is no shape {shape!r}; use balanced, left or right")
    if not words:
        raise SeamlineError("the sentence is empty; a tree needs at least one word")
    joins: list[Join] = []
    join_all(range(len(words)), shape, joins, len(words))
    return Tree(words, tuple(joins))
