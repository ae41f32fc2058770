"""TreeEnc's three tasks, and the keys of their records."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Task(NamedTuple):
    """The keys of one task, as its loader spells them.

    Attributes:
        trees: The key of each text's tree, for the first so many of `texts`.
        wrapped: The text that stands between `<S>` and `</S>`.
    """

    name: str
    texts: tuple[str, ...]
    trees: tuple[str, ...]
    label: str | None = None
    first_label: int = 0
    wrapped: str | None = None

    @property
    def required(self) -> tuple[str, ...]:
        """The keys that each record must have."""
        return (*self.texts, self.label) if self.label else self.texts


CLASSIFICATION = Task("classification", ("sentence",), ("constituency_tree_encoding",), "label", 1)
RELATION = Task(
    "relation",
    ("sentence1", "sentence2"),
    ("sentence1_binary_encoding", "sentence2_binary_encoding"),
    "gold_label",
)
GENERATION = Task(
    "generation",
    ("source_sentence", "target_sentence"),
    ("parsed_source_sentence",),
    wrapped="target_sentence",
)
TASKS = (CLASSIFICATION, RELATION, GENERATION)

README_SPELLING: Mapping[str, str] = {
    key: key.replace("sentence", "sentence_") for key in (*RELATION.texts, *RELATION.trees)
}
"""How the format's README spells some keys. Its data and its loader do not."""

OPENING, CLOSING = "<S>", "</S>"


def spellings(keys: Iterable[str]) -> list[str]:
    """Some keys, and the README's spellings of them."""
    return [name for key in keys for name in (key, README_SPELLING.get(key)) if name]


def key_pattern(keys: Iterable[str], value: str = "") -> re.Pattern[str]:
    """Finds some keys in text that need not be valid JSON."""
    return re.compile(rf"""["']({"|".join(spellings(keys))})["']\s*:\s*{value}""")


_TASK_OF_KEY = {key: task for task in TASKS for key in spellings(task.texts + task.trees)}
_TELLING_KEY = key_pattern(key for task in TASKS for key in task.texts + task.trees)


def task_of(lines: Iterable[str]) -> Task | None:
    """The task that most of some lines belong to, going by the first telling key of each."""
    votes = Counter(_TASK_OF_KEY[key[1]] for key in map(_TELLING_KEY.search, lines) if key)
    return votes.most_common(1)[0][0] if votes else None
