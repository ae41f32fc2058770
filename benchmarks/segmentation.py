"""The segmenter's accuracy and speed beside Morfessor's, the scorer, and the disagreement rule.

Usage: python -m benchmarks.segmentation [TABLE ...] [--no-morfessor]
"""

import argparse
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import seamline
from benchmarks.harness import SEAMLINE, corpora, run, table, timed
from benchmarks.segmentation_peers import morfessor_rows, plain_score
from seamline import Dataset
from seamline.segmentation.dataset import read_dataset
from seamline.segmentation.rows import MARKER, Row
from seamline.segmentation.segmenter.labelling import label_rows

CLUZH = {
    "ces.word": 94.07,
    "mon.word": 98.53,
    "ces.sentence": 94.72,
    "eng.sentence": 98.41,
    "mon.sentence": 87.62,
}
LANGUAGES = ("eng", "fra", "ita", "spa", "hun", "lat")
Rows = Iterator[list[object]]


def path_of(name: str) -> Path:
    return corpora() / "segmentation" / f"{name}.tsv"


def load(name: str) -> Dataset:
    return read_dataset(path_of(name))


def shuffled(lines: list[str]) -> list[str]:
    return random.Random(0).sample(lines, len(lines))


def ninety_ten(language: str) -> tuple[Dataset, Dataset]:
    lines = shuffled(load(f"{language}.word.dev").lines)
    cut = len(lines) // 10
    return Dataset.of(lines[cut:], sentences=False), Dataset.of(lines[:cut], sentences=False)


def f_measure(gold: Dataset, lines: list[str]) -> str:
    guess = Dataset.of(lines, sentences=gold.layout.sentences)
    return f"{seamline.score_segmentation(gold, guess).overall.f_measure:.2f}"


def ours(test: Dataset, *train: Dataset) -> str:
    inputs = [line.partition("\t")[0] for line in test.lines]
    rows = Dataset.of(inputs, sentences=test.layout.sentences)
    return f_measure(test, seamline.segment(rows, *train))


def theirs(test: Dataset, train: Dataset, wanted: bool, supervised: bool = False) -> str:
    return f_measure(test, morfessor_rows(train, test, supervised)) if wanted else "not run"


def cluzh(morfessor: bool) -> None:
    def rows() -> Rows:
        for name, published in CLUZH.items():
            train, dev = load(f"{name}.train"), load(f"{name}.dev")
            words = name.replace("sentence", "word") + ".train"
            combined = train.layout.sentences and path_of(words).exists()
            both = ours(dev, train, load(words)) if combined else ""
            peers = [theirs(dev, train, morfessor, supervised) for supervised in (False, True)]
            yield [name, ours(dev, train), both, published, *peers]

    header = ["Dev file", "Seamline", "with the word train file", "CLUZH", "Morfessor"]
    table("F on the shared task's dev files", [*header, "Morfessor, supervised"], rows())


def languages(morfessor: bool) -> None:
    def rows() -> Rows:
        for language in LANGUAGES:
            train, test = ninety_ten(language)
            lines = label_rows(seamline.train_segmenter(train), test)
            pairs = [(a.split("\t"), b.split("\t")) for a, b in zip(test.lines, lines, strict=True)]
            right = sum(a[2:] == b[2:] for a, b in pairs) / len(pairs)
            category = f"{right:.1%}" if train.layout.categories else ""
            peer = theirs(test, train, morfessor)
            yield [language, f"{len(train.lines):,}", f_measure(test, lines), category, peer]

    header = ["Language", "Training rows", "Seamline F", "Category right", "Morfessor F"]
    table("A random 90/10 split of the word-level dev files", header, rows())


def curve(_: bool) -> None:
    sets = {name: (load(f"{name}.word.train"), load(f"{name}.word.dev")) for name in ("ces", "mon")}
    sets |= {name: ninety_ten(name) for name in ("eng", "hun")}
    rows = (
        [f"{size:,}"]
        + [
            ours(test, Dataset.of(shuffled(train.lines)[:size], sentences=False))
            for train, test in sets.values()
        ]
        for size in (100, 300, 1000, 3000, 10_000)
    )
    table("F by the number of training rows", ["Rows", *sets], rows)


def confidence(_: bool) -> None:
    bands = (0.0, 0.5, 0.7, 0.9, 0.97)
    found: dict[float, list[tuple[float, bool]]] = {band: [] for band in bands}
    sets = [(load(f"{name}.word.train"), load(f"{name}.word.dev")) for name in ("ces", "mon")]
    for train, test in [*sets, ninety_ten("eng"), ninety_ten("ita")]:
        words, splits = zip(*(fields[:2] for _, fields in test.rows()), strict=True)
        predicted = seamline.train_segmenter(train).candidates(words, count=1)
        for split, (best,) in zip(splits, predicted, strict=True):
            band = max(band for band in bands if band <= best.confidence)
            found[band].append((best.confidence, best.split == split))
    rows = (
        [band, f"{len(words):,}", *(f"{sum(c) / len(words):.1%}" for c in zip(*words, strict=True))]
        for band, words in found.items()
    )
    header = ["Confidence from", "Words", "Mean confidence", "Right"]
    table("Confidences on ces, mon, eng and ita words", header, rows)


def speed(morfessor: bool) -> None:
    train, dev = path_of("ces.word.train"), path_of("ces.word.dev")
    commands = {"Seamline": [SEAMLINE, "segment", dev, "--train", train]}
    if morfessor:
        peer = [sys.executable, "-m", "benchmarks.segmentation_peers", train, dev]
        commands["Morfessor"] = peer
    costs = {name: run(line, 2 if name == "Seamline" else 1) for name, line in commands.items()}
    rows = ([name, f"{c.seconds:.1f}", f"{c.megabytes:.0f}"] for name, c in costs.items())
    table("Training on 30,694 Czech words and splitting 4,000", ["System", "s", "MB"], rows)


def million(_: bool) -> None:
    """The public rows under three spellings of their alphabet, so that no word repeats."""
    lines = [line for name in LANGUAGES for line in load(f"{name}.word.dev").lines]
    latin = "abcdefghijklmnopqrstuvwxyz"
    ciphers = [str.maketrans(latin, latin[shift:] + latin[:shift]) for shift in range(3)]
    lines = shuffled([line.translate(cipher) for cipher in ciphers for line in lines])

    def rows(folder: Path) -> Rows:
        train, test = folder / "x.word.train.tsv", folder / "x.word.test.tsv"
        for learned, split in ((10_000, 1000), (100_000, 1000), (10**6, 1000), (10_000, 10**6)):
            train.write_text("\n".join(lines[:learned]), "utf-8")
            test.write_text("\n".join(lines[-split:]), "utf-8")
            cost = run([SEAMLINE, "segment", test, "--train", train], repeats=1)
            yield [f"{learned:,}", f"{split:,}", f"{cost.seconds:.1f}", f"{cost.megabytes:.0f}"]

    with tempfile.TemporaryDirectory() as folder:
        table("Growth", ["Training rows", "Rows split", "s", "MB"], rows(Path(folder)))


def scorer(_: bool) -> None:
    def row(name: str) -> list[object]:
        files = path_of(f"{name}.dev"), path_of(f"predictions/{name}.dev.bert")
        plain = timed(lambda: plain_score(*map(seamline.read_lines, files)), repeats=1)
        library = timed(lambda: seamline.score_segmentation(*files))
        command = run([SEAMLINE, "score", "segmentation", *files]).seconds
        return [name, f"{plain:.2f}", f"{library:.3f}", f"{plain / library:.0f}×", f"{command:.2f}"]

    header = ["Dev file", "Plain loops, s", "Library, s", "Ratio", "Whole command, s"]
    table("Scoring", header, map(row, ("eng.word", "eng.sentence", "mon.sentence")))


def spoil(row: Row, chance: random.Random) -> str | None:
    """A row with a boundary of one word dropped, added, or moved by a letter."""
    if not row.pairs():
        return None
    _, morphemes = chance.choice(row.pairs())
    start, end = morphemes[0].start, morphemes[-1].end
    text = row.text[start:end].replace(MARKER, "\t")
    slips: dict[str, list[str]] = {"dropped": [], "added": [], "moved": []}
    for at in range(1, len(text)):
        if text[at] == "\t":
            slips["dropped"].append(text[:at] + text[at + 1 :])
            if text[at + 1 : at + 3].isalpha() and at + 2 < len(text):
                slips["moved"].append(text[:at] + text[at + 1] + "\t" + text[at + 2 :])
        elif text[at - 1 : at + 1].isalpha():
            slips["added"].append(text[:at] + "\t" + text[at:])
    if not (kinds := list(filter(None, slips.values()))):
        return None
    return row.replaced(start, end, chance.choice(chance.choice(kinds)).replace("\t", MARKER))


def rule(_: bool) -> None:
    def row(name: str) -> list[object]:
        rows, chance = load(name), random.Random(0)
        lines, spoiled = list(rows.lines), set()
        for line in chance.sample(range(len(lines)), len(lines) // 50):
            if text := spoil(Row(lines[line], rows.layout), chance):
                lines[line] = text
                spoiled.add(line)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"{name}.tsv")
            path.write_text("\n".join(lines), "utf-8")
            findings = seamline.check(path, select=["model-disagrees"]).findings
        hits = Counter(finding.line in spoiled for finding in findings)
        precision, recall = hits[True] / max(hits.total(), 1), hits[True] / len(spoiled)
        return [name, len(spoiled), hits.total(), f"{precision:.0%}", f"{recall:.0%}"]

    names = ("ces.word.train", "mon.word.train", "fra.word.dev")
    names += ("ces.sentence.train", "eng.sentence.train", "mon.sentence.train")
    header = ["File", "Rows spoiled", "Rows flagged", "Precision", "Recall"]
    table("`model-disagrees` with a wrong split put in 2% of rows", header, map(row, names))


def main() -> None:
    tables = (cluzh, languages, curve, confidence, speed, million, scorer, rule)
    by_name = {function.__name__: function for function in tables}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(by_name))
    parser.add_argument("--no-morfessor", action="store_true", help="it takes most of the time")
    options = parser.parse_args()
    if unknown := set(options.tables) - set(by_name):
        parser.error(f"no table is named {unknown.pop()}")
    for name in options.tables or by_name:
        by_name[name](not options.no_morfessor)


if __name__ == "__main__":
    main()
