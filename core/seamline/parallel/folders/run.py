"""Align every pair of files in two folders."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Unpack

from seamline.alignment.options import Method, Progress
from seamline.errors import SeamlineError
from seamline.files import StrPath, refuse_overwriting, write_file
from seamline.parallel.aligning import AlignOptions, check_split_fits, learn_from, method_of
from seamline.parallel.folders.cluster import ClusterPool
from seamline.parallel.folders.collection import Collection
from seamline.parallel.folders.journal import Journal, State, digest, open_journal
from seamline.parallel.folders.pools import LocalPool, Pool, run_batches
from seamline.parallel.folders.work import Document, Recipe, Result, align_batch
from seamline.parallel.formats.catalog import Format
from seamline.parallel.languages import Languages
from seamline.parallel.report.index import render_index
from seamline.parallel.selecting import LeftOut, Selection
from seamline.parallel.splitting import Split
from seamline.processes import cores

# A batch takes a few tenths of a second: long beside sending it, and short to lose or wait for.
_BATCH_CHARACTERS = 200_000
_BATCH_DOCUMENTS = 128
_BATCHES_WORTH_WORKERS = 8
"""Fewer are done before a worker would have started."""


@dataclass
class FolderRun:
    """What `align_folders` did."""

    aligned: int = 0
    kept: int = 0
    """Pairs whose results were there already."""
    problems: list[str] = field(default_factory=list)
    """One message for each file that is bad or has no partner."""
    left_out: LeftOut = field(default_factory=LeftOut)
    index: Path | None = None
    """The page that lists the reports, for the format `html`."""


def align_folders(
    source: StrPath,
    target: StrPath,
    output: StrPath,
    *,
    format: Format = "tsv",
    encoding: str = "utf-8",
    languages: Languages = (None, None),
    split: Split | None = None,
    selection: Selection | None = None,
    learn: bool = True,
    save_table: StrPath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    warn: Callable[[str], None] | None = None,
    **options: Unpack[AlignOptions],
) -> FolderRun:
    """Align the files of two folders, and write one result a pair under `output`.

    One translation table is learned from a sample of the pairs, starting from `table`, unless
    `learn` is false; `save_table` names a file for it. A bad pair is reported and the rest go on.
    A result is made again only when its files or the options have changed, and never over
    somebody's edits.

    The work runs in `jobs` spawned processes, so call this under `if __name__ == "__main__":`,
    or else on the Dask `scheduler` at an address. `warn` receives each document's warnings.
    """
    recipe = Recipe(format, split, selection or Selection(), options)
    recipe.selection.check_fits(format)
    check_split_fits(split, format)
    collection = Collection(Path(source), Path(target), format, languages, encoding)
    _refuse_bad_paths(collection, [output, save_table] if save_table else [output])
    with open_journal(Path(output)) as journal:
        job = _Job(collection, Path(output), journal, recipe, progress or _ignore, warn or _ignore)
        batches = _batches(job.pending())
        first = list(islice(batches, max(_BATCHES_WORTH_WORKERS, jobs or cores())))
        with _open_pool(len(first), jobs, scheduler, options) as pool:
            if first or save_table:
                recipe = job.prepare(learn, save_table, on_cluster=bool(scheduler))
            work = partial(align_batch, pickle.dumps(recipe))
            for document, result in run_batches(pool, work, chain(_drain(first), batches)):
                job.finish(document, result)
        if format == "html":
            job.write_index()
    job.run.problems.sort()
    return job.run


class _Job:
    """The part of a run that stays in the caller's process: all reading, writing and counting."""

    def __init__(
        self,
        collection: Collection,
        output: Path,
        journal: Journal,
        recipe: Recipe,
        progress: Progress,
        warn: Callable[[str], None],
    ) -> None:
        self._collection, self._output, self._journal = collection, output, journal
        self._recipe, self._progress, self._warn = recipe, progress, warn
        self._recipe_digest = _recipe_digest(recipe)
        self._above_inputs = any(
            side.resolve().is_relative_to(output.resolve())
            for side in (collection.source, collection.target)
        )
        self._failed: set[str] = set()
        self._done = 0
        self.run = FolderRun(problems=list(collection.unpaired))

    def pending(self) -> Iterator[Document]:
        """Read the pairs one by one, and yield those whose result has to be made."""
        for stem in self._collection.names:
            try:
                document = self._collection.read(stem)
                needed = self._needs_aligning(document)
            except (SeamlineError, OSError) as error:
                self._fail(f"{stem}.html", error)
                continue
            if needed:
                yield document
            else:
                self.run.kept += 1
                self._advance()

    def prepare(self, learn: bool, save_table: StrPath | None, on_cluster: bool) -> Recipe:
        """The recipe with its table. Bad options, compiling and downloading happen here, once."""
        from seamline.alignment.aligner import align

        def say(_: float, message: str) -> None:
            self._progress(0, message)

        options = self._recipe.options.copy()
        if not (on_cluster and method_of(options) == "embedding"):
            align(["One.", "Two."], ["One.", "Two."], progress=say, **options)
        if learn and method_of(options) != "length":
            sample = self._collection.sample(self._recipe.split)
            options["table"] = learn_from(sample, options.get("table"), save_table, say)
        return replace(self._recipe, options=options)

    def finish(self, document: Document, result: Result | SeamlineError | None) -> None:
        """Write one document's result, or note why there is none."""
        if not isinstance(result, Result):
            died = f"{document.source.name}: its worker died twice; it may be too large for memory"
            self._fail(document.outputs[0], result or died)
            return
        try:
            inputs = self._fingerprint(document)
            self._journal.write(document.outputs, inputs, result.contents, result.summary)
        except (SeamlineError, OSError) as error:
            self._fail(document.outputs[0], error)
            return
        for warning in result.warnings:
            self._warn(warning)
        self.run.aligned += 1
        self.run.left_out += result.left_out
        self._advance()

    def write_index(self) -> None:
        """List the reports in `index.html`, or `_index.html` if a document has that name."""
        reports = [f"{stem}.html" for stem in self._collection.names]
        taken, name = {report.lower() for report in reports}, "index.html"
        while name in taken:
            name = "_" + name
        summaries = self._journal.summaries(r for r in reports if r not in self._failed)
        folders = str(self._collection.source), str(self._collection.target)
        self.run.index = self._output / name
        write_file(self.run.index, render_index(folders, summaries, self.run.problems))

    def _needs_aligning(self, document: Document) -> bool:
        path = self._output / document.outputs[0]
        if self._above_inputs and self._collection.holds(path):
            raise SeamlineError(f"{path}: the result would lie among the inputs; choose another -o")
        state = self._journal.state(document.outputs, self._fingerprint(document))
        if state is State.EDITED:
            self._warn(f"{path}: kept, as it has been edited; delete it to align the pair again")
        elif state is State.EDITED_AND_OUTDATED:
            raise SeamlineError(
                f"{path}: out of date, but it has been edited; move it away to align the pair again"
            )
        elif state is State.UNRECORDED:
            if self._recipe.format == "review":
                raise SeamlineError(f"{path}: this review is not from here; move it away first")
            for output in document.outputs:
                refuse_overwriting(
                    self._output / output, (document.source.name, document.target.name)
                )
        return state not in (State.CURRENT, State.EDITED)

    def _fingerprint(self, document: Document) -> str:
        parts = (
            self._recipe_digest,
            repr(document.languages),
            document.source.text,
            document.target.text,
        )
        return digest(part.encode() for part in parts)

    def _fail(self, output: str, cause: Exception | str) -> None:
        if isinstance(cause, OSError):
            cause = f"{cause.filename or self._output}: {cause.strerror}"
        self._failed.add(output)
        self.run.problems.append(str(cause))
        self._advance()

    def _advance(self) -> None:
        self._done += 1
        total = len(self._collection.names)
        self._progress(self._done / total, f"{self._done:,} of {total:,} pairs")


def _ignore(*_: object) -> None:
    pass


def _refuse_bad_paths(collection: Collection, outputs: Iterable[StrPath]) -> None:
    if not collection.names:
        raise SeamlineError(
            f"no file in {collection.source} has a partner in {collection.target}; files pair up "
            "by relative path, or else by stem"
        )
    for path in outputs:
        if collection.holds(Path(path)):
            raise SeamlineError(f"{path}: this lies among the inputs; choose a path outside them")


def _recipe_digest(recipe: Recipe) -> str:
    """A table that the user gives counts. A learned one does not, or any change would redo all."""
    options = sorted(item for item in recipe.options.items() if item[1] is not None)
    parts = [
        repr(replace(recipe, options={"method": method_of(recipe.options)})),
        repr([item for item in options if item[0] not in ("table", "method")]),
    ]
    if (table := recipe.options.get("table")) is not None:
        from seamline.alignment.table import dump_table

        parts.append(dump_table(table))
    return digest(part.encode() for part in parts)


def _open_pool(
    batches: int, jobs: int | None, scheduler: str | None, options: AlignOptions
) -> Pool:
    if scheduler and batches:
        return ClusterPool(scheduler)
    if jobs is None:  # The embedding model is large, and uses every core by itself.
        alone = batches < _BATCHES_WORTH_WORKERS or method_of(options) == "embedding"
        jobs = 1 if alone else cores()
    method: Method = "length" if method_of(options) == "length" else "lexical"
    return LocalPool(min(jobs, batches), method) if min(jobs, batches) > 1 else Pool()


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.source.text) + len(document.target.text)
        if size >= _BATCH_CHARACTERS or len(batch) >= _BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _drain(batches: list[list[Document]]) -> Iterator[list[Document]]:
    """Hand the batches on without keeping them."""
    while batches:
        yield batches.pop(0)
