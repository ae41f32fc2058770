"""One line of a tree dataset, and what is known of its file."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from seamline.trees.encodings import Flaw, find_flaw, tree_of
from seamline.trees.members import JsonObject, Member, load_object, members_of
from seamline.trees.tasks import CLASSIFICATION, Task, spellings
from seamline.trees.tree import Tree

LARGEST_LABEL = 2**31 - 1
"""Above any count of classes, and within every framework's integers."""


class Layout(NamedTuple):
    """The facts that hold for a whole file.

    Attributes:
        form: `lines` is right. The others are one JSON value over the whole file: an `array`
            with a record on each line, or any other `document`.
    """

    task: Task = CLASSIFICATION
    label_range: tuple[int, int] | None = None
    form: Literal["lines", "array", "document"] = "lines"

    @property
    def labels(self) -> range:
        """The labels that the task and the settings allow."""
        lowest, highest = self.label_range or (self.task.first_label, LARGEST_LABEL)
        return range(max(lowest, self.task.first_label), min(highest, LARGEST_LABEL) + 1)


@dataclass
class Sentence:
    """A text that has words, and the member that holds its tree, if the record has one."""

    text: Member
    tree_key: str
    encoding: Member | None

    @cached_property
    def words(self) -> list[str]:
        """The tokens, split as the loader splits them."""
        return str(self.text.value).split()

    @cached_property
    def flaw(self) -> Flaw | None:
        """What is wrong with an encoding that is a string."""
        if self.encoding is None or not isinstance(self.encoding.value, str):
            return None
        return find_flaw(self.words, self.encoding.value)

    @cached_property
    def tree(self) -> Tree | None:
        """The tree, if the encoding makes one."""
        if self.encoding is None or not isinstance(self.encoding.value, str):
            return None
        return tree_of(self.words, self.encoding.value)


@dataclass
class Record:
    """A line. Each part is read when a rule first asks for it."""

    text: str
    layout: Layout

    @cached_property
    def fields(self) -> JsonObject | None:
        """The line's object; None if it is no JSON object."""
        return load_object(self.text)

    @cached_property
    def members(self) -> dict[str, Member]:
        """The object's members, with their places."""
        try:
            return members_of(self.text) if self.fields else {}
        except (ValueError, RecursionError):  # Nested to within a few levels of the limit.
            return {}

    def member(self, key: str | None) -> Member | None:
        """The member with one of the task's keys, in either spelling."""
        names = spellings([key] if key else [])
        return next((self.members[name] for name in names if name in self.members), None)

    @cached_property
    def sentences(self) -> list[Sentence]:
        """The texts that may have a tree, without those that are missing or hold no word."""
        sentences = []
        for text_key, tree_key in zip(self.layout.task.texts, self.layout.task.trees, strict=False):
            text = self.member(text_key)
            if text and isinstance(text.value, str) and text.value.strip():
                spelled = tree_key.replace(text_key, text.key)
                sentences.append(Sentence(text, spelled, self.member(tree_key)))
        return sentences
