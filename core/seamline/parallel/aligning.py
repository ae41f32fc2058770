"""From the lines or files of two raw sides to an aligned text."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypedDict, Unpack

from seamline.alignment.options import Mean, Method, Progress, method_for
from seamline.alignment.profile import Profile, load_profile
from seamline.errors import SeamlineError
from seamline.files import STDIN, StrPath, read_file, write_file
from seamline.parallel.aligned import AlignedText
from seamline.parallel.corpus import Corpus, parse_corpus
from seamline.parallel.formats.catalog import Format
from seamline.parallel.languages import Languages, languages_of
from seamline.parallel.placing import place
from seamline.parallel.splitting import Split, split_corpus

if TYPE_CHECKING:
    from seamline.alignment.table import TranslationTable
    from seamline.settings import AlignSettings


class AlignOptions(TypedDict, total=False):
    """The options of `seamline.align` that do not depend on the texts."""

    method: Method | None
    mean: Mean | None
    variance: float | None
    profile: Profile | None
    table: "TranslationTable | None"
    model: str | None


def resolve_options(given: "AlignSettings", defaults: "AlignSettings") -> AlignOptions:
    """The options for one run, with the profile read: those `given`, or else the project's.

    A given mean, variance or profile selects `length` unless a method is given with it, and a
    given profile is not overridden by the project's mean and variance.
    """
    mean, variance = (None, None) if given.profile else (defaults.mean, defaults.variance)
    profile = given.profile or defaults.profile
    return AlignOptions(
        method=given.method
        or method_for(given.mean, given.variance, given.profile)
        or defaults.method,
        mean=mean if given.mean is None else given.mean,
        variance=variance if given.variance is None else given.variance,
        profile=load_profile(profile) if profile else None,
        model=given.model or defaults.model,
    )


def method_of(options: AlignOptions) -> Method:
    """The method that `seamline.align` uses under some options."""
    selected = method_for(options.get("mean"), options.get("variance"), options.get("profile"))
    return options.get("method") or selected or "lexical"


def check_split_fits(split: Split | None, format: Format) -> None:
    """Raise for a format that would count lines which no file has."""
    if split and format in ("beads", "ladder"):
        raise SeamlineError(
            f"{format} counts the lines of the files, so it cannot hold split sentences; choose a "
            "format with text, such as jsonl"
        )


def align_lines(
    source_lines: Sequence[str],
    target_lines: Sequence[str],
    *,
    names: tuple[str, str] = ("source", "target"),
    languages: Languages = (None, None),
    split: Split | None = None,
    progress: Progress | None = None,
    **options: Unpack[AlignOptions],
) -> AlignedText:
    """Align two raw sides, which may hold markers and blank lines.

    Every sentence and marker is in the result once, in order. `names` are used in warnings.
    With `split`, lines or paragraphs are first split into sentences by the rules of `languages`.
    """
    corpus = split_corpus(parse_corpus(source_lines, target_lines, names), split, languages)
    return align_corpus(corpus, languages, progress, options)


def align_files(
    source: StrPath,
    target: StrPath,
    *,
    encoding: str = "utf-8",
    languages: Languages = (None, None),
    split: Split | None = None,
    save_table: StrPath | None = None,
    progress: Progress | None = None,
    **options: Unpack[AlignOptions],
) -> AlignedText:
    """`align_lines` for two files. Languages that are not given are taken from the paths.

    `save_table` names a file for the translation table that the pair teaches.
    """
    languages = languages_of(source, target, languages)
    corpus = split_corpus(read_corpus(source, target, encoding), split, languages)
    if save_table:
        learn_from([corpus], options.get("table"), save_table, progress)
    return align_corpus(corpus, languages, progress, options)


def learn_from(
    corpora: Iterable[Corpus],
    seed: "TranslationTable | None",
    save_to: StrPath | None,
    progress: Progress | None,
) -> "TranslationTable":
    """Learn a translation table from the first corpora, up to the learner's bound."""
    from seamline.alignment.learning import learn_table
    from seamline.alignment.table import dump_table

    pairs = ((corpus.source.sentences, corpus.target.sentences) for corpus in corpora)
    table = learn_table(pairs, seed, progress)
    if save_to:
        write_file(save_to, dump_table(table))
    return table


def read_corpus(source: StrPath, target: StrPath, encoding: str = "utf-8") -> Corpus:
    """Read two raw sides, one of which may be standard input."""
    if os.fspath(source) == os.fspath(target) == STDIN:
        raise SeamlineError("only one side can be standard input; name a file for the other")
    left, right = read_file(source, encoding), read_file(target, encoding)
    return parse_corpus(left.lines(), right.lines(), (left.name, right.name))


def align_corpus(
    corpus: Corpus,
    languages: Languages,
    progress: Progress | None,
    options: AlignOptions,
) -> AlignedText:
    """Align two parsed sides, within their matched markers."""
    from seamline.alignment.aligner import align

    alignment = align(
        corpus.source.sentences,
        corpus.target.sentences,
        boundaries=corpus.boundaries,
        progress=progress,
        **options,
    )
    text = place(alignment, corpus)
    return replace(text, languages=languages, warnings=[*text.warnings, *alignment.warnings])
