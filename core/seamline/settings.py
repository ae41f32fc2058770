"""Settings, from the nearest `seamline.toml` or `[tool.seamline]` in `pyproject.toml`."""

import os
import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec

from seamline.alignment.options import Method
from seamline.checking.findings import KindName, Severity
from seamline.errors import SeamlineError
from seamline.files import StrPath, read_file
from seamline.parallel.formats.catalog import Format

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

SETTINGS_FILES = ("seamline.toml", "pyproject.toml")

Positive = Annotated[float, msgspec.Meta(gt=0)]


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    pass


class AlignSettings(_Table, frozen=True):
    """The `[align]` table: defaults for `seamline align` and the editor's command."""

    method: Method | None = None
    mean: Positive | Literal["gacha"] | None = None
    variance: Positive | None = None
    profile: str | None = None
    format: Format | None = None
    model: str | None = None


class _Written(_Table, frozen=True):
    """What a settings file may hold. See docs/settings.md."""

    select: tuple[str, ...] | None = None
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    require_labels: bool = False
    label_range: tuple[int, int] | None = None
    kinds: dict[str, KindName | Literal["none"]] = {}
    severity: dict[str, Severity] = {}
    per_file_ignores: dict[str, tuple[str, ...]] = {}
    align: AlignSettings = AlignSettings()


class Settings(_Written, frozen=True):
    """A project's settings. Patterns are as in `.gitignore`, relative to `file`'s folder."""

    file: Path | None = None

    def replace(self, **changes: Any) -> "Settings":
        """A copy with some settings changed."""
        return msgspec.structs.replace(self, **changes)

    def selects(self, rule: str, opt_in: bool) -> bool:
        """Whether a rule is on, apart from per-file ignores."""
        chosen = not opt_in if self.select is None else rule in self.select
        return (chosen or rule in self.extend_select) and rule not in self.ignore

    def ignored_in(self, path: Path) -> set[str]:
        """The rules that are off for one file."""
        patterns = self.per_file_ignores
        return {name for key in patterns if self._matches((key,), path) for name in patterns[key]}

    def kind_of(self, path: Path) -> str | None:
        """The kind that the last matching pattern gives a file."""
        patterns = reversed(self.kinds)
        return next((self.kinds[key] for key in patterns if self._matches((key,), path)), None)

    def excludes(self, path: Path) -> bool:
        """Whether a file is to be left alone."""
        return bool(self.exclude) and self._matches(self.exclude, path)

    def rule_names(self) -> set[str]:
        """Every rule name that the settings mention."""
        lists = (self.select or (), self.extend_select, self.ignore, self.severity)
        return set().union(*lists, *self.per_file_ignores.values())

    def _matches(self, patterns: tuple[str, ...], path: Path) -> bool:
        root = self.file.parent if self.file else Path.cwd()
        return _compiled(patterns).match_file(os.path.relpath(path, root))


def settings_for(path: StrPath) -> Settings:
    """The settings that hold for a file or folder, which need not exist."""
    for file in nearest(Path(path), SETTINGS_FILES):
        text = read_file(file).text
        if file.name == "seamline.toml":
            return _convert(_parse(text, file), file)
        # Another tool's broken pyproject.toml is not ours to report.
        if "seamline" in text and "seamline" in (tools := _parse(text, file).get("tool", {})):
            return _convert(tools["seamline"], file)
    return Settings()


def nearest(path: Path, names: Iterable[str]) -> Iterable[Path]:
    """The entries of some names in `path` and in the folders above it, nearest first."""
    start = Path(os.path.normpath(path.absolute()))
    candidates = (folder / name for folder in (start, *start.parents) for name in names)
    return (entry for entry in candidates if os.path.exists(entry))  # noqa: PTH110 (never raises)


@cache
def _compiled(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(patterns)
    except (ValueError, re.error) as error:
        raise SeamlineError(f"bad pattern in the settings: {error}") from None


def _parse(text: str, file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SeamlineError(f"{file}: not valid TOML: {error}") from None


def _convert(table: object, file: Path) -> Settings:
    try:
        written = msgspec.convert(table, _Written)
    except msgspec.ValidationError as error:
        raise settings_error(file, *_explain(str(error))) from None
    if written.label_range and written.label_range[0] > written.label_range[1]:
        raise settings_error(file, "label-range", "label-range must be [lowest, highest]")
    align = written.align
    if align.profile:
        profile = str(file.parent / Path(align.profile).expanduser())
        align = msgspec.structs.replace(align, profile=profile)
    return Settings(**msgspec.structs.asdict(written), file=file).replace(align=align)


def settings_error(file: Path, word: str, cause: str) -> SeamlineError:
    """An error at the first line of a settings file that has `word`."""
    lines = read_file(file).lines()
    start = next((i for i, line in enumerate(lines) if line.startswith("[tool.seamline")), 0)
    whole = re.compile(rf"^[^#]*(?<![\w-]){re.escape(word)}(?![\w-])")
    line = next((i for i in range(start, len(lines)) if whole.search(lines[i])), start)
    return SeamlineError(f"{file}:{line + 1}: {cause}")


def _explain(problem: str) -> tuple[str, str]:
    """The word at fault in a validation error, and the error in the settings' own terms."""
    cause, _, place = problem.partition(" - at ")
    keys = re.findall(r"\.([\w-]+)", place)
    table = AlignSettings if keys[:1] == ["align"] else _Written
    fields = {field.encode_name: field for field in msgspec.structs.fields(table)}
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause):
        return unknown[1], f"there is no setting {unknown[1]!r}; {_advice(unknown[1], fields)}"
    key = keys[-1] if keys else "seamline"
    if value := re.fullmatch(r"Invalid enum value '(.*)'", cause):
        allowed = re.findall(r"'([a-z]+)'", str(fields[key].type))
        return value[1], f"{key} cannot be {value[1]!r}; {_advice(value[1], allowed)}"
    return key, f"{key}: {cause[0].lower()}{cause[1:].replace(' | null', '')}"


def _advice(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word.lower(), list(known), n=1)
    return f"did you mean {close[0]!r}?" if close else f"use one of {', '.join(known)}"
