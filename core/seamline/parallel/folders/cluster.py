"""A pool of the workers of a Dask distributed scheduler."""

import logging
import time
from typing import Any

from seamline.errors import SeamlineError
from seamline.parallel.folders.pools import Pool

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 60


class ClusterPool(Pool):
    """Dask moves a dead worker's batches to the others by itself, and gives up after a few."""

    def __init__(self, address: str) -> None:
        super().__init__()
        try:
            import distributed
        except ImportError:
            raise SeamlineError(
                "--scheduler needs Dask, which the `cluster` extra brings: pip install distributed"
            ) from None
        dask: Any = distributed  # Most of it has no types.
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # Failures become our errors.
        self._address = address
        self.deaths = (dask.KilledWorker,)
        try:
            self._client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise SeamlineError(f"{address}: cannot reach a Dask scheduler: {error}") from None
        self.callback(self._client.close)
        self.executor = self._client.get_executor(pure=False)
        self._last_staffed = time.monotonic()
        self.check()

    def check(self) -> None:
        try:
            threads = self._client.nthreads() if self._client.status == "running" else None
        except OSError:
            threads = None
        if threads is None:
            raise SeamlineError(f"{self._address}: the scheduler is gone; run again to resume")
        self.width = max(self.width, 2 * sum(threads.values()))
        if threads:
            self._last_staffed = time.monotonic()
        elif time.monotonic() - self._last_staffed > _SECONDS_WITHOUT_WORKERS:
            raise SeamlineError(
                f"{self._address}: the scheduler has had no worker for a minute; start some with "
                "`dask worker`, and run again to resume"
            )
