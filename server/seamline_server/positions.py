"""Between the core's code-point columns and a client's UTF-8, UTF-16 or UTF-32 offsets."""

from bisect import bisect_right
from typing import NamedTuple


class Units(NamedTuple):
    """A position encoding: its codec, and the bytes in one of its code units."""

    codec: str
    size: int

    @classmethod
    def named(cls, encoding: str | None) -> "Units":
        """The units of a negotiated encoding; LSP's default is UTF-16."""
        known = {"utf-8": cls("utf-8", 1), "utf-32": cls("utf-32-le", 4)}
        return known.get(encoding or "", cls("utf-16-le", 2))

    def offset(self, text: str, column: int) -> int:
        """The client's offset for a column of a line."""
        if text.isascii():
            return min(column, len(text))
        return len(text[:column].encode(self.codec, "surrogatepass")) // self.size

    def column(self, text: str, offset: int) -> int:
        """The column for a client's offset. One inside a character gives that character."""
        if text.isascii():
            return min(offset, len(text))
        columns = range(1, min(offset, len(text)) + 1)
        return bisect_right(columns, offset, key=lambda column: self.offset(text, column))
