"""Worker processes that start alike on every system, and never outlive their parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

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
def process_pool(size: int) -> Iterator[ProcessPoolExecutor]:
    """A pool whose workers are stopped at once if the block ends in an exception."""
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(size, SPAWN, follow_parent)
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
