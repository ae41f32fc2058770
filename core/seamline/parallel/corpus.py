"""The two raw sides of a corpus: which lines are sentences, and which markers belong together."""

import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from seamline.alignment.beads import Point


def is_marker(line: str) -> bool:
    """Whether a line opens a paragraph whatever the other side says: `#`, or `# ` and a title."""
    return line.startswith("# ") or line.rstrip() == "#"


def is_blank(line: str) -> bool:
    """Whether a line holds no text: white space, or hunalign's paragraph sign `<p>`."""
    return line.strip() in ("", "<p>", "<P>")


@dataclass(frozen=True)
class Side:
    """One raw file. Line numbers count from 0; a line in neither list is blank."""

    name: str
    lines: Sequence[str]
    sentence_lines: list[int]
    marker_lines: list[int]

    @cached_property
    def sentences(self) -> list[str]:
        """The text of each sentence, in order."""
        return [self.sentence_at(line) for line in self.sentence_lines]

    def sentence_at(self, line: int) -> str:
        """A line verbatim, but for the empty cells that a spreadsheet leaves after it."""
        return self.lines[line].rstrip("\t")

    def sentences_before(self, line: int) -> int:
        """How many sentences stand above a line: for a sentence's line, that sentence's index."""
        return bisect_left(self.sentence_lines, line)


@dataclass(frozen=True)
class Corpus:
    """Two raw sides, and the line numbers of the markers that certainly belong together."""

    source: Side
    target: Side
    matched: list[Point]

    @property
    def boundaries(self) -> list[Point]:
        """The matched markers as sentence counts: the points that no bead may cross."""
        points = (
            (self.source.sentences_before(i), self.target.sentences_before(j))
            for i, j in self.matched
        )
        return list(dict.fromkeys(points))


def parse_corpus(
    source_lines: Sequence[str],
    target_lines: Sequence[str],
    names: tuple[str, str] = ("source", "target"),
) -> Corpus:
    """Sort the lines of two raw sides into sentences, markers and blanks, and match the markers.

    A line such as `#1` is a marker only where the other side has it in the same paragraph.
    `names` are used in messages.
    """
    source_markers, source_tags = _hash_lines(source_lines)
    target_markers, target_tags = _hash_lines(target_lines)
    matched = _match(source_markers, target_markers, may_be_translated=True)
    tags = _match_tags(source_tags, target_tags, matched)
    return Corpus(
        _side(names[0], source_lines, {*source_markers, *(i for i, _ in tags)}),
        _side(names[1], target_lines, {*target_markers, *(j for _, j in tags)}),
        sorted(matched + tags),
    )


def _side(name: str, lines: Sequence[str], markers: set[int]) -> Side:
    sentences = [i for i, line in enumerate(lines) if i not in markers and not is_blank(line)]
    return Side(name, lines, sentences, sorted(markers))


def _hash_lines(lines: Sequence[str]) -> tuple[dict[int, str], dict[int, str]]:
    """The titles of the markers, and of the other lines that start with `#`, by line number."""
    markers: dict[int, str] = {}
    tags: dict[int, str] = {}
    for number, line in enumerate(lines):
        if line.startswith("#"):
            title = unicodedata.normalize("NFC", " ".join(line.split()))
            (markers if is_marker(line) else tags)[number] = title
    return markers, tags


def _match_tags(
    source: dict[int, str], target: dict[int, str], matched: list[Point]
) -> list[Point]:
    """Match hashtag lines, each within its own paragraph."""
    if not source or not target:
        return []
    paragraphs: dict[int, tuple[dict[int, str], dict[int, str]]] = {}
    for side, tags in enumerate((source, target)):
        starts = [point[side] for point in matched]
        for line, title in tags.items():
            paragraphs.setdefault(bisect_left(starts, line), ({}, {}))[side][line] = title
    found = []
    for left, right in paragraphs.values():
        shared = {*left.values()} & {*right.values()}
        found += _match(
            {line: title for line, title in left.items() if title in shared},
            {line: title for line, title in right.items() if title in shared},
        )
    return found


def _match(
    source: dict[int, str], target: dict[int, str], may_be_translated: bool = False
) -> list[Point]:
    """The line numbers of the titles that can be paired without guessing.

    Five bare `#` against four are left alone: a wrong boundary would spoil whole paragraphs.
    """
    left, right = [*source.values()], [*target.values()]
    anchors = _longest_rise(_unique_in_both(left, right))
    if may_be_translated and len(left) == len(right) and all(i == j for i, j in anchors):
        return list(zip(source, target, strict=True))
    pairs = list(anchors)
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *anchors, (len(left), len(right))]):
        if left[i + 1 : next_i] == right[j + 1 : next_j]:
            pairs += zip(range(i + 1, next_i), range(j + 1, next_j), strict=True)
    source_lines, target_lines = list(source), list(target)
    return sorted((source_lines[i], target_lines[j]) for i, j in pairs)


def _unique_in_both(left: list[str], right: list[str]) -> list[Point]:
    left_counts, right_counts = Counter(left), Counter(right)
    places = {title: j for j, title in enumerate(right) if title != "#"}
    return [
        (i, places[title])
        for i, title in enumerate(left)
        if title in places and left_counts[title] == right_counts[title] == 1
    ]


def _longest_rise(points: list[Point]) -> list[Point]:
    """The most points that rise on the target side too, by patience sorting."""
    ends: list[Point] = []
    before: dict[Point, Point | None] = {}
    for point in points:
        length = bisect_left(ends, point[1], key=lambda end: end[1])
        before[point] = ends[length - 1] if length else None
        ends[length : length + 1] = [point]
    rise = []
    last = ends[-1] if ends else None
    while last:
        rise.append(last)
        last = before[last]
    return rise[::-1]
