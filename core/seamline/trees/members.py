"""Where the keys and values of a JSON object lie in its line, so that edits touch nothing else."""

import json
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from seamline.text import narrowed

JsonObject = dict[str, Any]

_GAP = re.compile(r"[ \t\r\n]*[{:,]?[ \t\r\n]*")
_CHARACTER = re.compile(
    r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.|.",  # A surrogate pair is one character.
    re.DOTALL,
)
_read_value = json.JSONDecoder().raw_decode


def load_object(line: str) -> JsonObject | None:
    """The object that `json.loads` reads from a line, or None. msgspec is faster but stricter."""
    for load in (_load_quickly, json.loads):
        try:
            value = load(line)
        except (ValueError, RecursionError):
            continue
        return value if isinstance(value, dict) else None
    return None


def _load_quickly(line: str) -> Any:
    return msgspec.json.decode(line.encode())


@dataclass(frozen=True)
class Member:
    """One key and its value. The spans are offsets in `line`, and include any quotes."""

    line: str
    key: str
    value: Any
    key_span: tuple[int, int]
    span: tuple[int, int]

    @property
    def written(self) -> str:
        """The value as it is written."""
        return self.line[slice(*self.span)]

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """Where the characters `start:end` of a string are written."""
        return self._offsets[start], self._offsets[end]

    def index_at(self, offset: int) -> int:
        """The character of a string that is written at an offset in the line."""
        return max(bisect_right(self._offsets, offset) - 1, 0)

    def renamed(self, key: str) -> str:
        """The line with another key."""
        return _spliced(self.line, self.key_span, json.dumps(key))

    def changed(self, value: object) -> str:
        """The line with another value. What two strings share at either end keeps its escapes."""
        if isinstance(value, str) and isinstance(self.value, str):
            start, end, text = narrowed(self.value, value)
            return _spliced(self.line, self.locate(start, end), _dumped(text, self.line)[1:-1])
        return _spliced(self.line, self.span, _dumped(value, self.line))

    @cached_property
    def _offsets(self) -> Sequence[int]:
        start, end = self.span[0] + 1, self.span[1] - 1
        if "\\" not in self.written:
            return range(start, end + 1)
        return [*(char.start() for char in _CHARACTER.finditer(self.line, start, end)), end]


def members_of(line: str) -> dict[str, Member]:
    """The members of a valid JSON object, by key. Of a repeated key, the last one counts."""
    members = {}
    at = _after_gap(line, 0)
    while line[at] != "}":
        key, key_end = _read_value(line, at)
        start = _after_gap(line, key_end)
        value, end = _read_value(line, start)
        members[key] = Member(line, key, value, (at, key_end), (start, end))
        at = _after_gap(line, end)
    return members


def with_member(line: str, key: str, value: object) -> str:
    """An object that has members, with a key set. A new key comes last, spaced like the first."""
    members = members_of(line)
    if key in members:
        return members[key].changed(value)
    first = next(iter(members.values()))
    colon = line[first.key_span[1] : first.span[0]]
    comma = ", " if colon.endswith(" ") else ","
    end = max(member.span[1] for member in members.values())
    return _spliced(line, (end, end), comma + json.dumps(key) + colon + _dumped(value, line))


def _after_gap(line: str, at: int) -> int:
    gap = _GAP.match(line, at)
    return gap.end() if gap else at


def _dumped(value: object, line: str) -> str:
    return json.dumps(value, ensure_ascii="\\u" in line)


def _spliced(line: str, span: tuple[int, int], text: str) -> str:
    return line[: span[0]] + text + line[span[1] :]
