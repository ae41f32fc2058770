"""Reading the text of an encoding: as a tree, or as one flaw that says why it is none."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from seamline.errors import SeamlineError
from seamline.text import counted, quoted
from seamline.trees.brackets import brackets_over
from seamline.trees.tree import Tree
from seamline.trees.triples import Blame, blame, follow, is_sound

NUMBER = re.compile(r"[+-]?[0-9]+")

_MOST_DIGITS = 18
_FIELD = rf"[ \t]*+[+-]?[0-9]{{1,{_MOST_DIGITS}}}+[ \t]*+"
_GOOD_FIELDS = re.compile(rf"(?:{_FIELD},)*+")
_TUPLES = re.compile(r"[\s(]*[0-9]+, ?[0-9]+,")


class Mend(NamedTuple):
    """A faultless encoding to put in place of a flawed one."""

    title: str
    encoding: str
    safe: bool


class Flaw(NamedTuple):
    """What is wrong with the characters `start:end` of an encoding, and the rule that says so."""

    rule: str
    start: int
    end: int
    message: str
    mend: Mend | None = None


def decode_tree(sentence: str | Sequence[str], encoding: str) -> Tree:
    """The tree that an encoding gives a sentence. A text is split at white space.

    Raises `SeamlineError`, naming the number at fault, if the encoding makes no tree.
    """
    words = tuple(sentence.split() if isinstance(sentence, str) else sentence)
    if not words:
        raise SeamlineError("the sentence is empty; a tree needs at least one word")
    if (tree := tree_of(words, encoding)) is not None:
        return tree
    flaw = find_flaw(words, encoding)
    assert flaw is not None
    raise SeamlineError(f"at character {flaw.start + 1} of the encoding: {flaw.message}")


def tree_of(words: Sequence[str], encoding: str) -> Tree | None:
    """The tree that the loader would build, or None."""
    numbers = _numbers(encoding)
    if numbers is None or len(numbers) != 3 * (len(words) - 1):
        return None
    joins = follow(numbers)
    return None if isinstance(joins, Blame) else Tree(tuple(words), tuple(joins))


def find_flaw(words: Sequence[str], encoding: str) -> Flaw | None:
    """The first cause of trouble in the encoding of one or more words."""
    numbers = _numbers(encoding)
    if numbers is None:
        return _not_numbers(words, encoding)
    if len(numbers) % 3:
        found: Blame | None = _broken_triple(numbers, len(words))
    elif len(numbers) != 3 * (len(words) - 1):
        return Flaw("tree-size", 0, len(encoding), _wrong_size(len(numbers) // 3, len(words)))
    else:
        found = blame(numbers)
    if found is None:
        return None
    places = [match.span() for match in NUMBER.finditer(encoding)]
    mend = None
    if found.repair:
        new = iter(found.repair.numbers)
        renumbered = NUMBER.sub(lambda _: str(next(new)), encoding)
        mend = Mend(found.repair.title, renumbered, found.repair.safe)
    return Flaw(found.rule, places[found.first][0], places[found.last][1], found.message, mend)


def is_faultless(words: Sequence[str], encoding: str) -> bool:
    """Whether no rule would have anything to say about an encoding."""
    numbers = _numbers(encoding)
    return bool(numbers) and is_sound(numbers or (), len(words))


def _numbers(encoding: str) -> list[int] | None:
    if not encoding.strip():
        return []
    return list(map(int, encoding.split(","))) if _GOOD_FIELDS.fullmatch(encoding + ",") else None


def _wrong_size(triples: int, size: int) -> str:
    needed = counted(size - 1, "triple")
    if not triples:
        return f"The encoding is empty, but a sentence of {size:,} tokens needs {needed}."
    return (
        f"The sentence has {counted(size, 'token')} and so needs {needed}, but the encoding has "
        f"{triples:,}, as for {triples + 1:,} tokens."
    )


def _broken_triple(numbers: list[int], size: int) -> Blame:
    """Blame the triple at which the parents fall out of step, or else the numbers left over."""
    whole = range(0, len(numbers) - 2, 3)
    at = next(
        (at for at in whole if not max(numbers[at : at + 2]) < numbers[at + 2] == size + at // 3),
        3 * len(whole),
    )
    cause = "missing" if len(numbers) < 3 * (size - 1) else "one too many"
    message = (
        f"The encoding has {counted(len(numbers), 'number')}, which is no multiple of three; "
        f"a number is {cause} about here. Each triple is left,right,parent."
    )
    return Blame("incomplete-triple", at, min(at + 2, len(numbers) - 1), message)


def _not_numbers(words: Sequence[str], encoding: str) -> Flaw:
    if encoding.lstrip().startswith("(") and not _TUPLES.match(encoding):
        return _brackets(words, encoding)
    good = _GOOD_FIELDS.match(encoding)
    start = good.end() if good else 0
    field = encoding[start:].partition(",")[0]
    end = start + len(field)
    if not field.strip():
        last = end == len(encoding)
        start, end = (start - 1, start) if last else (end, end + 1)
        message = f"No number {'follows' if last else 'comes before'} this comma; delete it."
    elif NUMBER.fullmatch(field.strip(" \t")):
        message = f"{quoted(field.strip())} is far too long to be the number of a node."
    else:
        start, end = _stray(field, start)
        message = f"{quoted(encoding[start:end])} does not belong; write whole numbers and commas."
    separator = ", " if ", " in encoding else ","
    bare = separator.join(re.findall(r"[^\s,;()\[\]]+", re.sub(r"\.0+\b", "", encoding)))
    mend = Mend("Keep only the numbers and the commas between them", bare, safe=True)
    return Flaw("encoding-syntax", start, end, message, mend if is_faultless(words, bare) else None)


def _stray(field: str, offset: int) -> tuple[int, int]:
    """The wrong separator in a field that has one, else all of the field."""
    wrong = re.search(r"[;()\[\]]|(?<=[0-9])\s+(?=[0-9])|[^\S \t]", field)
    if wrong:
        return offset + wrong.start(), offset + wrong.end()
    return offset + len(field) - len(field.lstrip()), offset + len(field.rstrip())


def _brackets(words: Sequence[str], encoding: str) -> Flaw:
    message = "The tree is written in brackets, but the loader reads numbers."
    mend = None
    if (tree := brackets_over(words, encoding, "right")) is None:
        balanced = encoding.count("(") == encoding.count(")")
        message += (
            f" The brackets {'are no tree of this sentence' if balanced else 'do not balance'}."
        )
    elif tree.joins:
        binary = tree == brackets_over(words, encoding, "left")
        mend = Mend("Turn the brackets into an encoding", tree.encoding, safe=binary)
    return Flaw("bracketed-tree", 0, len(encoding), message, mend)
