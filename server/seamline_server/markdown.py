"""Putting users' text into Markdown, so that it can never become a link, an image or markup."""

import re

from seamline.text import printable


def code(text: str) -> str:
    """One line as a code span."""
    ticks = _ticks(text, 1)
    padding = " " if text[:1] in "` " or text[-1] in "` " else ""
    return f"{ticks}{padding}{printable(text)}{padding}{ticks}"


def fenced(text: str) -> str:
    """Several lines as a code block."""
    ticks = _ticks(text, 3)
    return "\n".join([f"{ticks}text", *map(printable, text.split("\n")), ticks])


def escaped(text: str) -> str:
    """One line as running text, which wraps where a code block would not."""
    markup = r"[\\`*_\[\]<>&~|$!#@]|^[-+=]|(?<=\d)[.)](?= )|:(?=//)|(?<=www)\."
    return re.sub(markup, r"\\\g<0>", printable(text.strip()), flags=re.IGNORECASE)


def _ticks(text: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])
