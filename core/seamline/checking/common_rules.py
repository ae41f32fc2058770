"""Rules that hold for several kinds of file. They see only a row's text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Protocol, get_args

import numpy as np

from seamline.checking.block import Block, Mask
from seamline.checking.findings import Fault, Fix, KindName
from seamline.checking.rule import Example, Fold, Hits, Stage, file_rule, most_rows, row_rule
from seamline.text import quoted

if TYPE_CHECKING:
    from seamline.checking.sheet import Sheet


class AnyRow(Protocol):
    """What the rows of all kinds have."""

    @property
    def text(self) -> str: ...


def _blank(block: Block[Any]) -> Mask:
    if all(map(str.strip, block.lines)):
        return block.every(False)
    return np.array([not line.strip() for line in block.lines])


@row_rule(
    "blank-line",
    "error",
    kinds=("words", "sentences", "trees", "vocab"),
    stage=Stage.SHAPE,
    screen=_blank,
    fold=Fold("The file has {rows} like this."),
    example=Example("eng.word.dev.tsv", "cats\tcat @@s\n\ndog\tdog\n", "cats\tcat @@s\ndog\tdog\n"),
)
def blank_line(row: AnyRow) -> Iterator[Fault]:
    """A line is empty, or holds only white space.

    The formats' own loaders and scorers stop at such a line, or count it as a row. Deleting it
    is unsafe, because a file that goes with this one may count on the line numbers.
    """
    if not row.text.strip():
        fix = Fix("Delete the blank line", None, safe=False)
        yield Fault(0, len(row.text), "Blank line; every line must hold a row.", fix)


@file_rule(
    "file-encoding",
    "error",
    kinds=get_args(KindName),
    example=Example("eng.word.dev.tsv", "cats\tcat @@s\n", "cats\tcat @@s\n", encoding="utf-16"),
)
def file_encoding(sheet: "Sheet") -> Iterator[Hits]:
    """The file is saved in a way that the format's own tools cannot read.

    They expect UTF-8, and the JSON reader of tree datasets also stops at a byte-order mark.
    Seamline reads the file all the same, and `--fix` keeps its encoding.
    """
    source = sheet.source
    if source.encoding != "utf-8":
        cause = f"The file is in {source.encoding.upper()}, which its tools cannot read"
        yield Hits.of({0: Fault(0, 0, f"{cause}; save it as UTF-8.")} if sheet.lines else {})
    elif source.bom and sheet.lines and sheet.kind.name == "trees":
        cause = "The file starts with a byte-order mark, at which the loader stops"
        yield Hits.of({0: Fault(0, 0, f"{cause}; save it as UTF-8 without one.")})


# The bytes 0x80 to 0xBF, which continue a UTF-8 character, as legacy encodings show them.
_TAIL_BYTES = bytes(range(0x80, 0xC0))
_WESTERN = "".join({*_TAIL_BYTES.decode("latin-1"), *_TAIL_BYTES.decode("cp1252", "ignore")})
_CYRILLIC = _TAIL_BYTES.decode("cp1251", "ignore")
_MAC = _TAIL_BYTES.decode("mac_roman")
_MISREAD = re.compile(
    f"(?:[Â-ß][{_WESTERN}]|[à-ï][{_WESTERN}]{{2}}|[ð-ô][{_WESTERN}]{{3}})+"
    f"|(?:[РС][{_CYRILLIC}]){{2,}}|(?:√[{_MAC}]|‚Ä[{_MAC}])+"
)
_WORD_END = re.compile("[Ã-ô][“”‘’«»…—–\u00a0]+")
"""A word's last letter and closing punctuation, as in `IRMÃ”`, may be valid UTF-8 by chance."""
_TAILS = frozenset(_WESTERN + _CYRILLIC)
_TOKEN = re.compile(r"[^ \t]+")


def _maybe_misread(block: Block[Any]) -> Mask:
    before_tails = block.where(_TAILS.__contains__) - 1
    heads = block.where(lambda char: "Â" <= char <= "ô" or char in "РС", among=before_tails)
    return block.marking(heads) | block.containing("√", "‚Ä")


@lru_cache(maxsize=4096)
def _repaired(token: str) -> str:
    run = _MISREAD.search(token)
    if not run or (_WORD_END.fullmatch(run[0]) and (token.isupper() or run[0][0].islower())):
        return token
    import ftfy

    return ftfy.fix_encoding(token)


def misread_runs(text: str) -> list[tuple[str, range]]:
    """Each run of mojibake in a text, with the word in which it stands."""
    return [
        (token[0], range(*run.span()))
        for token in (_TOKEN.finditer(text) if _MISREAD.search(text) else ())
        if _repaired(token[0]) != token[0]
        for run in _MISREAD.finditer(text, *token.span())
    ]


@row_rule(
    "mojibake",
    "error",
    kinds=("words", "sentences", "vocab", "corpus", "aligned"),
    screen=_maybe_misread,
    fold=Fold(when=most_rows),
    example=Example("fra.word.dev.tsv", "cafÃ©s\tcafÃ© @@s\n", "cafés\tcafé @@s\n"),
)
def mojibake(row: AnyRow) -> Iterator[Fault]:
    """UTF-8 text was once read in a legacy encoding, so that `é` became `Ã©`.

    The fix decodes every such word in the row again. It is unsafe, because it changes the text
    by which other files may refer to the row.
    """
    for token, run in misread_runs(row.text)[:1]:
        mended = _TOKEN.sub(lambda match: _repaired(match[0]), row.text)
        message = f"{quoted(token)} is mojibake for {quoted(_repaired(token))}."
        fix = Fix("Decode the text again", mended, safe=False)
        yield Fault(run.start, run.stop, message, fix)
