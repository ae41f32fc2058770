"""Whole files: reading their trees and texts, and giving a dataset new trees."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

from seamline.checking.kind import sample_of
from seamline.errors import SeamlineError
from seamline.text import counted, quoted
from seamline.trees.brackets import Style, read_brackets
from seamline.trees.encodings import decode_tree
from seamline.trees.layout import survey
from seamline.trees.members import JsonObject, load_object, with_member
from seamline.trees.tasks import README_SPELLING, spellings, task_of
from seamline.trees.tree import Shape, Side, Tree, escaped, make_tree

_ENCODED = re.compile(r"[^\t]+\t[ \t]*[0-9]+ *,|[^\s(]+\t\s*$")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Records:
    """The lines of a dataset, for tools that stop at the first record they cannot use."""

    def __init__(self, lines: list[str], name: str) -> None:
        self.lines = lines
        self.name = name
        self.layout = survey(sample_of(lines))
        if self.layout.form != "lines":
            raise SeamlineError(
                f"{name}:1: the file is one JSON document; put one record on each line"
            )

    def __iter__(self) -> Iterator[tuple[int, JsonObject]]:
        """Each record, with its line. Blank lines are passed over."""
        for index, line in enumerate(self.lines):
            if (record := load_object(line)) is not None:
                yield index, record
            elif line.strip():
                raise self.error(index, "the line is no JSON object")

    def texts(self, keys: Collection[str] = ()) -> Iterator[str]:
        """The texts of each record: all, or those under some keys."""
        own = self.layout.task.texts
        for stranger in sorted(set(keys).difference(spellings(own))):
            raise SeamlineError(
                f"{self.name}: there is no text {stranger!r}; use {' or '.join(own)}"
            )
        chosen = [key for key in own if not keys or set(spellings([key])).intersection(keys)]
        for index, record in self:
            for key in chosen:
                yield self.string(index, record, key)

    def string(self, index: int, record: JsonObject, key: str) -> str:
        """The string under a key, in either spelling."""
        value = record.get(_spelled(record, key))
        if not isinstance(value, str):
            raise self.error(index, f"the record has no string under {quoted(key)}")
        if not value.isascii() and _SURROGATE.search(value):
            cause = f"{quoted(key)} holds half of a surrogate pair; mend or delete that \\u escape"
            raise SeamlineError(f"{self.name}:{index + 1}: {cause}")
        return value

    def error(self, index: int, cause: str) -> SeamlineError:
        """The error for a line that the checker has more to say about."""
        advice = "`seamline check --kind trees` says more"
        return SeamlineError(f"{self.name}:{index + 1}: {cause}; {advice}")


def _spelled(record: JsonObject, key: str) -> str:
    other = README_SPELLING.get(key, key)
    return other if key not in record and other in record else key


@contextmanager
def _at(name: str, index: int) -> Iterator[None]:
    try:
        yield
    except SeamlineError as error:
        raise SeamlineError(f"{name}:{index + 1}: {error}") from None


def read_trees(
    lines: list[str],
    name: str = "<text>",
    *,
    binarise: Side = "right",
    style: Style | None = None,
    shape: Shape | None = None,
    only: int | None = None,
) -> Iterator[tuple[int, Tree]]:
    """Each tree in some lines, with the index of the line on which it starts.

    The lines hold a dataset, `sentence<TAB>encoding` rows, or brackets, to which `binarise` and
    `style` apply as in `parse_brackets`. With `shape`, they are sentences to make trees for.
    `only` picks the trees of one line, without reading other rows or records.
    """
    sample = sample_of(lines)
    is_dataset = task_of(line for line in sample if line.lstrip()[:1] in ("{", "[", '"'))
    if not (is_dataset or shape or any(map(_ENCODED.match, sample))):
        trees = read_brackets(lines, name, binarise, style)
        return (found for found in trees if only in (None, found[0]))
    if only is not None:
        lines = [""] * min(only, len(lines)) + lines[only : only + 1]
    return (
        _from_dataset(Records(lines, name), shape) if is_dataset else _from_rows(lines, name, shape)
    )


def _from_rows(lines: Sequence[str], name: str, shape: Shape | None) -> Iterator[tuple[int, Tree]]:
    for index, line in enumerate(lines):
        if line.strip():
            sentence, tab, encoding = line.partition("\t")
            with _at(name, index):
                if not (shape or tab or len(line.split()) == 1):
                    raise SeamlineError(
                        "the line has no tab; write the sentence, a tab and its encoding"
                    )
                tree = (
                    make_tree(sentence, shape)
                    if shape
                    else decode_tree(sentence, encoding.rstrip())
                )
            yield index, tree


def _from_dataset(dataset: Records, shape: Shape | None) -> Iterator[tuple[int, Tree]]:
    task = dataset.layout.task
    for index, record in dataset:
        for text_key, tree_key in zip(task.texts, task.trees, strict=False):
            text = dataset.string(index, record, text_key)
            if shape is None and _spelled(record, tree_key) not in record:
                cause = f"the record has no {quoted(tree_key)}; `seamline tree add` makes one"
                raise SeamlineError(f"{dataset.name}:{index + 1}: {cause}")
            encoding = "" if shape else dataset.string(index, record, tree_key)
            with _at(dataset.name, index):
                tree = make_tree(text, shape) if shape else decode_tree(text, encoding)
            yield index, tree


def add_trees(
    lines: list[str], trees: Shape | Iterable[Tree], name: str = "<text>", *, replace: bool = False
) -> list[str]:
    """A dataset's lines, with a tree for each sentence that has none or, with `replace`, for all.

    `trees` is a shape, or one tree for every sentence in order, those that keep theirs included.
    Everything else in a line stays as it is written.
    """
    dataset = Records(lines, name)
    task = dataset.layout.task
    given = iter(()) if isinstance(trees, str) else iter(trees)
    result = lines[:]
    for index, record in dataset:
        for text_key, tree_key in zip(task.texts, task.trees, strict=False):
            words = dataset.string(index, record, text_key).split()
            with _at(name, index):
                tree = (
                    make_tree(words, trees) if isinstance(trees, str) else _next_for(words, given)
                )
            key = _spelled(record, tree_key)
            if key not in record:
                key = key.replace(text_key, _spelled(record, text_key))
            if replace or record.get(key) in (None, "", []):
                result[index] = with_member(result[index], key, tree.encoding)
    if spare := sum(1 for _ in given):
        cause = f"{counted(spare, 'tree is', 'trees are')} left over after the last sentence"
        raise SeamlineError(f"{name}: {cause}; give one tree for each sentence")
    return result


def _next_for(words: Sequence[str], trees: Iterator[Tree]) -> Tree:
    """Parsers respell some tokens, such as quotes, so only most of the words have to agree."""
    tree = next(trees, None)
    if tree is None:
        raise SeamlineError("the trees end before this sentence; give one tree for each sentence")
    if len(tree.words) != len(words):
        raise SeamlineError(
            f"the sentence has {counted(len(words), 'token')}, but its tree has "
            f"{len(tree.words):,}: {quoted(tree.sentence)}; have the parser keep the tokens"
        )
    pairs = zip(words, tree.words, strict=True)
    if (
        2 * sum(escaped(one).lower() == escaped(other).lower() for one, other in pairs)
        <= len(words) - 1
    ):
        raise SeamlineError(
            f"the next tree is for another sentence, {quoted(tree.sentence)}; give them in order"
        )
    return tree
