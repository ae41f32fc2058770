"""Every command and editor request, on a tiny input, a usual one and one ten times as large.

The inputs are Cyrillic and Japanese text, sentence rows and files in which every row is wrong.
Usage: python -m benchmarks.sweep [commands] [requests]
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from itertools import count, cycle, islice
from pathlib import Path

from benchmarks.checker import median, save
from benchmarks.harness import SEAMLINE, corpora, run, table
from benchmarks.lsp import Client, position
from seamline import read_lines

SIZES = 10, 2_000, 20_000
COMMANDS = {
    "check, sentence rows": "check mon.sentence.dev.tsv",
    "check, every row wrong": "check bad.word.dev.tsv",
    "check --diff, every row wrong": "check bad.word.dev.tsv --diff",
    "check, every tree wrong": "check bad_dev.json",
    "check, a line-parallel pair": "check train.ru train.ja",
    "check, a review": "check pair.review.tsv",
    "align": "align train.ru train.ja",
    "align gacha": "align train.ru train.ja gacha",
    "align --format html": "align train.ru train.ja --format html",
    "convert, review to TMX": "convert pair.review.tsv --format tmx",
    "calibrate": "calibrate train.ru train.ja pair.review.tsv",
    "score alignment": "score alignment pair.review.tsv pair.review.tsv",
    "segment, sentences": "segment mon.sentence.dev.tsv --train mon.sentence.dev.tsv",
    "score segmentation": "score segmentation mon.sentence.dev.tsv mon.sentence.dev.tsv",
    "tree encode": "tree encode brackets.txt",
    "tree show": "tree show brackets.txt",
    "vocab": "vocab good_dev.json",
}
DOCUMENTS = (
    "mon.sentence.dev.tsv",
    "bad.word.dev.tsv",
    "bad_dev.json",
    "train.ru",
    "pair.review.tsv",
)
REQUESTS = "hover", "completion", "references", "codeAction", "semanticTokens/range"


def write_inputs(folder: Path, size: int) -> None:
    def lines(*parts: str) -> list[str]:
        return list(islice(cycle(read_lines(corpora().joinpath(*parts))), size))

    gold = corpora() / "alignment" / "ntrex-en-ja" / "gold"
    japanese = [
        "".join(target[int(j)] for j in json.loads(bead.split(":")[1]))
        for path in sorted(gold.iterdir())
        for target in [read_lines(gold.parent / "tgt" / path.name)]
        for bead in read_lines(path)
    ]
    russian = lines("alignment", "ntrex-lines", "rus.txt")
    japanese = list(islice(cycle(japanese), size))
    words = lines("segmentation", "mon.word.train.tsv")
    tokens = [line.replace("(", "").replace(")", "").split() for line in russian]
    brackets = ["(" * (len(t) - 1) + t[0] + "".join(f" {w})" for w in t[1:]) for t in tokens]

    def record(words: list[str], first: int) -> str:
        size = len(words)
        triples = ((size + k - 1 if k else first, k + 1, size + k) for k in range(size - 1))
        encoding = ",".join(str(number) for triple in triples for number in triple)
        fields = {"sentence": " ".join(words), "constituency_tree_encoding": encoding, "label": 1}
        return json.dumps(fields)

    files = {
        "mon.sentence.dev.tsv": lines("segmentation", "mon.sentence.train.tsv"),
        "bad.word.dev.tsv": [row.replace(" @@", "@@").replace("\t", "\t ", 1) for row in words],
        "good_dev.json": [record(t, 0) for t in tokens],
        "bad_dev.json": [record(t, 999) for t in tokens],
        "brackets.txt": brackets,
        "train.ru": russian,
        "train.ja": japanese,
        "pair.review.tsv": [f"{a}\t{b}\t0.4" for a, b in zip(russian, japanese, strict=True)],
    }
    for name, rows in files.items():
        save(folder / name, rows)


def commands(folders: list[Path]) -> Iterator[list[str]]:
    for name, command in COMMANDS.items():
        times = [
            run(["env", "-C", folder, SEAMLINE, *command.split()], repeats, (0, 1)).seconds
            for folder, repeats in zip(folders, (2, 1, 1), strict=True)
        ]
        yield [f"`{name}`", *(f"{seconds:.2f}" for seconds in times)]


def slowest_request(path: Path, size: int) -> str:
    line, versions = size // 2, count(1)
    text = path.read_text("utf-8")
    here = position(line, text.split("\n")[line].find("\t") + 3)
    asked = {
        "textDocument": {"uri": path.as_uri()},
        "position": here,
        "range": {"start": position(line, 0), "end": position(line + 4, 0)},
        "context": {"diagnostics": [], "includeDeclaration": True, "triggerKind": 1},
    }
    with Client() as client:
        client.open(path, text)
        client.diagnostics()
        times = {
            name: median(lambda _, name=name: client.request(f"textDocument/{name}", **asked), 15)
            for name in REQUESTS
        }
        key = median(lambda _: client.edit(path, next(versions), (line, 1), (line, 1), "x"), 15)
    slowest = max(times, key=times.__getitem__)
    return f"{key * 1000:.0f} / {times[slowest] * 1000:.0f} ({slowest})"


def main() -> None:
    chosen, sizes = sys.argv[1:] or ["commands", "requests"], [f"{size:,} rows" for size in SIZES]
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(size)) for size in SIZES]
        for folder, size in zip(folders, SIZES, strict=True):
            write_inputs(folder, size)
        if "commands" in chosen:
            table("Commands, in seconds", ["Command", *sizes], commands(folders))
        if "requests" in chosen:
            rows = (
                [f"`{name}`", *map(slowest_request, (f / name for f in folders), SIZES)]
                for name in DOCUMENTS
            )
            table("A keystroke / the slowest request, median ms", ["File", *sizes], rows)


if __name__ == "__main__":
    main()
