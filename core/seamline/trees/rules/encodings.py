"""Rules about encodings. `find_flaw` gives an encoding one cause, and its rule reports it."""

import re
from collections.abc import Callable, Iterator

from seamline.checking.block import Block, Mask
from seamline.checking.findings import Fault, Fix, Severity
from seamline.checking.rule import Example, Fold, RowCheck, RowRule, row_rule
from seamline.text import describe, quoted
from seamline.trees.encodings import is_faultless
from seamline.trees.records import Layout, Record, Sentence
from seamline.trees.rules.shared import HABIT, TREES, example, record
from seamline.trees.screens import suspects

_ODD_SPACE = re.compile(r"[^\S ]")


def _miscoded(block: Block[Layout]) -> Mask:
    return suspects(block).miscoded


def _rule(
    name: str, bad: str | Example, severity: Severity = "error", fold: Fold | None = HABIT
) -> Callable[[RowCheck], RowRule]:
    """Define a rule whose example is a bad tree, as JSON, for “I like cats”."""
    shown = example(record(tree=bad)) if isinstance(bad, str) else bad
    return row_rule(name, severity, kinds=TREES, screen=_miscoded, fold=fold, example=shown)


def _flaws(row: Record, rule: RowRule) -> Iterator[Fault]:
    for sentence in row.sentences:
        if (flaw := sentence.flaw) and flaw.rule == rule.name and (member := sentence.encoding):
            mend = flaw.mend
            fix = Fix(mend.title, member.changed(mend.encoding), mend.safe) if mend else None
            span = member.locate(flaw.start, flaw.end) if flaw.start < flaw.end else member.span
            yield Fault(*span, flaw.message, fix)


def _is_lone_word(sentence: Sentence) -> bool:
    """Whether a sentence has one token, and rightly nothing in its encoding."""
    if len(sentence.words) > 1 or sentence.encoding is None:
        return False
    return sentence.tree is not None or sentence.encoding.value in (None, [])


@_rule("encoding-type", "[1, 2, 3, 0, 3, 4]")
def encoding_type(row: Record) -> Iterator[Fault]:
    """An encoding is `null`, a list or anything else but a string.

    The loader silently drops the record. The fix joins a list of numbers, or of triples.
    """
    for sentence in row.sentences:
        member = sentence.encoding
        if member and not isinstance(member.value, str) and not _is_lone_word(sentence):
            joined = re.sub(r'[\s"\[\]]', "", member.written)
            fix = None
            if is_faultless(sentence.words, joined):
                fix = Fix("Join the numbers into a string", member.changed(joined), safe=True)
            what = "a list" if isinstance(member.value, list) else quoted(member.written)
            message = f'The encoding must be one string, such as "0,1,2", not {what}.'
            yield Fault(*member.span, message, fix)


@_rule("encoding-syntax", '"1,2,3,0,3,4,"')
def encoding_syntax(row: Record) -> Iterator[Fault]:
    """An encoding holds something other than whole numbers with commas between them.

    The loader silently drops the record. Spaces beside the commas are fine.
    """
    return _flaws(row, encoding_syntax)


@_rule("bracketed-tree", '"(I (like cats))"')
def bracketed_tree(row: Record) -> Iterator[Fault]:
    """A tree is written in brackets, where the loader reads numbers.

    The fix encodes plain or labelled brackets over the sentence's own words. It is unsafe where a
    bracket has three or more children, because it has to choose: it branches to the right.
    """
    return _flaws(row, bracketed_tree)


@_rule("incomplete-triple", '"1,2,3,0,4"', fold=None)
def incomplete_triple(row: Record) -> Iterator[Fault]:
    """The count of numbers in an encoding is no multiple of three.

    The loader crashes on it. The underline is where the parents first fall out of step.
    """
    return _flaws(row, incomplete_triple)


@_rule("tree-size", '"0,1,2"')
def tree_size(row: Record) -> Iterator[Fault]:
    """An encoding is empty, or is for another number of tokens than the sentence has.

    A sentence of n tokens needs n−1 triples; the loader silently drops any other record. It
    splits at all white space, so a no-break space inside a word makes two tokens of it.
    """
    culprits = {s.encoding.span: s for s in row.sentences if s.encoding}
    for fault in _flaws(row, tree_size):
        sentence = next(s for (start, end), s in culprits.items() if start <= fault.start < end)
        yield _odd_space(sentence) or fault


def _odd_space(sentence: Sentence) -> Fault | None:
    """The white space that splits a word, if the tree would fit without that split."""
    text, encoding = sentence.text.value, sentence.encoding and sentence.encoding.value
    odd = _ODD_SPACE.search(text)
    if odd is None or not is_faultless([word for word in text.split(" ") if word], str(encoding)):
        return None
    message = (
        f"The loader splits at {describe(odd[0])}, and so counts {len(sentence.words)} tokens, "
        "which the tree does not have; replace it with a visible character."
    )
    return Fault(*sentence.text.locate(*odd.span()), message)


@_rule("unknown-child", '"1,2,3,0,7,4"')
def unknown_child(row: Record) -> Iterator[Fault]:
    """A child is neither a word nor a parent that was made earlier.

    The loader silently drops the record. Where one other number would make a tree, an unsafe fix
    puts it there.
    """
    return _flaws(row, unknown_child)


@_rule("reused-child", '"1,2,3,1,3,4"', fold=None)
def reused_child(row: Record) -> Iterator[Fault]:
    """A node is the child of two parents, so another is the child of none.

    Where the node that is left out fits, an unsafe fix puts it there.
    """
    return _flaws(row, reused_child)


@_rule("top-down-order", '"0,3,4,1,2,3"')
def top_down_order(row: Record) -> Iterator[Fault]:
    """The triples make a tree, but a parent is listed before its child is made.

    The loader silently drops the record. Any bottom-up order will do; the fix keeps the tree.
    """
    return _flaws(row, top_down_order)


@_rule("swapped-children", '"2,1,3,0,3,4"')
def swapped_children(row: Record) -> Iterator[Fault]:
    """A triple names its right child first, on which the loader crashes.

    Swapping them back is unsafe, because the words may be what is out of order.
    """
    return _flaws(row, swapped_children)


@_rule("distant-children", '"0,2,3,3,1,4"', fold=None)
def distant_children(row: Record) -> Iterator[Fault]:
    """Two children are not neighbours in the sentence, on which the loader crashes.

    The format cannot hold crossing branches.
    """
    return _flaws(row, distant_children)


@_rule("wrong-parent", '"1,2,5,0,3,4"', fold=None)
def wrong_parent(row: Record) -> Iterator[Fault]:
    """A parent's number belongs to another node, or is not the one that later triples use.

    With n words, the k-th triple makes node n+k−1. The fix is unsafe, because the later triples
    may be what is wrong.
    """
    return _flaws(row, wrong_parent)


@_rule("parent-numbers", '"1,2,10,0,10,11"', "warning")
def parent_numbers(row: Record) -> Iterator[Fault]:
    """The parents are not numbered n to 2n−2 in the order in which they are made.

    TreeEnc's loader accepts this, but code that follows the format's description does not. The
    fix keeps the tree.
    """
    return _flaws(row, parent_numbers)


@_rule("single-token", example(record(sentence='"Cats"', tree='""')), "warning")
def single_token(row: Record) -> Iterator[Fault]:
    """A sentence has one token, and so the empty encoding.

    That is valid, but the loader silently drops the record.
    """
    for sentence in filter(_is_lone_word, row.sentences):
        message = "The sentence has one token, so the loader silently drops this record."
        yield Fault(*sentence.text.locate(0, len(sentence.text.value)), message)
