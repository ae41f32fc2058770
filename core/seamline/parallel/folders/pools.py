"""Where batches run: in this process, in local processes or on a cluster, behind one executor."""

import gc
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import ExitStack
from functools import partial
from itertools import islice
from typing import ParamSpec, TypeVar

from seamline.alignment.options import Method
from seamline.errors import SeamlineError
from seamline.processes import process_pool

P = ParamSpec("P")
Item = TypeVar("Item")
Result = TypeVar("Result")

_SECONDS_BETWEEN_CHECKS = 2
_MOST_DEATHS_IN_A_ROW = 12
"""More than it takes to find the one document at fault by halving a batch."""


class _ThisProcess(Executor):
    def submit(
        self, function: Callable[P, Result], /, *args: P.args, **kwargs: P.kwargs
    ) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_result(function(*args, **kwargs))
        return future


class Pool(ExitStack):
    """An executor, and how to look after it. This base runs each batch in the caller's process."""

    executor: Executor = _ThisProcess()
    width = 1
    """How many batches to keep under way."""
    deaths: tuple[type[Exception], ...] = ()
    """What a future raises when its worker has died."""

    def check(self) -> None:
        """Raise if waiting any longer is pointless."""

    def revive(self) -> None:
        """Be ready for more work after a death."""


class LocalPool(Pool):
    """Spawned processes, which end when their parent does, however it ends."""

    deaths = (BrokenExecutor,)

    def __init__(self, workers: int, method: Method = "length") -> None:
        super().__init__()
        self._workers, self._warm_up = workers, partial(_load_aligner, method)
        self.width = 2 * workers
        self._start()

    def revive(self) -> None:
        self.close()
        self._start()

    def _start(self) -> None:
        self.executor = self.enter_context(process_pool(self._workers, self._warm_up))


def _load_aligner(method: Method) -> None:
    """Workers do this while the caller learns its table."""
    from seamline.alignment.aligner import align

    align(["One.", "Two."], ["One.", "Two."], method=method)
    gc.freeze()  # Or collections, and the one at exit, would walk numba's objects again.
    gc.set_threshold(50_000)


def run_batches(
    pool: Pool, work: Callable[[list[Item]], list[Result]], batches: Iterable[list[Item]]
) -> Iterator[tuple[Item, Result | None]]:
    """Each item with its result, as they finish. Only a few batches are in memory at once.

    Batches whose worker dies are run again. The result is None for an item that kills its worker
    even when it runs alone.
    """
    waiting = iter(batches)
    running: dict[Future[list[Result]], list[Item]] = {}
    suspects: list[list[Item]] = []
    while True:
        for batch in islice(waiting, 0 if suspects else pool.width - len(running)):
            running[_submit(pool, work, batch)] = batch
        if not running and not suspects:
            return
        if not running:
            yield from _run_singly(pool, work, suspects)
            continue
        for future in _finished(pool, running):
            batch = running.pop(future)
            if isinstance(future.exception(), pool.deaths):
                suspects.append(batch)
            else:
                yield from zip(batch, future.result(), strict=True)


def _run_singly(
    pool: Pool, work: Callable[[list[Item]], list[Result]], suspects: list[list[Item]]
) -> Iterator[tuple[Item, Result | None]]:
    """Empty `suspects`, one batch at a time, halving any that kills its worker again."""
    pool.revive()
    deaths = 0
    while suspects:
        batch = suspects.pop()
        (future,) = _finished(pool, [_submit(pool, work, batch)])
        if not isinstance(future.exception(), pool.deaths):
            deaths = 0
            yield from zip(batch, future.result(), strict=True)
            continue
        if (deaths := deaths + 1) > _MOST_DEATHS_IN_A_ROW:
            raise SeamlineError("the workers keep dying; look at their memory, or try --jobs 1")
        pool.revive()
        if half := len(batch) // 2:
            suspects += [batch[half:], batch[:half]]
        else:
            yield batch[0], None


def _submit(
    pool: Pool, work: Callable[[list[Item]], list[Result]], batch: list[Item]
) -> Future[list[Result]]:
    try:
        return pool.executor.submit(work, batch)
    except pool.deaths as death:
        future: Future[list[Result]] = Future()
        future.set_exception(death)
        return future


def _finished(pool: Pool, futures: Iterable[Future[Result]]) -> set[Future[Result]]:
    while not (done := wait(futures, _SECONDS_BETWEEN_CHECKS, FIRST_COMPLETED).done):
        pool.check()
    if any(future.cancelled() for future in done):
        raise SeamlineError("the scheduler dropped the work; run the command again to resume")
    return done
