"""Numeric kernels: Python functions that numba compiles once and keeps on disk.

Importing this module imports numba, so only modules that hold kernels import it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import ParamSpec, TypeVar, cast

import numba
from numba.core import event

P = ParamSpec("P")
R = TypeVar("R")

COMPILING = "Compiling for this machine; this happens once"


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a function on its first call, and keep the machine code for later runs.

    The code is kept beside the source or, for a read-only install, in the user's cache folder.
    It is renewed when the kernel's own file changes, so a kernel calls only kernels, and reads
    only constants, of its own module. Division by zero follows numpy, and does not raise.
    """
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    with suppress(RuntimeError):  # No folder can be written: each process compiles for itself.
        compiled.enable_caching()
    return cast(Callable[P, R], compiled)


@contextmanager
def on_compile(notify: Callable[[], None]) -> Iterator[None]:
    """Call `notify` before the first kernel that this block has to compile, if there is one."""
    with event.install_listener("numba:compile", _FirstCompile(notify)):  # type: ignore[no-untyped-call]
        yield


class _FirstCompile(event.Listener):
    def __init__(self, notify: Callable[[], None]) -> None:
        self._waiting = [notify]

    def on_start(self, _: object) -> None:
        if self._waiting:
            self._waiting.pop()()

    def on_end(self, _: object) -> None:
        pass
