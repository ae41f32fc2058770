"""What a human-aligned file is for: scoring an alignment, and calibrating the aligner."""

from collections.abc import Iterator
from pathlib import Path

from seamline.alignment.beads import Bead
from seamline.alignment.profile import Profile
from seamline.alignment.score import AlignmentScore, score_alignment
from seamline.errors import SeamlineError
from seamline.files import StrPath
from seamline.parallel.aligned import AlignedText, Marker
from seamline.parallel.aligning import read_corpus
from seamline.parallel.listing import by_stem, list_files
from seamline.parallel.placing import row_beads, sentence_beads
from seamline.parallel.reading import Need, read_aligned
from seamline.text import counted

_GOLD_NEEDS: tuple[Need] = ("numbers",)


def calibrate_files(
    source: StrPath, target: StrPath, gold: StrPath, *, encoding: str = "utf-8"
) -> tuple[Profile, list[str]]:
    """The profile of a human-aligned sample of two raw sides, and warnings about its rows.

    `gold` may be in any format. Its text may be detokenised or lightly edited.
    """
    from seamline.alignment.calibration import calibrate

    corpus = read_corpus(source, target, encoding)
    text = read_aligned(gold, corpus=corpus, needs=_GOLD_NEEDS, skip_strays=True, encoding=encoding)
    beads = sentence_beads(row_beads(text), corpus)
    try:
        profile = calibrate(corpus.source.sentences, corpus.target.sentences, beads)
    except SeamlineError as error:
        raise SeamlineError(f"{gold}: {error}") from None
    return profile, list(text.warnings)


def score_alignment_files(
    gold: StrPath,
    guess: StrPath,
    *,
    sides: tuple[StrPath, StrPath] | None = None,
    encoding: str = "utf-8",
) -> tuple[AlignmentScore, list[str]]:
    """Score an aligned file, or a folder of them, in any format; and warn of likely mistakes.

    Folders pair their files by stem, and are micro-averaged. `sides` are the raw source and
    target, files or folders likewise. They are needed for formats without sentence boundaries,
    and to tell which beads of `beads` and `ladder` are only markers or blank lines.
    """
    paths = [gold, guess, *(sides or ())]
    in_folders = [Path(path).is_dir() for path in paths]
    if any(in_folders) and not all(in_folders):
        raise SeamlineError(
            f"{paths[in_folders.index(True)]} is a folder and {paths[in_folders.index(False)]} is "
            "not; name only files or only folders"
        )
    total = AlignmentScore()
    warnings: list[str] = []
    for files in _same_stems(paths, warnings) if in_folders[0] else [paths]:
        total += _score_file(files, encoding, warnings)
    if not total.strict.wanted:
        raise SeamlineError(f"{gold}: no bead has both sides, so there is nothing to score against")
    return total, warnings


def _same_stems(folders: list[StrPath], warnings: list[str]) -> Iterator[list[StrPath]]:
    listings = [by_stem(list_files(Path(folder))) for folder in folders]
    for folder, listing in zip(folders, listings, strict=True):
        if missing := [key for key in listings[0] if key not in listing]:
            raise SeamlineError(
                f"{folder} has no single file for {counted(len(missing), 'document')} of "
                f"{folders[0]}, such as {listings[0][missing[0]]}; files pair up by their stems"
            )
    if extra := len(listings[1]) - len(listings[0]):
        warnings.append(f"{folders[1]}: not scored, for lack of gold: {counted(extra, 'file')}")
    for key in listings[0]:
        yield [Path(folder, names[key]) for folder, names in zip(folders, listings, strict=True)]


def _score_file(files: list[StrPath], encoding: str, warnings: list[str]) -> AlignmentScore:
    corpus = read_corpus(files[2], files[3], encoding) if files[2:] else None
    texts = [
        read_aligned(f, corpus=corpus, needs=_GOLD_NEEDS, encoding=encoding) for f in files[:2]
    ]
    gold, guess = _without_markers(texts)
    if _reach(gold) != _reach(guess):
        warnings.append(
            f"{files[0]} ends at lines {_reach(gold)} of the sides, and {files[1]} at lines "
            f"{_reach(guess)}; the score is fair only if both align the same texts"
        )
    return score_alignment(gold, guess)


def _without_markers(texts: list[AlignedText]) -> list[list[Bead]]:
    """Each text's beads, less the lines that any of the texts knows to be markers."""
    markers = [
        bead
        for text in texts
        for row, bead in zip(text.rows, row_beads(text), strict=True)
        if isinstance(row, Marker)
    ]
    source, target = {i for m in markers for i in m.source}, {j for m in markers for j in m.target}
    return [
        [
            Bead(
                tuple(i for i in bead.source if i not in source),
                tuple(j for j in bead.target if j not in target),
            )
            for bead in row_beads(text)
        ]
        for text in texts
    ]


def _reach(beads: list[Bead]) -> str:
    source = max((line for bead in beads for line in bead.source), default=-1)
    target = max((line for bead in beads for line in bead.target), default=-1)
    return f"{source + 1} and {target + 1}"
