"""What a worker does. It gets text and returns text, so it needs none of the user's files."""

import pickle
from dataclasses import dataclass, field
from functools import cache, lru_cache

from seamline.errors import SeamlineError
from seamline.files import TextFile
from seamline.parallel.aligning import AlignOptions, align_corpus
from seamline.parallel.corpus import Corpus, parse_corpus
from seamline.parallel.formats.catalog import Format
from seamline.parallel.languages import Languages
from seamline.parallel.report.summary import Summary, summarize
from seamline.parallel.selecting import LeftOut, Selection, select_pairs
from seamline.parallel.splitting import Split, split_corpus
from seamline.parallel.writing import render_files


@cache
def release() -> str:
    """The installed version of Seamline."""
    from importlib.metadata import version

    return version("seamline")


@dataclass(frozen=True)
class Recipe:
    """Everything but the texts that decides a result."""

    format: Format
    split: Split | None
    selection: Selection
    options: AlignOptions
    release: str = field(default_factory=release)


@dataclass(frozen=True)
class Document:
    """A pair of files that has been read, and the paths of its result under the output folder."""

    source: TextFile
    target: TextFile
    languages: Languages
    outputs: list[str]

    def corpus(self, split: Split | None) -> Corpus:
        """The two sides, parsed."""
        names = self.source.name, self.target.name
        corpus = parse_corpus(self.source.lines(), self.target.lines(), names)
        return split_corpus(corpus, split, self.languages)


@dataclass(frozen=True)
class Result:
    """The content of each of a document's outputs, and what there is to say about it."""

    contents: list[bytes]
    warnings: list[str]
    left_out: LeftOut
    summary: Summary | None


def align_batch(pickled_recipe: bytes, documents: list[Document]) -> list[Result | SeamlineError]:
    """Align some documents. A bad one gives its error, and does not stop the others."""
    recipe = _unpickle(pickled_recipe)
    results: list[Result | SeamlineError] = []
    for document in documents:
        try:
            results.append(_align(document, recipe))
        except SeamlineError as error:
            results.append(SeamlineError(_naming(document, str(error))))
        except MemoryError:
            results.append(SeamlineError(_naming(document, "out of memory; split the files")))
    return results


@lru_cache(maxsize=1)
def _unpickle(pickled: bytes) -> Recipe:
    """Once for all batches, as the recipe holds the translation table."""
    recipe: Recipe = pickle.loads(pickled)
    if recipe.release != release():
        raise SeamlineError(
            f"a worker has Seamline {release()}, and this is {recipe.release}; install the same "
            "release everywhere"
        )
    return recipe


def _align(document: Document, recipe: Recipe) -> Result:
    text = align_corpus(document.corpus(recipe.split), document.languages, None, recipe.options)
    left_out = LeftOut()
    if recipe.selection:
        text, left_out = select_pairs(text, recipe.selection)
    return Result(
        [content.encode() for content in render_files(text, recipe.format)],
        [_naming(document, warning) for warning in text.warnings],
        left_out,
        summarize(text) if recipe.format == "html" else None,
    )


def _naming(document: Document, message: str) -> str:
    names = document.source.name, document.target.name
    return message if message.startswith(names) else f"{names[0]}: {message}"
