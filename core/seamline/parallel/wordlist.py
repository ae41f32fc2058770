"""A bilingual word list, which gives the lexical method a head start."""

from typing import TYPE_CHECKING

from seamline.errors import SeamlineError
from seamline.files import StrPath, read_file
from seamline.parallel.corpus import is_marker
from seamline.text import quoted

if TYPE_CHECKING:
    from seamline.alignment.table import TranslationTable

_HUNALIGN = " @ "


def read_word_list(path: StrPath, encoding: str = "utf-8") -> "TranslationTable":
    """The table that a list seeds: `source⇥target` a line, or hunalign's `target @ source`.

    A semicolon, a comma or a space will do for the tab where it leaves exactly two columns.
    """
    from seamline.alignment.table import table_from_words

    file = read_file(path, encoding)
    entries = []
    for number, line in enumerate(file.lines(), 1):
        if not line.strip("\t ;,") or (is_marker(line) and _HUNALIGN not in line):
            continue
        entry = parse_entry(line)
        if entry is None:
            raise SeamlineError(
                f"{file.name}:{number}: {quoted(line)} is no entry of a word list; write "
                "source⇥target, or target @ source"
            )
        entries.append(entry)
    return table_from_words(entries)


def parse_entry(line: str) -> tuple[str, str] | None:
    """The source and the target word or phrase of a line. Further tab columns are ignored."""
    line = line.strip()
    if "\t" in line:
        choices = [line.split("\t")[:2]]
    else:
        choices = [line.split(_HUNALIGN)[::-1], line.split(";"), line.split(","), line.split()]
    for cells in choices:
        words = [cell.strip().strip('"') for cell in cells]
        if len(words) == 2 and all(words):
            return words[0], words[1]
    return None
