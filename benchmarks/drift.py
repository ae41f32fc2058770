"""How often `drift` finds an injected slip, how closely it names the line, and how fast it is.

python -m benchmarks.drift [accuracy|speed]
"""

import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import permutations
from pathlib import Path

from benchmarks.harness import SEAMLINE, corpora, run, table
from seamline.files import read_lines
from seamline.parallel.drift import find_drift
from seamline.parallel.formats.indexed import parse_beads

Sides = tuple[list[str], list[str]]
Fault = Callable[[list[str], int, list[str]], list[str]]
"""Damages a side at a line. The third argument has foreign lines to put in."""

TRIALS = 300
LARGE = 1_000_000
LANGUAGES = ("eng", "rus")
GOLD_SETS = ("textberg-de-fr", "mac-zh-en", "transread-en-fr", "orwell-hu-en", "ntrex-en-ja")


def cancelled(after: int) -> Fault:
    return lambda s, n, extra: s[:n] + s[n + 1 : n + 1 + after] + extra[:1] + s[n + 1 + after :]


FAULTS: dict[str, Fault] = {
    "A line is lost": lambda s, n, extra: s[:n] + s[n + 1 :],
    "A line is added": lambda s, n, extra: s[:n] + extra[:1] + s[n:],
    "Two lines are joined": lambda s, n, extra: [*s[:n], f"{s[n]} {s[n + 1]}", *s[n + 2 :]],
    "A line is broken in two": lambda s, n, extra: [
        *s[:n],
        *(s[n][: len(s[n]) // 2], s[n][len(s[n]) // 2 :]),
        *s[n + 1 :],
    ],
    "5 lines are lost": lambda s, n, extra: s[:n] + s[n + 5 :],
    "100 lines are lost": lambda s, n, extra: s[:n] + s[n + 100 :],
    "Lost, and cancelled 100 lines later": cancelled(100),
    "Lost, and cancelled 20 lines later": cancelled(20),
    "Lost, and cancelled 10 lines later": cancelled(10),
    "Lost, and cancelled 5 lines later": cancelled(5),
}


def ntrex() -> list[list[str]]:
    return [read_lines(path) for path in sorted((corpora() / "alignment/ntrex-lines").iterdir())]


def gold_lines(name: str) -> Sides:
    """A set's two-sided gold beads, one a line."""
    folder = corpora() / "alignment" / name
    sides: Sides = [], []
    for gold in sorted((folder / "gold").iterdir()):
        source, target = (read_lines(folder / side / f"{gold.stem}.txt") for side in ("src", "tgt"))
        for bead in parse_beads(read_lines(gold), gold.name).values():
            if bead.source and bead.target:
                sides[0].append(" ".join(source[line] for line in bead.source))
                sides[1].append(" ".join(target[line] for line in bead.target))
    return sides


def rates(pairs: list[Sides], fault: Fault) -> list[str]:
    """The shares of trials with a slip found, named to within two lines, and with one too many."""
    chance = random.Random(0)
    found = near = surplus = 0
    for trial in range(TRIALS):
        source, target = pairs[trial % len(pairs)]
        line = chance.randrange(len(target) - 110)
        damaged = fault(target, line, [chance.choice(target)])
        sides = (source, damaged) if trial // len(pairs) % 2 else (damaged, source)
        slips = find_drift(*sides).slips
        found += bool(slips)
        near += any(abs(slip.source - line) <= 2 for slip in slips[:1])
        surplus += len(slips) > 1 + (len(damaged) == len(target))
    return [f"{count / TRIALS:.1%}" for count in (found, near, surplus)]


def with_noise(lines: list[str], share: float) -> list[str]:
    chance = random.Random(1)
    return [chance.choice(lines) if chance.random() < share else line for line in lines]


def accuracy() -> None:
    scripts = list(permutations(ntrex(), 2))
    gold = [gold_lines(name) for name in GOLD_SETS]
    noisy = [(source, with_noise(target, 0.1)) for source, target in scripts]
    groups = {"NTREX": scripts, "Gold beads": gold, "NTREX, a tenth of the lines wrong": noisy}
    table(
        "Slips reported in files that have none",
        ["Pairs", "Files", "Lines", "Slips"],
        (
            [
                name,
                len(pairs),
                f"{sum(len(source) for source, _ in pairs):,}",
                sum(len(find_drift(*pair).slips) for pair in pairs),
            ]
            for name, pairs in groups.items()
        ),
    )
    for name, pairs in groups.items():
        table(
            f"Injected slips: {name}",
            ["Fault", "Found", "Within two lines", "A slip too many"],
            ([title, *rates(pairs, fault)] for title, fault in FAULTS.items()),
        )


def large_pairs(folder: Path, count: int) -> Iterator[tuple[str, list[Path]]]:
    """Distinct lines in a random order: whole, with slips, and with nothing in common."""
    english, russian = (read_lines(corpora() / f"alignment/ntrex-lines/{n}.txt") for n in LANGUAGES)
    order = random.Random(0).choices(range(len(english)), k=count)
    source, target = (
        [f"{side[line]} {number}" for number, line in enumerate(order)]
        for side in (english, russian)
    )
    slipped = [line for number, line in enumerate(target, 1) if number % (count // 10 + 1)]
    paths = [folder / "train.en", folder / "train.ru"]
    for title, lines in (("in step", target), ("nine slips", slipped), ("unrelated", target[::-1])):
        for path, side in zip(paths, (source, lines), strict=True):
            path.write_text("\n".join(side) + "\n", encoding="utf-8")
        yield title, paths


def speed_rows(folder: Path) -> Iterator[list[str]]:
    read = "import sys; [open(p, encoding='utf-8').read().split('\\n') for p in sys.argv[1:]]"
    for count in (LARGE // 10, LARGE):
        for title, paths in large_pairs(folder, count):
            bare = run([sys.executable, "-c", read, *paths], repeats=1)
            commands = ([SEAMLINE, "check", paths[0], *only] for only in (["--select=drift"], []))
            costs = [run(command, repeats=1, exits=(0, 1)) for command in commands]
            times = [f"{c.seconds:.1f} s ({c.seconds / bare.seconds:.1f}×)" for c in costs]
            memory = f"{costs[1].megabytes / bare.megabytes:.1f}×"
            yield [f"{count:,} lines, {title}", f"{bare.seconds:.2f} s", *times, memory]


def speed() -> None:
    with tempfile.TemporaryDirectory() as folder:
        header = ["Pair", "Reading both files", "`drift` alone", "All rules", "Memory"]
        table("Checking one side of a pair", header, speed_rows(Path(folder)))


if __name__ == "__main__":
    for part in (accuracy, speed):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part()
