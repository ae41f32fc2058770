"""The three charts of a report, as inline SVG."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from seamline.parallel.aligned import DOUBTFUL_BELOW, Pair
from seamline.text import counted

_WIDTH, _HEIGHT = 360, 210
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 350, 16, 186
_MOST_SHAPES = 8
_BINS = 10
_DOT_SPACING = 4


def path_chart(pairs: Sequence[Pair]) -> str:
    """Target against source sentences used so far. A dot is a doubtful pair, and links to it."""
    xs = list(accumulate((len(pair.source) for pair in pairs), initial=0))
    ys = list(accumulate((len(pair.target) for pair in pairs), initial=0))
    across, up = (_RIGHT - _LEFT) / max(xs[-1], 1), (_BOTTOM - _TOP) / max(ys[-1], 1)
    points = [(_LEFT + x * across, _BOTTOM - y * up) for x, y in zip(xs, ys, strict=True)]
    # However long the text, one corner a pixel is enough, and one dot for every few.
    corners = {(round(x), round(y)): f"{x:.1f},{y:.1f}" for x, y in points}
    dots: dict[tuple[float, float], str] = {}
    for index, pair in enumerate(pairs):
        if pair.doubtful:
            x, y = ((a + b) / 2 for a, b in zip(points[index], points[index + 1], strict=True))
            dots.setdefault(
                (x // _DOT_SPACING, y // _DOT_SPACING),
                f'<a href="#pair-{index + 1}"><circle class="doubt" cx="{x:.1f}" cy="{y:.1f}" '
                f'r="2.6"><title>Pair {index + 1:,}</title></circle></a>',
            )
    middle = (_TOP + _BOTTOM) // 2
    return _figure(
        "Path",
        "A flat or upright run is text on one side only. Dots lead to doubtful pairs.",
        f'<path class="axis" d="M{_LEFT} {_TOP}V{_BOTTOM}H{_RIGHT}"/>'
        f'<path class="guide" d="M{_LEFT} {_BOTTOM}L{_RIGHT} {_TOP}"/>'
        f'<polyline class="path" points="{" ".join(corners.values())}"/>{"".join(dots.values())}'
        + _text(_LEFT - 6, _BOTTOM + 16, "0", "end")
        + _text(_LEFT - 6, _TOP + 6, f"{ys[-1]:,}", "end")
        + _text(_RIGHT, _BOTTOM + 16, f"{xs[-1]:,}", "end")
        + _text((_LEFT + _RIGHT) / 2, _BOTTOM + 16, "source sentences")
        + f'<g transform="rotate(-90 {_LEFT - 10} {middle})">'
        + _text(_LEFT - 10, middle, "target sentences")
        + "</g>",
    )


def shape_chart(pairs: Sequence[Pair]) -> str:
    """How many pairs are 1:1, 2:1 and so on."""
    shapes = Counter(f"{len(pair.source)}:{len(pair.target)}" for pair in pairs).most_common()
    if len(shapes) > _MOST_SHAPES:
        rest = sum(count for _, count in shapes[_MOST_SHAPES - 1 :])
        shapes = [*shapes[: _MOST_SHAPES - 1], ("other", rest)]
    longest = max((count for _, count in shapes), default=1)
    bars = []
    for index, (shape, count) in enumerate(shapes):
        y, width = 8 + index * 25, max(1.0, (_RIGHT - _LEFT - 96) * count / longest)
        bars += [
            _text(_LEFT - 8, y + 13, shape, "end"),
            f'<rect class="bar" x="{_LEFT}" y="{y}" width="{width:.1f}" height="18" rx="2"/>',
            _text(_LEFT + width + 6, y + 13, f"{count:,} ({count / len(pairs):.1%})", "start"),
        ]
    return _figure("Bead types", "Source sentences : target sentences.", "".join(bars))


def confidence_chart(pairs: Sequence[Pair]) -> str:
    """How many pairs fall in each tenth of confidence."""
    values = [value for pair in pairs if (value := pair.certainty) is not None]
    bins = Counter(min(max(int(value * _BINS), 0), _BINS - 1) for value in values)
    left, tallest = 14, max(bins.values(), default=1)
    step = (_RIGHT - left) / _BINS
    parts = [f'<path class="axis" d="M{left} {_BOTTOM}H{_RIGHT}"/>']
    parts += [
        _text(left + i * step, _BOTTOM + 16, f"{i / _BINS:g}") for i in range(0, _BINS + 1, 2)
    ]
    for index, count in sorted(bins.items()):
        x, height = left + index * step, max(1.5, (_BOTTOM - _TOP) * count / tallest)
        kind = "doubt" if index / _BINS < DOUBTFUL_BELOW else "bar"
        parts += [
            f'<rect class="{kind}" x="{x + 2:.1f}" y="{_BOTTOM - height:.1f}" '
            f'width="{step - 4:.1f}" height="{height:.1f}"/>',
            _text(x + step / 2, _BOTTOM - height - 4, f"{count:,}"),
        ]
    caption = f"A pair below {DOUBTFUL_BELOW:g} is doubtful."
    if missing := len(pairs) - len(values):
        caption += f" {counted(missing, 'pair has', 'pairs have')} no confidence."
    return _figure("Confidence", caption, "".join(parts))


def _text(x: float, y: float, content: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{content}</text>'


def _figure(title: str, caption: str, drawing: str) -> str:
    return (
        f'<figure><h2>{title}</h2><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" aria-label="{title}">'
        f"{drawing}</svg><figcaption>{caption}</figcaption></figure>\n"
    )
