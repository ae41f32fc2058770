"""The numbers of an encoding: whether they make a tree and, if not, which one is to blame."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from seamline.trees.tree import Join


class Repair(NamedTuple):
    """Numbers that make a tree, with its parents numbered as the format says."""

    title: str
    numbers: list[int]
    safe: bool


class Blame(NamedTuple):
    """What is wrong with the numbers at indices `first` to `last`."""

    rule: str
    first: int
    last: int
    message: str
    repair: Repair | None = None


def follow(numbers: Sequence[int], *, either_way: bool = False) -> list[Join] | Blame:
    """Build the tree as the loader does, which lets a parent take any number that is free.

    The joins are in `Tree`'s numbering. `either_way` lets the right child come first.
    """
    size = _size(numbers)
    free = {leaf: (leaf, leaf, leaf + 1) for leaf in range(size)}  # The node, start and stop.
    joins: list[Join] = []
    for at in range(0, len(numbers), 3):
        if (left := free.pop(numbers[at], None)) is None:
            return _unavailable(numbers, at)
        if (right := free.pop(numbers[at + 1], None)) is None:
            return _unavailable(numbers, at + 1)
        if either_way and right[2] == left[1]:
            left, right = right, left
        if left[2] != right[1]:
            return _not_adjacent(numbers, at, left[1:], right[1:])
        if (parent := numbers[at + 2]) in free:
            cause = f"The number {parent} is taken; this parent is node {size + len(joins)}."
            return Blame("wrong-parent", at + 2, at + 2, cause)
        free[parent] = (size + len(joins), left[1], right[2])
        joins.append((left[0], right[0]))
    return joins


def is_sound(numbers: Sequence[int], size: int) -> bool:
    """Whether the numbers are a faultless tree over `size` words."""
    return (
        len(numbers) == 3 * (size - 1)
        and _first_odd_parent(numbers) is None
        and not isinstance(follow(numbers), Blame)
    )


def blame(numbers: list[int]) -> Blame | None:
    """The one cause of all that is wrong with some whole triples.

    The first number that cannot be followed is often not the wrong one, so the likely slips
    are undone in turn, and the one that leaves a sound tree is named.
    """
    outcome = follow(numbers)
    if not isinstance(outcome, Blame):
        return _odd_parents(numbers, outcome)
    for guess in _SLIPS:
        for found in guess(numbers, outcome):
            if found.repair and is_sound(found.repair.numbers, _size(numbers)):
                return found
    return outcome


def _size(numbers: Sequence[int]) -> int:
    return len(numbers) // 3 + 1


def _flat(joins: Sequence[Join]) -> list[int]:
    return [n for parent, join in enumerate(joins, len(joins) + 1) for n in (*join, parent)]


def _first_odd_parent(numbers: Sequence[int]) -> int | None:
    size = _size(numbers)
    return next((3 * k + 2 for k, parent in enumerate(numbers[2::3]) if parent != size + k), None)


def _odd_parents(numbers: list[int], joins: list[Join]) -> Blame | None:
    if (at := _first_odd_parent(numbers)) is None:
        return None
    size = _size(numbers)
    message = (
        f"This parent should be {size + at // 3}, not {numbers[at]}: parents are numbered "
        f"from {size}, in the order in which they are made."
    )
    repair = Repair("Renumber the parents", _flat(joins), safe=True)
    return Blame("parent-numbers", at, at, message, repair)


def _unavailable(numbers: Sequence[int], at: int) -> Blame:
    child, size = numbers[at], _size(numbers)
    if 0 <= child < size or child in numbers[2:at:3]:
        cause = f"Node {child} has a parent already; each node is a child once."
        return Blame("reused-child", at, at, cause)
    return _unknown(numbers, at, f"the words are 0 to {size - 1}, and a parent must be made first")


def _unknown(numbers: Sequence[int], at: int, advice: str) -> Blame:
    state = "is not made yet" if numbers[at] in numbers[2::3] else "does not exist"
    return Blame("unknown-child", at, at, f"Node {numbers[at]} {state}; {advice}.")


def _not_adjacent(numbers: Sequence[int], at: int, left: Join, right: Join) -> Blame:
    one, other = numbers[at : at + 2]
    if right[1] == left[0]:
        cause = f"Node {one} lies to the right of node {other}; write {other},{one}."
        return Blame("swapped-children", at, at + 1, cause)
    cause = (
        f"Node {one} ends at word {left[1] - 1}, but node {other} begins at word {right[0]}; "
        "the right child must begin just after the left."
    )
    return Blame("distant-children", at, at + 1, cause)


def _top_down(numbers: list[int], stop: Blame) -> Iterator[Blame]:
    children = {numbers[at + 2]: numbers[at : at + 2] for at in range(0, len(numbers), 3)}
    pending = list(children.keys() - numbers[0::3] - set(numbers[1::3]))
    downward: list[int] = []
    while pending and stop.rule == "unknown-child":
        if (parent := pending.pop()) in children:
            downward += [parent, *reversed(children[parent])]
            pending += children.pop(parent)
    if len(downward) == len(numbers) and not isinstance(joins := follow(downward[::-1]), Blame):
        cause = f"Node {numbers[stop.first]} is used before it is made; list the triples bottom-up."
        repair = Repair("Order the triples bottom-up", _flat(joins), safe=True)
        yield Blame("top-down-order", stop.first, stop.last, cause, repair)


def _mistyped_parent(numbers: list[int], stop: Blame) -> Iterator[Blame]:
    if (at := _first_odd_parent(numbers)) is not None:
        size = _size(numbers)
        mended = numbers[:]
        mended[2::3] = range(size, 2 * size - 1)
        cause = f"This parent should be {mended[at]}, not {numbers[at]}."
        yield Blame("wrong-parent", at, at, cause, Repair("Number the parents", mended, False))


def _mistyped_child(numbers: list[int], stop: Blame) -> Iterator[Blame]:
    uses = Counter(numbers[0::3] + numbers[1::3])
    nodes = range(2 * _size(numbers) - 2)
    if len(orphans := set(nodes).difference(uses)) != 1:
        return
    orphan = orphans.pop()
    for at, child in enumerate(numbers):
        if at % 3 < 2 and (uses[child] > 1 or child not in nodes):
            advice = f"node {orphan} has no parent, and fits here"
            if 0 <= child < _size(numbers) + at // 3:
                found = Blame("reused-child", at, at, f"Node {child} is a child twice; {advice}.")
            else:
                found = _unknown(numbers, at, advice)
            mended = [*numbers[:at], orphan, *numbers[at + 1 :]]
            yield found._replace(repair=Repair(f"Change {child} to {orphan}", mended, safe=False))


def _swapped(numbers: list[int], stop: Blame) -> Iterator[Blame]:
    if not isinstance(joins := follow(numbers, either_way=True), Blame):
        yield stop._replace(repair=Repair("Put the left child first", _flat(joins), safe=False))


def _counted_from_one(numbers: list[int], stop: Blame) -> Iterator[Blame]:
    if 1 in numbers:
        at = numbers.index(1)
        repair = Repair("Count from 0", [number - 1 for number in numbers], safe=False)
        cause = "The nodes are numbered from 1, but the first word is 0."
        yield Blame("unknown-child", at, at, cause, repair)


_SLIPS: tuple[Callable[[list[int], Blame], Iterator[Blame]], ...] = (
    _top_down,
    _mistyped_parent,
    _mistyped_child,
    _swapped,
    _counted_from_one,
)
