"""The gold alignments that the aligner is measured on, and damaged copies of them."""

import random
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from seamline.alignment.beads import Bead
from seamline.alignment.score import AlignmentScore, score_alignment
from seamline.files import read_lines

SETS = (
    "textberg-de-fr",
    "mac-zh-en",
    "parice-en-is",
    "transread-en-fr",
    "orwell-hu-en",
    "coursera-en-ja",
    "ntrex-en-ja",
)
SCRIPTS = "arb", "hin", "kor", "rus", "tha"


class Document(NamedTuple):
    source: list[str]
    target: list[str]
    gold: list[Bead]

    def swapped(self) -> "Document":
        return Document(self.target, self.source, [Bead(b.target, b.source) for b in self.gold])

    def rebuilt(self, beads: Iterable[Bead]) -> "Document":
        """The document that consists of these beads' sentences."""
        return from_rows(
            ([self.source[i] for i in bead.source], [self.target[j] for j in bead.target])
            for bead in beads
        )


def from_rows(rows: Iterable[tuple[list[str], list[str]]]) -> Document:
    """A document from the sentences of each bead. Omitted sentences get a bead each."""
    document = Document([], [], [])
    for source, target in rows:
        i, j = len(document.source), len(document.target)
        left, right = range(i, i + len(source)), range(j, j + len(target))
        if source and target:
            document.gold.append(Bead(tuple(left), tuple(right)))
        else:
            document.gold.extend([Bead((i,), ()) for i in left] + [Bead((), (j,)) for j in right])
        document.source.extend(source)
        document.target.extend(target)
    return document


@cache
def documents(corpora: Path, name: str) -> list[Document]:
    """A set's documents, in the order of their names."""
    folder = corpora / "alignment" / name
    return [
        Document(
            read_lines(folder / "src" / gold.name),
            read_lines(folder / "tgt" / gold.name),
            read_beads(read_lines(gold)),
        )
        for gold in sorted((folder / "gold").iterdir())
    ]


def read_beads(lines: Iterable[str]) -> list[Bead]:
    """Beads from lines such as `[0, 1]:[0]`."""
    sides = (line.replace(",", " ").split(":")[:2] for line in lines if line.strip())
    return [
        Bead(
            tuple(map(int, source.strip("[] ").split())),
            tuple(map(int, target.strip("[] ").split())),
        )
        for source, target in sides
    ]


def total_score(gold: Sequence[Document], guesses: Iterable[Iterable[Bead]]) -> AlignmentScore:
    """The micro-average over documents."""
    scores = (score_alignment(d.gold, guess) for d, guess in zip(gold, guesses, strict=True))
    return sum(scores, AlignmentScore())


def merged_lines(corpora: Path, script: str, seed: int = 0) -> Document:
    """English beside a line-parallel translation, with one pair of lines in ten run together."""
    folder, chance = corpora / "alignment" / "ntrex-lines", random.Random(seed)
    lines = zip(read_lines(folder / "eng.txt"), read_lines(folder / f"{script}.txt"), strict=True)
    rows: list[tuple[list[str], list[str]]] = []
    for source, target in lines:
        if rows and sum(map(len, rows[-1])) == 2 and chance.random() < 0.1:
            rows[-1][0].append(source)
            rows[-1][1].append(target)
            side = chance.choice(rows[-1])
            side[:] = [" ".join(side)]
        else:
            rows.append(([source], [target]))
    return from_rows(rows)


def cut(document: Document, source_at: float | None, target_at: float | None) -> Document:
    """The document without a tenth of a side, which begins at this share of the beads."""

    def kept(side: tuple[int, ...], at: float | None, place: float) -> tuple[int, ...]:
        return () if at is not None and at <= place < at + 0.1 else side

    places = (number / len(document.gold) for number in range(len(document.gold)))
    return document.rebuilt(
        Bead(kept(bead.source, source_at, place), kept(bead.target, target_at, place))
        for bead, place in zip(document.gold, places, strict=True)
    )


def excerpts(document: Document, beads: int = 10) -> list[Document]:
    """The document in short pieces."""
    starts = range(0, len(document.gold) - beads + 1, beads)
    pieces = (document.rebuilt(document.gold[start : start + beads]) for start in starts)
    return [piece for piece in pieces if piece.source and piece.target]
