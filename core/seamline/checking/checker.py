"""Checking and fixing one file or text from start to end."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from seamline.checking.baseline import Baseline
from seamline.checking.findings import Finding
from seamline.checking.fixing import changed_text, row_changes
from seamline.checking.kind import Source
from seamline.checking.registry import KINDS, recognise, rule_named
from seamline.checking.report import Report
from seamline.checking.sheet import Sheet
from seamline.errors import SeamlineError
from seamline.files import TextFile, read_lines
from seamline.settings import Settings, settings_error, settings_for
from seamline.text import split_lines

_MOST_PASSES = 5
"""One pass settles each row. Another is needed only when fixes change how the file reads."""


@dataclass(frozen=True)
class Options:
    """What a caller may ask for beyond the settings. The fields are `seamline.check`'s."""

    kind: str | None = None
    select: Sequence[str] | None = None
    extend_select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    require_labels: bool = False
    use_baseline: bool = True
    encoding: str = "utf-8"
    fix: bool = False
    unsafe_fixes: bool = False

    def __post_init__(self) -> None:
        if self.kind is not None and self.kind not in KINDS:
            raise SeamlineError(f"there is no kind {self.kind!r}; use one of {', '.join(KINDS)}")
        for name in (*(self.select or ()), *self.extend_select, *self.ignore):
            rule_named(name)

    def settings_for(self, path: Path) -> Settings:
        """A file's settings with these options on top. `select` replaces the whole selection."""
        settings = checked_settings(path)
        if self.select is not None:
            settings = settings.replace(select=tuple(self.select), extend_select=(), ignore=())
        return settings.replace(
            extend_select=(*settings.extend_select, *self.extend_select),
            ignore=(*set(settings.ignore).difference(self.extend_select), *self.ignore),
            require_labels=settings.require_labels or self.require_labels,
        )


@dataclass
class Checked:
    """The result for one file.

    Attributes:
        kind: None if the file is of no known kind, and so was not checked.
        findings: Those that are left after any fixes.
        fixed: The text after fixes, if they changed it.
        changes: The same, line by line.
    """

    path: str
    kind: str | None = None
    findings: list[Finding] = field(default_factory=list)
    fixed: str | None = None
    changes: dict[int, str | None] = field(default_factory=dict)


def checked_settings(path: Path) -> Settings:
    """The settings for a path, with the rule names in them verified."""
    settings = settings_for(path)
    for name in sorted(settings.rule_names()):
        try:
            rule_named(name)
        except SeamlineError as error:
            raise settings_error(settings.file or path, name, str(error)) from None
    return settings


def report_on(file: TextFile, path: Path, options: Options) -> Report | None:
    """Check a file's text as if it lay at `path`; None if it is of no known kind."""
    settings = options.settings_for(path)
    source = Source(path, settings, file.encoding, file.bom)
    lines = split_lines(file.text)
    kind = KINDS[options.kind] if options.kind else recognise(source, lines)
    if kind is None:
        return None
    sheet = Sheet(lines, kind, source)
    sheet.finish(lambda other: read_lines(other, options.encoding))
    accepted = Baseline.of(path, settings).accepted(path) if options.use_baseline else {}
    return Report(sheet, accepted)


def check_file(file: TextFile, path: Path, options: Options) -> Checked:
    """Check a file's text and, if asked, work out its fixed text. Nothing is written."""
    report = report_on(file, path, options)
    if report is None:
        return Checked(str(path))
    result = Checked(str(path), report.sheet.kind.name)
    for _ in range(_MOST_PASSES * options.fix):
        if not (changes := dict(row_changes(report, unsafe=options.unsafe_fixes))):
            break
        deleted = [line for line, text in result.changes.items() if text is None]
        origins = np.delete(np.arange(len(report.sheet.lines) + len(deleted)), deleted)
        result.changes.update(zip(origins[list(changes)].tolist(), changes.values(), strict=True))
        result.fixed = changed_text(file.text, result.changes)
        del report  # A large file's lines should not be held twice.
        report = report_on(
            replace(file, text=result.fixed), path, replace(options, kind=result.kind)
        )
        assert report is not None
    result.findings = report.findings()
    return result
