"""Faults to inject into clean records. Each gives a line with its culprit in «guillemets»."""

import json
import re
from typing import NamedTuple

import seamline
from seamline.trees.tasks import task_of
from tests.core.checking.marked import unmarked


def random_tree(words, rng):
    nodes, joins = list(range(len(words))), []
    while len(nodes) > 1:
        at = rng.randrange(len(nodes) - 1)
        joins.append((nodes[at], nodes[at + 1]))
        nodes[at : at + 2] = [len(words) + len(joins) - 1]
    return seamline.Tree(tuple(words), tuple(joins))


class Clean:
    """A record, one of its trees, and one triple of that tree."""

    def __init__(self, line, rng):
        self.line, self.rng, self.task = line, rng, task_of([line])
        self.record = json.loads(line)
        self.text, self.tree = rng.choice(list(zip(self.task.texts, self.task.trees, strict=False)))
        self.encoding = self.record[self.tree]
        self.numbers = self.encoding.split(",")
        self.size = len(self.numbers) // 3 + 1
        self.at = 3 * rng.randrange(self.size - 1)

    def written(self, key, value):
        """The line with a value that is given as marked JSON."""
        return json.dumps({**self.record, key: "\0"}).replace('"\\u0000"', value)

    def encoded(self, numbers):
        return self.written(self.tree, '"' + ",".join(numbers) + '"')

    def number(self, at, new):
        return self.encoded([*self.numbers[:at], f"«{new}»", *self.numbers[at + 1 :]])

    def labelled(self, value):
        return self.task.label and self.written(self.task.label, f"«{value}»")

    def without(self, key):
        return json.dumps({k: v for k, v in self.record.items() if k != key})

    def triples(self):
        return [self.numbers[at : at + 3] for at in range(0, len(self.numbers), 3)]


def _another_child(c):
    at = c.at + c.rng.randrange(2)
    return c.number(at, c.rng.choice([n for n in range(2 * c.size - 1) if n != int(c.numbers[at])]))


def _another_parent(c):
    at = 3 * c.rng.randrange(c.size - 2) + 2
    return c.number(at, c.rng.choice([n for n in range(3 * c.size) if n != int(c.numbers[at])]))


def _swapped(c):
    left, right = c.numbers[c.at : c.at + 2]
    return c.encoded([*c.numbers[: c.at], f"«{right}", f"{left}»", *c.numbers[c.at + 2 :]])


def _crossed(c):
    swap = {"0": str(c.size - 1), str(c.size - 1): "0"}
    return c.encoded([swap.get(number, number) for number in c.numbers])


def _dropped_number(c):
    at = c.rng.randrange(len(c.numbers))
    return c.encoded(c.numbers[:at] + c.numbers[at + 1 :])


def _odd_parents(c):
    numbers = [n if int(n) < c.size else str(int(n) + 100) for n in c.numbers]
    return c.encoded([*numbers[:2], f"«{numbers[2]}»", *numbers[3:]])


def _extra_token(c):
    c.record[c.text] += " more"
    return c.written(c.tree, f'"«{c.encoding}»"')


def _no_break_space(c):
    return c.written(c.text, '"x«\\u00a0»' + json.dumps(c.record[c.text])[1:])


def _one_token(c):
    c.record[c.tree] = ""
    return c.written(c.text, '"«word»"')


def _misspelt(c):
    key = c.rng.choice(c.task.required)
    return c.line.replace(f'"{key}":', f'«"{key[:2]}{key[1:]}"»:')


def _brackets(c):
    brackets = seamline.decode_tree(c.record[c.text], c.encoding).brackets
    return c.written(c.tree, f'"«{json.dumps(brackets)[1:-1]}»"')


class Fault(NamedTuple):
    rules: str
    make: object


FAULTS = {
    "Line cut short": Fault("invalid-json", lambda c: c.line[: c.rng.randrange(1, len(c.line))]),
    "Comma after the record": Fault("invalid-json", lambda c: c.line + "«,»"),
    "Blank line": Fault("blank-line", lambda c: "« »"),
    "Python dict": Fault(
        "python-dict", lambda c: re.sub("'.*?'", r"«\g<0>»", str(c.record), count=1)
    ),
    "Missing key": Fault("missing-key", lambda c: c.without(c.rng.choice(c.task.required))),
    "Misspelt key": Fault("missing-key", _misspelt),
    "Missing tree": Fault("missing-tree missing-key", lambda c: c.without(c.tree)),
    "Empty sentence": Fault("bad-sentence", lambda c: c.written(c.text, '«""»')),
    "Label as a string": Fault("label-type", lambda c: c.labelled('"1"')),
    "Label too low": Fault("label-range", lambda c: c.labelled(c.task.first_label - 1)),
    "Extra token": Fault("tree-size", _extra_token),
    "No-break space": Fault("tree-size", _no_break_space),
    "One token": Fault("single-token", _one_token),
    "Empty encoding": Fault("tree-size", lambda c: c.written(c.tree, '«""»')),
    "Null encoding": Fault("encoding-type", lambda c: c.written(c.tree, "«null»")),
    "List encoding": Fault("encoding-type", lambda c: c.written(c.tree, f"«[{c.encoding}]»")),
    "Brackets": Fault("bracketed-tree", _brackets),
    "Trailing comma": Fault("encoding-syntax", lambda c: c.encoded([c.encoding + "«,»"])),
    "Letter for a digit": Fault("encoding-syntax", lambda c: c.number(c.at, "1O")),
    "Number dropped": Fault("incomplete-triple", _dropped_number),
    "Child out of range": Fault("unknown-child", lambda c: c.number(c.at, 2 * c.size + 5)),
    "Another child": Fault("unknown-child reused-child", _another_child),
    "Another parent": Fault("wrong-parent", _another_parent),
    "Swapped children": Fault("swapped-children", _swapped),
    "Crossing branches": Fault("distant-children swapped-children", _crossed),
    "Top-down order": Fault(
        "top-down-order", lambda c: c.encoded([n for triple in c.triples()[::-1] for n in triple])
    ),
    "Odd parent numbers": Fault("parent-numbers", _odd_parents),
}


def inject(fault, lines, line, rng):
    """Whether a fault is found, found once and by its rule, and underlined as marked.

    None if the record cannot have the fault. An unmarked fault has no one culprit.
    """
    marked = fault.make(Clean(lines[line], rng))
    if not marked:
        return None
    text = "\n".join([lines[line - 1], unmarked(marked), lines[line - 2], ""])
    findings = seamline.check_text(text, "data.json").findings
    once = [f.line for f in findings] == [1] and findings[0].rule in fault.rules.split()
    span = (marked.find("«"), marked.find("»") - 1)
    exact = once and (findings[0].start, findings[0].end) == span if "«" in marked else None
    return any(f.line == 1 for f in findings), once, exact
