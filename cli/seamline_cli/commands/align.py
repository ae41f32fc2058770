"""`seamline align`."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

import typer

from seamline.alignment.options import Mean, Method
from seamline.errors import SeamlineError
from seamline.parallel.formats.catalog import Format
from seamline.text import counted, quoted
from seamline_cli import alignments
from seamline_cli.console import FAILED, FOUND_PROBLEMS, Encoding, note
from seamline_cli.progress import ProgressDisplay

if TYPE_CHECKING:
    from seamline.alignment.table import TranslationTable
    from seamline.parallel.aligning import AlignOptions
    from seamline.parallel.languages import Languages
    from seamline.parallel.selecting import Selection
    from seamline.parallel.splitting import Split


_OBJECTS_BETWEEN_COLLECTIONS = 500_000
"""Rows form no cycles, and each collection walks all of numba's objects."""


def _file_option(text: str) -> Any:
    return typer.Option(metavar="FILE", help=text)


def align(
    source: Annotated[
        Path,
        typer.Argument(metavar="SOURCE", help="One sentence a line, or a folder of such files."),
    ],
    target: Annotated[Path, typer.Argument(metavar="TARGET", help="Its translation.")],
    mean: Annotated[
        str | None,
        typer.Argument(
            metavar="MEAN|gacha",
            help="Target characters per source character; gacha measures it. Selects length.",
        ),
    ] = None,
    variance: Annotated[
        float | None, typer.Argument(metavar="VARIANCE", help="Of lengths; 6.8 is usual.")
    ] = None,
    penalties: Annotated[
        Path | None, typer.Argument(metavar="PENALTIES", help="A profile, as for --profile.")
    ] = None,
    method: Annotated[Method | None, typer.Option(help="The default is lexical.")] = None,
    format: Annotated[
        Format | None, typer.Option(help="The default is what -o's name ends in, or else tsv.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The file to write; for two folders, a folder."),
    ] = None,
    profile: Annotated[Path | None, _file_option("What `seamline calibrate` wrote.")] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The embedding model, or its folder.")
    ] = None,
    words: Annotated[
        Path | None, _file_option("A word list: source<TAB>target, or target @ source.")
    ] = None,
    table: Annotated[Path | None, _file_option("Use this saved translation table.")] = None,
    save_table: Annotated[Path | None, _file_option("Save the learned table.")] = None,
    split: Annotated[
        Literal["lines", "paragraphs"] | None,
        typer.Option("--split-sentences", help="First split each line, or each run of lines."),
    ] = None,
    min_confidence: alignments.MinConfidence = None,
    one_to_one: alignments.OneToOne = False,
    source_language: alignments.SourceLanguage = None,
    target_language: alignments.TargetLanguage = None,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", min=1, metavar="N", help="Processes for folders; all cores."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Align folders on this Dask cluster.")
    ] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Find which sentences translate each other, in two files or two folders.

    \b
    Examples:
      seamline align book.en book.de -o book.tsv
      seamline align source_corpus.txt target_corpus.txt gacha
      seamline align en/ de/ -o aligned/ --format tmx --min-confidence 0.9
    """
    from seamline.parallel.aligning import check_split_fits, resolve_options
    from seamline.parallel.selecting import Selection
    from seamline.settings import AlignSettings, settings_for

    folders = _are_folders(source, target, scheduler)
    if profile and penalties:
        raise SeamlineError("PENALTIES and --profile are the same thing; give one of them")
    profile = profile or penalties
    if model and method not in (None, "embedding"):
        raise SeamlineError(f"--model is for the method embedding, not {method}; leave one out")
    if save_table and not alignments.output_file(save_table):
        raise SeamlineError("--save-table needs a file's name")
    settings = settings_for(source)
    defaults = settings.align
    method = method or ("embedding" if model else None)
    given = AlignSettings(
        method, _parse_mean(mean), variance, str(profile) if profile else None, model=model
    )
    options = resolve_options(given, defaults)
    output = alignments.output_file(output)
    format = alignments.chosen_format(format, output, defaults.format or "tsv", folders)
    selection = Selection(min_confidence, one_to_one)
    selection.check_fits(format)
    check_split_fits(split, format)
    inputs = [source, target, profile or defaults.profile, words, table, settings.file]
    alignments.protect([save_table], [*inputs, output])
    if words or table or save_table:
        options["table"] = _starting_table(options, words, table, encoding)
    languages = source_language, target_language
    job = _Job(source, target, format, languages, split, selection, save_table, encoding, options)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if folders:
        _align_folders(job, output, not table or bool(save_table), jobs, scheduler)
    else:
        _align_pair(job, output, inputs)


class _Job(NamedTuple):
    source: Path
    target: Path
    format: Format
    languages: "Languages"
    split: "Split | None"
    selection: "Selection"
    save_table: Path | None
    encoding: str
    options: "AlignOptions"


def _are_folders(source: Path, target: Path, scheduler: str | None) -> bool:
    for folder, other in ((source, target), (target, source)):
        if folder.is_dir() and not other.is_dir():
            raise SeamlineError(f"{folder} is a folder and {other} is not; name two of a kind")
    if scheduler and not source.is_dir():
        raise SeamlineError("--scheduler shares out the pairs of two folders; name folders")
    return source.is_dir()


def _parse_mean(text: str | None) -> Mean | None:
    try:
        return None if text is None else "gacha" if text.lower() == "gacha" else float(text)
    except ValueError:
        raise SeamlineError(
            f"MEAN is {quoted(text or '')}; give a number such as 1.1, or gacha, and name an "
            "output with -o"
        ) from None


def _starting_table(
    options: "AlignOptions", words: Path | None, table: Path | None, encoding: str
) -> "TranslationTable | None":
    from seamline.alignment.table import load_table
    from seamline.parallel.aligning import method_of
    from seamline.parallel.wordlist import read_word_list

    if method_of(options) == "length":
        raise SeamlineError("the method length uses no words or table; add --method lexical")
    if words and table:
        raise SeamlineError("give --words or --table; a table keeps the words it was seeded with")
    return read_word_list(words, encoding) if words else load_table(table) if table else None


def _align_pair(job: _Job, output: Path | None, inputs: list[Path | str | None]) -> None:
    from seamline.parallel.aligning import align_files
    from seamline.parallel.languages import languages_of
    from seamline.parallel.selecting import select_pairs
    from seamline.parallel.writing import output_paths

    if output:
        languages = languages_of(job.source, job.target, job.languages)
        alignments.protect(output_paths(output, job.format, languages), inputs)
    with ProgressDisplay() as progress:
        text = align_files(
            job.source,
            job.target,
            encoding=job.encoding,
            languages=job.languages,
            split=job.split,
            save_table=job.save_table,
            progress=progress,
            **job.options,
        )
    alignments.warn(text.warnings)
    if job.selection:
        text, left_out = select_pairs(text, job.selection)
        note(f"note: {left_out}")
    alignments.deliver(text, job.format, output)


def _align_folders(
    job: _Job, output: Path | None, learn: bool, jobs: int | None, scheduler: str | None
) -> None:
    from seamline.parallel.folders.run import align_folders

    if output is None:
        raise SeamlineError("two folders give one result a pair; name a folder for them with -o")
    try:
        with ProgressDisplay() as progress:
            run = align_folders(
                job.source,
                job.target,
                output,
                format=job.format,
                encoding=job.encoding,
                languages=job.languages,
                split=job.split,
                selection=job.selection,
                learn=learn,
                save_table=job.save_table,
                jobs=jobs,
                scheduler=scheduler,
                progress=progress,
                warn=lambda warning: alignments.warn([warning]),
                **job.options,
            )
    except KeyboardInterrupt:
        note("Interrupted. Finished results are kept; run the same command to go on.")
        raise
    for problem in run.problems:
        note(f"error: {problem}")
    if job.selection and run.aligned:
        note(f"note: {run.left_out}")
    kept = f", {run.kept:,} already done" if run.kept else ""
    failed = f", {counted(len(run.problems), 'problem')}" if run.problems else ""
    note(f"Aligned {counted(run.aligned, 'pair')} of files{kept}{failed}: {run.index or output}")
    if run.problems:
        raise typer.Exit(FOUND_PROBLEMS if run.aligned or run.kept else FAILED)
