"""The files beside a segmentation file that it is trained on, or scored against."""

from pathlib import Path

from seamline.segmentation.names import parse_name, relatives


def training_files(path: Path) -> list[Path]:
    """The training files of a file's language: of its own level and, for sentences, of words."""
    own = parse_name(path)
    return [
        other
        for name, other in relatives(path).items()
        if own and name.split == "train" and name.level in (own.level, "word")
    ]


def gold_file(predictions: Path) -> Path | None:
    """The file of the same language, level and split, in the same folder or the one above."""
    if own := parse_name(predictions):
        for folder in (predictions.parent, predictions.parent.parent):
            others = relatives(folder / predictions.name)
            for variant in ("gold", ""):
                if found := others.get(own._replace(variant=variant)):
                    return found
    return None
