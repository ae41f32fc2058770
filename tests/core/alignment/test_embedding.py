import sys
from importlib.util import find_spec

import pytest

from seamline import SeamlineError, align
from seamline.alignment import encoder
from tests.core.alignment.pairs import sides_of

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = [
    "The cat sleeps on the sofa.",
    "Tomorrow it will rain hard.",
    "My brother repairs bicycles.",
    "The soup needs a bit of salt.",
    "Our train leaves at midnight.",
]
RUSSIAN = [
    "Кошка спит на диване.",
    "Мой брат чинит велосипеды.",
    "В суп нужно добавить соли.",
    "Дети поют песню в школе.",
    "Наш поезд уходит в полночь.",
]
RIGHT = [((0,), (0,)), ((1,), ()), ((2,), (1,)), ((3,), (2,)), ((), (3,)), ((4,), (4,))]

needs_extra = pytest.mark.skipif(not find_spec("sentence_transformers"), reason="no embeddings")


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(encoder, "user_cache_path", lambda _: tmp_path)


@needs_extra
def test_meaning_finds_what_lengths_cannot_and_is_encoded_once(monkeypatch):
    assert sides_of(align(ENGLISH, RUSSIAN)) != RIGHT
    first = align(ENGLISH, RUSSIAN, method="embedding", model=MODEL)
    assert sides_of(first) == RIGHT
    monkeypatch.setattr(encoder, "_load", None)
    assert align(ENGLISH, RUSSIAN, method="embedding", model=MODEL) == first


@needs_extra
def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(SeamlineError, match="cannot load the model"):
        align(ENGLISH, RUSSIAN, method="embedding", model=str(tmp_path))


@needs_extra
def test_the_first_use_says_how_large_the_download_is(monkeypatch):
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_: None)
    said = []
    align(ENGLISH, RUSSIAN, method="embedding", model=MODEL, progress=lambda _, m: said.append(m))
    assert said[0] == f"Downloading {MODEL}, about 471 MB; this happens once"


def test_without_the_extra_the_message_gives_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(SeamlineError, match=r"pip install '\.\[embeddings\]'"):
        align(ENGLISH, RUSSIAN, method="embedding")
