"""The checker's speed on a 926,000-line file, on the command line and in the editor.

The unit is a *bare pass*: a Python process that reads the file and splits each line at tabs.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count, islice, product
from pathlib import Path

from benchmarks.harness import SEAMLINE, corpora, run, table, timed
from benchmarks.lsp import Client, position
from seamline import read_lines

LINES = 926_000
FAULTY_LINES = 500_000
BARE_PASS = "import sys\nfor line in open(sys.argv[1], encoding='utf-8'): line.split('\\t')"
LAST_ROW = "zzzs\tzzz@@s\t100"
"""A fault at the very end shows when the editor has checked everything."""


def distinct_rows(rows: list[str], size: int) -> list[str]:
    """Real rows, made distinct by two letters put before both the word and its split."""
    prefixes = map("".join, product("bdfgklmnprstvz", "aeiou"))
    fresh = (p + row.replace("\t", "\t" + p, 1) for p in prefixes for row in rows)
    return list(islice(fresh, size))


def save(path: Path, rows: list[str]) -> Path:
    """Write rows, making the folder."""
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(rows) + "\n", encoding="utf-8")
    return path


def median(action: Callable[[int], object], repeats: int = 41) -> float:
    """The median seconds of an action, which is told the number of its turn."""
    turns = count()
    return statistics.median(timed(lambda: action(next(turns)), 1) for _ in range(repeats))


def in_editor(path: Path) -> Iterator[tuple[str, float]]:
    """The seconds that each thing a typist does takes."""
    text, versions = path.read_text(encoding="utf-8"), count(1)
    first_row, middle = text[: text.index("\n") + 1], LINES // 2
    where = {"textDocument": {"uri": path.as_uri()}, "position": position(middle, 2)}
    with Client() as client:
        client.request("textDocument/hover", **where)
        opened = client.open(path, text)
        found = client.diagnostics()
        yield "first diagnostics", time.perf_counter() - opened
        yield (
            "hover while checking",
            median(lambda _: client.request("textDocument/hover", **where), 5),
        )
        while not any(d.get("code") == "marker-spacing" for d in found):
            found = client.diagnostics()
        yield "all diagnostics", time.perf_counter() - opened

        def edit(start: tuple[int, int], end: tuple[int, int], new: str) -> None:
            client.edit(path, next(versions), start, end, new)

        yield (
            "keystroke",
            median(lambda n: edit((middle, 1), (middle, 1 + n % 2), "x" * (1 - n % 2))),
        )
        yield "duplicate line added at the top", median(lambda _: edit((0, 0), (0, 0), first_row))
        yield "hover", median(lambda _: client.request("textDocument/hover", **where))
        span = {"start": where["position"], "end": where["position"]}
        asked = {
            "textDocument": where["textDocument"],
            "range": span,
            "context": {"diagnostics": []},
        }
        yield "code actions", median(lambda _: client.request("textDocument/codeAction", **asked))


def start_up(small: Path) -> Iterator[tuple[str, str, str]]:
    """Small jobs, against importing pygls."""
    unit = run([sys.executable, "-c", "import pygls.lsp.server"], 7).seconds
    starts = []
    for _ in range(7):
        with Client() as client:
            starts.append(client.seconds_to_start)
    for job, seconds in (
        ("`import pygls.lsp.server`", unit),
        ("`seamline check`, ten lines", run([SEAMLINE, "check", small], 7, (0, 1)).seconds),
        ("reply to `initialize`", min(starts)),
    ):
        yield job, f"{seconds * 1000:.0f} ms", f"{seconds / unit:.2f}"


def main() -> None:
    """Print the tables."""
    rows = distinct_rows(read_lines(corpora() / "segmentation/hun.word.dev.tsv"), LINES - 1)
    faulty = [row.replace("\t", "\t ", 1) for row in rows[:FAULTY_LINES]]
    faulty = [row.replace("\t ", "\t-", 1) if n % 2 else row for n, row in enumerate(faulty)]
    with tempfile.TemporaryDirectory() as scratch:
        name = "hun.word.train.tsv"
        clean = save(Path(scratch, "clean", name), [*rows, LAST_ROW])
        flood = save(Path(scratch, "flood", name), [*faulty, *rows[FAULTY_LINES:], LAST_ROW])
        unit = run([sys.executable, "-c", BARE_PASS, clean], 5).seconds
        size = clean.stat().st_size / 1e6
        print(f"{LINES:,} lines, {size:.0f} MB; a bare pass takes {unit:.2f} s.")

        def command(job: str, *args: object) -> tuple[str, ...]:
            cost = run([SEAMLINE, "check", *args], exits=(0, 1))
            ratios = f"{cost.seconds / unit:.1f}", f"{cost.megabytes / size:.1f}"
            return job, f"{cost.seconds:.2f} s", *ratios

        copies = [save(Path(scratch, str(n), name), rows) for n in range(4)]
        table(
            "`seamline check`",
            ("Input", "Time", "Bare passes", "Peak memory / file"),
            (
                command("the file", clean),
                command("four such files", *copies),
                command(f"with {FAULTY_LINES:,} findings", flood, "--output-format", "concise"),
            ),
        )
        table(
            "In the editor",
            ("Action", "Time", "Bare passes", f"With {FAULTY_LINES:,} findings", "Bare passes"),
            (
                (
                    job,
                    *(
                        cell
                        for s in (one, other)
                        for cell in (f"{s * 1000:.1f} ms", f"{s / unit:.3f}")
                    ),
                )
                for (job, one), (_, other) in zip(
                    list(in_editor(clean)), in_editor(flood), strict=True
                )
            ),
        )
        small = save(Path(scratch, "small", name), rows[:10])
        table("Start-up", ("Job", "Time", "Ratio"), start_up(small))


if __name__ == "__main__":
    main()
