"""A process for long work. It stays warm between jobs, and is killed to cancel one."""

import asyncio
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from seamline.alignment.options import Progress
from seamline.errors import SeamlineError
from seamline.processes import SPAWN, follow_parent, starting_workers

T = TypeVar("T")


class Worker:
    """Runs jobs one at a time. A job is a module-level function, whose arguments are pickled."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._running: tuple[BaseProcess, Connection] | None = None

    async def run(
        self, job: Callable[..., T], *args: Any, progress: Progress | None = None, **options: Any
    ) -> T:
        """The job's result. If `progress` is given, the job gets a `progress` argument too.

        Cancelling the caller kills the process, and the next job starts another.
        """
        async with self._turn:
            if self._running:  # One that was just killed still looks alive; only an answer tells.
                with suppress(SeamlineError):
                    await self._exchange(os.getpid, (), {}, None)
            reply = await self._exchange(job, args, options, progress)
        if reply[0] == "failed":
            raise SeamlineError(reply[1])
        result: T = reply[1]
        return result

    async def _exchange(
        self, job: Callable[..., Any], args: Any, options: Any, progress: Progress | None
    ) -> tuple[str, Any]:
        process, pipe = self._running = self._running or _start()
        try:
            await asyncio.to_thread(pipe.send, (job, args, options, progress is not None))
            while (reply := await asyncio.to_thread(pipe.recv))[0] == "progress":
                if progress:
                    progress(*reply[1])
        except (asyncio.CancelledError, EOFError, OSError) as error:
            process.kill()
            process.join()
            self._running = None
            if isinstance(error, asyncio.CancelledError):
                raise
            raise SeamlineError(
                "The worker process was killed, perhaps for lack of memory. Nothing was lost."
            ) from None
        return reply[0], reply[1]


def _start() -> tuple[BaseProcess, Connection]:
    ours, theirs = SPAWN.Pipe()
    process = SPAWN.Process(target=_work, args=(theirs,), daemon=True)
    with starting_workers():
        process.start()
    theirs.close()
    return process, ours


def _work(pipe: Connection) -> None:
    follow_parent()
    try:
        while True:
            pipe.send(_outcome(pipe, *pipe.recv()))
    except (EOFError, BrokenPipeError):
        return


def _outcome(
    pipe: Connection, job: Callable[..., Any], args: Any, options: Any, reports: bool
) -> tuple[str, Any]:
    if reports:
        options["progress"] = lambda *step: pipe.send(("progress", step))
    try:
        return "done", job(*args, **options)
    except SeamlineError as error:
        return "failed", str(error)
    except Exception as error:
        logging.exception("A job failed")
        return "failed", f"Seamline failed unexpectedly ({error!r}); its log has the details."
