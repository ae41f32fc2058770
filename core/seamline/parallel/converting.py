"""Turn an aligned file into another format."""

from dataclasses import replace

from seamline.errors import SeamlineError
from seamline.files import StrPath
from seamline.parallel.aligned import AlignedText
from seamline.parallel.aligning import read_corpus
from seamline.parallel.corpus import Corpus
from seamline.parallel.formats.catalog import Format
from seamline.parallel.formats.indexed import ladder_steps
from seamline.parallel.languages import Languages, checked_tag
from seamline.parallel.placing import row_beads, sentence_beads
from seamline.parallel.reading import Need, read_aligned
from seamline.parallel.selecting import Selection, select_pairs
from seamline.text import counted

_NEEDS: dict[Format, Need] = {
    "beads": "numbers",
    "ladder": "numbers",
    "review": "sentences",
    "jsonl": "sentences",
    "html": "sentences",
}


def convert(
    path: StrPath,
    format: Format,
    *,
    input_format: Format | None = None,
    partner: StrPath | None = None,
    sides: tuple[StrPath, StrPath] | None = None,
    selection: Selection | None = None,
    languages: Languages = (None, None),
    encoding: str = "utf-8",
) -> AlignedText:
    """Read an aligned file, ready for `render_aligned` or `write_aligned` in `format`.

    `sides` are the raw source and target, which supply what the file's own format lacks.
    `partner` is the target file of a `moses` pair. The result's warnings say what is lost.
    """
    needs = [_NEEDS.get(format, "text")]
    if selection:
        selection.check_fits(format)
        if selection.one_to_one:
            needs.append("numbers")
    text = read_aligned(
        path,
        input_format,
        partner=partner,
        corpus=read_corpus(*sides, encoding) if sides else None,
        needs=needs,
        languages=(checked_tag(languages[0]), checked_tag(languages[1])),
        encoding=encoding,
    )
    warnings = list(text.warnings)
    if text.corpus:
        warnings += _unused_sentences(text, text.corpus)
    if format == "ladder":
        try:
            warnings += _joined_in_ladder(text)
        except SeamlineError as error:
            raise SeamlineError(f"{path}: {error}") from None
    if selection:
        text, left_out = select_pairs(text, selection)
        warnings.append(str(left_out))
    return replace(text, warnings=warnings)


def _unused_sentences(text: AlignedText, corpus: Corpus) -> list[str]:
    beads = row_beads(text)
    warnings = []
    for side, used in (
        (corpus.source, {line for bead in beads for line in bead.source}),
        (corpus.target, {line for bead in beads for line in bead.target}),
    ):
        if unused := [line for line in side.sentence_lines if line not in used]:
            warnings.append(
                f"{side.name}:{unused[0] + 1}: the alignment leaves out "
                f"{counted(len(unused), 'sentence')} of this file, the first of them here"
            )
    return warnings


def _joined_in_ladder(text: AlignedText) -> list[str]:
    beads = sentence_beads(row_beads(text), text.corpus) if text.corpus else row_beads(text)
    steps = {(step.source, step.target) for step in ladder_steps(beads)}
    changed = sum((bead.source, bead.target) not in steps for bead in beads)
    warning = f"a ladder has no crossings or gaps, so {counted(changed, 'bead')} had to be widened"
    return [warning] if changed else []
