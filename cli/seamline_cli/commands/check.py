"""`seamline check`."""

import gc
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from seamline.checking.findings import SEVERITIES, KindName
from seamline.errors import SeamlineError
from seamline.text import counted
from seamline_cli.console import FAILED, FOUND_PROBLEMS, Encoding, emit, note
from seamline_cli.reporters import REPORTERS, OutputFormat, statistics

if TYPE_CHECKING:
    from seamline.checking.runs import CheckOptions, CheckResult


def _flag(name: str, text: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(name, help=text)
    return option


def check(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="Files or folders; - is standard input."),
    ] = None,
    fix: Annotated[bool, _flag("--fix", "Apply the safe fixes.")] = False,
    unsafe_fixes: Annotated[
        bool, _flag("--unsafe-fixes", "Let --fix and --diff guess, delete rows and change words.")
    ] = False,
    diff: Annotated[bool, _flag("--diff", "Print what --fix would change.")] = False,
    select: Annotated[list[str] | None, _flag("--select", "Run only these rules: a,b.")] = None,
    extend_select: Annotated[
        list[str] | None, _flag("--extend-select", "Run these opt-in rules too.")
    ] = None,
    ignore: Annotated[list[str] | None, _flag("--ignore", "Skip these rules.")] = None,
    kind: Annotated[KindName | None, _flag("--kind", "Take the files as this kind.")] = None,
    require_labels: Annotated[
        bool, _flag("--require-labels", "Make unlabelled rows an error.")
    ] = False,
    skip_unknown: Annotated[
        bool, _flag("--skip-unknown", "Pass over named files that are excluded or of no kind.")
    ] = False,
    write_baseline: Annotated[
        bool, _flag("--write-baseline", "Accept all of today's findings in the baseline.")
    ] = False,
    no_baseline: Annotated[bool, _flag("--no-baseline", "Report accepted findings too.")] = False,
    show_statistics: Annotated[bool, _flag("--statistics", "Count findings by rule.")] = False,
    output_format: Annotated[OutputFormat, _flag("--output-format", "How to print.")] = "full",
    stdin_filename: Annotated[
        str | None, _flag("--stdin-filename", "Check standard input as this file.")
    ] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Find faults in datasets. Exits 1 on errors or warnings, and 2 if a file went unchecked.

    \b
    Example:
      seamline check data/ --fix
    """
    gc.disable()  # The findings form no cycles, and collecting would walk them again and again.
    options: CheckOptions = {
        "kind": kind,
        "select": _names(select) if select else None,
        "extend_select": _names(extend_select),
        "ignore": _names(ignore),
        "require_labels": require_labels,
        "use_baseline": not no_baseline,
        "encoding": encoding,
        "fix": fix or diff,
        "unsafe_fixes": unsafe_fixes,
    }
    paths = paths or [Path("-" if stdin_filename else ".")]
    piped = Path("-") in paths
    if piped and (len(paths) > 1 or write_baseline):
        raise SeamlineError("standard input goes with no other path, nor with --write-baseline")
    if write_baseline:
        _write_baseline(paths, options)
        return
    if piped:
        result = _check_stdin(stdin_filename or "-", diff, options)
    else:
        result = _check_paths(paths, diff, skip_unknown, options)

    if diff:
        emit(result.diff)
    else:
        report = statistics(result, output_format) if show_statistics else None
        stream = sys.stderr if piped and fix else sys.stdout  # The mended text has the pipe.
        stream.writelines(report or REPORTERS[output_format](result))
        stream.flush()
    for failure in result.failures:
        note(f"error: {failure}")
    note(_summary(result, "would be fixed" if diff else "fixed"))
    if not (result.checked or result.failures or skip_unknown):
        raise SeamlineError("no dataset was found; if there is one, name its kind with --kind")
    if result.failures:
        raise typer.Exit(FAILED)
    if result.diff or any(finding.severity != "hint" for finding in result):
        raise typer.Exit(FOUND_PROBLEMS)


def _names(given: list[str] | None) -> list[str]:
    return [name for names in given or () for name in names.replace(",", " ").split()]


def _check_paths(
    paths: list[Path], diff: bool, skip_unknown: bool, options: "CheckOptions"
) -> "CheckResult":
    from seamline.checking import runs

    try:
        return runs.check(*paths, diff=diff, skip_unknown=skip_unknown, parallel=True, **options)
    except runs.IncompleteCheckError as error:
        return error.result


def _check_stdin(name: str, diff: bool, options: "CheckOptions") -> "CheckResult":
    from seamline.checking.fixing import unified_diff
    from seamline.checking.runs import CheckResult, check_text
    from seamline.files import STDIN, read_file

    file = read_file(STDIN, options["encoding"])
    checked = check_text(file, name, **options)
    result = CheckResult(
        checked.findings, {name: str(checked.kind)}, fixed_rows=len(checked.changes)
    )
    if diff and checked.changes:
        result.diff = unified_diff(name, file.text, checked.changes)
    elif options["fix"] and not diff:
        sys.stdout.buffer.write(file.encode(file.text if checked.fixed is None else checked.fixed))
    return result


def _write_baseline(paths: list[Path], options: "CheckOptions") -> None:
    from seamline.checking.runs import write_baseline

    counts = write_baseline(*paths, **options)
    if not counts:
        raise SeamlineError("no dataset was found; if there is one, name its kind with --kind")
    for file, count in counts.items():
        note(f"Accepted the findings in {counted(count, 'row')} in {file}.")


def _summary(result: "CheckResult", fixed: str) -> str:
    counts = Counter(finding.severity for finding in result)
    found = ", ".join(counted(counts[level], level) for level in SEVERITIES if counts[level])
    summary = f"Checked {counted(len(result.checked), 'file')}, skipped {len(result.skipped):,}"
    summary += f": {found or 'no findings'}." if result.checked else "."
    if result.fixed_rows:
        summary += f" {counted(result.fixed_rows, 'row')} {fixed}."
    fixes = Counter(finding.fix.safe for finding in result if finding.fix)
    if fixes[True]:
        summary += f" --fix mends {fixes[True]:,}."
    if fixes[False]:
        summary += f" --fix --unsafe-fixes mends {fixes[False]:,}{' more' * bool(fixes[True])}."
    return summary
