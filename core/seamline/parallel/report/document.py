"""The report on one aligned text."""

from html import escape
from itertools import count

from seamline.parallel.aligned import AlignedText, Marker, Pair
from seamline.parallel.report.charts import confidence_chart, path_chart, shape_chart
from seamline.parallel.report.frame import decimal, label, page
from seamline.parallel.report.summary import summarize

_ROWS_A_TABLE = 250
"""A browser lays out only the tables that are in view, so a long text opens at once."""


def render_report(text: AlignedText) -> str:
    """Figures, charts, and the pairs side by side with a filter for the doubtful ones."""
    summary, pairs = summarize(text), text.pairs
    names = (text.corpus.source.name, text.corpus.target.name) if text.corpus else ()
    figures = {
        "Pairs": f"{summary.pairs:,}",
        "Doubtful pairs": f"{summary.doubtful:,}",
        "Mean confidence": decimal(summary.confidence),
        "Sentences": f"{summary.source_sentences:,} / {summary.target_sentences:,}",
        "Unpaired sentences": f"{summary.unpaired:,}",
    }
    source, target = (f" ({label(tag)})" if tag else "" for tag in text.languages)
    charts = path_chart(pairs) + shape_chart(pairs) + confidence_chart(pairs)
    body = (
        f'<section class="charts">\n{charts}</section>\n'
        '<input type="checkbox" id="only-doubtful">'
        f'<label for="only-doubtful">Show only doubtful pairs ({summary.doubtful:,})</label>\n'
        '<main>\n<table class="pairs head"><thead><tr><th class="number">#</th>'
        f'<th>Source{source}</th><th>Target{target}</th><th class="score">Confidence</th></tr>'
        f"</thead></table>\n{_tables(text)}</main>\n"
    )
    return page(names, figures, summary.warnings, body)


def _tables(text: AlignedText) -> str:
    numbers = count(1)
    cells = [f'<td lang="{label(tag or "")}">' for tag in text.languages]
    tables = []
    for start in range(0, len(text.rows), _ROWS_A_TABLE):
        rows = text.rows[start : start + _ROWS_A_TABLE]
        doubtful = sum(isinstance(row, Pair) and row.doubtful for row in rows)
        body = "".join(
            _pair(row, next(numbers), cells) if isinstance(row, Pair) else _marker(row)
            for row in rows
        )
        tables.append(
            f'<div class="part" style="--rows: {len(rows)}; --doubtful: {doubtful}">'
            f'<table class="pairs"><col class="number"><col span="2"><col class="score">\n'
            f"{body}</table></div>\n"
        )
    return "".join(tables)


def _pair(pair: Pair, number: int, cells: list[str]) -> str:
    source, target = (
        cell + "".join(f'<p dir="auto">{escape(sentence, quote=False)}</p>' for sentence in side)
        for cell, side in zip(cells, (pair.source, pair.target), strict=True)
    )
    score = "confirmed" if pair.confirmed else decimal(pair.confidence)
    return (
        f'<tr id="pair-{number}" class="pair{" doubtful" * pair.doubtful}">'
        f'<td class="number">{number}</td>{source}</td>{target}</td>'
        f'<td class="score">{score}</td></tr>\n'
    )


def _marker(marker: Marker) -> str:
    titles = (f'<th dir="auto">{escape(title)}</th>' for title in (marker.source, marker.target))
    return f'<tr class="marker"><td></td>{"".join(titles)}<td></td></tr>\n'
