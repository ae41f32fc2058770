"""The method `embedding`: its accuracy with LaBSE, and a race with bertalign.

Usage: python -m benchmarks.embeddings [--bertalign PYTHON], where that Python has bertalign.
"""

import argparse
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import seamline
from benchmarks.alignment import Peers, f1
from benchmarks.alignment_sets import SETS, documents, read_beads, total_score
from benchmarks.harness import SEAMLINE, corpora, run, table

BERTALIGN = """
import sys, bertalign
source, target = (open(path, encoding="utf-8").read() for path in sys.argv[1:3])
aligner = bertalign.Bertalign(source, target, is_split=True)
aligner.align_sents()
with open(sys.argv[3], "w") as out:
    for left, right in aligner.result:
        print([int(i) for i in left], [int(j) for j in right], sep=":", file=out)
"""


def race(python: Path, scratch: Path) -> Iterator[list[object]]:
    """Whole processes. Each of ours starts with no vectors in its cache."""
    out = scratch / "out.beads"
    for name, count in (SETS[0], 1), (SETS[1], 2):
        texts = documents(corpora(), name)[:count]
        seconds, beads = {"Seamline": 0.0, "bertalign": 0.0}, {"Seamline": [], "bertalign": []}
        for number, document in enumerate(texts):
            sides = Peers(None, scratch).sides(document)
            hub = os.environ.get("HF_HOME", Path.home() / ".cache" / "huggingface")
            fresh = ["env", f"HF_HOME={hub}", f"XDG_CACHE_HOME={scratch / f'{name}-{number}'}"]
            commands = {
                "Seamline": [*fresh, SEAMLINE, "align", *sides, "--method", "embedding", "-o", out],
                "bertalign": [python, "-c", BERTALIGN, *sides, out],
            }
            for tool, command in commands.items():
                seconds[tool] += run(command, repeats=1).seconds
                beads[tool].append(read_beads(seamline.read_lines(out)))
        for tool, found in beads.items():
            score = total_score(texts, found).strict.f1
            yield [name, count, tool, f"{score:.3f}", f"{seconds[tool]:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bertalign", type=Path, help="a Python that has bertalign")
    arguments = parser.parse_args()
    scores = ([name, f1(documents(corpora(), name), method="embedding")] for name in SETS[:3])
    table("With LaBSE, one pair at a time", ["Set", "Strict F1"], scores)
    if arguments.bertalign:
        with tempfile.TemporaryDirectory() as scratch:
            header = ["Set", "Documents", "Tool", "Strict F1", "Seconds"]
            table("Beside bertalign", header, race(arguments.bertalign, Path(scratch)))


if __name__ == "__main__":
    main()
