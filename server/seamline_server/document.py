"""An open document: its lines, its sheet, and its positions and edits in the client's terms."""

from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlparse

from lsprotocol import types
from pygls.uris import to_fs_path

from seamline.checking.sheet import Sheet
from seamline.settings import Settings
from seamline.text import LINE_END, narrowed, split_lines
from seamline_server.positions import Units

_BOM = "\ufeff"


def path_of(uri: str) -> Path:
    """A file's path; for a document that is no file, such as an untitled one, just its name."""
    parts = urlparse(uri)
    path = to_fs_path(uri) if parts.scheme == "file" else None
    return Path(path or PurePosixPath(unquote(parts.path)).name or "untitled")


class Document:
    """The text of a buffer.

    Attributes:
        lines: As the core reads a file: without ends, and with no empty line after the last end.
        sheet: The checker's state, which shares `lines`. None if the document is no dataset.
    """

    def __init__(self, uri: str, version: int, text: str, units: Units) -> None:
        self.uri = uri
        self.path = path_of(uri)
        self.version = version
        self.settings = Settings()
        self.sheet: Sheet | None = None
        self._units = units
        self._bom = _BOM * text.startswith(_BOM)
        self.lines = split_lines(text.removeprefix(_BOM))
        self._last_line_ended = text[-1:] in ("", "\n", "\r") or not self.lines
        self._newline = end[0] if (end := LINE_END.search(text)) else "\n"

    @property
    def kind(self) -> str | None:
        """The name of the document's kind."""
        return self.sheet.kind.name if self.sheet else None

    def line(self, line: int) -> str:
        """A line's text; empty past the end."""
        return self.lines[line] if line < len(self.lines) else ""

    def locate(self, position: types.Position) -> tuple[int, int]:
        """A client's position as a line and a column. One past the end gives the end."""
        last = len(self.lines) - (not self._last_line_ended)
        if position.line > last:
            return last, len(self.line(last))
        prefix = self._prefix(position.line)
        column = self._units.column(prefix + self.line(position.line), position.character)
        return position.line, max(column - len(prefix), 0)

    def offset(self, line: int, column: int) -> int:
        """A column in the client's units."""
        prefix = self._prefix(line)
        return self._units.offset(prefix + self.line(line), len(prefix) + column)

    def range(self, line: int, start: int, end: int) -> types.Range:
        """Columns `start:end` of a line, for the client."""
        return types.Range(self._position(line, start), self._position(line, end))

    def apply(self, change: types.TextDocumentContentChangeEvent) -> int:
        """Take a client's edit, and give the line on which it starts."""
        whole = types.Range(types.Position(0, 0), types.Position(len(self.lines) + 1, 0))
        edited = getattr(change, "range", whole)
        (first, start), (last, end) = sorted(map(self.locate, (edited.start, edited.end)))
        text = change.text
        if edited is whole:
            self._bom, text = _BOM * text.startswith(_BOM), text.removeprefix(_BOM)
        elif (0, 0) == (edited.start.line, edited.start.character) != (last, edited.end.character):
            self._bom = ""
        text = self.line(first)[:start] + text + self.line(last)[end:]
        new = split_lines(text + "\r\n")  # With a line end, so that an empty last line is kept.
        if last >= len(self.lines) - (not self._last_line_ended):
            self._last_line_ended = not new[-1]
            del new[len(new) - self._last_line_ended :]
        stop = min(last + 1, len(self.lines))
        if self.sheet:
            self.sheet.replace(first, stop, new)
        else:
            self.lines[first:stop] = new
        return first

    def rows_edit(self, changes: Mapping[int, str | None]) -> types.WorkspaceEdit:
        """One edit that gives some lines a new text, or for None deletes them."""
        runs: list[list[int]] = []
        for line in sorted(changes):
            if runs and runs[-1][-1] == line - 1:
                runs[-1].append(line)
            else:
                runs.append([line])
        texts = ([text for line in run if (text := changes[line]) is not None] for run in runs)
        return self._versioned(
            [self._splice(run[0], run[-1] + 1, new) for run, new in zip(runs, texts, strict=True)]
        )

    def splice_edit(self, start: int, stop: int, new: Sequence[str]) -> types.WorkspaceEdit:
        """One edit that replaces `lines[start:stop]`, which must not be empty."""
        return self._versioned([self._splice(start, stop, new)])

    def _splice(self, start: int, stop: int, new: Sequence[str]) -> types.TextEdit:
        if len(new) == 1 == stop - start:
            first, last, text = narrowed(self.lines[start], new[0])
            return types.TextEdit(self.range(start, first, last), text)
        end = self._position(stop - 1, len(self.lines[stop - 1]))
        if not new and (stop < len(self.lines) or self._last_line_ended):
            end = types.Position(stop, 0)
        return types.TextEdit(types.Range(self._position(start, 0), end), self._newline.join(new))

    def _versioned(self, edits: list[types.TextEdit]) -> types.WorkspaceEdit:
        target = types.OptionalVersionedTextDocumentIdentifier(uri=self.uri, version=self.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, edits)])

    def _position(self, line: int, column: int) -> types.Position:
        return types.Position(line, self.offset(line, column))

    def _prefix(self, line: int) -> str:
        return "" if line else self._bom
