"""The aligner's accuracy, confidence and speed, beside hunalign and galechurch.

Usage: python -m benchmarks.alignment [TABLE...] [--hunalign PATH]
galechurch is measured if it is installed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import numpy as np

import seamline
from benchmarks.alignment_sets import (
    SCRIPTS,
    SETS,
    Document,
    cut,
    documents,
    excerpts,
    merged_lines,
    read_beads,
    total_score,
)
from benchmarks.harness import SEAMLINE, Cost, corpora, run, table, timed
from seamline import Bead

GALECHURCH = "import sys, galechurch; galechurch.align_corpus(*sys.argv[1:])"
CUTS = {
    "start": (0.0, None),
    "middle": (0.45, None),
    "end": (None, 0.9),
    "both sides": (0.2, 0.6),
}

Rows = Iterator[list[object]]


class Peers:
    """Commands for the other aligners, which work on files."""

    def __init__(self, hunalign: Path | None, scratch: Path) -> None:
        self._hunalign, self._scratch = hunalign, scratch
        (scratch / "empty.dic").touch()

    def sides(self, document: Document) -> list[Path]:
        paths = [self._scratch / side / "pair.txt" for side in ("src", "tgt")]
        for path, sentences in zip(paths, document[:2], strict=True):
            path.parent.mkdir(exist_ok=True)
            path.write_text("".join(f"{sentence}\n" for sentence in sentences), "utf-8")
        return paths

    def hunalign(self, document: Document, *options: str) -> list[object] | None:
        arguments = ["-utf", *options, self._scratch / "empty.dic", *self.sides(document)]
        command = ["env", "-C", self._scratch, self._hunalign]  # It leaves a file where it runs.
        return [*command, *arguments] if self._hunalign else None

    def galechurch(self, document: Document) -> list[object] | None:
        folders = [path.parent for path in self.sides(document)]
        command = [sys.executable, "-c", GALECHURCH, *folders, self._scratch / "out"]
        return command if find_spec("galechurch") else None

    def hunalign_beads(self, document: Document, *options: str) -> list[Bead]:
        ladder = subprocess.run(self.hunalign(document, *options), capture_output=True).stdout
        rungs = [tuple(map(int, line.split()[:2])) for line in ladder.splitlines()]
        return [Bead(tuple(range(i, k)), tuple(range(j, m))) for (i, j), (k, m) in pairwise(rungs)]

    def galechurch_beads(self, document: Document) -> list[Bead]:
        subprocess.run(self.galechurch(document), check=True, capture_output=True)
        return read_beads(seamline.read_lines(self._scratch / "out" / "pair.txt"))


def f1(texts: list[Document], **options: object) -> str:
    guesses = (seamline.align(d.source, d.target, **options) for d in texts)
    return f"{total_score(texts, guesses).strict.f1:.3f}"


def accuracy(peers: Peers) -> Rows:
    for name in SETS:
        texts, theirs = documents(corpora(), name), ["", ""]
        if peers.galechurch(texts[0]):
            theirs[0] = f"{total_score(texts, map(peers.galechurch_beads, texts)).strict.f1:.3f}"
        if peers.hunalign(texts[0]) and not {"zh", "ja"} & set(name.split("-")):
            runs = ([peers.hunalign_beads(d, *more) for d in texts] for more in ([], ["-realign"]))
            theirs[1] = f"{max(total_score(texts, beads).strict.f1 for beads in runs):.3f}"
        short = [piece for d in texts for piece in excerpts(d)]
        ours = f1(texts), f1([d.swapped() for d in texts]), f1(texts, mean="gacha")
        yield [name, *ours, *theirs, f1(short), f1(short, mean="gacha")]


def confidence(_: Peers) -> Rows:
    for name in SETS:
        judged = []
        for d in documents(corpora(), name):
            gold, beads = {(b.source, b.target) for b in d.gold}, seamline.align(d.source, d.target)
            judged += [(b.confidence, (b.source, b.target) in gold) for b in beads]
        sure, right = np.array(sorted(judged, key=lambda bead: bead[0])).T
        wrong = 1 - right
        found = f"{wrong[: len(wrong) // 10].sum():.0f} of {wrong.sum():.0f}"
        yield [name, f"{np.mean(sure >= 0.95):.0%}", f"{right[sure >= 0.95].mean():.1%}", found]


def cuts(_: Peers) -> Rows:
    texts = {"orwell-hu-en": documents(corpora(), "orwell-hu-en")[0]}
    texts |= {f"ntrex eng-{script}": merged_lines(corpora(), script) for script in SCRIPTS}
    for name, whole in texts.items():
        cells = []
        for places in CUTS.values():
            d = cut(whole, *places)
            found = {(bead.source, bead.target) for bead in seamline.align(d.source, d.target)}
            shares = (
                np.mean([(b.source, b.target) in found for b in d.gold if all(b.shape) == paired])
                for paired in (True, False)
            )
            cells.append(" / ".join(f"{share:.1%}" for share in shares))
        yield [name, *cells]


def speed(peers: Peers) -> Rows:
    orwell, bible = (documents(corpora(), name)[0] for name in ("orwell-hu-en", "bible-en-zh"))
    large = Document(bible.source * 10, bible.target * 10, [])
    for name, d, repeats in ("orwell", orwell, 3), ("bible", bible, 1), ("10 × bible", large, 1):
        ours = [SEAMLINE, "align", *peers.sides(d)]
        commands = {"Seamline": ours}
        if d is not large:
            commands |= {"Seamline, `gacha`": [*ours, "gacha"], "hunalign": peers.hunalign(d)}
        if d is orwell:
            commands["`hunalign -realign`"] = peers.hunalign(d, "-realign")
            commands["galechurch"] = peers.galechurch(d)
        costs = {tool: run(command, repeats) for tool, command in commands.items() if command}
        if d is orwell:
            for tool, mean in ("Seamline, warm", None), ("Seamline, `gacha`, warm", "gacha"):
                seconds = timed(lambda mean=mean: seamline.align(*orwell[:2], mean=mean), 5)
                costs[tool] = Cost(seconds, 0)
        for tool, cost in costs.items():
            plain = f"{costs['hunalign'].seconds / cost.seconds:.1f}" if "hunalign" in costs else ""
            memory = f"{cost.megabytes:,.0f}" if cost.megabytes else ""
            yield [name, tool, f"{cost.seconds:.3g}", memory, plain]


TABLES = {
    "accuracy": (
        accuracy,
        "Strict F1, one pair at a time",
        "Set|`lexical`|Swapped|`gacha`|galechurch|hunalign|Ten beads: `lexical`|`gacha`",
    ),
    "confidence": (
        confidence,
        "Confidence",
        "Set|Beads at 0.95 or more|Of those, right|Wrong beads in the least confident tenth",
    ),
    "cuts": (cuts, "A tenth cut out: other beads right / orphans alone", "|".join(["Set", *CUTS])),
    "speed": (speed, "Speed", "Pair|Tool|Seconds|Peak MB|Times as fast as plain hunalign"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=list(TABLES))
    parser.add_argument("--hunalign", type=os.path.abspath, help="the hunalign executable")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.tables:
            rows, title, header = TABLES[name]
            table(title, header.split("|"), rows(Peers(arguments.hunalign, Path(scratch))))


if __name__ == "__main__":
    main()
