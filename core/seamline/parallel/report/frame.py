"""What every page of a report has. All text that came from a user goes through `escape`."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from html import escape
from importlib.resources import files
from itertools import takewhile

from seamline.text import printable

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"


def page(
    names: Sequence[str], figures: Mapping[str, str], warnings: Iterable[str], body: str
) -> str:
    """A whole page: the sides' names, some figures, any warnings, then `body`, which is HTML."""
    title = shortened(" ↔ ".join(names), names) or "Alignment"
    cards = "".join(
        f"<div><dt>{name}</dt><dd>{value}</dd></div>" for name, value in figures.items()
    )
    notes = "".join(f"<li>{label(shortened(warning, names))}</li>" for warning in warnings)
    notes = notes and f'<ul class="warnings">{notes}</ul>\n'
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{label(title)} · Seamline</title>\n<style>\n{_style()}</style>\n</head>\n<body>\n"
        f'<header><p class="brand">Seamline alignment report</p><h1>{label(title)}</h1></header>\n'
        f'<dl class="figures">{cards}</dl>\n{notes}{body}</body>\n</html>\n'
    )


def shortened(text: str, names: Sequence[str]) -> str:
    """Text without the folder that the sides share, which means nothing to a page's readers."""
    levels = zip(*(name.split(os.sep)[:-1] for name in names), strict=False)  # noqa: PTH206
    folder = "".join(a + os.sep for a, _ in takewhile(lambda level: level[0] == level[1], levels))
    return re.sub(rf"(?<!\S){re.escape(folder)}", "", text) if len(folder) > 1 else text


def label(text: str) -> str:
    """A name or a message as HTML. A file's name may hold bytes that are not text."""
    return escape(printable(text))


def decimal(confidence: float | None) -> str:
    """A confidence, or a dash for none."""
    return "–" if confidence is None else f"{confidence:.3f}"


@cache
def _style() -> str:
    return files(__package__).joinpath("report.css").read_text("utf-8")
