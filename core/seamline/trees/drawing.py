"""Drawing a tree in characters: top-down where that fits, and else sideways, a word a line."""

import unicodedata
from collections import deque
from collections.abc import Iterator

from seamline.text import printable
from seamline.trees.tree import Tree

_DEEPEST = 30
"""Sideways, a deeper node is drawn afterwards on its own, so that size stays linear in words."""


def draw_tree(tree: Tree, width: int = 100) -> str:
    """A tree with its node numbers, in box-drawing characters. It is sideways if too wide."""
    return "\n".join(drawn_lines(tree, tree.root, width))


def drawn_lines(tree: Tree, node: int, width: int) -> Iterator[str]:
    """The lines that draw the part of a tree under a node, each made when it is asked for."""
    words = tree.phrase(node)
    if 2 * len(words) <= width and not any(map(_is_right_to_left, words)):
        cells = [max(columns(word) + 1, len(str(tree.root)) + 3) for word in words]
        if sum(cells) <= width:
            return _top_down(tree, node, cells)
    return _sideways(tree, node)


def columns(word: str) -> int:
    """How many cells of a terminal a word takes: two for a wide character, none for an accent."""
    if word.isascii():
        return len(word)
    from wcwidth import wcswidth

    return max(wcswidth(printable(word)), 0)


def _is_right_to_left(word: str) -> bool:
    """A row of such words is shown reversed, under the wrong branches."""
    return not word.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in word)


def _top_down(tree: Tree, top: int, cells: list[int]) -> Iterator[str]:
    leaves = range(*tree.spans[top])
    rows = [[" "] * sum(cells) for _ in range(tree.heights[top] + 1)]
    middles: dict[int, int] = {}
    words, start = "", 0
    for leaf, cell in zip(leaves, cells, strict=True):
        word = tree.words[leaf]
        margin = (cell - 1 - columns(word)) // 2
        words += " " * margin + printable(word) + " " * (cell - margin - columns(word))
        middles[leaf] = start + (cell - 2) // 2
        start += cell
    for node, (left, right) in enumerate(tree.joins, len(tree.words)):
        if left in middles and right in middles:
            middles[node] = (middles[left] + middles[right]) // 2
            branch = "┌" + "─" * (middles[right] - middles[left] - 1) + "┐"
            rows[tree.heights[node]][middles[left] : middles[right] + 1] = branch
            for child in (left, right):
                for row in rows[tree.heights[child] + 1 : tree.heights[node]]:
                    row[middles[child]] = "│"
    for node, middle in middles.items():
        start = middle - (len(str(node)) - 1) // 2
        rows[tree.heights[node]][start : start + len(str(node))] = str(node)
    yield from ("".join(row).rstrip() for row in reversed(rows))
    yield words.rstrip()


def _sideways(tree: Tree, top: int) -> Iterator[str]:
    parts = deque([top])
    while parts:
        part = parts.popleft()
        if part != top:
            yield from ("", f"Node {part}:")
        pending = [(part, "", "")]  # A node, what precedes it, and what precedes its later lines.
        while pending:
            node, first, later = pending.pop()
            children = tree.children(node)
            if children is None:
                yield f"{first} {node} {printable(tree.words[node])}"
            elif len(later) >= 2 * _DEEPEST:
                parts.append(node)
                yield f"{first}▸ node {node}, below"
            else:
                pending.append((children[1], later + "└─", later + "  "))
                pending.append((children[0], first + "┬─", later + "│ "))
