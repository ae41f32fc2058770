"""The server's memory over a long session: it should stay flat."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import corpora, table
from benchmarks.lsp import Client, position
from seamline import read_lines

EDITS = 100_000
ROUNDS = 1_000
READINGS = 5


def session(path: Path, rows: list[str]) -> Iterator[tuple[str, str]]:
    """Type and hover all over a file, then open and close it again and again."""
    text, document = "\n".join(rows) + "\n", {"uri": path.as_uri()}
    with Client() as client:
        client.open(path, text)
        for edit in range(1, EDITS + 1):
            line, undo = (edit - 1) // 2 * 37 % len(rows), 1 - edit % 2
            client.edit(path, edit, (line, 1), (line, 1 + undo), "" if undo else "@")
            if edit % 50 == 0:
                client.request(
                    "textDocument/hover", textDocument=document, position=position(line, 1)
                )
            if edit % (EDITS // READINGS) == 0:
                yield f"{edit:,} edits", f"{client.megabytes():.0f} MB"
        for turn in range(1, ROUNDS + 1):
            client.notify("textDocument/didClose", textDocument=document)
            client.open(path, text)
            client.diagnostics(lambda params: params["diagnostics"] and params["version"] == 0)
            if turn % (ROUNDS // READINGS) == 0:
                yield f"{turn:,} open-and-close rounds", f"{client.megabytes():.0f} MB"


def main() -> None:
    """Print the table."""
    rows = read_lines(corpora() / "segmentation/eng.word.dev.tsv")[:5000]
    with tempfile.TemporaryDirectory() as scratch:
        readings = session(Path(scratch, "eng.word.dev.tsv"), rows)
        table("The server's memory", ("After", "Resident"), readings)


if __name__ == "__main__":
    main()
