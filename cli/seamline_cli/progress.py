"""Progress on standard error: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from types import TracebackType
from typing import TYPE_CHECKING, Self

from seamline.text import printable
from seamline_cli.console import note

if TYPE_CHECKING:
    import rich.progress

_NOTICES = ("Compiling", "Downloading")
_SECONDS_BEFORE_A_BAR = 0.5
_SECONDS_BETWEEN_LINES = 15


class ProgressDisplay:
    """Call it with the share that is done and a message. A quick job shows nothing."""

    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._last_shown = time.monotonic()
        self._bar: rich.progress.Progress | None = None
        self._noticed: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, _: BaseException | None, __: TracebackType | None
    ) -> None:
        if self._bar:
            self._bar.stop()

    def __call__(self, fraction: float, message: str) -> None:
        waited = time.monotonic() - self._last_shown
        if message.startswith(_NOTICES):
            if message not in self._noticed:
                self._noticed.add(message)
                note(message)
        elif self._on_terminal and waited > _SECONDS_BEFORE_A_BAR:
            bar = self._bar = self._bar or _start_bar()
            bar.update(bar.task_ids[0], completed=fraction, description=printable(message))
        elif waited > _SECONDS_BETWEEN_LINES:
            self._last_shown = time.monotonic()
            note(f"{fraction:.0%}: {message}")


def _start_bar() -> "rich.progress.Progress":
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("", total=1)
    bar.start()
    return bar
