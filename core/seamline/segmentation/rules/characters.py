"""Rules about text that got into a row by accident."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from seamline.checking.block import Block, Mask
from seamline.checking.common_rules import misread_runs
from seamline.checking.findings import Fault
from seamline.checking.kind import sample_of
from seamline.checking.rule import Example, Fold, Stage, row_rule
from seamline.checking.sheet import Sheet
from seamline.segmentation.rows import Layout, Row
from seamline.segmentation.rules.shared import BOTH, fix_to, words_example
from seamline.text import describe, narrowed, quoted

_CELL_ERROR = re.compile(
    r"(?<![^\t])(?:#(?:NAME\?|(?:REF|VALUE|NUM|NULL|DIV/0|ERROR|SPILL)!|N/A)|Err:5\d\d)(?![^\t])"
)
_ENTITY = r"&(?:amp;)*(?:[A-Za-z]\w{1,9}|#\d+|#x[\dA-Fa-f]+);"
_DEBRIS = re.compile(
    rf"{_ENTITY}|\[\[[^\s\[\]][^\t\[\]]*\]\]|\{{\{{\w[^\t{{}}]*\}}\}}"
    r"|#(?:Etymology|Noun|Verb|Adjective|Suffix|Prefix)\w*"
    r"|</?(?:a|b|i|em|strong|span|sub|sup|small|br|ref|nowiki)(?: [^<>\t]*)?/?>"
)
_WIKI_LINK = re.compile(r"\[\[(?:[^\]|]*\|)?([^\]|#]*)(?:#[^\]]*)?\]\]")
_JOINERS = "\u200c\u200d\u180e"
_LATIN_TWINS, _CYRILLIC_TWINS = "aceopxyijsABCEHKMOPTXYIJS", "асеорхуіјѕАВСЕНКМОРТХУІЈЅ"
_TO_CYRILLIC = dict(zip(_LATIN_TWINS + "kh", _CYRILLIC_TWINS + "кһ", strict=True))
_TO_LATIN = {cyrillic: latin for latin, cyrillic in _TO_CYRILLIC.items()}
_LETTER_RUN = re.compile(r"[^\W\d_]+(?: @@[^\W\d_]+)*")


@row_rule(
    "spreadsheet-error",
    "error",
    kinds=BOTH,
    stage=Stage.SHAPE,
    screen=lambda block: block.containing("#", "Err:5"),
    example=words_example("#NAME?\t#NAME?", "-ish\t-ish"),
)
def spreadsheet_error(row: Row) -> Iterator[Fault]:
    """A column holds a spreadsheet's error value, such as `#NAME?`.

    Spreadsheets take text that starts with `-`, `+`, `=` or `@` for a formula. The text is lost,
    and must come from an earlier copy of the file.
    """
    if match := _CELL_ERROR.search(row.text):
        message = f"{quoted(match[0])} is a spreadsheet's error value; restore the original text."
        yield Fault(*match.span(), message)


@row_rule(
    "markup",
    "error",
    kinds=BOTH,
    screen=lambda block: block.containing("&", "[[", "{{", "#", "<"),
    example=words_example("bookend\t[[book]] @@end", "bookend\tbook @@end"),
)
def markup(row: Row) -> Iterator[Fault]:
    """Wiki or HTML markup is left in a row, such as `[[..]]`, `#Etymology` or `&amp;`.

    Running text may quote tags and brackets, so in a sentence they count only when the split
    alone has them. The unsafe fix keeps the text that the markup would show.
    """
    for match in _DEBRIS.finditer(row.text):
        entity = match[0].startswith("&")
        if entity and html.unescape(match[0]) == match[0]:
            continue
        if row.layout.sentences and not entity and match[0] in row.word:
            continue
        shown = _shown(row.text)
        sound = not _DEBRIS.search(shown) and shown.count("\t") == row.text.count("\t")
        sound = sound and shown.replace("\t", "").isprintable()
        fix = fix_to(row, shown, "Remove the markup", guess=True) if sound else None
        yield Fault(*match.span(), f"{quoted(match[0])} is wiki or HTML markup, not text.", fix)
        return


def _shown(text: str) -> str:
    def plain(match: re.Match[str]) -> str:
        if match[0].startswith("&"):
            return html.unescape(html.unescape(match[0]))
        return match[0] if match[0].startswith(("{", "[")) else ""

    return _DEBRIS.sub(plain, _WIKI_LINK.sub(r"\1", text))


@cache
def _script(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0] if char.isalpha() else ""


@cache
def _is_invisible(char: str) -> bool:
    return char not in " \t" and unicodedata.category(char) in ("Cc", "Cf", "Zs", "Zl", "Zp")


@row_rule(
    "invisible-character",
    "warning",
    kinds=BOTH,
    screen=lambda block: block.holding(_is_invisible),
    example=words_example("unlock\tun\u200b @@lock", "unlock\tun @@lock"),
)
def invisible_character(row: Row) -> Iterator[Fault]:
    """A row holds a character that cannot be seen, or a space that is not the ordinary one.

    Two words that look the same then differ. Joiners are text in the scripts that use them, and
    are flagged only beside Latin, Greek or Cyrillic letters.
    """
    for char in dict.fromkeys(filter(_is_invisible, row.text)):
        start = row.text.index(char)
        if any(start in run for _, run in misread_runs(row.text)):
            continue
        near = {_script(other) for other in row.text[max(start - 1, 0) : start + 2]}
        joins = char in _JOINERS or (char == "\u202f" and "MONGOLIAN" in near)
        if joins and near.isdisjoint(("LATIN", "GREEK", "CYRILLIC")):
            continue
        spacing = unicodedata.category(char) == "Zs"
        mended = row.text.replace(char, " " * spacing)
        title = "Use an ordinary space" if spacing else "Remove the character"
        broken = re.search(r"(?<![^\t]) |[ @](?![^\t])| {2}|@@ |(?<![^\t])(?:\t|$)", mended)
        fix = None if broken or f"{char}@" in row.text else fix_to(row, mended, title)
        yield Fault(
            start, start + 1, f"Invisible character {describe(char)}; {title.lower()}.", fix
        )


@cache
def _may_compose(char: str) -> bool:
    jamo = "\u1160" <= char <= "\u11ff"
    return (
        jamo or unicodedata.category(char)[0] == "M" or not unicodedata.is_normalized("NFC", char)
    )


def _not_composed(block: Block[Layout]) -> Mask:
    if not any(map(_may_compose, block.alphabet)) or unicodedata.is_normalized("NFC", block.text):
        return block.every(False)
    return block.holding(_may_compose)


def _throughout(count: int, sheet: Sheet) -> bool:
    """Whether such rows are many, or are common and outnumber those with composed letters."""
    sample, size = sample_of(sheet.lines), len(sheet.lines)
    composed = sum(not unicodedata.is_normalized("NFD", line) for line in sample) / len(sample)
    return count > 200 or count / size > max(composed, 0.02)


@row_rule(
    "not-nfc",
    "warning",
    kinds=BOTH,
    screen=_not_composed,
    fold=Fold("It runs through the file, in {rows}.", _throughout, "hint"),
    example=words_example("cafés\tcafe\u0301 @@s", "cafés\tcafé @@s"),
)
def not_nfc(row: Row) -> Iterator[Fault]:
    """An accent is a character of its own, where Unicode's NFC form has one composed letter.

    The two look alike but compare as different. A file that is decomposed throughout gets one
    hint. Composing is safe if the first column does not change.
    """
    composed = unicodedata.normalize("NFC", row.text)
    if composed != row.text:
        start, end, right = narrowed(row.text, composed)
        end = next((i for i in range(start + 1, end) if not _may_compose(row.text[i])), end)
        message = f"{quoted(row.text[start:end])} is not in NFC form; write {describe(right[0])}."
        yield Fault(start, end, message, fix_to(row, composed, "Normalise to NFC"))


def _both_scripts(block: Block[Layout]) -> Mask:
    if not {"LATIN", "CYRILLIC"} <= set(map(_script, block.alphabet)):
        return block.every(False)
    latin = block.holding(lambda char: _script(char) == "LATIN")
    return latin & block.holding(lambda char: _script(char) == "CYRILLIC")


@row_rule(
    "mixed-script",
    "warning",
    kinds=BOTH,
    screen=_both_scripts,
    example=Example("mon.word.dev.tsv", "нoм\tнoм\n", "ном\tном\n"),
)
def mixed_script(row: Row) -> Iterator[Fault]:
    """One word has both Latin and Cyrillic letters, some of them look-alikes.

    It looks right, but matches nothing. The unsafe fix writes it in one script.
    """
    for run in _LETTER_RUN.finditer(row.text):
        word = run[0]
        if word.isascii():
            continue
        latin = [char for char in word if _script(char) == "LATIN"]
        cyrillic = [char for char in word if _script(char) == "CYRILLIC"]
        if not (latin and cyrillic):
            continue
        if run.start() > len(row.word) and set(latin + cyrillic) <= _both_cases(row.word):
            continue  # The split only repeats the first column.
        # Latin strays are the rule in Cyrillic text, and the reverse in Latin text.
        readings = [(latin, _TO_CYRILLIC, "Cyrillic"), (cyrillic, _TO_LATIN, "Latin")]
        scripts = list(map(_script, row.word))
        if scripts.count("LATIN") > scripts.count("CYRILLIC"):
            readings.reverse()
        for odd, twins, script in readings:
            if all(char in twins for char in odd):
                yield _look_alike(row, run, odd, {char: twins[char] for char in odd}, script)
                break


def _both_cases(text: str) -> set[str]:
    return {*text.lower(), *text.upper()}


def _look_alike(
    row: Row, run: re.Match[str], odd: list[str], twins: dict[str, str], script: str
) -> Fault:
    table = str.maketrans(twins)
    word = run[0].replace(" @@", "")
    mended = _LETTER_RUN.sub(
        lambda other: (
            other[0].translate(table) if other[0].replace(" @@", "") == word else other[0]
        ),
        row.text,
    )
    start = run.start() + run[0].index(odd[0])
    end = run.start() + run[0].rindex(odd[-1]) + 1
    return Fault(
        start,
        end,
        f"{quoted(word)} mixes Latin and Cyrillic: {quoted(odd[0])} is {describe(odd[0])}; "
        f"write the word in {script}.",
        fix_to(row, mended, f"Write it in {script}", guess=True),
    )


@row_rule(
    "literal-pipe",
    "hint",
    kinds=BOTH,
    screen=lambda block: block.containing("|"),
    example=words_example("either|or\teither|or", "either/or\teither/or"),
)
def literal_pipe(row: Row) -> Iterator[Fault]:
    """A split holds `|`, which the official scorer reads as a boundary between morphemes."""
    if (start := row.text.find("|", row.split_start, row.split_end)) >= 0:
        yield Fault(start, start + 1, "The official scorer reads “|” as a morpheme boundary.")
