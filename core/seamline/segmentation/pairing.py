"""Making sure that predictions belong to a gold file, row for row, before they are scored."""

from collections.abc import Sequence
from itertools import compress, repeat
from typing import NamedTuple
from unicodedata import normalize

from seamline.errors import SeamlineError
from seamline.segmentation.dataset import Dataset
from seamline.text import base_letter, counted, quoted


class Paired(NamedTuple):
    """The rows to score: each one's index in the predictions, two splits and gold category."""

    lines: Sequence[int]
    gold: list[str]
    guess: list[str]
    categories: list[str]
    notes: list[str]


class _Table(NamedTuple):
    name: str
    lines: Sequence[int]
    words: list[str]
    splits: list[str]
    categories: list[str]

    def place(self, row: int) -> str:
        return f"{self.name}:{self.lines[row] + 1}"


def pair_rows(gold_file: Dataset, guess_file: Dataset) -> Paired:
    """Pair the rows in order, passing over blank lines, headers and unlabelled gold rows."""
    gold, guess = _table(gold_file), _table(guess_file)
    notes = []
    golds, guesses = gold.splits, guess.splits
    if gold.words != guess.words:
        pairs = enumerate(zip(gold.words, guess.words, strict=False))
        unequal = [row for row, (one, other) in pairs if one != other]
        _refuse_other_rows(gold, guess, unequal)
        if all(_nfc(gold.words[row]) == _nfc(guess.words[row]) for row in unequal):
            golds, guesses = list(map(_nfc, golds)), list(map(_nfc, guesses))
            notes.append("The two files compose their accents differently; both were read as NFC.")
        else:
            rows = counted(len(unequal), "row")
            notes.append(
                f"{_difference(gold, guess, unequal[0])}; the first column differs in {rows}."
            )
    lines, categories = guess.lines, gold.categories
    if unlabelled := golds.count(""):
        where = gold.place(golds.index(""))
        notes.append(f"{where}: {counted(unlabelled, 'row')} without a gold split left out.")
        lines = list(compress(lines, golds))
        guesses, categories = list(compress(guesses, golds)), list(compress(categories, golds))
        golds = list(filter(None, golds))
    if empty := guesses.count(""):
        where = f"{guess.name}:{lines[guesses.index('')] + 1}"
        notes.append(f"{where}: {counted(empty, 'row')} without a prediction scored as wrong.")
    return Paired(lines, golds, guesses, categories, notes)


def _table(dataset: Dataset) -> _Table:
    indices: Sequence[int] = range(len(dataset.lines))
    lines = dataset.lines
    if dataset.layout.header or not all(map(str.strip, lines)):
        indices = [index for index, _ in dataset.rows()]
        lines = [lines[index] for index in indices]
    words, splits, categories = _columns(lines)
    if not any(splits):
        raise SeamlineError(
            f"{dataset.name}: no row has a split in its second column; "
            "a row is a word or sentence, a tab and its split"
        )
    return _Table(dataset.name, indices, words, splits, categories)


def _columns(lines: list[str]) -> list[list[str]]:
    """The first three columns. Rows of one width are split all at once, which is much faster."""
    tabs = set(map(str.count, lines, repeat("\t")))
    if len(tabs) != 1:
        rows = [f"{line}\t\t".split("\t", 3) for line in lines]
        return [[row[at] for row in rows] for at in range(3)]
    fields, width = "\t".join(lines).split("\t"), tabs.pop() + 1
    return [fields[at::width] if at < width else [""] * len(lines) for at in range(3)]


def _refuse_other_rows(gold: _Table, guess: _Table, unequal: list[int]) -> None:
    """First columns are often lower-cased or mangled, so only their plain letters are compared."""
    shared = min(len(gold.words), len(guess.words))
    letters = {row: (_letters(gold.words[row]), _letters(guess.words[row])) for row in unequal}
    different = [row for row, (one, other) in letters.items() if one != other]
    displaced = {letters[row][0]: row for row in reversed(different) if letters[row][0]}
    moved = next((row for row in different if letters[row][1] in displaced), None)
    if len(gold.words) != len(guess.words):
        longer = max(gold, guess, key=lambda table: len(table.words))
        start = (
            _difference(gold, guess, different[0])
            if different
            else f"{longer.place(shared)}: the other file ends before this row"
        )
        raise SeamlineError(
            f"{start}; the gold file has {counted(len(gold.words), 'row')} and the predictions "
            f"have {len(guess.words):,}; score against the file that was segmented, row for row"
        )
    shifted = sum(letters[row][1] in displaced for row in different)
    if 2 * len(different) > shared and 2 * shifted < len(different):
        raise SeamlineError(
            f"{_difference(gold, guess, different[0])}; {len(different):,} of {shared:,} rows "
            "differ, so these are predictions for another file"
        )
    if moved is not None:
        raise SeamlineError(
            f"{_difference(gold, guess, different[0])}; rows are shifted: {guess.place(moved)} "
            f"belongs with {gold.place(displaced[letters[moved][1]])}; restore the gold order"
        )


def _difference(gold: _Table, guess: _Table, row: int) -> str:
    return (
        f"{guess.place(row)}: found {quoted(guess.words[row])} "
        f"where {gold.place(row)} has {quoted(gold.words[row])}"
    )


def _letters(text: str) -> str:
    return "".join(map(base_letter, _nfc(text)))


def _nfc(text: str) -> str:
    return normalize("NFC", text)
