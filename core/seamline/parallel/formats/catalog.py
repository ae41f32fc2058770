"""The formats' names, and the file names that go with them. Light enough for `--help`."""

from typing import Literal, get_args

Format = Literal["tsv", "review", "beads", "ladder", "jsonl", "tmx", "moses", "html"]
FORMATS: tuple[Format, ...] = get_args(Format)

SUFFIXES: dict[Format, str] = {
    "review": ".review.tsv",
    "tsv": ".tsv",
    "beads": ".beads",
    "ladder": ".ladder",
    "jsonl": ".jsonl",
    "tmx": ".tmx",
    "html": ".html",
    "moses": "",
}
"""`moses` is two files, which `output_paths` names after their languages."""


def format_of_name(name: str) -> Format | None:
    """The format that a file's name ends in, in any letter case and before any `.gz`."""
    name = name.lower().removesuffix(".gz")
    return next((key for key, suffix in SUFFIXES.items() if suffix and name.endswith(suffix)), None)
