"""Rules about a record's keys, texts and label."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

import numpy as np

from seamline.checking.block import Block, Mask, Numbers
from seamline.checking.findings import Fault, Fix
from seamline.checking.rule import Fold, Hits, file_rule, most_rows, row_rule
from seamline.checking.sheet import Sheet
from seamline.text import quoted
from seamline.trees.members import Member, members_of
from seamline.trees.records import LARGEST_LABEL, Layout, Record
from seamline.trees.rules.shared import HABIT, TREES, example, record
from seamline.trees.screens import suspects
from seamline.trees.tasks import (
    CLOSING,
    OPENING,
    README_SPELLING,
    TASKS,
    key_pattern,
    spellings,
    task_of,
)

_KNOWN_KEYS = frozenset(spellings(key for task in TASKS for key in task.texts + task.trees))
_WHOLE_NUMBER = re.compile(r"\s*([0-9]{1,9})(?:\.0*)?\s*")
_WITNESSES = 1000
"""A line that is not treeless has a tree or an error. This many of them are searched for a tree."""

_PAIR = (
    '{"sentence1": "It rains", "sentence2": "We stay", "gold_label": 0, '
    '"sentence1_binary_encoding": "0,1,2", "sentence2_binary_encoding": "0,1,2"}'
)
_TRANSLATION = (
    '{"source_sentence": "It rains", "target_sentence": "%s", "parsed_source_sentence": "0,1,2"}'
)


@row_rule(
    "missing-key",
    "error",
    kinds=TREES,
    screen=lambda block: suspects(block).incomplete,
    fold=HABIT,
    example=example(record().replace("label", "lable")),
)
def missing_key(row: Record) -> Iterator[Fault]:
    """A record lacks a key that its task needs, or has only one of its two trees.

    The loader crashes on it. The file's task is that of most of its records. Where another key
    looks like a misspelling, an unsafe fix renames it.
    """
    if row.fields is None:
        return
    task = row.layout.task
    missing = [key for key in task.required if row.member(key) is None]
    if missing and (own := task_of([row.text])) and own != task:
        message = f"This is a {own.name} record, but the file holds {task.name} records."
        yield Fault(*_first_key(row), message)
        return
    if missing:
        yield _lacking(row, missing, f"each {task.name} record needs {_listed(task.required)}")
    trees = [row.member(key) for key in task.trees]
    if None in trees and (present := next(filter(None, trees), None)):
        lacking = [task.trees[trees.index(None)]]
        yield _lacking(row, lacking, "it needs both trees, or neither", present)


def _first_key(row: Record) -> tuple[int, int]:
    known = (member.key_span for key, member in row.members.items() if key in _KNOWN_KEYS)
    return next(known, (0, len(row.text)))


def _listed(keys: Sequence[str], word: str = "and") -> str:
    *others, last = map(quoted, keys)
    return f"{', '.join(others)} {word} {last}" if others else last


def _lacking(row: Record, keys: Sequence[str], advice: str, at: Member | None = None) -> Fault:
    """The fault of a misspelt key if there is one; else at a member, or at the closing brace."""
    own = {*_KNOWN_KEYS, row.layout.task.label}
    strangers = {name.lower(): m for name, m in row.members.items() if name not in own}
    for key in keys:
        if close := get_close_matches(key, [name for name in strangers if len(name) < 60], n=1):
            typo = strangers[close[0]]
            message = f"The record has no {quoted(key)}; is {quoted(typo.key)} meant to be it?"
            fix = Fix(f"Rename it to {key}", typo.renamed(key), safe=False)
            return Fault(*typo.key_span, message, fix)
    brace = row.text.rindex("}")
    span = at.key_span if at else (brace, brace + 1)
    return Fault(*span, f"The record has no {_listed(keys, 'or')}; {advice}.")


def _treeless(block: Block[Layout]) -> Mask:
    return suspects(block).treeless


def _mention_a_tree(sheet: Sheet, lines: Numbers) -> Numbers:
    tree_key = key_pattern(sheet.layout.task.trees)
    return np.array([bool(tree_key.search(sheet.lines[line])) for line in lines.tolist()], np.int64)


@file_rule(
    "missing-tree",
    "error",
    kinds=TREES,
    marks=_treeless,
    example=example(f'{record()}\n{{"label": 2, "sentence": "Dogs bark"}}'),
)
def missing_tree(sheet: Sheet) -> Iterator[Hits]:
    """A record has no tree, though other records have one.

    Trees are optional, but a model that uses them needs one for every record. `seamline tree add`
    fills them in.
    """

    def explain(line: int) -> Fault:
        return _lacking(sheet.row(line), sheet.layout.task.trees, "other records have their trees")

    if len(treeless := sheet.marked(_treeless)):
        others = np.delete(np.arange(len(sheet.lines)), treeless)[:_WITNESSES]
        if sheet.remember(_mention_a_tree, others).any():
            yield Hits.at(treeless, explain, fold=HABIT)


def _respelled(block: Block[Layout]) -> Mask:
    return suspects(block).respelled


@file_rule(
    "readme-keys",
    "hint",
    kinds=TREES,
    marks=_respelled,
    example=example(_PAIR.replace('"sentence', '"sentence_'), _PAIR),
)
def readme_keys(sheet: Sheet) -> Iterator[Hits]:
    """Relation keys are spelled as in TreeEnc's README: `sentence_1`.

    Its data and its loader use `sentence1`. Both spellings are checked in full.
    """

    def explain(line: int) -> Fault:
        text = mended = sheet.lines[line]
        members = members_of(text)
        wrong = {
            k: name for k, name in README_SPELLING.items() if name in members and k not in members
        }
        for key, name in wrong.items():
            mended = members_of(mended)[name].renamed(key)
        key, name = next(iter(wrong.items()))
        message = f"{quoted(name)} is the README's spelling; the loader reads {quoted(key)}."
        fix = Fix("Spell the keys as the loader does", mended, safe=True)
        return Fault(*members[name].key_span, message, fix)

    yield Hits.at(sheet.marked(_respelled), explain, fold=Fold())


@row_rule(
    "bad-sentence",
    "error",
    kinds=TREES,
    screen=lambda block: suspects(block).wordless,
    fold=HABIT,
    example=example(record(sentence='["I", "like", "cats"]')),
)
def bad_sentence(row: Record) -> Iterator[Fault]:
    """A sentence is empty, or is not a string.

    The loader splits a string at white space. The fix joins a list of tokens. It is unsafe,
    because the tree has not been checked against them.
    """
    for member in filter(None, map(row.member, row.layout.task.texts)):
        value = member.value
        if not isinstance(value, str):
            fix = None
            if isinstance(value, list) and value and all(map(_is_token, value)):
                fix = Fix("Join the tokens", member.changed(" ".join(value)), safe=False)
            message = f"{quoted(member.key)} must be one string, with spaces between its tokens."
            yield Fault(*member.span, message, fix)
        elif not value.strip():
            yield Fault(
                *member.span, f"{quoted(member.key)} is empty; it needs at least one token."
            )


def _is_token(value: object) -> bool:
    return isinstance(value, str) and value.split() == [value]


@row_rule(
    "label-type",
    "error",
    kinds=TREES,
    screen=lambda block: suspects(block).mislabelled,
    fold=HABIT,
    example=example(record(label='"1"')),
)
def label_type(row: Record) -> Iterator[Fault]:
    """A label is not an integer, so the loader crashes on it.

    The fix turns `"1"` or `1.0` into `1`.
    """
    label = row.member(row.layout.task.label)
    if label is None or type(label.value) is int:
        return
    is_text = isinstance(label.value, str)
    number = _WHOLE_NUMBER.fullmatch(label.value if is_text else label.written)
    written = f"the string {quoted(label.value)}" if is_text else quoted(label.written)
    wanted, fix = f"an integer {_allowed(row.layout)}", None
    if number and (value := int(number[1])) in row.layout.labels:
        wanted = f"the integer {value}"
        fix = Fix(f"Change it to {value}", label.changed(value), safe=True)
    yield Fault(*label.span, f"The label must be {wanted}, not {written}.", fix)


def _allowed(layout: Layout) -> str:
    labels = layout.labels
    return f"from {labels.start}" + f" to {labels.stop - 1}" * (labels.stop <= LARGEST_LABEL)


def _a_class_is_off(count: int, sheet: Sheet) -> bool:
    """Labels that count from the wrong number put a whole class out of range."""
    return count >= 50 and 50 * count > len(sheet.lines)


@row_rule(
    "label-range",
    "error",
    kinds=TREES,
    screen=lambda block: suspects(block).mislabelled,
    fold=Fold("{rows} have a label out of range.", _a_class_is_off),
    example=example(record(label="0")),
)
def label_range(row: Record) -> Iterator[Fault]:
    """A label is below the task's first, or outside the `label-range` setting.

    Classification labels count from 1, and relation labels from 0. There is no fix, because
    one row cannot tell whether all labels must shift.
    """
    label = row.member(row.layout.task.label)
    if label and type(label.value) is int and label.value not in row.layout.labels:
        if label.value > LARGEST_LABEL:
            cause = "is too large to be the number of a class"
        elif row.layout.label_range:
            cause = f"is out of range; label-range allows labels {_allowed(row.layout)}"
        else:
            cause = f"is out of range; {row.layout.task.name} labels count {_allowed(row.layout)}"
        yield Fault(*label.span, f"Label {quoted(label.written)} {cause}.")


@row_rule(
    "unwrapped-target",
    "warning",
    kinds=TREES,
    screen=lambda block: suspects(block).unwrapped,
    fold=Fold(when=most_rows),
    example=example(_TRANSLATION % "Es regnet", _TRANSLATION % "<S> Es regnet </S>"),
)
def unwrapped_target(row: Record) -> Iterator[Fault]:
    """A target sentence does not start with the token `<S>` and end with `</S>`.

    A decoder learns from them where to start and stop. The fix is unsafe, because it adds tokens.
    """
    target = row.member(row.layout.task.wrapped)
    if target is None or not isinstance(target.value, str) or not (words := target.value.split()):
        return
    text = target.value
    if words[0] != OPENING:
        start = text.index(words[0])
        span, message = (start, start + len(words[0])), f"start with {quoted(OPENING)}"
    elif words[-1] != CLOSING:
        end = len(text.rstrip())
        span, message = (end - len(words[-1]), end), f"end with {quoted(CLOSING)}"
    else:
        return
    inside = re.sub(r"(?i)^<s>|</s>$", "", text.strip()).strip()
    opened = members_of(target.changed(f"{OPENING} {text[text.index(inside) :]}"))[target.key]
    fix = Fix("Wrap the target", opened.changed(f"{OPENING} {inside} {CLOSING}"), safe=False)
    yield Fault(*target.locate(*span), f"The target must {message}, as a token of its own.", fix)
