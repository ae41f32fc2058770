"""Picking out the records of a block that a rule must see. Most blocks have none."""

from collections.abc import Iterable
from functools import cached_property, reduce
from itertools import repeat
from operator import is_, or_
from typing import Any, NamedTuple

import msgspec
import numpy as np

from seamline.checking.block import Block, Mask
from seamline.trees.bulk import token_counts, vouched
from seamline.trees.members import JsonObject, load_object
from seamline.trees.records import Layout
from seamline.trees.tasks import CLOSING, OPENING, README_SPELLING

_ABSENT = object()
_decode_object = msgspec.json.Decoder(dict).decode


class _Column(NamedTuple):
    """Each record's value under one key, and their types, of which `object` is `_ABSENT`'s."""

    values: list[Any]
    types: set[type]
    may_be_respelled: bool


class Suspects:
    """The records of a block, by column. Get it with `suspects`, which shares it among rules."""

    def __init__(self, block: Block[Layout]) -> None:
        self._layout = block.layout
        self._task = block.layout.task
        self._none = block.every(False)
        self._columns: dict[str, _Column] = {}
        self.unreadable = self._none
        try:
            self._records: list[JsonObject] = list(
                map(_decode_object, map(str.encode, block.lines))
            )
        except (ValueError, RecursionError):
            loaded = list(map(load_object, block.lines))
            self._records = [record or {} for record in loaded]
            self.unreadable = self._mask(record is None for record in loaded)

    @cached_property
    def incomplete(self) -> Mask:
        """Records that lack a required key, or one tree of two."""
        lacking: Mask = reduce(or_, map(self._absent, self._task.required))
        return lacking | (self._absent(self._task.trees[0]) ^ self._absent(self._task.trees[-1]))

    @cached_property
    def treeless(self) -> Mask:
        """Exactly the records that have no tree key."""
        return self._absent(self._task.trees[0]) & self._absent(self._task.trees[-1])

    @cached_property
    def respelled(self) -> Mask:
        """Exactly the records in which a key has only the README's spelling."""
        mask = self._none
        for key in (*self._task.texts, *self._task.trees):
            if self._column(key).may_be_respelled:
                mask = mask | (self._mask(key not in r for r in self._records) & ~self._absent(key))
        return mask

    @cached_property
    def wordless(self) -> Mask:
        """Records with a text that is blank, or no string."""
        mask = self._none
        for texts in map(self._texts, self._task.texts):
            if not all(map(str.strip, texts)):
                mask = mask | self._mask(not text.strip() for text in texts)
        return mask

    @cached_property
    def mislabelled(self) -> Mask:
        """Records whose label is no integer in the range."""
        if self._task.label is None:
            return self._none
        (labels, types, _), allowed = self._column(self._task.label), self._layout.labels
        if types == {int} and min(labels) in allowed and max(labels) in allowed:
            return self._none
        return self._mask(type(label) is not int or label not in allowed for label in labels)

    @cached_property
    def unwrapped(self) -> Mask:
        """Records whose target may lack its opening or closing token."""
        if self._task.wrapped is None:
            return self._none
        texts = self._texts(self._task.wrapped)
        opened = self._mask(map(str.startswith, texts, repeat(OPENING + " ")))
        return ~(opened & self._mask(map(str.endswith, texts, repeat(" " + CLOSING))))

    @cached_property
    def miscoded(self) -> Mask:
        """Records with a tree that is not surely faultless."""
        mask = self._none
        for text_key, tree_key in zip(self._task.texts, self._task.trees, strict=False):
            if not (absent := self._absent(tree_key)).all():
                sizes = token_counts(self._texts(text_key))
                mask = mask | ~(absent | vouched(self._texts(tree_key), sizes))
        return mask

    def _column(self, key: str) -> _Column:
        if key not in self._columns:
            values = list(map(dict.get, self._records, repeat(key), repeat(_ABSENT)))
            types = set(map(type, values))
            if respelled := key in README_SPELLING and object in types:
                others = self._column(README_SPELLING[key]).values
                values = list(map(dict.get, self._records, repeat(key), others))
                types = set(map(type, values))
            self._columns[key] = _Column(values, types, respelled)
        return self._columns[key]

    def _texts(self, key: str) -> list[str]:
        values, types, _ = self._column(key)
        return values if types == {str} else [v if isinstance(v, str) else "" for v in values]

    def _absent(self, key: str) -> Mask:
        values, types, _ = self._column(key)
        return self._mask(map(is_, values, repeat(_ABSENT))) if object in types else self._none

    def _mask(self, answers: Iterable[bool]) -> Mask:
        return np.fromiter(answers, np.bool_, len(self._none))


def suspects(block: Block[Layout]) -> Suspects:
    """The block's records, read once for all rules."""
    return block.once(Suspects)
