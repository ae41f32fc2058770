"""Rules on single pairs: the rows of an aligned file, or the lines of two line-parallel ones."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import wraps

import numpy as np

from seamline.checking.block import Block, Mask, Numbers, hashes
from seamline.checking.findings import Fault, Fix, Related, Severity
from seamline.checking.rule import Example, FileRule, Hits, file_rule
from seamline.checking.sheet import Sheet
from seamline.parallel.comparing import (
    Clash,
    clashing_numbers,
    clashing_urls,
    is_copied_sentence,
    words_of,
)
from seamline.parallel.recognition import in_one_language
from seamline.parallel.rules.comparison import Pairs, Sides, Table, comparison_of
from seamline.text import counted, quoted

Compared = Table | Sides
PairCheck = Callable[[Compared, Pairs], Mapping[int, Fault]]

_FINISHED = ("corpus", "aligned")
_ANY = (*_FINISHED, "review")
_FEW = 10
_FILE_WIDE_SHARE = 0.2
"""A fault of more than `_FEW` pairs and of this share of all is one finding."""
_BLOCK_LINES = 2048
_DIGIT_WEIGHTS = np.arange(1, 257).reshape(16, 16) ** 5 % 1_000_003
"""An unrelated number for each digit and the one after it."""
_LINES_OF_VOCABULARY = range(200, 2000)
"""From how many lines, at least and at most, a corpus's words are known."""

_SHORT = 15
"""Added to both lengths, since a few characters more or less mean nothing in a short text."""
_LEAST_RATIO = 3.0
_LEAST_DEVIATIONS = 6.0
_SHORTEST_REPEAT = 40
"""In characters of both sides. Shorter pairs, such as “Yes.” and “Ja.”, recur by nature."""

_ROWS = "Tickets are sold on board.\tKarten gibt es an Bord.\nBring boots!\tBringt Stiefel mit!\n"


def pair_rule(
    name: str, severity: Severity, kinds: tuple[str, ...], bad: str, good: str
) -> Callable[[PairCheck], FileRule]:
    """Define a rule that gives faults by line. `bad` and `good` are the last row of its example."""

    def define(check: PairCheck) -> FileRule:
        @wraps(check)
        def on_sheet(sheet: Sheet) -> Iterator[Hits]:
            if (compared := comparison_of(sheet)) and len((pairs := compared.pairs).lines):
                faults = check(compared, pairs)
                is_wide = len(faults) > max(_FEW, _FILE_WIDE_SHARE * len(pairs.lines))
                yield Hits.of(_folded(faults) if is_wide else faults)

        example = Example("ferry.en-de.tsv", f"{_ROWS}{bad}\n", f"{_ROWS}{good}\n")
        return file_rule(name, severity, kinds=kinds, slow=True, example=example)(on_sheet)

    return define


def _folded(faults: Mapping[int, Fault]) -> dict[int, Fault]:
    first = faults[min(faults)]
    message = f"{first.message} In all, {len(faults):,} pairs are like this."
    return {min(faults): first._replace(message=message, fix=None)}


def _among(pairs: Pairs, suspects: Mask) -> Iterator[tuple[int, str, str]]:
    """The line, source and target of each suspect."""
    for index in np.flatnonzero(suspects).tolist():
        yield int(pairs.lines[index]), pairs.source[index], pairs.target[index]


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def _blank(pairs: Pairs) -> Mask:
    """For each side, which of its texts are empty or white space."""
    spaces = [np.fromiter(map(str.isspace, side), np.bool_, len(side)) for side in pairs[1:3]]
    blank: Mask = (pairs.lengths == 0) | np.array(spaces)
    return blank


@pair_rule("empty-side", "warning", _FINISHED, "It rains.\t", "It rains.\tEs regnet.")
def empty_side(compared: Compared, pairs: Pairs) -> dict[int, Fault]:
    """A text has no translation: the other side of its pair is blank.

    An aligner writes such a pair for a sentence that was left out. It is of no use for training.
    In a file with markers, or with `gold` in its name, it is on record on purpose: a hint.
    """
    severity: Severity | None = None
    if isinstance(compared, Table) and compared.is_running_text:
        severity = "hint"
    blank = _blank(pairs)
    faults = {}
    for line, source, _ in _among(pairs, blank[0] != blank[1]):
        empty = bool(source.strip())
        message = f"{compared.name(empty)} is blank, but {compared.name(not empty)} has text."
        faults[line] = compared.fault(line, _sentence(message))._replace(severity=severity)
    return faults


@pair_rule(
    "length-ratio",
    "warning",
    _FINISHED,
    "The ferry carries the post and whatever the island shop has ordered that week.\tJa, gut.",
    "The ferry carries the post.\tDie Fähre bringt die Post.",
)
def length_ratio(compared: Compared, pairs: Pairs) -> dict[int, Fault]:
    """One side of a pair is far too long for the other.

    The usual ratio, and how much it varies, are taken from the file itself, so the rule holds
    for any two scripts. A side must be three times as long as expected, and further off than six
    standard deviations. Most of such a text has no translation, or the lines are misaligned.
    """
    whole = ~_blank(pairs).any(axis=0)
    if not whole.any():
        return {}
    ratio = float(np.median(pairs.lengths[1, whole] / pairs.lengths[0, whole]))
    source, target = pairs.lengths * np.array([[max(ratio, 1)], [max(1 / ratio, 1)]])
    excess = np.log((target + _SHORT) / (source + _SHORT))
    deviation = 1.4826 * np.median(abs(excess[whole]))  # From the median of a normal's sizes.
    limit = max(np.log(_LEAST_RATIO), _LEAST_DEVIATIONS * deviation * (whole.sum() > _FEW))
    faults = {}
    for line, source_text, target_text in _among(pairs, whole & (abs(excess) > limit)):
        if source_text == target_text:
            continue  # A copy has a rule of its own.
        lengths = len(source_text), len(target_text)
        longer = int(lengths[1] > ratio * lengths[0])
        times = (lengths[1] / lengths[0] / ratio) ** (1 if longer else -1)
        message = (
            f"{compared.name(longer)} is {times:.1f} times as long as this corpus would have it: "
            f"{counted(lengths[longer], 'character')}, where {compared.name(1 - longer)} has "
            f"{lengths[1 - longer]:,}."
        )
        faults[line] = compared.fault(line, _sentence(message))
    return faults


@pair_rule(
    "untranslated",
    "warning",
    _ANY,
    "It rains in the north.\tIt rains in the north.",
    "It rains in the north.\tEs regnet im Norden.",
)
def untranslated(compared: Compared, pairs: Pairs) -> dict[int, Fault]:
    """Both sides of a pair hold the same sentence.

    A model that is trained on copies learns to copy. Names, titles, numbers and addresses are
    the same in any language, and are not flagged. Nor is a quotation in a third language, or
    anything in a corpus that rewrites text within one language, such as one of corrections.
    """
    same = np.fromiter(map(operator.eq, pairs.source, pairs.target), np.bool_, len(pairs.lines))
    if not same.any() or (not compared.is_translation and in_one_language(*pairs[1:3])):
        return {}
    message = "Not translated: both sides have the same text."
    known = _vocabulary(pairs, same)
    copies = (line for line, text, _ in _among(pairs, same) if is_copied_sentence(text, known))
    return {line: compared.fault(line, message) for line in copies}


def _vocabulary(pairs: Pairs, same: Mask) -> set[str] | None:
    indices = np.flatnonzero(~same)[: _LINES_OF_VOCABULARY.stop].tolist()
    if len(indices) < _LINES_OF_VOCABULARY.start:
        return None
    return {word for side in pairs[1:3] for index in indices for word in words_of(side[index])}


def _clashes(
    compared: Compared, pairs: Pairs, suspects: Mask, compare: Callable[[str, str], Clash | None]
) -> dict[int, Fault]:
    faults = {}
    for line, source, target in _among(pairs, suspects):
        if clash := compare(source, target):
            said = [f"{compared.name(side)} has {quoted(clash[side][0])}" for side in (0, 1)]
            spans = clash.source.span(), clash.target.span()
            faults[line] = compared.fault(line, _sentence(", but ".join(said) + "."), spans)
    return faults


def _digit_sums(texts: Sequence[str]) -> Numbers:
    """For each text, a number that is 0 without digits, and equal for the same runs of digits."""
    sums = []
    for start in range(0, len(texts), _BLOCK_LINES):
        block = Block(texts[start : start + _BLOCK_LINES], None)
        digits = block.where(str.isdecimal)
        values = block.codes[digits] % 16
        following = np.where(np.diff(digits, append=0) == 1, np.roll(values, -1), 10)
        weights = _DIGIT_WEIGHTS[values, following]
        sums.append(np.bincount(block.line_of(digits), weights, len(block)))
    return np.concatenate(sums).astype(np.int64)


@pair_rule(
    "number-mismatch",
    "hint",
    _ANY,
    "It was built in 1874.\tEr wurde 1974 gebaut.",
    "It was built in 1874.\tEr wurde 1874 gebaut.",
)
def number_mismatch(compared: Compared, pairs: Pairs) -> dict[int, Fault]:
    """The sides of a pair give different numbers for what seems to be the same thing.

    A number on one side alone is not flagged, since the other may spell it out. Nor are other
    digits, separators or powers of ten, a reordered date, the 24-hour clock, or a number next to
    an imperial unit. It is a hint, because a translator may have had other reasons.
    """
    source, target = _digit_sums(pairs.source), _digit_sums(pairs.target)
    suspects = (source != target) & (source > 0) & (target > 0)
    return _clashes(compared, pairs, suspects, clashing_numbers)


@pair_rule(
    "url-mismatch",
    "warning",
    _ANY,
    "Book at https://example.org/ferry now.\tJetzt unter https://example.org/bus buchen.",
    "Book at https://example.org/ferry now.\tJetzt unter https://example.org/ferry buchen.",
)
def url_mismatch(compared: Compared, pairs: Pairs) -> dict[int, Fault]:
    """The sides of a pair give different web addresses.

    In crawled text this marks boilerplate that was paired by mistake. Addresses that differ only
    in a language or a country, such as `/en/` and `/de/`, are not flagged.
    """
    suspects = np.array(["://" in text or "www." in text for text in pairs.source])
    return _clashes(compared, pairs, suspects, clashing_urls)


@pair_rule(
    "duplicate-pair",
    "hint",
    _FINISHED,
    "Tickets are sold on board.\tKarten gibt es an Bord.",
    "It rains.\tEs regnet.",
)
def duplicate_pair(compared: Compared, pairs: Pairs) -> dict[int, Fault]:
    """A pair has a line already, and so weighs double in training and scoring.

    It is a warning in a file named `train`, `dev` or `test`. Running text may well repeat itself,
    and short pairs are never flagged. More than ten repeats are one finding with a count.
    """
    long = np.flatnonzero(
        (pairs.lengths.sum(axis=0) >= _SHORTEST_REPEAT) & pairs.lengths.all(axis=0)
    )
    keys = (hashes(pairs.source) * 31 + hashes(pairs.target))[long]
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    lines, earlier = pairs.lines[long], pairs.lines[long[firsts[groups]]]
    repeats = np.flatnonzero(lines != earlier)
    faults = {}
    for index in repeats[: 1 if len(repeats) > _FEW else None].tolist():
        line, first = int(lines[index]), int(earlier[index])
        more = f" In all, {len(repeats):,} pairs are repeats." if len(repeats) > _FEW else ""
        fault = compared.fault(line, f"The pair is on line {first + 1} already.{more}")
        if isinstance(compared, Table):
            fix = None if more else Fix("Delete the repeated row", None, safe=False)
            fault = fault._replace(fix=fix, related=Related(first, "First here"))
        faults[line] = fault._replace(severity="warning" if compared.is_training_data else None)
    return faults
