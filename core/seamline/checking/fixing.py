"""Applying fixes: to rows, and to a file's text with its line ends kept."""

import re
from collections.abc import Collection, Iterator, Mapping

from seamline.checking.baseline import accepted_rules
from seamline.checking.findings import Fix
from seamline.checking.report import Report
from seamline.checking.sheet import Sheet

Changes = Mapping[int, str | None]
"""The new text of some lines; None deletes a line."""

_MOST_FIXES_PER_ROW = 200
_CONTEXT = 3
_NO_LINE_END = "\\ No newline at end of file"


def row_changes(
    report: Report, *, unsafe: bool, only: str | None = None
) -> Iterator[tuple[int, str | None]]:
    """Each line that has a fix, of any rule or `only` one, with its text once it has none left."""
    sheet = report.sheet
    done: set[int] = set()
    for group in report.groups:
        if only not in (None, group.rule):
            continue
        for index, line in enumerate(group.hits.lines.tolist()):
            if line not in done and (fix := _usable(group.hits.fault(index).fix, unsafe)):
                done.add(line)
                rules = {only} if only else sheet.enabled
                rules = rules - accepted_rules(sheet.lines[line], report.accepted)
                yield line, _settled(sheet, fix.row, rules, unsafe)


def _settled(sheet: Sheet, row: str | None, rules: Collection[str], unsafe: bool) -> str | None:
    for _ in range(_MOST_FIXES_PER_ROW):
        if row is None:
            break
        fixes = (fault.fix for rule, fault in sheet.examine(row) if rule.name in rules)
        if (fix := next((fix for fix in fixes if _usable(fix, unsafe)), None)) is None:
            break
        row = fix.row
    return row


def _usable(fix: Fix | None, unsafe: bool) -> Fix | None:
    return fix if fix and (fix.safe or unsafe) else None


def lines_with_ends(text: str) -> list[str]:
    """A text's lines, each with the end that it has."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def changed_text(text: str, changes: Changes) -> str:
    """A text after some changes. Every line that stays keeps its own line end."""
    lines = lines_with_ends(text)
    for line, new in changes.items():
        lines[line] = "" if new is None else _with_end_of(lines[line], new)
    return "".join(lines)


def unified_diff(name: str, text: str, changes: Changes) -> str:
    """Some changes as a patch. They are known line by line, so nothing needs to be searched."""
    lines = lines_with_ends(text)
    hunks: list[range] = []
    for line in sorted(changes):
        start = (
            hunks.pop().start if hunks and line - _CONTEXT <= hunks[-1].stop else line - _CONTEXT
        )
        hunks.append(range(max(start, 0), min(line + _CONTEXT + 1, len(lines))))
    patch = [f"--- {name}\n+++ {name}\n"]
    deleted = 0
    for hunk in hunks:
        body = []
        for line in hunk:
            body.append(("-" if line in changes else " ") + lines[line])
            if (new := changes.get(line)) is not None:
                body.append("+" + _with_end_of(lines[line], new))
        size = sum(row[0] != "-" for row in body)
        new_start = hunk.start - deleted + bool(size)
        patch.append(f"@@ -{hunk.start + 1},{len(hunk)} +{new_start},{size} @@\n")
        patch += [row if row[-1] in "\r\n" else f"{row}\n{_NO_LINE_END}\n" for row in body]
        deleted += len(hunk) - size
    return "".join(patch)


def _with_end_of(old: str, new: str) -> str:
    return new + old[len(old.rstrip("\r\n")) :]
