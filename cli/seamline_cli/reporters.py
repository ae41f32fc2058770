"""Findings as text for people, and as data for programs. Lines and columns count from 1 here."""

import json
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

import typer

from seamline.checking.findings import Finding
from seamline.text import printable

OutputFormat = Literal["full", "concise", "json", "github", "sarif"]
Reporter = Callable[[Sequence[Finding]], Iterable[str]]

_COLOURS = {"error": "red", "warning": "yellow", "hint": "cyan"}
_CONTEXT = 48
"""How many characters of a long row are shown before and after a fault's start."""
_MOST_ON_A_TERMINAL = 20
"""For one rule in one file. A pipe gets every finding."""


def _headline(finding: Finding, colour: bool) -> str:
    label = f"{finding.severity}[{finding.rule}]"
    if colour:
        label = typer.style(label, fg=_COLOURS[finding.severity], bold=True)
    place = f"{finding.path}:{finding.line + 1}:{finding.start + 1}"
    return f"{printable(place)}: {label} {printable(finding.message)}\n"


def _concise(findings: Sequence[Finding]) -> Iterator[str]:
    colour = _use_colour()
    return (_headline(finding, colour) for finding in findings)


def _full(findings: Sequence[Finding]) -> Iterator[str]:
    colour = _use_colour()
    most = _MOST_ON_A_TERMINAL if sys.stdout.isatty() else len(findings)
    seen: Counter[tuple[str, str]] = Counter()
    for finding in findings:
        seen[finding.path, finding.rule] += 1
        if seen[finding.path, finding.rule] <= most:
            yield _headline(finding, colour) + _excerpt(finding, colour) + "\n"
    for (path, rule), count in seen.items():
        if count > most:
            advice = "--output-format concise lists all"
            yield f"{printable(path)}: {count - most:,} more of {rule}; {advice}\n"


def _excerpt(finding: Finding, colour: bool) -> str:
    left, right = max(finding.start - _CONTEXT, 0), finding.start + _CONTEXT
    text = finding.text
    before = "…" * (left > 0) + _visible(text[left : finding.start])
    fault = _visible(text[finding.start : min(finding.end, right)])
    after = _visible(text[finding.end : right]) + "…" * (right < len(text))
    carets = "^" * max(_width(fault), 1)
    if colour:
        carets = typer.style(carets, fg=_COLOURS[finding.severity], bold=True)
    gutter = " " * len(str(finding.line + 1))
    excerpt = f"  {finding.line + 1} | {before}{fault}{after}\n"
    excerpt += f"  {gutter} | {' ' * _width(before)}{carets}\n"
    if related := finding.related:
        place = printable(f"{related.path or finding.path}:{related.line + 1}")
        excerpt += f"  {gutter} = see {place}: {printable(related.message)}\n"
    if fix := finding.fix:
        excerpt += f"  {gutter} = {'fix' if fix.safe else 'unsafe fix'}: {printable(fix.title)}\n"
    return excerpt


def _visible(text: str) -> str:
    return printable(text).replace("\t", "⇥")


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _json(findings: Sequence[Finding]) -> Iterator[str]:
    yield _dumps(
        [
            {
                "path": finding.path,
                "line": finding.line + 1,
                "column": finding.start + 1,
                "end_column": finding.end + 1,
                "rule": finding.rule,
                "severity": finding.severity,
                "message": finding.message,
                "fix": finding.fix and finding.fix._asdict(),
            }
            for finding in findings
        ]
    )


def _github(findings: Sequence[Finding]) -> Iterator[str]:
    def data(text: str) -> str:
        return printable(text).replace("%", "%25").replace("##[", "##\u200b[")

    for finding in findings:
        level = "notice" if finding.severity == "hint" else finding.severity
        path = data(finding.path).replace(":", "%3A").replace(",", "%2C")
        place = f"line={finding.line + 1},col={finding.start + 1},endColumn={finding.end + 1}"
        yield f"::{level} file={path},{place},title={finding.rule}::{data(finding.message)}\n"


def _sarif(findings: Sequence[Finding]) -> Iterator[str]:
    from importlib.metadata import version

    from seamline.checking.registry import rule_named

    rules = [
        {
            "id": rule.name,
            "shortDescription": {"text": rule.summary},
            "fullDescription": {"text": rule.explanation},
        }
        for rule in map(rule_named, sorted({finding.rule for finding in findings}))
    ]
    run = {
        "tool": {"driver": {"name": "Seamline", "version": version("seamline"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": list(map(_sarif_result, findings)),
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    yield _dumps({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _sarif_result(finding: Finding) -> dict[str, Any]:
    def location(name: str, line: int, **columns: int) -> dict[str, Any]:
        path = Path(name)
        uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
        region = {"startLine": line + 1, **columns}
        return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}

    columns = {"startColumn": finding.start + 1, "endColumn": finding.end + 1}
    result: dict[str, Any] = {
        "ruleId": finding.rule,
        "level": "note" if finding.severity == "hint" else finding.severity,
        # In a SARIF message, square brackets would make a link.
        "message": {"text": re.sub(r"[\[\]\\]", r"\\\g<0>", finding.message)},
        "locations": [location(finding.path, finding.line, **columns)],
    }
    if related := finding.related:
        there = location(related.path or finding.path, related.line)
        result["relatedLocations"] = [there | {"message": {"text": related.message}}]
    return result


def _dumps(data: object) -> str:
    return json.dumps(data) + "\n"


def statistics(findings: Sequence[Finding], output_format: OutputFormat) -> Iterator[str]:
    """The number of findings of each rule, commonest first."""
    counts = Counter((finding.rule, finding.severity) for finding in findings).most_common()
    fixable = Counter(finding.rule for finding in findings if finding.fix and finding.fix.safe)
    if output_format == "json":
        keys = ("rule", "severity", "count", "fixable")
        rows = ((*rule, count, fixable[rule[0]]) for rule, count in counts)
        yield _dumps([dict(zip(keys, row, strict=True)) for row in rows])
        return
    for (rule, severity), count in counts:
        fixes = f"  ({fixable[rule]:,} fixable)" if fixable[rule] else ""
        yield f"{count:>7}  {severity:7}  {rule}{fixes}\n"


def _use_colour() -> bool:
    """Whether standard output is a terminal that wants colour."""
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


REPORTERS: dict[OutputFormat, Reporter] = {
    "full": _full,
    "concise": _concise,
    "json": _json,
    "github": _github,
    "sarif": _sarif,
}
