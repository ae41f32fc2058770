"""`seamline tree`."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from seamline.errors import SeamlineError
from seamline.text import counted
from seamline_cli.console import Encoding, Output, emit, note

if TYPE_CHECKING:
    from seamline.trees.tree import Tree

app = typer.Typer(no_args_is_help=True, help="Encode, decode, draw and add binary trees.")

_File = Annotated[
    str,
    typer.Argument(
        help="Brackets, sentence<TAB>encoding rows or a dataset; - is standard input.",
        metavar="[FILE]",
    ),
]
_Binarise = Annotated[
    Literal["left", "right"], typer.Option(help="The side to which three or more children branch.")
]
_Style = Annotated[
    Literal["plain", "labelled"] | None,
    typer.Option(help="Whether brackets open with a label, where their text does not show it."),
]
_Shape = Annotated[
    Literal["balanced", "left", "right"] | None,
    typer.Option(help="Make a tree of this shape for each sentence, without a parser."),
]


def _read(
    path: str, encoding: str, output: Path | None, **options: Any
) -> Iterator[tuple[int, "Tree"]]:
    from seamline.files import read_file, refuse_overwriting
    from seamline.trees.datasets import read_trees

    if output:
        refuse_overwriting(output, [path])
    file = read_file(path, encoding)
    return read_trees(file.lines(), file.name, **options)


@app.command()
def encode(
    file: _File = "-",
    binarise: _Binarise = "right",
    style: _Style = None,
    shape: _Shape = None,
    output: Output = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Print `sentence<TAB>encoding` for each bracketed tree, plain or from a parser.

    \b
    Examples:
      echo '(I (like cats))' | seamline tree encode
      seamline tree encode sentences.txt --shape balanced
    """
    trees = _read(file, encoding, output, binarise=binarise, style=style, shape=shape)
    emit("".join(f"{tree.sentence}\t{tree.encoding}\n" for _, tree in trees), output)


@app.command()
def decode(file: _File = "-", output: Output = None, encoding: Encoding = "utf-8") -> None:
    """Print each `sentence<TAB>encoding` row, or each tree of a dataset, as brackets.

    \b
    Example:
      seamline tree decode reviews_dev.json
    """
    emit("".join(f"{tree.brackets}\n" for _, tree in _read(file, encoding, output)), output)


@app.command()
def show(
    file: _File = "-",
    line: Annotated[
        int | None, typer.Option(min=1, help="Draw only the trees that start on this line.")
    ] = None,
    format: Annotated[
        Literal["text", "svg"] | None, typer.Option(help="[default: svg if -o is a .svg file]")
    ] = None,
    width: Annotated[
        int | None, typer.Option(min=1, help="Draw wider trees sideways. [default: the terminal's]")
    ] = None,
    binarise: _Binarise = "right",
    style: _Style = None,
    output: Output = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Draw trees, in the terminal or as one SVG image.

    \b
    Examples:
      seamline tree show reviews_dev.json --line 3
      seamline tree show parsed.txt -o trees.svg
    """
    from seamline.trees.drawing import draw_tree
    from seamline.trees.svg import draw_svg

    only = None if line is None else line - 1
    found = _read(file, encoding, output, binarise=binarise, style=style, only=only)
    if not (trees := [tree for _, tree in found]):
        raise SeamlineError(f"{file}: no tree " + (f"starts on line {line}" if line else "found"))
    if format == "svg" or (format is None and output and output.suffix.lower() == ".svg"):
        emit(draw_svg(*trees), output)
    else:
        width = width or shutil.get_terminal_size((100, 0)).columns
        emit("\n".join(draw_tree(tree, width) + "\n" for tree in trees), output)


@app.command()
def add(
    dataset: Annotated[str, typer.Argument(help="A tree dataset; - is standard input.")],
    shape: _Shape = None,
    trees: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="A parser's trees: one for every sentence, in order."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the trees that records have already.")
    ] = False,
    binarise: _Binarise = "right",
    style: _Style = None,
    output: Output = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Print a dataset with a tree for each sentence. The rest of each record stays as it is.

    \b
    Examples:
      seamline tree add reviews_dev.json --shape balanced --replace -o balanced_dev.json
      seamline tree add reviews_dev.json --trees parsed.txt -o parsed_dev.json
    """
    from seamline.files import read_file, refuse_overwriting
    from seamline.trees.datasets import add_trees

    if (shape is None) == (trees is None):
        raise SeamlineError("give either --shape balanced|left|right, or --trees FILE")
    if output:
        refuse_overwriting(output, [dataset])
    parsed = _read(trees, encoding, output, binarise=binarise, style=style) if trees else ()
    given = shape or [tree for _, tree in parsed]
    file = read_file(dataset, encoding)
    old = file.lines()
    new = add_trees(old, given, file.name, replace=replace)
    emit("".join(f"{line}\n" for line in new), output)
    changed = sum(map(str.__ne__, old, new))
    advice = "" if changed or replace else "; to replace the trees that they have, add --replace"
    note(f"Changed {counted(changed, 'record')}{advice}.")
