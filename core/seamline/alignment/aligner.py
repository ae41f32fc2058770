"""Align two lists of sentences."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import overload

import numpy as np

from seamline.alignment.beads import Bead, Point
from seamline.alignment.options import Mean, Method, Progress
from seamline.alignment.profile import Profile
from seamline.jit import kernel


@dataclass(frozen=True)
class Alignment(Sequence[Bead]):
    """Beads in order, which hold every sentence of both sides exactly once."""

    beads: tuple[Bead, ...]
    method: Method
    profile: Profile
    warnings: tuple[str, ...] = ()

    @overload
    def __getitem__(self, index: int) -> Bead: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Bead]: ...
    def __getitem__(self, index: int | slice) -> Bead | Sequence[Bead]:
        return self.beads[index]

    def __len__(self) -> int:
        return len(self.beads)

    def __iter__(self) -> Iterator[Bead]:
        return iter(self.beads)


@kernel
def _search(s, t, shapes, penalties, c, v):
    n, m = len(s) - 1, len(t) - 1
    w = min(m, 100 + m // max(n, 1))
    cost = np.full((n + 1, 2 * w + 1), np.inf)
    back = np.zeros((n + 1, 2 * w + 1), np.int8)
    cost[0, w] = 0
    for i in range(n + 1):
        low = i * m // max(n, 1) - w
        for j in range(max(low, 0), min(low + 2 * w, m) + 1):
            for k in range(len(shapes)):
                a, b = i - shapes[k, 0], j - shapes[k, 1]
                at = b - (a * m // max(n, 1) - w)
                if a >= 0 and b >= 0 and 0 <= at <= 2 * w:
                    x, y = s[i] - s[a], t[j] - t[b]
                    z = abs(y - c * x) / math.sqrt(v * (x + y / c) + 1e-9)
                    total = cost[a, at] + penalties[k] - math.log(math.erfc(z) + 1e-300)
                    if total < cost[i, j - low]:
                        cost[i, j - low], back[i, j - low] = total, k
    path = [(n, m)]
    while path[-1] != (0, 0):
        i, j = path[-1]
        k = back[i, j - (i * m // max(n, 1) - w)]
        path.append((i - shapes[k, 0], j - shapes[k, 1]))
    return path[::-1]


def align(
    source_sentences: Sequence[str],
    target_sentences: Sequence[str],
    *,
    method: Method | None = None,
    mean: Mean | None = None,
    variance: float | None = None,
    profile: Profile | None = None,
    pins: Iterable[Bead] = (),
    boundaries: Iterable[Point] = (),
    table: object = None,
    model: str | None = None,
    progress: Progress | None = None,
) -> Alignment:
    """Align by lengths."""
    s, t = (
        np.cumsum([0.0] + [len("".join(x.split())) for x in side])
        for side in (source_sentences, target_sentences)
    )
    base = profile or Profile()
    if mean == "gacha" or (mean is None and profile is None and method != "length"):
        mean = max(t[-1], 1) / max(s[-1], 1)
    used = Profile(mean or base.mean, variance or base.variance, base.penalties)
    shapes, penalties = np.array(list(used.penalties)), np.array(list(used.penalties.values()))
    fixed = {}
    for pin in pins:
        if pin.source and pin.target:
            fixed[pin.source[0], pin.target[0]] = (pin.source[-1] + 1, pin.target[-1] + 1)
    stops = sorted({(0, 0), (len(s) - 1, len(t) - 1), *boundaries, *fixed, *fixed.values()})
    beads = []
    for (i, j), (k, m) in pairwise(stops):
        path = _search(s[i : k + 1], t[j : m + 1], shapes, penalties, used.mean, used.variance)
        for (a, b), (c, d) in pairwise([path[0], path[-1]] if (i, j) in fixed else path):
            beads.append(Bead(tuple(range(i + a, i + c)), tuple(range(j + b, j + d))))
    return Alignment(tuple(beads), "length", used)
