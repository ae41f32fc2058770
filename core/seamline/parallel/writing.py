"""Write an aligned text in a named format."""

from pathlib import Path

from seamline.errors import SeamlineError
from seamline.files import StrPath, write_file
from seamline.parallel.aligned import AlignedText
from seamline.parallel.formats.catalog import FORMATS, Format
from seamline.parallel.formats.indexed import render_beads, render_ladder
from seamline.parallel.formats.jsonl import render_jsonl
from seamline.parallel.formats.moses import render_moses
from seamline.parallel.formats.tabular import render_rows
from seamline.parallel.formats.tmx import render_tmx
from seamline.parallel.languages import Languages
from seamline.parallel.placing import line_beads
from seamline.parallel.report.document import render_report
from seamline.text import quoted

_MOSES_SIDES = ("src", "tgt")


def render_aligned(text: AlignedText, format: Format = "tsv") -> str:
    """An aligned text as one file. For `moses`, which is two, see `render_files`."""
    match format:
        case "tsv" | "review":
            return render_rows(text.rows, review=format == "review")
        case "beads":
            return render_beads(line_beads(text))
        case "ladder":
            return render_ladder(line_beads(text))
        case "jsonl":
            return render_jsonl(text)
        case "tmx":
            return render_tmx(text)
        case "html":
            return render_report(text)
        case "moses":
            raise SeamlineError("moses is two files; name their common prefix with -o PREFIX")
    raise SeamlineError(f"there is no format {quoted(format)}; use one of {', '.join(FORMATS)}")


def render_files(text: AlignedText, format: Format) -> list[str]:
    """The content of each file that `output_paths` names."""
    return list(render_moses(text)) if format == "moses" else [render_aligned(text, format)]


def output_paths(path: StrPath, format: Format, languages: Languages = (None, None)) -> list[Path]:
    """`path` itself or, for `moses`, `path.en` and `path.de`: `.src` and `.tgt` if not known."""
    if format != "moses":
        return [Path(path)]
    distinct = len({tag.lower() for tag in languages if tag}) == 2
    prefix = str(path).removesuffix(".gz")
    packed = str(path)[len(prefix) :]
    return [Path(f"{prefix}.{side}{packed}") for side in (languages if distinct else _MOSES_SIDES)]


def write_aligned(text: AlignedText, path: StrPath, format: Format = "tsv") -> list[Path]:
    """Write an aligned text, each file whole or not at all, and return the files' paths."""
    paths = output_paths(path, format, text.languages)
    for file, content in zip(paths, render_files(text, format), strict=True):
        write_file(file, content)
    return paths
