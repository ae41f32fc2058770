"""Turning a ranker's scores into confidences that are right as often as they say."""

from itertools import product
from typing import NamedTuple

import numpy as np

from seamline.segmentation.segmenter.ranker import UNKNOWN
from seamline.segmentation.segmenter.strings import Floats, Longs

_SHARPNESSES = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.15)
_FLOORS = (0.001, 0.003, 0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.5)
_SLOPES = (0.0, 0.05, 0.1, 0.2, 0.3, 0.45)


class Calibration(NamedTuple):
    """confidence = p * (1 - floor - slope * (1 - max p)), where p = softmax(sharpness * scores).

    What is held back is the chance that the right answer is not among the options at all.
    """

    sharpness: float
    floor: float
    slope: float

    def confidences(self, scores: Floats, options: Longs) -> Floats:
        """The confidence of each option, from log-probabilities."""
        firsts, sizes = options[:-1], np.diff(options)
        weights = np.exp(self.sharpness * scores)
        shares = weights / np.repeat(np.add.reduceat(weights, firsts), sizes)
        missing = self.floor + self.slope * (1 - np.maximum.reduceat(shares, firsts))
        confidences: Floats = shares * np.repeat(1 - missing, sizes)
        return confidences


def calibrate(scores: Floats, options: Longs, right: Longs) -> Calibration:
    """The calibration under which the right options of held-out choices are likeliest."""

    def likelihood(calibration: Calibration) -> float:
        confidences = calibration.confidences(scores, options)
        missing = 1 - np.add.reduceat(confidences, options[:-1])
        chances = np.where(right == UNKNOWN, missing, confidences[right])
        # One imagined miss keeps a handful of lucky rows from making the model sure of itself.
        return float(np.log(chances + 1e-9).sum() + np.log(calibration.floor))

    grid = product(_SHARPNESSES, _FLOORS, _SLOPES)
    return max((Calibration(*point) for point in grid), key=likelihood)
