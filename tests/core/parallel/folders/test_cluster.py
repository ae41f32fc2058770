"""A real scheduler and two worker processes, all on the loopback interface."""

import json
import socket
import subprocess
import sys
import time

import pytest

import seamline
from seamline.parallel.folders import run
from tests.core.parallel.texts import contents, write_collection

pytest.importorskip("distributed", reason="the cluster extra is not installed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and the workers' processes."""
    folder = tmp_path / "cluster"
    folder.mkdir()
    processes = []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        processes.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))

    try:
        found = folder / "scheduler.json"
        start("scheduler", "--port", "0", "--scheduler-file", found)
        wait_for(lambda: found.exists() and found.read_text().endswith("}"))
        address = json.loads(found.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", folder)
        from distributed import Client

        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_local_bytes_even_when_a_worker_is_killed(
    cluster, tmp_path, monkeypatch
):
    address, workers = cluster
    monkeypatch.setattr(run, "_BATCH_DOCUMENTS", 10)
    monkeypatch.chdir(tmp_path)  # The workers are elsewhere, and cannot open these paths.
    write_collection(tmp_path, 200)

    def kill_midway(fraction, _):
        if fraction >= 0.3:
            workers[0].kill()

    seamline.align_folders("en", "de", "local", format="review", jobs=1)
    for name, progress in (("whole", None), ("wounded", kill_midway)):
        done = seamline.align_folders(
            "en", "de", name, format="review", scheduler=address, progress=progress
        )
        assert (done.aligned, done.problems) == (200, [])
        assert contents(tmp_path / name) == contents(tmp_path / "local")
    assert [worker.poll() is None for worker in workers] == [False, True]


def test_an_address_without_a_scheduler_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr("seamline.parallel.folders.cluster._CONNECT_SECONDS", 0.2)
    sides = write_collection(tmp_path, 1)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(seamline.SeamlineError, match="cannot reach a Dask scheduler"):
            seamline.align_folders(*sides, tmp_path / "out", scheduler=address)
