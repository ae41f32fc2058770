"""Drawing trees as SVG, in the colour of the text around it and with no styles or scripts."""

import html
import re
from typing import NamedTuple

from seamline.text import printable
from seamline.trees.drawing import columns
from seamline.trees.tree import Tree

# In pixels.
_FONT_SIZE = 14
_COLUMN = 8.5
"""A little over the advance of the usual monospace fonts at that size."""
_GAP = 14
_LEVEL = 26
_NOT_XML = re.compile("[\ufffe\uffff]")


class _Picture(NamedTuple):
    elements: str
    width: int
    height: int


def draw_svg(*trees: Tree, highlight: int | None = None) -> str:
    """One SVG image of some trees, one under another. `highlight` is a node to draw in bold."""
    groups = []
    width = height = 0
    for tree in trees:
        picture = _picture(tree, highlight)
        groups.append(f'<g transform="translate(0 {height})">\n{picture.elements}</g>\n')
        width, height = max(width, picture.width), height + picture.height
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" fill="currentColor" font-family="monospace" '
        f'font-size="{_FONT_SIZE}" text-anchor="middle">\n{"".join(groups)}</svg>\n'
    )


def _picture(tree: Tree, highlight: int | None) -> _Picture:
    xs = []
    width = _GAP
    for word in tree.words:
        cell = round(_COLUMN * max(columns(word), len(str(tree.root)))) + _GAP
        xs.append(width + cell // 2)
        width += cell
    for left, right in tree.joins:
        xs.append((xs[left] + xs[right]) // 2)
    floor = _LEVEL * (tree.heights[tree.root] + 1)
    ys = [floor - _LEVEL * height for height in tree.heights]

    start, stop = (0, 0) if highlight is None else tree.spans[highlight]
    bold = [start <= first and last <= stop for first, last in tree.spans]
    branches: dict[bool, list[str]] = {False: [], True: []}
    for node, (left, right) in enumerate(tree.joins, len(tree.words)):
        branches[bold[node]].append(f"M{xs[left]} {ys[left]}V{ys[node]}H{xs[right]}V{ys[right]}")
    elements = [
        f'<path d="{"".join(paths)}" fill="none" stroke="currentColor" '
        f'stroke-width="{3 if thick else 1}"/>'
        for thick, paths in branches.items()
        if paths
    ]
    for leaf, word in enumerate(tree.words):
        weight = ' font-weight="bold"' * bold[leaf]
        text = html.escape(_NOT_XML.sub("\N{REPLACEMENT CHARACTER}", printable(word)))
        elements.append(f'<text x="{xs[leaf]}" y="{floor + _FONT_SIZE + 2}"{weight}>{text}</text>')
    elements.append('<g font-size="10" opacity="0.7">')
    for node, x in enumerate(xs):
        # A word's number is under it; a parent's is under its branch, clear of the line above.
        y = ys[node] + (12 if tree.children(node) else 2 * _FONT_SIZE + 4)
        elements.append(f'<text x="{x}" y="{y}">{node}</text>')
    return _Picture("\n".join(elements) + "\n</g>", width + _GAP, floor + 2 * _LEVEL)
