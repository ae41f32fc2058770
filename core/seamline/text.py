"""Lines and characters, as every dataset format here understands them."""

import re
import unicodedata
from functools import cache

LINE_END = re.compile(r"\r\n|\r|\n")

# Control characters, line and paragraph separators, direction overrides and lone surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_EXCERPT_LENGTH = 60


def split_lines(text: str) -> list[str]:
    """Split at LF, CRLF and CR only; `str.splitlines` also splits at characters that rows hold."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    return lines


def printable(text: str) -> str:
    """Make one line safe for a terminal: each control character becomes one visible character."""
    return _UNSAFE.sub(_picture, text)


def _picture(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(ord("␀") + code) if code < ord(" ") else "\N{REPLACEMENT CHARACTER}"


def quoted(text: str) -> str:
    """Quote a piece of the user's text for a message, shortened and safe to print."""
    if len(text) > _EXCERPT_LENGTH:
        text = text[: _EXCERPT_LENGTH - 1] + "…"
    return "“" + printable(text).replace("\t", "⇥") + "”"


def describe(char: str) -> str:
    """Name a character that cannot be told by its looks: `U+00A0 NO-BREAK SPACE`."""
    return f"U+{ord(char):04X} {unicodedata.name(char, '(control character)')}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 row`, `2,000 rows`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


@cache
def base_letter(char: str) -> str:
    """A letter or digit in lower case and without diacritics; empty for any other character."""
    if not char.isalnum():
        return ""
    parts = unicodedata.normalize("NFKD", char).lower()
    letters = [part for part in parts if part.isalnum()]
    return letters[0] if len(letters) == 1 else char


def narrowed(old: str, new: str) -> tuple[int, int, str]:
    """The smallest replacement `old[start:end] = text` that gives `new`."""
    from rapidfuzz.distance import Postfix, Prefix

    start = Prefix.similarity(old, new)
    shared_end = Postfix.similarity(old[start:], new[start:])
    return start, len(old) - shared_end, new[start : len(new) - shared_end]
