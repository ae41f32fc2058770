"""Reading bracketed trees: plain ones, and labelled ones as treebanks and parsers print them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise, repeat
from typing import Literal, NamedTuple

from seamline.errors import SeamlineError
from seamline.text import counted, quoted, split_lines
from seamline.trees.tree import Join, Side, Tree, escaped, join_all

Style = Literal["plain", "labelled"]

_ROOTS = ("ROOT", "TOP", "VROOT")
_STEPS = {"(": 1, ")": -1}
_TRACE = "-NONE-"
_PENN_LABEL = re.compile(
    r"(?:V?ROOT|TOP|S|SBARQ?|SINV|SQ|FRAG|INTJ|PRN|PRT|UCP|(?:WH)?(?:N|P|ADJ|ADV)P|[VQIC]P|CC|CD|DT"
    r"|EX|FW|IN|JJ[RS]?|MD|NNP?S?|PDT|POS|PRP\$?|RB[RS]?|RP|SYM|TO|UH|VB[DGNPZ]?|WDT|WP\$?|WRB"
    r"|-NONE-)(?:[-=][A-Z0-9]+)*"
)
_TAG_LIKE = re.compile(r"[A-Z]{2}|[!-`{-~]+$")  # Two capitals, or ASCII with no small letter.


class BracketError(SeamlineError):
    """Some brackets make no tree. `cause` is the message without the place."""

    def __init__(self, name: str, line: int, cause: str) -> None:
        super().__init__(f"{name}:{line + 1}: {cause}" if name else cause)
        self.cause = cause


class Bracketing(NamedTuple):
    """One tree's text, on the lines from `line` on."""

    line: int
    lines: Sequence[str]

    @property
    def tokens(self) -> list[str]:
        """The brackets, labels and words."""
        return " ".join(self.lines).replace("(", " ( ").replace(")", " ) ").split()


class _Reading(NamedTuple):
    """Whether a tree has labels. One that is not `sure` reads as the other trees of its file do."""

    style: Style | None
    sure: bool


def parse_brackets(text: str, *, binarise: Side = "right", style: Style | None = None) -> Tree:
    """The one tree in a text, such as `(I (love cats))` or `(S (NP (PRP I)) (VP (VBP run)))`.

    Labels and traces are dropped, and brackets around one child are collapsed. Three or more
    children branch to the side that `binarise` names. Without `style`, the text shows whether
    it has labels; where it does not, `SeamlineError` is raised rather than words being lost.
    """
    trees = [tree for _, tree in read_brackets(split_lines(text), "", binarise, style)]
    if len(trees) != 1:
        raise BracketError("", 0, f"the text holds {counted(len(trees), 'tree')}; give it one")
    return trees[0]


def brackets_over(words: Sequence[str], text: str, binarise: Side) -> Tree | None:
    """The tree in a text, if it is over these very words. They settle whether it has labels."""
    for style in ("plain", "labelled"):
        with suppress(BracketError):
            tree = parse_brackets(text, binarise=binarise, style=style)
            if tree.words == tuple(map(escaped, words)):
                return tree
    return None


def read_brackets(
    lines: Sequence[str], name: str, binarise: Side, style: Style | None
) -> Iterator[tuple[int, Tree]]:
    """Each tree of a file, with its first line. A tree may take several lines."""
    bracketings = list(_bracketings(lines, name))
    readings = [_Reading(style, True) if style else _reading(b.tokens) for b in bracketings]
    usual = Counter(reading.style for reading in readings if reading.sure).most_common(1)
    for bracketing, reading in zip(bracketings, readings, strict=True):
        chosen = usual[0][0] if usual and not reading.sure else reading.style
        try:
            yield bracketing.line, _tree(bracketing, chosen, binarise)
        except BracketError as error:
            raise BracketError(name, bracketing.line, error.cause) from None


def _bracketings(lines: Sequence[str], name: str) -> Iterator[Bracketing]:
    first = depth = 0
    for index, line in enumerate(lines):
        if not depth:
            first = index
        depth += line.count("(") - line.count(")")
        if depth < 0:
            cause = "a “)” closes nothing; in a word, write it as -RRB-"
            raise BracketError(name, index, cause)
        if not depth and line.strip():
            yield Bracketing(first, lines[first : index + 1])
    if depth:
        cause = "a “(” is never closed; in a word, write it as -LRB-"
        raise BracketError(name, first, cause)


def _reading(tokens: list[str]) -> _Reading:
    """Decide whether the first word in each bracket is a label.

    `(NP (NN cat))` has the shape of `(my (pet cat))`, so shape alone cannot always tell.
    """
    wrapped = tokens[:2] == ["(", "("] and _is_one_bracket(tokens[1:-1])
    if wrapped:  # The Penn Treebank puts each tree in a bracket that has no label.
        tokens = tokens[1:-1]
    heads = [after for token, after in pairwise(tokens) if token == "("]
    word_count = len(tokens) - 2 * len(heads) - (len(heads) - heads.count("("))
    known = 2 * sum(1 for head in heads if _PENN_LABEL.fullmatch(head)) > len(heads)
    if known and word_count > 1:
        return _Reading("labelled", True)
    shape = "".join([token if token in ("(", ")") else "w" for token in tokens])
    if "(" in heads or word_count != shape.count("(ww)") or not word_count:
        return _Reading("plain", len(tokens) > 1)
    tags = sum(1 for head in heads if _TAG_LIKE.match(head))
    if word_count > 1:
        return _Reading("labelled", True) if 2 * tags > len(heads) else _Reading(None, False)
    chain_of_tags = tags == len(heads) > 1 - wrapped and (known or heads[0] in _ROOTS)
    return _Reading("labelled" if chain_of_tags else "plain", chain_of_tags and heads[0] in _ROOTS)


def _is_one_bracket(tokens: list[str]) -> bool:
    depths = accumulate(map(_STEPS.get, tokens[:-1], repeat(0)))
    return tokens[-1:] == [")"] and min(depths, default=0) > 0


def _tree(bracketing: Bracketing, style: Style | None, binarise: Side) -> Tree:
    tokens = bracketing.tokens
    _refuse_doubtful(bracketing, tokens, style)
    if style == "labelled":
        tokens = _without_labels(tokens)
    words = [token for token in tokens if token not in ("(", ")")]
    if not words:
        raise BracketError("", 0, "the brackets hold no word; did the parser fail here?")
    joins: list[Join] = []
    stack: list[list[int]] = [[]]
    leaf = 0
    for token in tokens:
        if token == "(":
            stack.append([])
        elif token != ")":
            stack[-1].append(leaf)
            leaf += 1
        elif len(children := stack.pop()) > 1:
            stack[-1].append(join_all(children, binarise, joins, len(words)))
        else:
            stack[-1] += children
    return Tree(tuple(words), tuple(joins))


def _refuse_doubtful(bracketing: Bracketing, tokens: list[str], style: Style | None) -> None:
    """Raise unless the text is surely one tree."""
    if len(tokens) > 1 and not _is_one_bracket(tokens):
        text = quoted(" ".join(bracketing.lines).strip())
        raise BracketError("", 0, f"{text} is not one tree; put it all in one pair of brackets")
    if style is None:
        cause = f"{quoted(tokens[1 + (tokens[1] == '(')])} may be a label or a word"
        raise BracketError("", 0, f"{cause}; say which with --style labelled or --style plain")
    if style == "plain" and any(line.startswith("(") for line in bracketing.lines[1:]):
        cause = "a “(” is not closed on this line; close it, or indent the lines that go on with it"
        raise BracketError("", 0, cause)


def _without_labels(tokens: list[str]) -> list[str]:
    kept = []
    label = None
    for before, token in zip(["", *tokens], tokens, strict=False):
        if token in ("(", ")"):
            kept.append(token)
            label = None
        elif before == "(":
            label = token
        elif label != _TRACE:
            kept.append(token)
    return kept
