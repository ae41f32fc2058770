"""Sentence vectors from a sentence-transformers model. Each sentence is encoded once, ever."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from platformdirs import user_cache_path

from seamline.alignment.arrays import Scores
from seamline.alignment.options import Progress
from seamline.errors import SeamlineError
from seamline.text import counted, quoted

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

_SENTENCES_A_STEP = 128
"""Progress is reported, and vectors are kept, after each step."""
_SENTENCES_A_BATCH = 32
_STORED = np.float16
_SECONDS_TO_WAIT_FOR_THE_CACHE = 60


def encode(sentences: Sequence[str], model: str, progress: Progress) -> Scores:
    """One row a sentence. The model, a name or a folder, is loaded only if a sentence is new."""
    identity = _identity(model)
    keys = {text: _key(identity, text) for text in sentences}
    with _open_cache() as cache:
        select = "SELECT vector FROM vectors WHERE key = ?"
        found = ((text, cache.execute(select, (key,)).fetchone()) for text, key in keys.items())
        vectors: dict[str, bytes] = {text: row[0] for text, row in found if row}
        missing = sorted(keys.keys() - vectors.keys(), key=lambda text: (len(text), text))
        for start in range(0, len(missing), _SENTENCES_A_STEP):
            if not start:
                _announce_download(model, progress)
            progress(start / len(missing), f"Encoding {counted(len(missing), 'sentence')}")
            step = missing[start : start + _SENTENCES_A_STEP]
            rows = _load(model).encode(step, batch_size=_SENTENCES_A_BATCH, show_progress_bar=False)
            vectors.update(zip(step, (row.astype(_STORED).tobytes() for row in rows), strict=True))
            with cache:
                insert = "INSERT OR REPLACE INTO vectors VALUES (?, ?)"
                cache.executemany(insert, ((keys[text], vectors[text]) for text in step))
    data = b"".join(vectors[text] for text in sentences)
    return np.frombuffer(data, _STORED).reshape(len(sentences), -1).astype(np.float32)


def _identity(model: str) -> str:
    """A folder's model may be trained again, so its files' times count."""
    folder = Path(model).resolve()
    if not folder.is_dir():
        return model
    return f"{folder} {max((path.stat().st_mtime_ns for path in folder.rglob('*')), default=0)}"


def _key(identity: str, sentence: str) -> bytes:
    text = f"{identity}\n{sentence}".encode(errors="replace")
    return hashlib.blake2b(text, digest_size=16).digest()


@contextmanager
def _open_cache() -> Iterator[sqlite3.Connection]:
    path = user_cache_path("seamline") / "vectors.sqlite"
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, _SECONDS_TO_WAIT_FOR_THE_CACHE)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
            yield cache
    except (OSError, sqlite3.Error) as error:
        raise SeamlineError(
            f"{path}: cannot keep sentence vectors here: {error}; delete it, or make room"
        ) from None


def _announce_download(model: str, progress: Progress) -> None:
    if find_spec("sentence_transformers") is None:
        raise SeamlineError(
            "the method embedding needs an extra; in Seamline's source folder, run: "
            "pip install '.[embeddings]'"
        )
    import huggingface_hub as hub

    with suppress(Exception):  # Loading the model says what is wrong with it.
        weights = "model.safetensors"
        if not Path(model).is_dir() and not hub.try_to_load_from_cache(model, weights):
            size = hub.get_hf_file_metadata(hub.hf_hub_url(model, weights)).size or 0
            progress(0, f"Downloading {model}, about {size / 1e6:,.0f} MB; this happens once")


@lru_cache(maxsize=1)
def _load(model: str) -> "SentenceTransformer":
    from sentence_transformers import SentenceTransformer
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        encoder: SentenceTransformer = SentenceTransformer(model)  # On a GPU if there is one.
    except Exception as error:  # The hub, the network and torch each have their own kinds.
        cause = str(error).strip().partition("\n")[0]
        raise SeamlineError(f"cannot load the model {quoted(model)}: {cause}") from None
    return encoder
