"""Telling parallel text from files that only look like it: programs, manuals and other tables."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from statistics import StatisticsError, correlation

from seamline.files import plain_name
from seamline.parallel.corpus import is_blank, is_marker
from seamline.parallel.formats.catalog import format_of_name
from seamline.parallel.formats.tabular import JOINER
from seamline.parallel.partners import find_partners, language_pair

_LINES_THAT_TELL = 60
"""Recognition runs at each keystroke, so it reads only this many lines."""
_CHARACTERS_THAT_TELL = 200

_PROGRAM_SUFFIX = re.compile(
    r"\.(?:am|as|bs|cs|cu|el|es|gd|gl|id|ii|io|ko|la|lo|mk|ml|mo|ms|nb|pl|ps|pt|rm|sc|sl|so|ss|st"
    r"|sv|ts|tt|src|ref|orig)"
)
"""Sides that also end the names of programs, binary files and lists."""
_DOCUMENT_NAMES = re.compile(
    r"read_?me|licen[cs]e|copying|copyright|change_?log|changes|install|authors|contributing"
    r"|notice|eula|release[-_ ]?notes|cmakelists|requirements|robots|makefile|messages|strings"
    r"|stop_?words|vocab|(?<![a-z])(?:dict|codes|help|tutor|motd|description|title)(?![a-z])"
    r"|\.(?:html?|md|rst|xml|json|ya?ml|po|properties|[1-9])\."
)
_DOCUMENT_FOLDERS = re.compile(
    r"_?locales?|i18n|l10n|nls|langs?|docs?|man|help|manual|metadata|lc_messages|licen[cs]es?"
    r"|templates|.*\.lproj"
)
_SPLIT = re.compile(
    r"(?<![a-z])(?:train(?:ing)?|dev(?:test)?|valid(?:ation)?|val|(?:news)?(?:test|dev)|tst|tune"
    r"|(?<!_)corpus)(?![a-z])"
)
_GACHALIGN_NAMES = ("source_corpus.txt", "target_corpus.txt")
_BITEXT_NAMES = re.compile(r"aligned|parallel|bitext")

_UNSPACED = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_TEXT = re.compile(rf"[^\W\d_]\S* +\S*[^\W\d_]|[{_UNSPACED}]{{2}}|[^\W\d_] ?[.!?]$")
_NOT_TEXT = re.compile(
    r"^(?:\t|  |#!|//|/\*|[-=*~]{3})|[{}]\s*$|\);\s*$|\w ?=|\S\t+\S|^[\w.]+[._]\w+ ?:|\w_\w+\("
)
_WORDS = re.compile(rf"[{_UNSPACED}]{{2}}|[^\W\d_]+")
_SHARED_WORDS = 0.65
"""Each side's share of words that the other has too, summed. Two English texts give 1 or more."""
_WRAPPED_WIDTHS = range(60, 101)


def is_review_name(path: Path) -> bool:
    """Whether a file is named `*.review.tsv`."""
    return format_of_name(path.name) == "review"


def is_corpus_name(path: Path) -> bool:
    """Whether a file can hardly be anything but a side: `source_corpus.txt`, or `train.en`."""
    name = plain_name(path)
    if name in _GACHALIGN_NAMES:
        return True
    return names_a_split(path) and not name.endswith(".txt") and is_surely_a_side(path)


def names_a_split(path: Path) -> bool:
    """Whether a name such as `train.de` promises a file that is ready for training."""
    return bool(_SPLIT.search(plain_name(path)))


def may_be_a_side(path: Path, also: Iterable[Path] = ()) -> bool:
    """Whether a file has a partner, and is not named like a manual or a program's messages."""
    folders = (folder.lower() for folder in path.absolute().parent.parts[-2:])
    return (
        bool(find_partners(path, also))
        and not _DOCUMENT_NAMES.search(plain_name(path))
        and not path.name.startswith("NEWS")
        and not any(map(_DOCUMENT_FOLDERS.fullmatch, folders))
    )


def is_surely_a_side(path: Path, also: Iterable[Path] = ()) -> bool:
    """Whether a file may be a side, and its name could not be a program's."""
    return not has_program_suffix(path) and may_be_a_side(path, also)


def has_program_suffix(path: Path) -> bool:
    """Whether a name ends like `main.pl` or `main.cs`, which may be Polish and Czech."""
    return bool(_PROGRAM_SUFFIX.fullmatch(Path(plain_name(path)).suffix))


def resembles_corpus(path: Path, sample: Sequence[str]) -> bool:
    """A file that has a partner, and holds one sentence a line."""
    return may_be_a_side(path) and holds_sentences(sample)


def holds_sentences(sample: Sequence[str]) -> bool:
    """Whether most lines are running text, and not code, a word list or wrapped paragraphs."""
    lines = _telling(sample)
    width = max(map(len, lines), default=0)
    broken = [line for line in lines if len(line) > 0.8 * width and line[-1].isalnum()]
    wrapped = width in _WRAPPED_WIDTHS and len(broken) > max(3, 0.35 * len(lines))
    return _mostly([_is_text(line) for line in lines], 0.7) and not wrapped


def resembles_review(path: Path, sample: Sequence[str]) -> bool:
    """hunalign's text format under another name. Other tables have scores too, but no `~~~`."""
    rows = [line.split("\t") for line in _telling(sample)] if _is_table(path) else []
    scored = [len(row) == 3 and bool(re.fullmatch(r"-?[\d.,]+|ok", row[2])) for row in rows]
    return _mostly(scored, 0.8) and any(JOINER in line for line in sample)


def resembles_aligned(path: Path, sample: Sequence[str]) -> bool:
    """Two columns of sentences that share few words, and whose lengths rise and fall together."""
    if not _is_table(path) or any(" @@" in line for line in sample):  # Morphemes, and no language.
        return False
    rows = [line.rstrip("\t").split("\t") for line in _telling(sample)]
    pairs = [row for row in rows if len(row) == 2 and all(map(_is_text, row))]
    if not pairs or 2 * len(pairs) < len(rows):
        return False
    sides = list(zip(*pairs, strict=True))
    if language_pair(path):
        return True
    if in_one_language(*sides):
        return False
    if _BITEXT_NAMES.search(plain_name(path)):
        return True
    try:
        agreement = correlation(*([len(text) for text in side] for side in sides))
    except StatisticsError:
        return False
    return len(pairs) >= 5 and agreement > (0.6 if len(pairs) > 20 else 0.8)


def in_one_language(source: Sequence[str], target: Sequence[str]) -> bool:
    """Whether two sides share many of their words. Texts that are simply copied do not count."""
    pairs = islice((p for p in zip(source, target, strict=True) if p[0] != p[1]), _LINES_THAT_TELL)
    starts = [[text[:_CHARACTERS_THAT_TELL].lower() for text in pair] for pair in pairs]
    left, right = (_WORDS.findall(" ".join(pair[side] for pair in starts)) for side in (0, 1))
    return not starts or _share_in(left, right) + _share_in(right, left) > _SHARED_WORDS


def _is_table(path: Path) -> bool:
    return plain_name(path).endswith((".tsv", ".txt")) or path.name == "-"


def _telling(sample: Sequence[str]) -> list[str]:
    """Lines from all over a sample: a program may start with a page of plain words."""
    lines = [line for line in sample if not is_blank(line) and not is_marker(line)]
    return lines[:: 1 + len(lines) // _LINES_THAT_TELL]


def _is_text(line: str) -> bool:
    start = line[:_CHARACTERS_THAT_TELL]
    return bool(_TEXT.search(start)) and not _NOT_TEXT.search(start)


def _mostly(answers: list[bool], share: float) -> bool:
    return bool(answers) and sum(answers) >= share * len(answers)


def _share_in(words: list[str], others: list[str]) -> float:
    known = set(others)
    return sum(word in known for word in words) / max(len(words), 1)
