"""Read an aligned file of any format, and fill in from the raw sides what the format lacks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Literal

from seamline.alignment.beads import Bead
from seamline.errors import SeamlineError
from seamline.files import StrPath, TextFile, read_file
from seamline.parallel.aligned import AlignedText, Pair, Row
from seamline.parallel.corpus import Corpus
from seamline.parallel.formats import indexed, tabular
from seamline.parallel.formats.catalog import Format, format_of_name
from seamline.parallel.formats.jsonl import parse_jsonl
from seamline.parallel.formats.moses import parse_moses
from seamline.parallel.formats.spreadsheets import undo_spreadsheet
from seamline.parallel.formats.tmx import parse_tmx
from seamline.parallel.languages import Languages, languages_of
from seamline.parallel.matching import SentenceFinder
from seamline.parallel.placing import place, sentence_beads
from seamline.text import counted, quoted

Need = Literal["text", "numbers", "sentences"]
"""What a reader is after: each side's text, its line numbers, or text with sentence boundaries."""

_NO_TEXT: tuple[Format, ...] = ("beads", "ladder")
_NO_BOUNDARIES: tuple[Format, ...] = ("tsv", "tmx", "moses")
_SIDES_HINT = "name the raw sides with --source and --target"
_LINES_SAMPLED = 20
_MOST_STRAY_ROWS = 20


def read_aligned(
    path: StrPath,
    format: Format | None = None,
    *,
    partner: StrPath | None = None,
    corpus: Corpus | None = None,
    needs: Sequence[Need] = ("text",),
    skip_strays: bool = False,
    languages: Languages = (None, None),
    encoding: str = "utf-8",
) -> AlignedText:
    """Read an aligned file. Its format is told from its name and first lines, unless given.

    `partner` is the target file of a `moses` pair. `corpus`, from `read_corpus`, supplies text
    for line numbers, and line numbers and sentence boundaries for text; without it, a format that
    lacks what the caller `needs` is an error. So is a row that is not in `corpus`, unless
    `skip_strays` turns it into a warning.
    """
    file = read_file(path, encoding)
    if partner is not None:
        format, other = "moses", read_file(partner, encoding)
        text = parse_moses(file.lines(), other.lines(), (file.name, other.name))
        text = replace(text, languages=languages_of(path, partner, languages))
    else:
        format = format or _detect(file)
        text = _parse(file, format, languages)
    if corpus is None:
        _require(needs, format, file.name)
        return text
    if format in _NO_TEXT:
        placed = _fill_in_text(text, corpus, file.name)
    else:
        raw_text = format in _NO_BOUNDARIES and "sentences" in needs
        placed = _find_in_corpus(text, corpus, file.name, raw_text, skip_strays)
    named = languages_of(corpus.source.name, corpus.target.name, text.languages)
    return replace(placed, languages=named, warnings=[*text.warnings, *placed.warnings])


def _require(needs: Sequence[Need], format: Format, name: str) -> None:
    if format in _NO_TEXT and set(needs) - {"numbers"}:
        raise SeamlineError(f"{name}: {format} holds line numbers and no text; {_SIDES_HINT}")
    if format in _NO_BOUNDARIES and "numbers" in needs:
        raise SeamlineError(f"{name}: {format} does not say where sentences end; {_SIDES_HINT}")


def _detect(file: TextFile) -> Format:
    """A `.tsv` or `.txt` name says little, so there the first lines decide."""
    named = format_of_name(file.name)
    if named and named != "tsv":
        return named
    sample = [line[0] for line in islice(re.finditer(r"\S[^\r\n]*", file.text), _LINES_SAMPLED)]
    if not sample:
        return named or "beads"
    if not named and sample[0].startswith(("<?xml", "<tmx", "<!DOCTYPE tmx")):
        return "tmx"
    if not named and sample[0].startswith('{"'):
        return "jsonl"
    if 2 * sum(bool(indexed.BEAD.fullmatch(line)) for line in sample) >= len(sample):
        return "beads"
    if sample[0].split()[:2] == ["0", "0"] and all(map(indexed.RUNG.fullmatch, sample)):
        return "ladder"
    return "review" if any(map(_is_review_row, file.lines())) else "tsv"


def _is_review_row(line: str) -> bool:
    """Whether a line has three columns, and something that `tsv` with a stray tab would not."""
    row = tabular.parse_row(line.replace('"', "")) if line.count("\t") >= 2 else None
    return isinstance(row, Pair) and (row.certainty is not None or tabular.JOINER in line)


def _parse(file: TextFile, format: Format, languages: Languages) -> AlignedText:
    match format:
        case "tmx":
            return parse_tmx(file.text, file.name, languages)
        case "tsv" | "review":
            lines, warnings = undo_spreadsheet(file.lines(), file.name)
            text = tabular.parse_rows(lines, file.name, review=format == "review")
            text = replace(text, warnings=warnings)
        case "jsonl":
            text = parse_jsonl(file.lines(), file.name)
        case "beads":
            text = _without_text(indexed.parse_beads(file.lines(), file.name))
        case "ladder":
            text = _without_text(indexed.parse_ladder(file.lines(), file.name))
        case "moses":
            raise SeamlineError(f"{file.name}: moses is two files; name the target's after it")
        case _:
            raise SeamlineError(f"{file.name}: {format} is written for people, and is not read")
    return replace(text, languages=languages)


def _without_text(numbered: dict[int, Bead]) -> AlignedText:
    beads = {number: bead for number, bead in numbered.items() if bead.source or bead.target}
    rows = [
        Pair(("",) * len(b.source), ("",) * len(b.target), b.confidence) for b in beads.values()
    ]
    return AlignedText(rows, list(beads.values()), file_lines=list(beads))


def _fill_in_text(text: AlignedText, corpus: Corpus, name: str) -> AlignedText:
    beads = text.beads or ()
    for number, bead in zip(text.file_lines, beads, strict=True):
        for side, lines in ((corpus.source, bead.source), (corpus.target, bead.target)):
            if lines and lines[-1] >= len(side.lines):
                raise SeamlineError(
                    f"{name}:{number}: {side.name} has {counted(len(side.lines), 'line')}, so "
                    f"there is no line {lines[-1]} counting from 0; are these the right sides?"
                )
    return place(sentence_beads(beads, corpus), corpus)


def _find_in_corpus(
    text: AlignedText, corpus: Corpus, name: str, raw_text: bool, skip_strays: bool
) -> AlignedText:
    """Give each pair its line numbers and, with `raw_text`, the sides' own sentences."""
    found, warnings = _locate(text, corpus, name, skip_strays)
    placed = place([bead for _, bead in found], corpus)
    written = (pair for pair, _ in found)
    rows: list[Row] = []
    edited = 0
    for row in placed.rows:
        if isinstance(row, Pair):
            pair = next(written)
            edited += _cells(row) != _cells(pair)
            row = replace(pair, source=row.source, target=row.target) if raw_text else pair
        rows.append(row)
    if raw_text and edited:
        warnings.append(
            f"{name}: the wording of {counted(edited, 'row')} differs from the raw sides, whose "
            "sentences are used"
        )
    return replace(placed, rows=rows, warnings=[*warnings, *placed.warnings])


def _cells(pair: Pair) -> tuple[str, str]:
    return " ".join(pair.source), " ".join(pair.target)


def _locate(
    text: AlignedText, corpus: Corpus, name: str, skip_strays: bool
) -> tuple[list[tuple[Pair, Bead]], list[str]]:
    """Each pair with its sentence indices, and a warning for each that was skipped."""
    source, target = (
        SentenceFinder(corpus.source.sentences),
        SentenceFinder(corpus.target.sentences),
    )
    markers = {(corpus.source.lines[i], corpus.target.lines[j]) for i, j in corpus.matched}
    found: list[tuple[Pair, Bead]] = []
    strays: list[str] = []
    for number, row in zip(text.file_lines, text.rows, strict=True):
        if not isinstance(row, Pair) or (cells := _cells(row)) in markers:
            continue
        left, right = source.find(cells[0]), target.find(cells[1])
        if left is not None and right is not None:
            found.append((row, Bead(left, right, row.certainty)))
            continue
        cell, side = (cells[0], corpus.source) if left is None else (cells[1], corpus.target)
        strays.append(f"{name}:{number}: nothing like {quoted(cell)} is left in {side.name}")
        if not skip_strays or len(strays) > _MOST_STRAY_ROWS + len(found):
            break
    if strays and (not skip_strays or len(strays) > len(found)):
        raise SeamlineError(
            f"{strays[0]}; remove the row if it is a title, or check that the sides are the right "
            "ones, in the right order"
        )
    return found, [f"{stray}; the row is skipped" for stray in strays]
