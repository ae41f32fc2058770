"""The index of a folder of reports."""

import os
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from seamline.parallel.report.frame import decimal, label, page, shortened
from seamline.parallel.report.summary import Summary

_HEAD = (
    "<thead><tr><th>Document</th><th>Soundly aligned</th><th>Pairs</th><th>Doubtful</th>"
    "<th>Unpaired sentences</th><th>Mean confidence</th></tr></thead>"
)


def render_index(
    folders: Sequence[str], reports: Mapping[str, Summary], problems: Sequence[str]
) -> str:
    """A page that links to the reports, given by relative path, with the worst documents first."""
    ranked = sorted(reports.items(), key=lambda item: (item[1].soundness, item[1].confidence or 0))
    figures = {
        "Documents": f"{len(reports):,}",
        "Not aligned": f"{len(problems):,}",
        "Pairs": f"{sum(summary.pairs for summary in reports.values()):,}",
        "Doubtful pairs": f"{sum(summary.doubtful for summary in reports.values()):,}",
    }
    rows = "".join(_row(path, summary, folders) for path, summary in ranked)
    body = (
        '<p class="note">Worst first. “Soundly aligned” is the share of sentences that have a '
        "partner and are not in a doubtful pair.</p>\n"
        f'<table class="index">{_HEAD}\n{rows}</table>\n'
    )
    return page(folders, figures, sorted(problems), body)


def _row(path: str, summary: Summary, folders: Sequence[str]) -> str:
    warnings = "".join(
        f'<p class="note">{label(shortened(warning, folders))}</p>' for warning in summary.warnings
    )
    return (
        f'<tr><td><a href="./{quote(os.fsencode(path))}">{label(path.removesuffix(".html"))}</a>'
        f'{warnings}</td><td><span class="meter"><i style="width: {summary.soundness:.0%}"></i>'
        f'</span><span class="share">{summary.soundness:.0%}</span></td><td>{summary.pairs:,}</td>'
        f"<td>{summary.doubtful:,}</td><td>{summary.unpaired:,}</td>"
        f"<td>{decimal(summary.confidence)}</td></tr>\n"
    )
