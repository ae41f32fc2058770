"""Rules about a row's columns."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Indel

from seamline.checking.block import Block, Mask
from seamline.checking.findings import Fault, Fix
from seamline.checking.rule import Fold, Hits, Stage, file_rule, most_rows, row_rule
from seamline.checking.sheet import Sheet
from seamline.segmentation.likeness import letters
from seamline.segmentation.rows import CATEGORY, MARKER, Layout, Row
from seamline.segmentation.rules.shared import BOTH, WORDS, category_bits, fix_to, words_example
from seamline.text import counted, quoted

_SEPARATORS = {" ": "space", ";": "semicolon", ",": "comma", "|": "vertical bar"}
_CLOSING_CATEGORY = re.compile(r"[ ;,|]+([01]{3})$")
_QUOTED = re.compile(r'"((?:[^"]|"")+)"')
_CATEGORIES = frozenset(f"{bits:03b}" for bits in range(8))
_BITS = "three bits, for inflection, derivation and compounding, such as 010"


@row_rule(
    "header-row",
    "error",
    kinds=BOTH,
    stage=Stage.SHAPE,
    screen=lambda block: block.containing(*(f"\n{line}\n" for line in block.layout.header)),
    fold=Fold("The heading takes {rows}."),
    example=words_example("word\tsegmentation\ncats\tcat @@s", "cats\tcat @@s"),
)
def header_row(row: Row) -> Iterator[Fault]:
    """The file starts with a title or column names.

    The format has no header, so tools train on it and score it as a row.
    """
    if row.text in row.layout.header:
        fix = Fix("Delete the heading", None, safe=False)
        yield Fault(0, len(row.text), "The format has no header; start with the first row.", fix)


def _maybe_untabbed(block: Block[Layout]) -> Mask:
    layout = block.layout
    telling = layout.separator != "\t" or (layout.labelled and not layout.categories)
    if not (short := block.tabs < 2).any():
        return short
    ends = block.codes.take(block.starts + block.lengths - 1)
    suspects: Mask = short & ((ends == ord("0")) | (ends == ord("1")))
    if (single := block.tabs == 0).any():
        suspects |= single & block.containing(*(_SEPARATORS if telling else [MARKER]))
    return suspects


@row_rule(
    "missing-tab",
    "error",
    kinds=BOTH,
    stage=Stage.SHAPE,
    screen=_maybe_untabbed,
    fold=Fold(when=most_rows),
    example=words_example("unlock un @@lock", "unlock\tun @@lock"),
)
def missing_tab(row: Row) -> Iterator[Fault]:
    """Spaces, a semicolon or a comma stand where a tab should separate two columns.

    Tools split at tabs only. The fix is unsafe, because it has to guess where a column ends.
    """
    if len(row.fields) > 2 or not (gaps := _gaps(row)):
        return
    mended = row.text
    for start, end in reversed(gaps):
        mended = mended[:start] + "\t" + mended[end:]
    start, end = gaps[0]
    name = _SEPARATORS[row.text[start:end].strip()[:1] or " "]
    fix = fix_to(row, mended, "Separate the columns with tabs", guess=True)
    yield Fault(start, end, f"A {name} stands between the columns; use a tab.", fix)


def _gaps(row: Row) -> list[tuple[int, int]]:
    """Where tabs are missing from a row of one or two fields."""
    layout = row.layout
    closing = None if layout.sentences else _CLOSING_CATEGORY.search(row.text)
    if len(row.fields) == 1:
        gap = _word_gap(row.text[: closing.start() if closing else None], layout, bool(closing))
        return [gap] + ([(closing.start(), closing.start(1))] if closing else []) if gap else []
    if not layout.sentences and row.split in _CATEGORIES and row.split not in row.word:
        return [gap] if (gap := _word_gap(row.word, layout, True)) else []
    if closing and closing.start() > row.split_start and closing[1] not in row.word:
        return [(closing.start(), closing.start(1))]
    return []


def _word_gap(text: str, layout: Layout, before_category: bool) -> tuple[int, int] | None:
    """The separator at which a text without a tab reads best as a word and its split."""
    marker = text.find(MARKER)
    separator = layout.separator if layout.separator != "\t" else "[ ;,|]"
    pattern = rf" *{separator if len(separator) > 1 else re.escape(separator)} *"
    gaps = [gap.span() for gap in re.finditer(pattern, text[:marker] if marker > 0 else text)]
    gaps = [(start, end) for start, end in gaps if start > 0 and end < len(text)]
    if marker < 0 and layout.separator == "\t":
        # Without a marker, only a word that is written twice tells; it may also be an entry.
        telling = before_category or (layout.labelled and not layout.categories)
        return next((g for g in gaps if telling and text[: g[0]] == text[g[1] :]), None)
    if len(gaps) < 2:
        return gaps[0] if gaps else None
    middle = len(text.replace(MARKER, "")) / 2
    return max(
        sorted(gaps, key=lambda gap: abs(gap[0] - middle))[:8],
        key=lambda gap: (
            Indel.normalized_similarity(letters(text[: gap[0]]), letters(text[gap[1] :])),
            Indel.normalized_similarity(text[: gap[0]], text[gap[1] :]),
        ),
    )


def _maybe_swapped(block: Block[Layout]) -> Mask:
    if MARKER not in "".join(block.column(0)):
        return block.containing("\n0", "\n1")
    return block.tabs > 0


@row_rule(
    "column-order",
    "error",
    kinds=BOTH,
    stage=Stage.SHAPE,
    screen=_maybe_swapped,
    fold=Fold(when=lambda count, sheet: 3 * count > len(sheet.lines)),
    example=words_example("cat @@s\tcats", "cats\tcat @@s"),
)
def column_order(row: Row) -> Iterator[Fault]:
    """The split or the category stands in the first column, where the word belongs."""
    if not row.split:
        return
    category_first = row.word in _CATEGORIES and row.category not in (*_CATEGORIES, "")
    if category_first or (MARKER in row.word and MARKER not in row.split):
        fields = sorted(row.fields, key=lambda field: (field in _CATEGORIES, MARKER in field))
        what = "category" if category_first else "split"
        fix = fix_to(row, "\t".join(fields), "Put the columns in order", guess=True)
        message = f"The {what} comes first; the order is word, split, category."
        yield Fault(0, len(row.word), message, fix if fields != row.fields else None)


@row_rule(
    "spreadsheet-quotes",
    "error",
    kinds=BOTH,
    stage=Stage.SHAPE,
    screen=lambda block: block.every() if block.layout.quoted else block.containing('""'),
    fold=Fold(),
    example=words_example('"5"""\t"5 @@"""', '5"\t5 @@"'),
)
def spreadsheet_quotes(row: Row) -> Iterator[Fault]:
    """A spreadsheet or CSV writer has put quotes round fields, and doubled those inside.

    The format has no quoting, so these quotes become part of the words.
    """
    inner = [_QUOTED.fullmatch(field) for field in row.fields]
    wrapped = [bool(match and (row.layout.quoted or '""' in match[1])) for match in inner]
    if any(wrapped):
        fields = [
            match[1].replace('""', '"') if match else field
            for match, field in zip(inner, row.fields, strict=True)
        ]
        first = wrapped.index(True)
        start = sum(len(field) + 1 for field in row.fields[:first])
        yield Fault(
            start,
            start + len(row.fields[first]),
            "The field is quoted as in CSV; this format has no quoting.",
            fix_to(row, "\t".join(fields), "Remove the quoting", guess=True),
        )


@row_rule(
    "empty-word",
    "error",
    kinds=BOTH,
    stage=Stage.SHAPE,
    screen=lambda block: block.containing("\n\t", "\n "),
    example=words_example("\tcat @@s", "cats\tcat @@s"),
)
def empty_word(row: Row) -> Iterator[Fault]:
    """The first column is empty, or the row is indented with a tab."""
    if not row.word.strip(" "):
        rest = row.text.lstrip(" \t")
        indented = "\t" in rest.rstrip("\t") and MARKER not in rest.partition("\t")[0]
        indented = indented and rest.split("\t")[1] not in _CATEGORIES
        fix = fix_to(row, rest, "Remove the indent", guess=True) if indented else None
        noun = "sentence" if row.layout.sentences else "word"
        yield Fault(0, row.split_start, f"The first column is empty; it must hold the {noun}.", fix)


@row_rule(
    "column-count",
    "error",
    kinds=BOTH,
    stage=Stage.SHAPE,
    screen=lambda block: (block.tabs > 2 - block.layout.sentences) | block.containing("\t\t"),
    fold=Fold(when=most_rows),
    example=words_example("cats\tcat\t@@s\t100", "cats\tcat @@s\t100"),
)
def column_count(row: Row) -> Iterator[Fault]:
    """A row has more columns than the format, or an empty split before a category.

    A sentence row has two columns. A word row has two, or three with its category.
    """
    most = 2 if row.layout.sentences else 3
    fields = row.text.rstrip("\t").split("\t")
    filled = [field for field in fields if field]
    if len(fields) == 3 and not row.split and CATEGORY.fullmatch(row.category):
        message = "The split is empty, though the row has a category; write the split here."
        yield Fault(len(row.word), row.split_start + 1, message)
    elif len(fields) > most or len(filled) < len(fields):
        shape = "sentence⇥split" if row.layout.sentences else "word⇥split or word⇥split⇥category"
        message = f"The row has {counted(len(fields), 'column')}; a row is {shape}."
        if len(filled) <= most:
            start = row.text.index("\t\t") + 1
            fix = fix_to(row, "\t".join(filled), "Remove the doubled tab", guess=True)
            yield Fault(start, start + 1, message, fix)
        elif (start := row.text.find("\t@@", row.split_start)) > 0:
            fix = fix_to(row, row.replaced(start, start + 1, " "), "Make it a space", guess=True)
            yield Fault(start, start + 1, message, fix)
        else:
            yield Fault(len("\t".join(fields[:most])) + 1, len(row.text), message)


@row_rule(
    "trailing-tab",
    "error",
    kinds=BOTH,
    screen=lambda block: block.containing("\t\n") & (block.tabs > 1),
    fold=Fold(when=most_rows),
    example=words_example("cats\tcat @@s\t", "cats\tcat @@s"),
)
def trailing_tab(row: Row) -> Iterator[Fault]:
    """A labelled row ends in tabs, which tools read as more columns.

    The safe fix removes them.
    """
    text = row.text.rstrip("\t")
    if row.split and text != row.text and (row.category or not _needs_category(row)):
        message = "The row ends in a tab, which adds an empty column; remove it."
        yield Fault(len(text), len(row.text), message, Fix("Remove the trailing tab", text, True))


def _needs_category(row: Row) -> bool:
    return row.layout.categories and not row.layout.predictions


def _odd_category(block: Block[Layout]) -> Mask:
    if not block.layout.categories and block.tabs.max() < 2:
        return block.every(False)
    known = (block.tabs == 2) & (block.once(category_bits) >= 0)
    expected = ~_unlabelled(block) if block.layout.categories else block.tabs > 1
    odd: Mask = expected & ~known
    return odd


@row_rule(
    "bad-category",
    "error",
    kinds=WORDS,
    screen=_odd_category,
    fold=Fold(when=lambda count, sheet: sheet.layout.zeros_dropped and count > 10),
    example=words_example("unlock\tun @@lock\t10", "unlock\tun @@lock\t010"),
)
def bad_category(row: Row) -> Iterator[Fault]:
    """The category is not three bits, or is missing in a file whose other rows have one.

    Spreadsheets drop leading zeros. Putting them back is safe when no category in the file has
    kept one, or when the row is a root word; otherwise `10` might as well be `100` cut short.
    """
    category, start = row.category, row.split_end + 1
    if category in _CATEGORIES or not row.split:
        return
    if not category:
        if _needs_category(row):
            message = f"The row lacks the category that the others have: {_BITS}."
            yield Fault(row.split_end, len(row.text), message)
        return
    end, bits = start + len(category), category.strip()
    fix = None
    if (padded := bits.zfill(3)) in _CATEGORIES and bits:
        root = padded == "000" and MARKER not in row.split
        sure = bits == padded or root or (row.layout.zeros_dropped and bits[0] == "1")
        title = f"Change the category to {padded}"
        fix = fix_to(row, row.replaced(start, end, padded), title, guess=not sure)
    yield Fault(start, end, f"The category {quoted(category)} must be {_BITS}.", fix)


def _unlabelled(block: Block[Layout]) -> Mask:
    bare: Mask = block.tabs == block.containing("\t\n")
    return bare | block.containing("\t\t")


@row_rule(
    "empty-prediction",
    "error",
    kinds=BOTH,
    screen=lambda block: _unlabelled(block) & block.layout.predictions,
    fold=Fold(when=most_rows),
    example=words_example("cats\t", "cats\tcat @@s")._replace(name="eng.word.dev.predictions"),
)
def empty_prediction(row: Row) -> Iterator[Fault]:
    """A row of a predictions file has no split.

    The official scorer stops at such a row. A word that is not split is written out again.
    """
    if row.layout.predictions and not row.split:
        fix = Fix("Predict no split", f"{row.word}\t{row.word}", safe=False)
        yield Fault(0, len(row.text), "The row has no prediction; add a tab and the split.", fix)


@file_rule(
    "unlabelled",
    "hint",
    kinds=BOTH,
    marks=_unlabelled,
    example=words_example("cats\tcat @@s\ndogs", "cats\tcat @@s\ndogs\tdog @@s"),
)
def unlabelled(sheet: Sheet) -> Iterator[Hits]:
    """Some rows have no split yet.

    A half-annotated file gets one hint with the count. Under `require-labels` it is an error.
    """
    yield Hits.at(
        sheet.marked(_unlabelled),
        lambda line: Fault(0, len(sheet.row(line).word), "Not labelled yet."),
        fold=Fold("The file has {rows} without a split."),
        severity="error" if sheet.source.settings.require_labels else None,
    )
