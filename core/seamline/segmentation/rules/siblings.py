"""Rules that compare a row with other rows, in its own file and in the files beside it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from seamline.checking.block import Numbers, hashes
from seamline.checking.findings import Fault, Fix, Related
from seamline.checking.kind import Reader
from seamline.checking.rule import Example, Fold, Hits, file_rule, most_rows
from seamline.checking.sheet import Sheet
from seamline.errors import SeamlineError
from seamline.segmentation.names import SPLITS, parse_name, relatives
from seamline.segmentation.rows import Row
from seamline.segmentation.rules.shared import BOTH, WORDS, words_example
from seamline.text import counted, narrowed, quoted


@dataclass(eq=False)
class Sibling:
    """The first column of another file, as hashes."""

    path: Path
    keys: Numbers

    def __post_init__(self) -> None:
        self._sorted = np.sort(self.keys)

    def shares(self, sheet: Sheet, lines: Numbers) -> Numbers:
        """1 for each of a sheet's lines whose first column this file has too."""
        keys = sheet.repeats.keys[lines]
        places = np.searchsorted(self._sorted, keys)
        found: Numbers = (self._sorted.take(places, mode="clip") == keys) & (keys != 0)
        return found


@dataclass
class Siblings:
    """The splits that come before a file's own, and the gold file of an input."""

    earlier: list[Sibling]
    gold: Sibling | None = None


def read_siblings(path: Path, read: Reader) -> Siblings:
    """A leak has one cause, so it is reported once: in the later of the two splits."""
    siblings = Siblings([])
    own = parse_name(path)
    if own is None or own.variant not in ("", "gold"):
        return siblings
    others = relatives(path)
    for split in SPLITS[: SPLITS.index(own.split)]:
        names = [own._replace(split=split, variant=variant) for variant in ("gold", "")]
        found = next((others[name] for name in names if name in others), None)
        siblings.earlier += _read(found, read)
    if gold := _read(others.get(own._replace(variant="gold")), read):
        siblings.gold = gold[0]
    return siblings


def _read(path: Path | None, read: Reader) -> list[Sibling]:
    try:
        lines = read(path) if path else []
    except SeamlineError:
        return []  # The sibling's own check says why it cannot be read.
    keys = hashes([line.partition("\t")[0] for line in lines])
    return [Sibling(path, keys)] if path and lines else []


def _repeated(count: int, sheet: Sheet) -> bool:
    return count > 10 and most_rows(count + 1, sheet)


@file_rule(
    "duplicate-word",
    "warning",
    kinds=WORDS,
    example=words_example("cats\tcat @@s\ncats\tcat @@s", "cats\tcat @@s"),
)
def duplicate_word(sheet: Sheet) -> Iterator[Hits]:
    """A word has a row already.

    It then weighs double in training and scoring. Deleting the repeat is unsafe, because a file
    that goes with this one may count on the line numbers.
    """

    def explain(line: int) -> Fault:
        earlier = sheet.repeats.earlier(line)
        word, text = sheet.row(line).word, sheet.lines[line]
        adds_nothing = text.rstrip("\t") in (word, sheet.lines[earlier])
        return Fault(
            0,
            len(word),
            f"{quoted(word)} is on line {earlier + 1} already.",
            Fix("Delete the repeated row", None, safe=False) if adds_nothing else None,
            Related(earlier, "First here"),
        )

    if not sheet.layout.predictions:
        yield Hits.at(sheet.repeats.duplicates(), explain, fold=Fold(when=_repeated))


@file_rule(
    "conflicting-split",
    "warning",
    kinds=BOTH,
    example=words_example("cats\tcat @@s\ncats\tca @@ts", "cats\tcat @@s"),
)
def conflicting_split(sheet: Sheet) -> Iterator[Hits]:
    """The same word, or the same whole sentence, has another split on an earlier line.

    One token may be split in two ways in different sentences; homonyms are.
    """

    def explain(line: int) -> Fault:
        earlier = sheet.repeats.earlier(line)
        row, other = sheet.row(line), sheet.row(earlier)
        start, end, theirs = (
            _difference(row, other) if sheet.layout.sentences else _whole(row, other)
        )
        subject = "The same sentence" if sheet.layout.sentences else quoted(row.word)
        message = f"{subject} has {quoted(theirs)} on line {earlier + 1}."
        return Fault(start, end, message, related=Related(earlier, "The other split"))

    if not sheet.layout.predictions:
        yield Hits.at(sheet.repeats.conflicts(), explain)


def _whole(row: Row, other: Row) -> tuple[int, int, str]:
    return row.split_start, row.split_end, other.split


def _difference(row: Row, other: Row) -> tuple[int, int, str]:
    """The first word of a sentence's split that the other row splits otherwise."""
    at = row.split_start + narrowed(row.split, other.split)[0]
    for ours, theirs in zip(row.analyses(), other.analyses(), strict=False):
        if max(ours[-1].end, theirs[-1].end) > at or ours[-1].end != theirs[-1].end:
            return ours[0].start, ours[-1].end, other.text[theirs[0].start : theirs[-1].end]
    return _whole(row, other)


@file_rule(
    "leakage",
    "warning",
    kinds=BOTH,
    example=Example(
        "eng.word.dev.tsv",
        "cats\tcat @@s\n",
        "dogs\tdog @@s\n",
        {"eng.word.train.tsv": "cats\tcat @@s\n"},
    ),
)
def leakage(sheet: Sheet) -> Iterator[Hits]:
    """Words of a dev or test file are also in an earlier split, which inflates scores.

    Siblings lie in one folder, and share language and level. Each earlier split gives one
    finding with a count. For sentences it is a hint, because short ones recur by nature.
    """
    for sibling in sheet.neighbours.earlier if sheet.neighbours else ():

        def explain(line: int, sibling: Sibling = sibling) -> Fault:
            word = sheet.row(line).word
            there = int(np.argmax(sibling.keys == sheet.repeats.keys[line]))
            related = Related(there, "Also here", str(sibling.path))
            message = f"{quoted(word)} is also in {sibling.path.name}, line {there + 1}."
            return Fault(0, len(word), message, related=related)

        yield Hits.at(
            np.flatnonzero(sheet.remember(sibling.shares)),
            explain,
            fold=Fold("In all, {rows} leak from there."),
            severity="hint" if sheet.layout.sentences else None,
        )


@file_rule(
    "gold-mismatch",
    "error",
    kinds=BOTH,
    example=Example(
        "eng.word.test.tsv",
        "dogs\tdog @@s\n",
        "cats\tcat @@s\n",
        {"eng.word.test.gold.tsv": "cats\tcat @@s\n"},
    ),
)
def gold_mismatch(sheet: Sheet) -> Iterator[Hits]:
    """An input's first column differs from that of its gold file.

    The official scorer pairs rows by position and never compares them, so predictions made from
    this input would be scored against the wrong words.
    """
    gold = sheet.neighbours and sheet.neighbours.gold
    if not gold or not sheet.lines:
        return
    keys = sheet.repeats.keys
    common = min(len(keys), len(gold.keys))
    lines = np.flatnonzero((keys[:common] != gold.keys[:common]) & (keys[:common] != 0))
    sizes = f"It has {counted(len(gold.keys), 'row')}, and this file has {len(keys):,}."

    def explain(line: int) -> Fault:
        word = sheet.row(line).word
        message = f"{quoted(word)} is not what {gold.path.name} has on this line."
        related = Related(line, "The gold row", str(gold.path))
        uneven = len(keys) != len(gold.keys)
        return Fault(0, len(word), f"{message} {sizes}" if uneven else message, related=related)

    if len(lines):
        yield Hits.at(lines, explain, fold=Fold("In all, {rows} differ."))
    elif len(keys) != len(gold.keys):
        line = min(common, len(keys) - 1)
        message = f"{gold.path.name} does not end where this file does. {sizes}"
        yield Hits.of({line: Fault(0, len(sheet.lines[line]), message)})
