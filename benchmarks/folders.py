"""Folders: accuracy beside one pair at a time, and speed and memory on many small pairs.

Usage: python -m benchmarks.folders [accuracy] [speed] [memory] [--hunalign PATH] [--pairs N]
galechurch is measured if it is installed.
"""

import argparse
import os
import random
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

import seamline
from benchmarks.alignment import GALECHURCH
from benchmarks.harness import SEAMLINE, Cost, corpora, run, table
from seamline import Bead
from seamline.parallel.formats.indexed import render_beads
from seamline.processes import cores

SETS = ("mac-zh-en", "parice-en-is", "transread-en-fr", "ntrex-en-ja")
CUT_FROM = "transread-en-fr"
BEADS_A_PAIR = (10, 20)

Rows = Iterator[list[object]]


def strict_f1(gold: Path, guess: Path) -> str:
    return f"{seamline.score_alignment_files(gold, guess)[0].strict.f1:.3f}"


def accuracy(scratch: Path) -> Rows:
    for name in SETS:
        folder = corpora() / "alignment" / name
        scores = []
        for learn in (False, True):
            out = scratch / f"{name}-{learn}"
            done = seamline.align_folders(
                folder / "src", folder / "tgt", out, format="beads", learn=learn
            )
            scores.append(strict_f1(folder / "gold", out))
        yield [name, done.aligned, *scores]


def cut_pairs(folder: Path, count: int) -> None:
    """Write `count` random stretches of gold beads, as `src`, `tgt` and `gold` files."""
    origin = corpora() / "alignment" / CUT_FROM
    books = [
        seamline.convert(
            gold, "jsonl", sides=(origin / "src" / gold.name, origin / "tgt" / gold.name)
        )
        for gold in sorted((origin / "gold").iterdir())
    ]
    pairs = [pair for book in books for pair in book.pairs]
    chance = random.Random(0)
    for side in ("src", "tgt", "gold"):
        (folder / side).mkdir(parents=True)
    for number in range(count):
        start = chance.randrange(len(pairs) - max(BEADS_A_PAIR))
        source, target, beads = [], [], []
        for pair in pairs[start : start + chance.randint(*BEADS_A_PAIR)]:
            i, j = len(source), len(target)
            source += pair.source
            target += pair.target
            beads.append(Bead(tuple(range(i, len(source))), tuple(range(j, len(target)))))
        name = f"{number:06}.txt"
        (folder / "src" / name).write_text("\n".join(source) + "\n", "utf-8")
        (folder / "tgt" / name).write_text("\n".join(target) + "\n", "utf-8")
        (folder / "gold" / name).write_text(render_beads(beads))


def fresh_run(command: Sequence[object], out: Path, repeats: int) -> Cost:
    """Each run starts on an empty folder, or Seamline would find its work done."""
    costs = []
    for _ in range(repeats):
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir()
        costs.append(run(command, repeats=1))
    return min(costs)


def ours(folder: Path, *options: str) -> list[object]:
    sides = folder / "src", folder / "tgt"
    return [SEAMLINE, "align", *sides, "-o", folder / "out", "--format", "ladder", *options]


def speed(folder: Path, count: int, hunalign: Path | None, repeats: int) -> Rows:
    cut_pairs(folder, count)
    source, target, out = folder / "src", folder / "tgt", folder / "out"
    commands: dict[str, list[object]] = {
        "Seamline": ours(folder),
        "Seamline, `--jobs 1`": ours(folder, "--jobs", "1"),
        "Seamline, `gacha`": ours(folder, "gacha"),
    }
    if hunalign:
        names = sorted(path.name for path in source.iterdir())
        batch, dictionary = folder / "batch", folder / "empty.dic"
        batch.write_text("".join(f"{source / n}\t{target / n}\t{out / n}\n" for n in names))
        dictionary.touch()
        commands["`hunalign -batch -realign`"] = [
            *("env", "-C", folder, hunalign),
            "-utf",
            "-batch",
            "-realign",
            dictionary,
            batch,
        ]
    if find_spec("galechurch"):
        commands["galechurch's `align_corpus`"] = [
            sys.executable,
            "-c",
            GALECHURCH,
            source,
            target,
            out,
        ]
    for name, command in commands.items():
        cost = fresh_run(command, out, repeats)
        figures = f"{cost.seconds:.1f}", f"{count / cost.seconds:,.0f}", f"{cost.megabytes:.0f}"
        yield [name, *figures, strict_f1(folder / "gold", out)]


def memory(scratch: Path, count: int) -> Rows:
    for size in (count // 4, count, count * 4):
        folder = scratch / f"memory-{size}"
        cut_pairs(folder, size)
        cost = fresh_run(ours(folder), folder / "out", 1)
        again = run(ours(folder), repeats=1)
        yield [f"{size:,}", f"{cost.seconds:.1f}", f"{cost.megabytes:.0f}", f"{again.seconds:.1f}"]
        shutil.rmtree(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=["accuracy", "speed", "memory"])
    parser.add_argument("--hunalign", type=os.path.abspath, help="the hunalign executable")
    parser.add_argument("--pairs", type=int, default=10_000)
    parser.add_argument("--repeats", type=int, default=2)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if "accuracy" in arguments.tables:
            header = ["Set", "Documents", "One pair at a time", "As a folder"]
            table("Folders: strict F1", header, accuracy(scratch))
        if "speed" in arguments.tables:
            table(
                f"{arguments.pairs:,} small pairs, on {cores()} cores",
                ["Tool", "Seconds", "Pairs a second", "Largest process, MB", "Strict F1"],
                speed(scratch / "speed", arguments.pairs, arguments.hunalign, arguments.repeats),
            )
        if "memory" in arguments.tables:
            header = ["Pairs", "Seconds", "Largest process, MB", "Seconds for a rerun"]
            table("A growing collection", header, memory(scratch, arguments.pairs))


if __name__ == "__main__":
    main()
