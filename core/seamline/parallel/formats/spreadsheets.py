"""What a trip through a spreadsheet does to `tsv` and `review`, which have no header or quoting."""

import re

_HEADER = re.compile(r'"?(source|src)"?\t"?(target|tgt|trg)"?(\t"?(confidence|score)"?)?', re.I)
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_FEWEST_CELLS_ALL_QUOTED = 12
"""Fewer might all be direct speech."""


def undo_spreadsheet(lines: list[str], name: str) -> tuple[list[str], list[str]]:
    """The lines without a header row or a spreadsheet's quotes, and a warning for each change."""
    warnings = []
    if lines and _HEADER.fullmatch(lines[0].strip()):
        lines = ["", *lines[1:]]
        warnings.append(f"{name}:1: the header row is skipped")
    if _is_quoted(lines):
        lines = ["\t".join(map(_unquoted, line.split("\t"))) for line in lines]
        warnings.append(f"{name}: the cells are in a spreadsheet's quotes, which are taken off")
    return lines, warnings


def _is_quoted(lines: list[str]) -> bool:
    """A spreadsheet leaves no quote outside a quoted cell, and doubles those inside one."""
    quoted, doubled = 0, False
    for cell in (cell for line in lines if '"' in line for cell in line.split("\t") if '"' in cell):
        match = _QUOTED.fullmatch(cell)
        if not match:
            return False
        quoted, doubled = quoted + 1, doubled or '"' in match[1]
    return doubled or (
        quoted >= _FEWEST_CELLS_ALL_QUOTED
        and all(cell.startswith('"') for line in lines for cell in line.split("\t") if cell)
    )


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if cell.startswith('"') else cell
