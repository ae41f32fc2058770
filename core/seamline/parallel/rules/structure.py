"""Rules on how the two files of a corpus fit together as wholes."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, pairwise, zip_longest

from seamline.checking.findings import Fault, Severity
from seamline.checking.rule import Example, Hits, file_rule
from seamline.checking.sheet import Sheet
from seamline.parallel.corpus import Side, is_blank, parse_corpus
from seamline.parallel.drift import MOST_SLIPS, Slip
from seamline.parallel.rules.comparison import Sides, comparison_of
from seamline.text import counted, quoted

_ALIGN = "`seamline align` pairs them up."
_MARKERS_NAMED = 5

_ENGLISH = [
    "The ferry leaves at 7:40 every morning.",
    "Bring boots!",
    "It carries 120 passengers, the post and whatever the island shop has ordered.",
    "Why do the geese come here?",
]
_GERMAN = [
    "Die Fähre geht jeden Morgen um 7:40.",
    "Bringt Stiefel mit!",
    "Sie befördert 120 Passagiere, die Post und alles, was der Inselladen bestellt hat.",
    "Warum kommen die Gänse hierher?",
]


def _example(bad: list[str]) -> Example:
    bad_text, good, english = ("\n".join(lines) + "\n" for lines in (bad, _GERMAN, _ENGLISH))
    return Example("train.de", bad_text, good, {"train.en": english})


def _sides(sheet: Sheet) -> Sides | None:
    sides = comparison_of(sheet)
    return sides if isinstance(sides, Sides) and sides.lines else None


def _at(sides: Sides, lines: tuple[int, int], message: str, severity: Severity | None) -> Hits:
    """One finding at a source and a target line, of which this file has one."""
    line = min(lines[sides.own], len(sides.lines) - 1)
    related = sides.related(lines[1 - sides.own], "The same place in the other side")
    fault = Fault(0, len(sides.lines[line]), message, related=related, severity=severity)
    return Hits.of({line: fault})


def _sizes(sides: Sides) -> str:
    own, other = counted(len(sides.lines), "line"), len(sides.partner.lines)
    return f"This file has {own}, and {sides.partner_name} has {other:,}."


@file_rule(
    "drift", "warning", kinds=("corpus",), slow=True, example=_example(_GERMAN[:1] + _GERMAN[2:])
)
def drift(sheet: Sheet) -> Iterator[Hits]:
    """Two line-parallel files slip apart, so that the lines from here on do not go together.

    A line was lost, added, joined or broken in one of them. The place is found from the lines'
    lengths, numbers, names and punctuation, usually to within two lines. A slip that a later one
    cancels is found too, though the files are equally long.

    Texts that slip apart again and again were never line-parallel. They get one hint, or none if
    they have markers or lie in two folders, as input to `seamline align` does. They get one
    warning if their names (`train`, `dev`, `test`) or equal sizes promise better.
    """
    if (sides := _sides(sheet)) is None or sides.is_raw:
        return
    slips = sides.slips
    if sides.is_unrelated and not sides.overhang:
        message = (
            f"The lines of this file and of {sides.partner_name} do not go together: their "
            "lengths are unrelated throughout. Was one file shuffled or sorted without the other?"
        )
        yield _at(sides, (0, 0), message, None)
    elif sides.is_line_parallel:
        for slip, following in zip_longest(slips, slips[1:]):
            if slip.offset:
                yield _at(sides, slip[:2], _explained(sides, slip, following), None)
    elif slips and (sides.is_promised or not sides.in_folders):
        count = f"at least {MOST_SLIPS}" if len(slips) == MOST_SLIPS else len(slips)
        more = f", the first of {count} such places" if len(slips) > 1 else ""
        message = (
            f"This file and {sides.partner_name} are not line-parallel: they slip apart at about "
            f"this line{more}. {_sizes(sides)} {_ALIGN}"
        )
        yield _at(sides, slips[0][:2], message, None if sides.is_promised else "hint")


def _explained(sides: Sides, slip: Slip, following: Slip | None) -> str:
    names = ["this file", sides.partner_name]
    longer, shorter = names if (slip.jump > 0) == bool(sides.own) else reversed(names)
    if following is None:
        rest = f"They stay apart to the end. {_sizes(sides)}"
    else:
        state = "slip again" if following.offset else "are in step again"
        rest = f"They {state} at about line {following[sides.own] + 1}."
    cause = f"{longer} has {counted(abs(slip.jump), 'line')} that {shorter} lacks"
    return f"The files slip apart at about this line: {cause}. {rest}"


@file_rule("line-count", "error", kinds=("corpus",), slow=True, example=_example([*_GERMAN, ""]))
def line_count(sheet: Sheet) -> Iterator[Hits]:
    """One of two line-parallel files goes on after the other has ended.

    Training tools stop at this, or drop the rest without a word. A blank line counts like any
    other. Where the difference arises earlier in the files, `drift` names the place instead. For
    short texts, whose names do not promise that they are line-parallel, it is a hint.
    """
    sides = _sides(sheet)
    if sides is None or sides.is_raw or not sides.overhang:
        return
    extra = abs(sides.overhang)
    longer = sides.target if sides.overhang > 0 else sides.source
    is_padding = all(map(is_blank, longer[-extra:]))
    if (sides.slips and not sides.is_line_parallel) or (is_padding and not sides.is_promised):
        return
    ends = len(sides.source) + min(sides.overhang, 0), len(sides.target) - max(sides.overhang, 0)
    name = "this file" if longer is sides.lines else sides.partner_name
    last = "The last line" if extra == 1 else f"The last {extra:,} lines"
    state = ("is blank", "are blank") if is_padding else ("has no partner", "have no partner")
    message = f"{_sizes(sides)} {last} of {name} {state[extra > 1]}."
    if sides.is_line_parallel or is_padding:
        yield _at(sides, ends, message, None)
    elif sides.is_promised or not sides.in_folders:
        yield _at(sides, ends, f"{_sizes(sides)} {_ALIGN}", None if sides.is_promised else "hint")


@file_rule(
    "unmatched-marker",
    "warning",
    kinds=("corpus",),
    slow=True,
    example=Example(
        "target_corpus.txt",
        "# Ferry\nBringt Stiefel mit!\n# Birds\nWarum kommen sie?\n",
        "# Ferry\nBringt Stiefel mit!\nWarum kommen sie?\n",
        {"source_corpus.txt": "# Ferry\nBring boots!\nWhy do they come?\n"},
    ),
)
def unmatched_marker(sheet: Sheet) -> Iterator[Hits]:
    """One side of a raw corpus has a paragraph marker that the other lacks.

    The aligner keeps such a marker, but cannot use it as a boundary. Titles may be translated.
    Where they do not say which marker is the odd one, its place in the text decides.
    """
    if (sides := _sides(sheet)) is None or not sides.has_paragraphs:
        return
    corpus = parse_corpus(sides.source, sides.target)
    both = corpus.source, corpus.target
    ends = len(sides.source), len(sides.target)
    lone: list[tuple[int, tuple[int, int]]] = []
    for start, stop in pairwise([(-1, -1), *corpus.matched, ends]):
        stretches = [range(start[side] + 1, stop[side]) for side in (0, 1)]
        lone += _odd_markers(both, stretches)
    for side, lines in lone[:1] if len(lone) > _MARKERS_NAMED else lone:
        title = quoted(both[side].lines[lines[side]])
        if side == sides.own:
            message = f"The marker {title} has no partner in {sides.partner_name}."
        else:
            message = f"At about this line, {sides.partner_name} has the marker {title}."
        more = f" In all, {len(lone):,} markers have none." if len(lone) > _MARKERS_NAMED else ""
        yield _at(sides, lines, message + more, None)


def _odd_markers(
    both: tuple[Side, Side], stretches: list[range]
) -> list[tuple[int, tuple[int, int]]]:
    """Between two matched markers, those that one side has too many, and where both sides are.

    They are the ones farthest from any marker of the other side, as a share of the text.
    """
    markers = [
        side.marker_lines[slice(*(bisect_left(side.marker_lines, n) for n in (s.start, s.stop)))]
        for side, s in zip(both, stretches, strict=True)
    ]
    if not (surplus := len(markers[1]) - len(markers[0])):
        return []
    more, fewer = (1, 0) if surplus > 0 else (0, 1)
    shares = [_shares(side, lines) for side, lines in zip(both, stretches, strict=True)]
    theirs = [shares[fewer][line - stretches[fewer].start] for line in markers[fewer]]

    def distance(line: int) -> float:
        share = shares[more][line - stretches[more].start]
        return abs(share - theirs[_nearest(theirs, share)]) if theirs else 1

    found = []
    for line in sorted(sorted(markers[more], key=distance)[-abs(surplus) :]):
        share = shares[more][line - stretches[more].start]
        near = stretches[fewer].start + _nearest(shares[fewer], share)
        found.append((more, (near, line) if more else (line, near)))
    return found


def _nearest(ascending: list[float], value: float) -> int:
    at = bisect_left(ascending, value, hi=len(ascending) - 1)
    return min((max(at - 1, 0), at), key=lambda index: abs(ascending[index] - value))


def _shares(side: Side, lines: range) -> list[float]:
    """The share of a stretch's text that lies above each of its lines."""
    sums = [0, *accumulate(len(side.lines[n]) * (side.lines[n][:1] != "#") for n in lines)]
    return [part / max(sums[-1], 1) for part in sums]
