"""Tree datasets: how fast they are checked, how many injected faults are found, and the tools.

Run `python -m benchmarks.trees` with SEAMLINE_CORPORA set.
"""

import argparse
import json
import random
import re
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import seamline
from benchmarks.harness import SEAMLINE, corpora, run, table, timed
from seamline.checking.kind import Source
from seamline.checking.registry import KINDS
from seamline.checking.report import Report
from seamline.checking.sheet import Sheet
from seamline.settings import Settings
from seamline.trees.tasks import task_of
from tests.core.trees.faults import FAULTS, inject, random_tree

DATASETS = ("dbpedia_dev.json", "conj_dev.json", "mt_dev.json")
JSON_LOADS = "import json, sys\nfor line in open(sys.argv[1], encoding='utf-8'): json.loads(line)"
VARIANTS = 5000


def records(name: str, count: int) -> list[str]:
    """Records like a public file's, each with its words shuffled and a random tree."""
    lines = seamline.read_lines(corpora() / "trees" / name)
    task, rng = task_of(lines), random.Random(0)
    assert task is not None
    made = []
    for index in range(min(count, VARIANTS)):
        record = json.loads(lines[index % len(lines)])
        for text, tree in zip(task.texts, task.trees, strict=False):
            words = record[text].split()
            rng.shuffle(words)
            record[text], record[tree] = " ".join(words), random_tree(words, rng).encoding
        made.append(json.dumps(record))
    return [made[index % len(made)] for index in range(count)]


def keystroke(lines: list[str]) -> float:
    """The median seconds from a wrong digit in an encoding to the findings for an editor."""
    sheet = Sheet(lines, KINDS["trees"], Source(Path("data.json"), Settings()))
    sheet.finish(seamline.read_lines)

    def type_on(line: int) -> None:
        sheet.replace(line, line + 1, [re.sub(r",(?=\d)", ",1", lines[line], count=1)])
        Report(sheet, {}).capped(1000, line)

    return statistics.median(timed(lambda n=n: type_on(n), repeats=1) for n in range(31))


def checking(folder: Path, count: int) -> Iterator[list[object]]:
    for name in DATASETS:
        path, lines = folder / name, records(name, count)
        path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
        megabytes = path.stat().st_size / 1e6
        bare, ours = run([sys.executable, "-c", JSON_LOADS, path]), run([SEAMLINE, "check", path])
        path.unlink()
        yield [
            task_of(lines[:1]).name,
            f"{megabytes:.0f}",
            f"{bare.seconds:.2f}",
            f"{ours.seconds:.2f}",
            f"{ours.seconds / bare.seconds:.2f}×",
            f"{ours.megabytes / megabytes:.1f}×",
            f"{1000 * keystroke(lines):.1f}",
        ]


def recall(rounds: int = 10) -> Iterator[list[object]]:
    files = [seamline.read_lines(corpora() / "trees" / name) for name in DATASETS]
    rng = random.Random(0)
    for name, fault in FAULTS.items():
        results = [
            result
            for lines in files
            for line in list(range(len(lines))) * rounds
            if (result := inject(fault, lines, line, rng))
        ]
        columns = zip(*results, strict=True)
        shares = ["" if None in hits else f"{statistics.mean(hits):.1%}" for hits in columns]
        yield [name, len(results), *shares]


def tools() -> Iterator[list[object]]:
    for size in (50, 500, 5000):
        tree = seamline.make_tree([f"w{n}" for n in range(size)], "right")
        brackets, encoding = tree.brackets, tree.encoding
        jobs = (
            lambda text=brackets: seamline.parse_brackets(text).encoding,
            lambda t=tree, text=encoding: seamline.decode_tree(t.words, text).brackets,
            lambda t=tree: seamline.draw_tree(t),
            lambda t=tree: seamline.draw_svg(t),
        )
        yield [f"{size:,}", *(f"{1000 * timed(job):.2f}" for job in jobs)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=500_000)
    count = parser.parse_args().records
    with tempfile.TemporaryDirectory() as folder:
        table(
            f"Checking {count:,} tree records",
            ["Task", "MB", "json.loads, s", "check, s", "Ratio", "Memory / file", "Keystroke, ms"],
            checking(Path(folder), count),
        )
    table(
        "Faults injected into tree records",
        ["Fault", "Injected", "Found", "One finding, of its rule", "Underlined exactly"],
        recall(),
    )
    table(
        "Tree tools on one right-branching sentence, in ms",
        ["Tokens", "Encode", "Decode", "Draw", "SVG"],
        tools(),
    )


if __name__ == "__main__":
    main()
