"""Sentence splitting, for text that is not yet one sentence a line."""

from itertools import groupby
from typing import Literal

from seamline.parallel.corpus import Corpus, Side
from seamline.parallel.languages import Languages

Split = Literal["lines", "paragraphs"]
"""What is split: each line, or each run of lines up to a blank one, as in wrapped text."""


def split_sentences(text: str, language: str | None = None) -> list[str]:
    """The sentences of a paragraph, by sentencex's rules for a language such as `de`."""
    import sentencex  # type: ignore[import-untyped]

    pieces = sentencex.segment((language or "en").partition("-")[0].lower(), text)
    return [sentence for piece in pieces if (sentence := piece.strip())]


def split_corpus(corpus: Corpus, split: Split | None, languages: Languages) -> Corpus:
    """The corpus as if it had been written one sentence a line; as it is, without `split`."""
    if split is None:
        return corpus
    source = _split_side(corpus.source, split, languages[0])
    target = _split_side(corpus.target, split, languages[1])
    source_moved = dict(zip(corpus.source.marker_lines, source.marker_lines, strict=True))
    target_moved = dict(zip(corpus.target.marker_lines, target.marker_lines, strict=True))
    return Corpus(source, target, [(source_moved[i], target_moved[j]) for i, j in corpus.matched])


def _split_side(side: Side, split: Split, language: str | None) -> Side:
    has_text, markers = set(side.sentence_lines), set(side.marker_lines)
    lines: list[str] = []
    sentence_lines: list[int] = []
    marker_lines: list[int] = []
    for is_text, numbers in groupby(range(len(side.lines)), has_text.__contains__):
        start = len(lines)
        if not is_text:
            lines += [side.lines[number] for number in numbers if number in markers]
            marker_lines += range(start, len(lines))
            continue
        run = [side.lines[number].strip() for number in numbers]
        for paragraph in [" ".join(run)] if split == "paragraphs" else run:
            lines += split_sentences(paragraph, language)
        sentence_lines += range(start, len(lines))
    return Side(side.name, lines, sentence_lines, marker_lines)
