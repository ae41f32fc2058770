"""Numeric kernels: Python functions that numba compiles once and keeps on disk.

Importing this module imports numba, so only modules that hold kernels import it.
"""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.core import event

P = ParamSpec("P")
R = TypeVar("R")

COMPILING = "Compiling for this machine; this happens once"


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a function on its first call, and keep the machine code for later runs.

    The code is kept beside the source or, for a read-only install, in the user's cache folder.
    It is renewed when any source in the kernel's folder changes, so a kernel may use the kernels,
    records and constants of that folder. Division by zero follows numpy, and does not raise.
    """
    return _compiled(function)


def inner(function: Callable[P, R]) -> Callable[P, R]:
    """A kernel that only kernels call, and that makes no array.

    It keeps no count of references to its arguments, which would cost more than its work.
    """
    return _compiled(function, _nrt=False, no_cpython_wrapper=True)


def _compiled(function: Callable[P, R], **options: Any) -> Callable[P, R]:
    options["no_cfunc_wrapper"] = True
    # numba names its files after the function, and by itself watches only the function's module.
    function.__qualname__ += "_" + _digest(Path(function.__code__.co_filename).parent)
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
    with suppress(RuntimeError):  # No folder can be written: each process compiles for itself.
        compiled.enable_caching()
    return cast(Callable[P, R], compiled)


@cache
def _digest(folder: Path) -> str:
    sources = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    return f"{zlib.crc32(sources):08x}"


@contextmanager
def on_compile(notify: Callable[[], None]) -> Iterator[None]:
    """Call `notify` before the first kernel that this block has to compile, if there is one."""
    with event.install_listener("numba:compile", _FirstCompile(notify)):
        yield


class _FirstCompile(event.Listener):
    def __init__(self, notify: Callable[[], None]) -> None:
        self._waiting = [notify]

    def on_start(self, _: object) -> None:
        if self._waiting:
            self._waiting.pop()()

    def on_end(self, _: object) -> None:
        pass
