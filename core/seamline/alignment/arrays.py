"""The kinds of array that the aligner's kernels exchange."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Bytes = NDArray[np.uint8]

SmallInts = NDArray[np.int32]
Scores = NDArray[np.float32]
"""These two are for what grows with the tokens or the corridor, where memory counts."""

unsigned = np.uint64
"""An index of this type spares an inner loop the check for counting from the end."""
