"""Correcting an alignment: edits to the lines of a `review` document.

No edit loses, repeats or reorders a sentence, or moves one past a marker of its own side.
A row whose sentences change has no confidence any more, and is no longer confirmed.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Literal, NamedTuple

from seamline.errors import SeamlineError
from seamline.parallel.aligned import Marker, Pair
from seamline.parallel.formats.tabular import CONFIRMED, Malformed, parse_row, render_row

SideName = Literal["source", "target"]
SIDES: tuple[SideName, SideName] = ("source", "target")


class Splice(NamedTuple):
    """`lines[start:stop]` is to become `new`."""

    start: int
    stop: int
    new: list[str]

    def applied_to(self, lines: Sequence[str]) -> list[str]:
        """The whole document after the edit."""
        return [*lines[: self.start], *self.new, *lines[self.stop :]]


class Place(NamedTuple):
    """A sentence of a row: its side, and its index on that side."""

    side: SideName
    sentence: int


class ImpossibleEditError(SeamlineError):
    """The edit makes no sense on this row. The message says why."""


def move_up(lines: Sequence[str], line: int, side: SideName) -> Splice:
    """Give a side's first sentence to the row above or, at a paragraph's start, to a new row."""
    return _move(lines, line, side, -1)


def move_down(lines: Sequence[str], line: int, side: SideName) -> Splice:
    """Give a side's last sentence to the row below or, at a paragraph's end, to a new row."""
    return _move(lines, line, side, +1)


def merge(lines: Sequence[str], line: int) -> Splice:
    """Join a row and the next one."""
    upper = pair_at(lines, line)
    below = _neighbour(lines, line, +1, SIDES)
    if below is None:
        raise ImpossibleEditError("this is the last row of its paragraph; there is none to merge")
    lower = pair_at(lines, below)
    merged = Pair(upper.source + lower.source, upper.target + lower.target)
    return Splice(line, below + 1, [*_rendered(merged), *lines[line + 1 : below]])


def split(lines: Sequence[str], line: int, before: Place | None = None) -> Splice:
    """Make two rows of one, cutting its sides where their lengths agree best.

    If `before` is not the first sentence of its side, it starts the second row.
    """
    pair = pair_at(lines, line)
    source, target = _shares(pair.source), _shares(pair.target)
    if len(pair.source) + len(pair.target) < 2:
        raise ImpossibleEditError("the row has only one sentence, so it cannot be split")
    cuts = [(i, j) for j in range(len(target)) for i in range(len(source))][1:-1]
    if before and before.sentence:
        cuts = [cut for cut in cuts if cut[SIDES.index(before.side)] == before.sentence] or cuts
    i, j = min(cuts, key=lambda cut: abs(source[cut[0]] - target[cut[1]]))
    halves = Pair(pair.source[:i], pair.target[:j]), Pair(pair.source[i:], pair.target[j:])
    return Splice(line, line + 1, _rendered(*halves))


def confirm(lines: Sequence[str], line: int) -> Splice:
    """Confirm a row, or take its confirmation back."""
    verdict = "" if pair_at(lines, line).confirmed else CONFIRMED
    return Splice(line, line + 1, [_with_verdict(lines[line], verdict)])


def confirm_above(lines: Sequence[str], line: int) -> Splice:
    """Confirm every row from the top down to `line`, that one included."""
    new = [
        _with_verdict(text, CONFIRMED) if _awaits_confirming(text) else text
        for text in lines[: line + 1]
    ]
    return difference(lines[: line + 1], new)


def difference(old: Sequence[str], new: Sequence[str]) -> Splice:
    """The shortest splice that turns `old` into `new`."""
    shorter = min(len(old), len(new))
    start = next((i for i in range(shorter) if old[i] != new[i]), shorter)
    kept = next((i for i in range(shorter - start) if old[~i] != new[~i]), shorter - start)
    return Splice(start, len(old) - kept, list(new[start : len(new) - kept]))


def pair_at(lines: Sequence[str], line: int) -> Pair:
    """The pair on a line, which must hold one."""
    row = parse_row(lines[line]) if 0 <= line < len(lines) else None
    if isinstance(row, Malformed):
        raise ImpossibleEditError(f"mend line {line + 1} first: {row.message}")
    if not isinstance(row, Pair):
        raise ImpossibleEditError(f"line {line + 1} holds no pair of sentences")
    return row


def place_at(text: str, offset: int) -> Place:
    """The sentence of a row in which an offset lies. The confidence counts as the target's end."""
    side: SideName = "target" if "\t" in text[:offset] else "source"
    head = parse_row(text[: offset + 1] + "\t")
    passed = len(getattr(head, side)) if isinstance(head, Pair) else 0
    return Place(side, max(passed - 1, 0) if text.count("\t", 0, offset) < 2 else 0)


def _move(lines: Sequence[str], line: int, side: SideName, step: int) -> Splice:
    giver = pair_at(lines, line)
    sentences: tuple[str, ...] = getattr(giver, side)
    if not sentences:
        raise ImpossibleEditError(f"the row has no {side} sentence to move")
    other = _neighbour(lines, line, step, (side,))
    if other is None and len(giver.source) + len(giver.target) == 1:
        edge = "start" if step < 0 else "end"
        raise ImpossibleEditError(f"the sentence is alone at the {edge} of its paragraph already")
    taker = Pair((), ()) if other is None else pair_at(lines, other)
    upper, lower = (taker, giver) if step < 0 else (giver, taker)
    both: tuple[str, ...] = getattr(upper, side) + getattr(lower, side)
    cut = len(getattr(upper, side)) - step
    start, last = sorted((line, line if other is None else other))
    new = [
        *_rendered(_with_side(upper, side, both[:cut])),
        *lines[start + 1 : last],
        *_rendered(_with_side(lower, side, both[cut:])),
    ]
    return Splice(start, last + 1, new)


def _neighbour(lines: Sequence[str], line: int, step: int, sides: Sequence[str]) -> int | None:
    """The line of the next row in a direction, unless a marker of one of `sides` comes first."""
    for other in range(line + step, len(lines) if step > 0 else -1, step):
        row = parse_row(lines[other])
        if isinstance(row, Marker):
            if any(getattr(row, side) for side in sides):
                break
        elif row is not None:
            return other
    return None


def _with_side(pair: Pair, side: SideName, sentences: tuple[str, ...]) -> Pair:
    fresh = Pair(pair.source, pair.target)
    return (
        replace(fresh, source=sentences) if side == "source" else replace(fresh, target=sentences)
    )


def _rendered(*pairs: Pair) -> list[str]:
    return [render_row(pair) for pair in pairs if pair.source or pair.target]


def _shares(sentences: tuple[str, ...]) -> list[float]:
    """How much of a side lies before each place at which it can be cut."""
    sums = [0, *accumulate(map(len, sentences))]
    return [part / sums[-1] for part in sums] if sentences else [0.5]


def _awaits_confirming(text: str) -> bool:
    row = None if text.endswith("\t" + CONFIRMED) and text.count("\t") == 2 else parse_row(text)
    return isinstance(row, Pair) and not row.confirmed


def _with_verdict(text: str, verdict: str) -> str:
    return "\t".join([*text.split("\t")[:2], verdict])
