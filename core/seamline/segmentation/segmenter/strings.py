"""Strings as the kernels see them: code points in one array, and hashes."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seamline.jit import kernel

Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Floats = NDArray[np.float32]

SEAM = "\t"
"""Stands for ` @@` inside the segmenter: one character, and one that no field can hold."""
SEAM_CODE = ord(SEAM)
SPACE_CODE = ord(" ")

_LAST_CASED = 0x1E943
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


class Strings(NamedTuple):
    """String `i` is `codes[starts[i]:starts[i + 1]]`."""

    codes: Ints
    folded: Ints
    """The same characters in lower case, with every digit as 0."""
    starts: Longs


def pack(texts: Sequence[str]) -> Strings:
    """Lay strings end to end."""
    data = "".join(texts).encode("utf-32-le", "surrogatepass")
    return from_codes(np.frombuffer(data, np.int32).copy(), starts_of(list(map(len, texts))))


def from_codes(codes: Ints, starts: Longs) -> Strings:
    """Add the folded characters."""
    folded = np.where(codes <= _LAST_CASED, _folding().take(codes, mode="clip"), codes)
    return Strings(codes, folded, starts)


def unpack(strings: Strings, which: Longs) -> list[str]:
    """The strings with these indices."""
    text = strings.codes.tobytes().decode("utf-32-le", "surrogatepass")
    spans = zip(strings.starts[which].tolist(), strings.starts[which + 1].tolist(), strict=True)
    return [text[start:end] for start, end in spans]


def starts_of(lengths: Sequence[int] | Longs) -> Longs:
    """Where consecutive pieces of these lengths start, and where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


@cache
def _folding() -> Ints:
    table = np.array([ord(chr(code).lower()[0]) for code in range(_LAST_CASED + 1)], np.int32)
    table[ord("0") : ord("9") + 1] = ord("0")
    return table


@kernel
def mix(state: int, value: int) -> int:
    """Add a value to a 64-bit hash (Fibonacci hashing, with the high half folded back)."""
    bits = (np.uint64(state) * _GOLDEN + np.uint64(value) + _HALF) * _GOLDEN
    return np.int64(bits ^ (bits >> _HALF))  # type: ignore[return-value]


@kernel
def digest(codes: Ints, start: int, end: int) -> int:
    """The hash of `codes[start:end]`."""
    state = 0
    for at in range(start, end):
        state = mix(state, codes[at])
    return state
