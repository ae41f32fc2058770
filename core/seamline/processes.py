"""Worker processes that start alike on every system, and never outlive their parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker

from seamline.errors import SeamlineError

SPAWN = multiprocessing.get_context("spawn")


def follow_parent() -> None:
    """Call first in a worker: it leaves Ctrl-C to its parent, and ends when the parent does."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


@contextmanager
def starting_workers(**environment: str) -> Iterator[None]:
    """Workers that start in this block import nothing from the current folder, which may be a
    stranger's, and Ctrl-C cannot catch them half started. They also get `environment`'s defaults.
    """
    added = {"PYTHONSAFEPATH": "1", **environment}
    added = {name: value for name, value in added.items() if name not in os.environ}
    with ExitStack() as undo:
        for name, value in added.items():
            os.environ[name] = value
            undo.callback(os.environ.pop, name)
        if os.name == "posix":
            resource_tracker.ensure_running()  # Starting it would unblock the signal.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


@contextmanager
def process_pool(size: int, warm_up: Callable[[], object] = os.getpid) -> Iterator[Executor]:
    """Workers that keep to a core each, and stop at once if the block ends in an exception."""
    others = set(multiprocessing.active_children())
    with starting_workers(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1"):
        pool = ProcessPoolExecutor(size, SPAWN, follow_parent)
        for _ in range(size):
            pool.submit(warm_up)
    try:
        yield pool
    except BrokenProcessPool:
        raise SeamlineError("a worker process was killed, perhaps for lack of memory") from None
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def cores() -> int:
    """How many processor cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
