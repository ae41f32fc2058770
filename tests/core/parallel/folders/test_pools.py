import os
from pathlib import Path

from seamline.parallel.folders.pools import LocalPool, Pool, run_batches


def double_or_die(items):
    """Dies at "always", and at a path that exists, which it removes first."""
    for item in items:
        if isinstance(item, Path) and item.exists():
            item.unlink()
            os._exit(1)
        if item == "always":
            os._exit(1)
    return [str(item) * 2 for item in items]


def test_only_the_item_that_keeps_killing_its_worker_is_lost(tmp_path, monkeypatch):
    monkeypatch.setattr("seamline.parallel.folders.pools._load_aligner", int)
    once = tmp_path / "once"
    once.touch()
    with LocalPool(2) as pool:
        results = dict(run_batches(pool, double_or_die, [["a", once], ["b", "always"], ["c"]]))
    assert results == {"a": "aa", once: str(once) * 2, "b": "bb", "always": None, "c": "cc"}


def test_batches_are_drawn_only_as_they_are_needed():
    batches = iter([[1], [2], [3]])
    assert next(run_batches(Pool(), double_or_die, batches)) == (1, "11")
    assert list(batches) == [[2], [3]]
