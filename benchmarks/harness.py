"""What the benchmarks share: timing a process, finding the corpora and printing a table."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

SEAMLINE = str(Path(sys.executable).with_name("seamline"))


@dataclass(frozen=True, order=True)
class Cost:
    """The wall time and the peak resident memory of one process."""

    seconds: float
    megabytes: float


def corpora() -> Path:
    """The folder of public corpora."""
    folder = os.environ.get("SEAMLINE_CORPORA")
    if not folder:
        sys.exit("Set SEAMLINE_CORPORA to the folder of public corpora; see docs/benchmarks.md.")
    return Path(folder).resolve()


def run(command: Sequence[object], repeats: int = 3, exits: Sequence[int] = (0,)) -> Cost:
    """The cost of the fastest of several runs of a command, whose output is dropped."""
    return min(_run_once([str(part) for part in command], exits) for _ in range(repeats))


def _run_once(command: list[str], exits: Sequence[int]) -> Cost:
    # A child starts with its parent's peak memory on record, so a small process launches it.
    launcher = (
        "import os, sys, time\n"
        "start = time.perf_counter()\n"
        "quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]\n"
        "pid = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)\n"
        "_, status, usage = os.wait4(pid, 0)\n"
        "print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss)"
    )
    with tempfile.TemporaryFile() as errors:
        launch = [sys.executable, "-S", "-c", launcher, *command]
        done = subprocess.run(launch, stdout=subprocess.PIPE, stderr=errors, text=True)
        fields = done.stdout.split()
        if not fields or int(fields[0]) not in exits:
            errors.seek(0)
            sys.exit(
                f"{' '.join(command)} failed:\n{errors.read()[-2000:].decode('utf-8', 'replace')}"
            )
    return Cost(float(fields[1]), int(fields[2]) * 1024 / 1e6)


def timed(job: Callable[[], object], repeats: int = 3) -> float:
    """The seconds that the fastest of several calls takes in this process."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
