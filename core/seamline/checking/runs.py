"""The library's `check` and `check_text`: finding files, and sharing them among the cores."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypedDict, Unpack

from seamline.checking.baseline import BASELINE_FILE, Baseline, baseline_file
from seamline.checking.checker import Checked, Options, check_file, checked_settings, report_on
from seamline.checking.findings import Finding, KindName
from seamline.checking.fixing import unified_diff
from seamline.checking.registry import KINDS
from seamline.errors import SeamlineError
from seamline.files import StrPath, TextFile, plain_name, read_file, write_file

_DATASET_SUFFIXES = (".tsv", ".txt", ".json", ".jsonl", ".predictions", ".gold", ".vocab")
"""In a folder, other files are opened only if the settings or their names give them a kind."""
_FOREIGN_FOLDERS = ("node_modules", "__pycache__", "site-packages")
_BYTES_WORTH_SHARING = 8_000_000
"""Below this, starting more processes costs more than it saves."""
_BYTES_PER_FILE = 40_000
"""Checking even an empty file takes about as long as checking this much text."""


class CheckOptions(TypedDict, total=False):
    """The keyword arguments of `check` and `check_text`, named after the command's options."""

    kind: KindName | None
    select: Sequence[str] | None
    extend_select: Sequence[str]
    ignore: Sequence[str]
    require_labels: bool
    use_baseline: bool
    encoding: str
    fix: bool
    unsafe_fixes: bool


@dataclass
class CheckResult(Sequence[Finding]):
    """A sequence of findings, and what was and was not checked.

    Attributes:
        checked: The kind of each file that was checked.
        skipped: Files that are excluded, or of no known kind.
        failures: One message for each file that should have been checked, but was not.
        fixed_rows: How many rows the fixes change.
        diff: What the fixes would change, if that was asked for.
    """

    findings: list[Finding] = field(default_factory=list)
    checked: dict[str, str] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    fixed_rows: int = 0
    diff: str = ""

    def __len__(self) -> int:
        return len(self.findings)

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    def __getitem__(self, index: Any) -> Any:
        return self.findings[index]


class _Target(NamedTuple):
    path: Path
    expected: bool
    """Whether it is known to be a dataset, so that not checking it is a failure."""


def check(
    *paths: StrPath,
    diff: bool = False,
    skip_unknown: bool = False,
    parallel: bool = False,
    **options: Unpack[CheckOptions],
) -> CheckResult:
    """Check files and folders. With `fix`, mend the files; with `diff`, show what that would do.

    Raises `SeamlineError` if a file that is named, or is known to be a dataset, cannot be checked;
    its `result` has the rest. `skip_unknown` lets named files be excluded, or of no known kind.
    `parallel` uses all cores, which needs the `if __name__ == "__main__"` guard in a script.
    """
    chosen = replace(Options(**options), fix=diff or options.get("fix", False))
    result = CheckResult()
    targets = _targets(paths, chosen, skip_unknown, result.skipped)
    job = partial(_check_target, options=chosen, diff=diff, skip_unknown=skip_unknown)
    for part in _shared(job, targets) if parallel else map(job, targets):
        result.findings += part.findings
        result.checked |= part.checked
        result.skipped += part.skipped
        result.failures += part.failures
        result.fixed_rows += part.fixed_rows
        result.diff += part.diff
    result.findings = _without_echoes(result.findings)
    if result.failures:
        raise IncompleteCheckError(result)
    return result


class IncompleteCheckError(SeamlineError):
    """Some files could not be checked. `result` has what was found in the others."""

    def __init__(self, result: CheckResult) -> None:
        super().__init__("\n".join(result.failures))
        self.result = result


def check_text(
    text: str | TextFile, name: StrPath = "-", **options: Unpack[CheckOptions]
) -> Checked:
    """Check a text as if it were the file `name`. With `fix`, the result has the mended text."""
    if isinstance(text, str):
        text = TextFile(str(name), text.removeprefix("\ufeff"), bom=text.startswith("\ufeff"))
    result = check_file(text, Path(name), Options(**options))
    if result.kind is None:
        raise UnknownKindError(name)
    return result


class UnknownKindError(SeamlineError):
    """Neither the settings, nor a file's name, nor its content say what it is."""

    def __init__(self, path: StrPath) -> None:
        super().__init__(f"{path}: of no known kind; name one with --kind ({', '.join(KINDS)})")


def write_baseline(*paths: StrPath, **options: Unpack[CheckOptions]) -> dict[Path, int]:
    """Accept all of today's findings. Gives each baseline file's count of newly listed rows.

    What is listed for other files, or under rules that are not selected, stays.
    """
    chosen = replace(Options(**options), use_baseline=False)
    baselines: dict[Path, Baseline] = {}
    counts: dict[Path, int] = {}
    for target in _targets(paths, chosen, False, []):
        file = _read(target, chosen)
        if file is None or (report := report_on(file, target.path, chosen)) is None:
            if target.expected:
                raise UnknownKindError(target.path)
            continue
        sheet = report.sheet
        place = baseline_file(target.path, sheet.source.settings)
        if place not in baselines:
            baselines[place], counts[place] = Baseline(place), 0
        baselines[place].forget(target.path, sheet.enabled)
        for group in report.groups:
            rows = {sheet.lines[line] for line in group.hits.lines.tolist()}
            baselines[place].accept(target.path, group.rule, rows)
            counts[place] += len(rows)
    for baseline in baselines.values():
        baseline.save()
    return counts


def _targets(
    paths: Iterable[StrPath], options: Options, skip_unknown: bool, skipped: list[str]
) -> list[_Target]:
    targets: dict[str, _Target] = {}
    for path in map(Path, paths):
        if path.is_dir():
            for target in _walk(path, options, skipped):
                targets.setdefault(os.path.realpath(target.path), target)
        elif skip_unknown and checked_settings(path).excludes(path):
            skipped.append(str(path))
        else:
            known = not skip_unknown or not path.exists() or _is_named(path)
            targets[os.path.realpath(path)] = _Target(path, known)
    return list(targets.values())


def _walk(root: Path, options: Options, skipped: list[str]) -> Iterator[_Target]:
    def refuse(error: OSError) -> None:
        raise SeamlineError(f"{error.filename}: cannot read: {error.strerror}")

    for folder, folders, names in os.walk(root, onerror=refuse):
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in _FOREIGN_FOLDERS)
        settings = checked_settings(Path(folder))
        for name in sorted(names):
            path = Path(folder, name)
            if name[0] == "." or name == BASELINE_FILE or not path.is_file():
                continue
            known = settings.kind_of(path) in KINDS or _is_named(path)
            if known or _may_be_dataset(path):
                if settings.excludes(path) or settings.kind_of(path) == "none":
                    skipped.append(str(path))
                else:
                    yield _Target(path, known or options.kind is not None)


def _is_named(path: Path) -> bool:
    return any(kind.named(path) for kind in KINDS.values())


def _may_be_dataset(path: Path) -> bool:
    usual = plain_name(path).endswith(_DATASET_SUFFIXES)
    return usual or any(kind.may_be(path) for kind in KINDS.values())


def _without_echoes(findings: list[Finding]) -> list[Finding]:
    """Of two findings in two files that point at each other, the first: they have one cause."""
    links: set[tuple[str, tuple[str, int], tuple[str, int]]] = set()
    real = cache(os.path.realpath)
    kept = []
    for finding in findings:
        if (related := finding.related) and related.path:
            here, there = (real(finding.path), finding.line), (real(related.path), related.line)
            if (finding.rule, there, here) in links:
                continue
            links.add((finding.rule, here, there))
        kept.append(finding)
    return kept


def _read(target: _Target, options: Options) -> TextFile | None:
    try:
        return read_file(target.path, options.encoding)
    except SeamlineError:
        if target.expected:
            raise
        return None


def _check_target(target: _Target, options: Options, diff: bool, skip_unknown: bool) -> CheckResult:
    name = str(target.path)
    try:
        file = _read(target, options)
        checked = check_file(file, target.path, options) if file else Checked(name)
        if file is None or checked.kind is None:
            if target.expected and not skip_unknown:
                raise UnknownKindError(name)
            return CheckResult(skipped=[name])
        result = CheckResult(
            checked.findings, {name: checked.kind}, fixed_rows=len(checked.changes)
        )
        if checked.fixed is not None and diff:
            result.diff = unified_diff(name, file.text, checked.changes)
        elif checked.fixed is not None:
            if read_file(target.path, options.encoding) != file:
                raise SeamlineError(f"{name}: changed while it was being fixed; run --fix again")
            write_file(target.path, file.encode(checked.fixed))
        return result
    except SeamlineError as error:
        return CheckResult(failures=[str(error)])


def _shared(job: "partial[CheckResult]", targets: list[_Target]) -> Iterable[CheckResult]:
    sizes = [target.path.stat().st_size if target.path.is_file() else 0 for target in targets]
    if sum(sizes) - max(sizes, default=0) + _BYTES_PER_FILE * len(sizes) < _BYTES_WORTH_SHARING:
        return map(job, targets)
    from seamline.processes import cores, process_pool

    with process_pool(min(cores(), len(targets))) as pool:
        return list(pool.map(job, targets, chunksize=1 + len(targets) // (16 * cores())))
