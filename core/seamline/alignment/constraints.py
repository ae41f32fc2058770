"""What the caller has fixed: pins, which are beads, and boundaries, which no bead may cross."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from seamline.alignment.arrays import Floats, Ints
from seamline.alignment.beads import Bead, Point
from seamline.alignment.corridor import Box
from seamline.alignment.search import Blocks
from seamline.errors import SeamlineError


class Constraints:
    """The boxes that a path goes through, in turn. A pin with two sides is a box of its own."""

    def __init__(
        self,
        sources: int,
        targets: int,
        pins: Iterable[Bead] = (),
        boundaries: Iterable[Point] = (),
    ) -> None:
        self._middle = sources
        self._pins: dict[int, Bead] = {}
        points = {(0, 0), (sources, targets), *boundaries}
        omitted = []
        for pin in pins:
            sentences = self._record(pin, targets)
            if pin.source and pin.target:
                points.add((pin.source[0], pin.target[0]))
                points.add((pin.source[-1] + 1, pin.target[-1] + 1))
            else:
                omitted += sentences
        self.boxes = list(self._boxes(sorted(points), targets))
        sizes = [box.bottom - box.top for box in self.boxes]
        sizes += [box.right - box.left for box in self.boxes]
        number = np.repeat(np.arange(len(sizes)) % len(self.boxes), sizes)
        reach = np.arange(1, len(number) + 1)
        wall = np.repeat(np.cumsum(sizes) - sizes, sizes)
        wall[omitted] = reach[omitted]
        self.blocks = Blocks(number, reach - np.maximum.accumulate(wall))

    def _record(self, pin: Bead, targets: int) -> list[int]:
        for side, count in ((pin.source, self._middle), (pin.target, targets)):
            if side and list(side) != list(range(max(side[0], 0), min(side[-1] + 1, count))):
                raise SeamlineError(
                    f"the pin {_show(pin)} must hold sentences in a row, numbered from 0, of the "
                    f"{self._middle} in the source and the {targets} in the target"
                )
        sentences = [*pin.source, *(self._middle + j for j in pin.target)]
        fixed = Bead(tuple(pin.source), tuple(pin.target), 1.0)
        for sentence in sentences:
            if self._pins.setdefault(sentence, fixed) != fixed:
                raise SeamlineError(
                    f"the pins {_show(self._pins[sentence])} and {_show(pin)} share a sentence"
                )
        return sentences

    def _boxes(self, points: list[Point], targets: int) -> Iterator[Box]:
        for (i, j), (k, m) in pairwise(points if len(points) > 1 else points * 2):
            if not (0 <= i <= k <= self._middle and 0 <= j <= m <= targets):
                raise SeamlineError(
                    f"the pins or boundaries at {i}:{j} and {k}:{m} cross, or lie outside the texts"
                )
            for pin in self._pins.get(i), self._pins.get(self._middle + j):
                if pin and (i in pin.source[1:] or j in pin.target[1:]):
                    raise SeamlineError(f"a pin or boundary at {i}:{j} cuts the pin {_show(pin)}")
            yield Box(i, self._middle + j, k, self._middle + m)

    def beads(self, path: Ints, confidences: Floats) -> list[Bead]:
        """A path's beads, each side numbered from 0, with the pins as they were given."""
        source, target = path[:, 0].tolist(), (path[:, 1] - self._middle).tolist()
        steps = zip(source, source[1:], target, target[1:], confidences.tolist(), strict=False)
        beads = [
            Bead((i,), (j,), confidence)
            if k - i == m - j == 1
            else Bead(tuple(range(i, k)), tuple(range(j, m)), confidence)
            for i, k, j, m, confidence in steps
        ]
        if len(self.boxes) > 1:  # Omissions on both sides of a boundary may come in any order.
            number = self.blocks.number.tolist()
            beads.sort(key=lambda bead: number[self._first(bead)])
        if self._pins:
            pinned = (self._pins.get(self._first(bead), bead) for bead in beads)
            beads = list(dict.fromkeys(pinned))
        return beads

    def _first(self, bead: Bead) -> int:
        return bead.source[0] if bead.source else self._middle + bead.target[0]


def _show(bead: Bead) -> str:
    return f"{list(bead.source)}:{list(bead.target)}"
