"""The opt-in rule that asks the segmenter for a second opinion."""

from collections.abc import Iterator
from contextlib import suppress

from seamline.checking.findings import Fault
from seamline.checking.rule import Example, Hits, file_rule
from seamline.checking.sheet import Sheet
from seamline.errors import SeamlineError
from seamline.segmentation.companions import training_files
from seamline.segmentation.rows import Row
from seamline.segmentation.rules.shared import BOTH, fix_to
from seamline.text import quoted

_LESSONS = "".join(f"cats {verb}\tcat @@s {verb}\n" for verb in ("eat", "nap", "play", "purr"))


@file_rule(
    "model-disagrees",
    "warning",
    kinds=BOTH,
    slow=True,
    opt_in=True,
    example=Example(
        "eng.sentence.train.tsv",
        _LESSONS + "cats run\tca @@ts run\n",
        _LESSONS + "cats run\tcat @@s run\n",
    ),
)
def model_disagrees(sheet: Sheet) -> Iterator[Hits]:
    """A segmenter that has not seen the row is at least 90% sure of another split.

    It must also give the row's own split less than 0.3%. Each fifth of the file is judged by a
    segmenter trained on the rest, and on the training file beside it, so the rule takes about
    five times as long as training. It finds slips and inconsistent conventions, but also true
    exceptions, so its fix is unsafe. A sentence gets one finding, for the most doubtful token.
    """
    if sheet.layout.predictions:
        return
    from seamline.segmentation.dataset import Dataset, read_dataset
    from seamline.segmentation.segmenter.doubts import find_doubts

    others = []
    for path in training_files(sheet.source.path):
        with suppress(SeamlineError):  # That file's own check says why it cannot be read.
            others.append(read_dataset(path, sheet.source.encoding))
    rows = Dataset(str(sheet.source.path), sheet.lines, sheet.layout)
    faults = {}
    doubts = find_doubts(rows, others)
    for line, at, best in sorted(doubts, key=lambda d: d.preferred.confidence):
        row: Row = sheet.row(line)
        if pairs := row.pairs():
            token, morphemes = pairs[at]
            start, end = morphemes[0].start, morphemes[-1].end
            message = (
                f"The other rows suggest {quoted(best.split)} for {quoted(token.text)} "
                f"({best.percentage} sure)."
            )
            fix = fix_to(row, row.replaced(start, end, best.split), "Use that split", guess=True)
            faults[line] = Fault(start, end, message, fix)
    yield Hits.of(faults)
