"""Turning brackets that were pasted into a dataset into sentences and encodings."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from seamline.trees.brackets import BracketError, brackets_over, parse_brackets, read_brackets
from seamline.trees.members import Member, with_member
from seamline.trees.pointing import sentence_at
from seamline.trees.records import Layout, Record
from seamline.trees.tasks import spellings
from seamline.trees.tree import Side, Tree

_REACH = 1000
"""Pasted lines are looked for this far above and below the cursor."""
_OPENS_VALUE = re.compile(r':\s*"\s*(?=\()')
_CLOSES_VALUE = re.compile(r'\)(?=\s*"\s*[,}])')


class Paste(NamedTuple):
    """The records that take the place of `lines[start:stop]`, and whether they get new words."""

    start: int
    stop: int
    records: list[str]
    rewords: bool


def encode_pasted(
    lines: Sequence[str], layout: Layout, line: int, column: int, binarise: Side
) -> Paste | None:
    """Encode the brackets at a cursor: in a record's sentence or tree, or on lines of their own.

    They may take several lines and hold quotes, so the record need not be valid JSON.
    """
    record = Record(lines[line], layout)
    try:
        if record.fields is not None:
            return _in_record(record, column, binarise, line, line + 1)
        if layout.form != "lines" or not lines[line].strip():
            return None
        start, stop = _pasted_run(lines, line)
        if lines[start].lstrip().startswith("("):
            trees = read_brackets(lines[start:stop], "", binarise, None)
            return Paste(start, stop, [_new_record(tree, layout) for _, tree in trees], True)
        text = " ".join(lines[start:stop])
        opening = _OPENS_VALUE.search(text)
        if opening and (closing := _CLOSES_VALUE.search(text, opening.end())):
            inside = json.dumps(text[opening.end() : closing.end()], ensure_ascii=False)[1:-1]
            record = Record(text[: opening.end()] + inside + text[closing.end() :], layout)
            return _in_record(record, opening.end(), binarise, start, stop)
    except BracketError:
        pass  # The line's finding says what is wrong with it.
    return None


def _pasted_run(lines: Sequence[str], line: int) -> tuple[int, int]:
    """The lines around one, as far as the start and the end of a record, or a blank line."""

    def joined(index: int) -> bool:
        above, below = lines[index - 1].strip(), lines[index].strip()
        return bool(above and below) and not above.endswith("}") and not below.startswith("{")

    start, stop = line, line + 1
    while start > max(line - _REACH, 0) and joined(start):
        start -= 1
    while stop < min(line + _REACH, len(lines)) and joined(stop):
        stop += 1
    return start, stop


def _in_record(record: Record, column: int, binarise: Side, start: int, stop: int) -> Paste | None:
    if not (found := _bracketed(record, column)):
        return None
    text_key, tree_key, brackets = found[0]
    line = record.text
    words = str(text.value).split() if (text := record.members.get(text_key)) else []
    tree = same = brackets_over(words, brackets.value, binarise)
    if tree is None:
        tree = parse_brackets(brackets.value, binarise=binarise)
        line = with_member(line, text_key, tree.sentence)
    return Paste(start, stop, [with_member(line, tree_key, tree.encoding)], same is None)


def _bracketed(record: Record, column: int) -> list[tuple[str, str, Member]]:
    """The members that hold brackets, nearest first, each after the keys of its text and tree."""
    task, found = record.layout.task, []
    current = sentence_at(record, column)
    for text_key, tree_key in zip(spellings(task.texts), spellings(task.trees), strict=False):
        if current and current.text.key == text_key and current.tree:
            continue  # A sentence that fits its tree is text, whatever it starts with.
        for member in map(record.members.get, (tree_key, text_key)):
            if member and isinstance(member.value, str) and member.value.lstrip().startswith("("):
                found.append((text_key, tree_key, member))
    return sorted(found, key=lambda keys: not keys[2].span[0] <= column <= keys[2].span[1])


def _new_record(tree: Tree, layout: Layout) -> str:
    record = {layout.task.texts[0]: tree.sentence, layout.task.trees[0]: tree.encoding}
    return json.dumps(record, ensure_ascii=False)
