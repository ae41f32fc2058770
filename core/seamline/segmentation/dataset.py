"""A segmentation file as the segmenter and the scorer read it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from seamline.checking.kind import Source, sample_of
from seamline.errors import SeamlineError
from seamline.files import StrPath, read_file
from seamline.segmentation.kinds import KINDS
from seamline.segmentation.names import parse_name
from seamline.segmentation.rows import MARKER, Layout
from seamline.settings import Settings

_SEPARATORS = {";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}


@dataclass(frozen=True)
class Dataset:
    """The lines of a word-level or sentence-level file, with the name that messages give it."""

    name: str
    lines: list[str]
    layout: Layout

    @classmethod
    def of(cls, lines: list[str], name: str = "<rows>", sentences: bool | None = None) -> "Dataset":
        """Take rows from memory. By default the name, or else the rows, tell their level."""
        sample = sample_of(lines)
        if sentences is None:
            sentences = _holds_sentences(Path(name), sample)
        layout = KINDS[sentences].survey(Source(Path(name), Settings()), sample)
        if layout.separator != "\t":
            raise SeamlineError(
                f"{name}: columns are separated by {_SEPARATORS[layout.separator]}, not by tabs; "
                "save the file as tab-separated text"
            )
        if layout.quoted and layout.labelled:
            raise SeamlineError(
                f"{name}: the fields are in spreadsheet quotes, which this format reads as text; "
                "save the file without quoting"
            )
        in_first = [MARKER in line.partition("\t")[0] for line in sample if MARKER in line]
        if layout.labelled and 2 * sum(in_first) > len(in_first):
            raise SeamlineError(
                f"{name}: the splits are in the first column; put the word or sentence first, "
                "then a tab and its split"
            )
        return cls(name, lines, layout)

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """The index and the fields of each line that is neither blank nor part of a header."""
        for index in range(len(self.layout.header), len(self.lines)):
            if self.lines[index].strip():
                yield index, self.lines[index].split("\t")


def read_dataset(source: StrPath | Dataset, encoding: str = "utf-8") -> Dataset:
    """Read a file, or standard input for `-`. A `Dataset` is returned as it is."""
    if isinstance(source, Dataset):
        return source
    file = read_file(source, encoding)
    return Dataset.of(file.lines(), file.name)


def _holds_sentences(path: Path, sample: list[str]) -> bool:
    if name := parse_name(path):
        return name.level == "sentence"
    spaces = [line.partition("\t")[0].strip().count(" ") for line in sample if line.strip()]
    return 2 * sum(map(bool, spaces)) > len(spaces) and max(spaces) > 1
