"""What a sample of lines says about a file: whether it is a tree dataset, and of what form."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from seamline.files import plain_name
from seamline.trees.members import JsonObject, load_object
from seamline.trees.records import Layout
from seamline.trees.tasks import (
    CLASSIFICATION,
    OPENING,
    TASKS,
    Task,
    key_pattern,
    spellings,
    task_of,
)

_NAME = re.compile(r".+_(?:train|dev|test)\.jsonl?")
_TREE = key_pattern(
    (key for task in TASKS for key in task.trees), r"""(?:u?["'][\s\[]*[-0-9("']|\[|null|None)"""
)
_JSON_LIKE = re.compile(r"""\s*(?:[\[\]{}"']|[0-9]+,?$)""")
_OPENING_LINE = re.compile(r'(?:\[\s*+)?\{?\s*+(?:"[^"]*+"\s*+:\s*+\[)?')
"""The first line of an indented JSON document."""


def survey(sample: Sequence[str], label_range: tuple[int, int] | None = None) -> Layout:
    """The layout of a dataset."""
    return Layout(task_of(sample) or CLASSIFICATION, label_range, _form(sample))


def _form(sample: Sequence[str]) -> Literal["lines", "array", "document"]:
    lines = [text for line in sample if (text := line.strip())]
    if not lines:
        return "lines"
    first, last = lines[0], lines[-1]
    whole = sum(line.lstrip("[ ")[:1] == "{" and line.rstrip(",] ")[-1:] == "}" for line in lines)
    if first[0] == "[" and last[-1] == "]" and (task_of([first]) or _OPENING_LINE.fullmatch(first)):
        return "array" if len(lines) > 1 and whole >= max(len(lines) - 2, 1) else "document"
    if len(lines) > 2 and first[0] == "{" and last[-1] == "}":
        inside_one = _OPENING_LINE.fullmatch(first) and load_object(last) is None
        if inside_one or 2 * sum(line[0] == '"' for line in lines) >= len(lines):
            return "document"
    return "lines"


def resembles(path: Path, sample: Sequence[str]) -> bool:
    """Whether a file is a tree dataset. No name is enough, and no one line has to be sound.

    A tree key settles it. Without trees, the keys are those of many other datasets, so the name
    must fit too, and each label must be one that TreeEnc would take.
    """
    lines = [line for line in sample if line.strip()]
    if not any(line.lstrip()[0] in "[{" for line in lines) or (task := task_of(lines)) is None:
        return False
    if any(map(_TREE.search, lines)):
        like = sum(bool(_JSON_LIKE.match(line) or _TREE.search(line)) for line in lines)
        return 2 * like >= len(lines)
    records = [record for record in map(load_object, lines) if record and _fits(record, task)]
    if 2 * len(records) < len(lines):
        return False
    if task.label is None:
        return any(str(record[task.texts[-1]]).startswith(OPENING) for record in records)
    labels = [record[task.label] for record in records if type(record[task.label]) is int]
    return (
        _NAME.fullmatch(plain_name(path)) is not None
        and 2 * len(labels) > len(records)
        and min(labels) >= task.first_label
    )


def _fits(record: JsonObject, task: Task) -> bool:
    return all(any(name in record for name in spellings([key])) for key in task.required)
