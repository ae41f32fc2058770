"""What the rules for tree datasets have in common."""

from seamline.checking.rule import Example, Fold, most_rows
from seamline.checking.sheet import Sheet

TREES = ("trees",)

_FEW_ROWS = 10


def _habit(count: int, sheet: Sheet) -> bool:
    return count > _FEW_ROWS and most_rows(count, sheet)


HABIT = Fold(when=_habit)
"""For a fault that is a slip in a few rows, and the work of a program in most of a file."""


def record(sentence: str = '"I like cats"', tree: str = '"1,2,3,0,3,4"', label: str = "1") -> str:
    """A line for an example, from the JSON of its values."""
    return f'{{"label": {label}, "sentence": {sentence}, "constituency_tree_encoding": {tree}}}'


def example(bad: str, good: str = record()) -> Example:
    """An example that needs only one dataset file."""
    return Example("pets_dev.json", bad + "\n", good + "\n")
