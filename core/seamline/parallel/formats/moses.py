"""The format `moses`: two files in which line N of one translates line N of the other."""

from collections.abc import Sequence

from seamline.errors import SeamlineError
from seamline.parallel.aligned import AlignedText, Pair
from seamline.text import LINE_END, counted


def render_moses(text: AlignedText) -> tuple[str, str]:
    """The two files. They hold pairs only, verbatim, and an empty side is a blank line."""
    pairs = text.pairs
    return (
        "".join([_line(pair.source) for pair in pairs]),
        "".join([_line(pair.target) for pair in pairs]),
    )


def parse_moses(
    source: Sequence[str], target: Sequence[str], names: tuple[str, str]
) -> AlignedText:
    """Pair two files line by line. Every line is text, and a blank one is an empty side."""
    shorter = min(len(source), len(target))
    if any(line.strip() for line in (*source[shorter:], *target[shorter:])):
        raise SeamlineError(
            f"{names[0]} has {counted(len(source), 'line')} and {names[1]} has {len(target):,}, so "
            "they are not line-parallel; `seamline align` aligns them"
        )
    pairs = (Pair(_side(left), _side(right)) for left, right in zip(source, target, strict=False))
    numbered = {number: pair for number, pair in enumerate(pairs, 1) if pair.source or pair.target}
    return AlignedText(list(numbered.values()), file_lines=list(numbered))


def _line(sentences: tuple[str, ...]) -> str:
    return LINE_END.sub(" ", " ".join(sentences)) + "\n"


def _side(line: str) -> tuple[str, ...]:
    return (line.rstrip("\t"),) if line.strip() else ()
