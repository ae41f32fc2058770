"""The formats that hold line numbers, from 0, and no text.

[3, 4]:[3]:0.912      beads, Vecalign's: the confidence is optional, and `[]` is an empty side
3⇥3⇥0.912             ladder, hunalign's: the lines used so far, and the next bead's confidence
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from seamline.alignment.beads import Bead
from seamline.errors import SeamlineError
from seamline.parallel.formats.tabular import parse_confidence, render_confidence
from seamline.text import quoted

MAX_LINES = 5_000_000
"""The most lines that a ladder may count on a side; each of them takes memory."""

_NUMBERS = r"\[([0-9,\s]*)\]"
BEAD = re.compile(rf"\s*{_NUMBERS}\s*:\s*{_NUMBERS}\s*(?::\s*(\S+)\s*)?")
RUNG = re.compile(r"\s*([0-9]{1,18})\s+([0-9]{1,18})(?:\s+(\S+))?\s*")

_NUMBER = re.compile("[0-9]{1,18}")


def render_beads(beads: Sequence[Bead]) -> str:
    """One bead a line."""
    lines = (
        f"{list(bead.source)}:{list(bead.target)}{confidence}\n"
        for bead, confidence in zip(beads, _confidences(beads, ":"), strict=True)
    )
    return "".join(lines)


def parse_beads(lines: Sequence[str], name: str) -> dict[int, Bead]:
    """The beads, which may cross or have gaps, by the line of the file that each stands on."""
    return {
        number: Bead(_numbers(match[1]), _numbers(match[2]), confidence)
        for number, match, confidence in _matches(lines, name, BEAD, "a bead, like [0, 1]:[0]")
    }


def render_ladder(beads: Sequence[Bead]) -> str:
    """A rung before each bead, and one at the end."""
    steps = [*ladder_steps(beads), Bead((), ())]
    lines, i, j = [], 0, 0
    for step, confidence in zip(steps, _confidences(steps, "\t"), strict=True):
        lines.append(f"{i}\t{j}{confidence}\n")
        i, j = i + len(step.source), j + len(step.target)
    return "".join(lines)


def parse_ladder(lines: Sequence[str], name: str) -> dict[int, Bead]:
    """The beads between the rungs, by the line of the file that ends each."""
    rungs = [
        (number, int(match[1]), int(match[2]), confidence)
        for number, match, confidence in _matches(lines, name, RUNG, "a rung, like 3 4 0.9")
    ]
    if rungs and rungs[0][1:3] != (0, 0):
        raise SeamlineError(f"{name}:{rungs[0][0]}: a ladder starts with the rung 0 0")
    beads = {}
    for (_, i, j, confidence), (number, next_i, next_j, _) in pairwise(rungs):
        if next_i < i or next_j < j:
            raise SeamlineError(
                f"{name}:{number}: the rung goes back from {i} {j}; ladders only rise"
            )
        if max(next_i, next_j) > MAX_LINES:
            raise SeamlineError(
                f"{name}:{number}: the rung is past the limit of {MAX_LINES:,} lines"
            )
        beads[number] = Bead(tuple(range(i, next_i)), tuple(range(j, next_j)), confidence)
    return beads


def ladder_steps(beads: Sequence[Bead]) -> Iterable[Bead]:
    """The beads as a ladder can hold them: those that cross are joined, and gaps are filled."""
    source = [line for bead in beads for line in bead.source]
    target = [line for bead in beads for line in bead.target]
    in_order = source == list(range(len(source))) and target == list(range(len(target)))
    return beads if in_order else _straightened(beads)


def _straightened(beads: Sequence[Bead]) -> Iterator[Bead]:
    """A rung fits after a bead where all lines so far lie above all lines to come."""
    ends = accumulate(
        (_end(bead) for bead in beads), lambda a, b: (max(a[0], b[0]), max(a[1], b[1]))
    )
    starts = list(
        accumulate(
            (_start(bead) for bead in reversed(beads)),
            lambda a, b: (min(a[0], b[0]), min(a[1], b[1])),
            initial=(MAX_LINES, MAX_LINES),
        )
    )[::-1]
    first = i = j = 0
    for last, (end_i, end_j) in enumerate(ends):
        if max(end_i, end_j) > MAX_LINES:
            raise SeamlineError(f"a ladder cannot count past the limit of {MAX_LINES:,} lines")
        if starts[last + 1][0] < end_i or starts[last + 1][1] < end_j:
            continue
        start_i, start_j = min(starts[first][0], end_i), min(starts[first][1], end_j)
        yield from (Bead((line,), ()) for line in range(i, start_i))
        yield from (Bead((), (line,)) for line in range(j, start_j))
        if (start_i, start_j) != (end_i, end_j):
            lines = tuple(range(start_i, end_i)), tuple(range(start_j, end_j))
            yield Bead(*lines, beads[first].confidence)
        first, i, j = last + 1, end_i, end_j


def _start(bead: Bead) -> tuple[int, int]:
    return min(bead.source, default=MAX_LINES), min(bead.target, default=MAX_LINES)


def _end(bead: Bead) -> tuple[int, int]:
    return max(bead.source, default=-1) + 1, max(bead.target, default=-1) + 1


def _confidences(beads: Sequence[Bead], separator: str) -> list[str]:
    """The last column: on every line or on none. Marker and blank lines are certain."""
    if all(bead.confidence is None for bead in beads):
        return [""] * len(beads)
    values = (1.0 if bead.confidence is None else bead.confidence for bead in beads)
    return [separator + render_confidence(value) for value in values]


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(sorted({int(number) for number in _NUMBER.findall(text)}))


def _matches(
    lines: Sequence[str], name: str, pattern: re.Pattern[str], expected: str
) -> Iterator[tuple[int, re.Match[str], float | None]]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        match = pattern.fullmatch(line)
        confidence = parse_confidence(match[3]) if match and match[3] else None
        if not match or (match[3] and confidence is None):
            raise SeamlineError(f"{name}:{number}: {quoted(line)} is not {expected}")
        yield number, match, confidence
