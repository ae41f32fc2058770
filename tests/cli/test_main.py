"""What holds for every command."""

import gzip
import os
import resource
from pathlib import Path

import pytest
from typer.main import get_command

from seamline_cli.main import app
from tests.core.parallel.texts import EXAMPLES, SOURCE, TARGET

WORDS = EXAMPLES / "segmenting" / "eng.word.train.tsv"
GIGABYTE = 1 << 30


def commands(command=None, path=()):
    command = command or get_command(app)
    if not hasattr(command, "commands"):
        yield path, command
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, (*path, name))


def capped(gigabytes):
    limit = int(gigabytes * GIGABYTE)
    return {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_DATA, (limit, limit)),
        "timeout": 120,
    }


@pytest.mark.parametrize(("path", "command"), list(commands()), ids=lambda value: str(value)[:30])
def test_help_has_an_example(path, command):
    assert f"seamline {' '.join(path)}" in command.help.partition("Example")[2]


def test_the_shell_completes_commands_and_choices(cli):
    def completed(words):
        asked = {"COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
        return cli(env=os.environ | asked | {"_SEAMLINE_COMPLETE": "complete_bash"}).stdout.split()

    assert completed("seamline ca") == ["calibrate"]
    assert completed("seamline align --method le") == ["lexical", "length"]


@pytest.mark.parametrize(
    "arguments",
    [
        ("check", "big.word.dev.tsv"),
        ("align", "big.word.dev.tsv", TARGET),
        ("convert", "big.word.dev.tsv", "--format", "tmx"),
        ("segment", "big.word.dev.tsv", "--train", WORDS),
        ("score", "segmentation", WORDS, "big.word.dev.tsv"),
        ("tree", "encode", "big.word.dev.tsv"),
        ("vocab", "big.word.dev.tsv"),
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_huge_file_or_line_is_refused_in_little_memory(cli, tmp_path, arguments):
    path = tmp_path / "big.word.dev.tsv"
    with path.open("wb") as file:
        file.truncate(3 * GIGABYTE)
    done = cli(*arguments, **capped(0.7))
    assert done.returncode == 2
    assert "big.word.dev.tsv" in done.stderr and "1,024 MiB" in done.stderr
    path.write_text("ok\tok\n" + "a" * 1_000_001)
    done = cli(*arguments, **capped(0.7))
    assert done.returncode == 2
    assert "big.word.dev.tsv:2" in done.stderr and "1,000,000" in done.stderr


def test_a_file_that_unpacks_past_the_limit_is_refused(cli, tmp_path):
    (tmp_path / "x.word.dev.tsv.gz").write_bytes(gzip.compress(b"a\ta\n" * (1 << 22), 1) * 200)
    done = cli("check", "x.word.dev.tsv.gz", **capped(1.6))
    assert done.returncode == 2
    assert "1,024 MiB" in done.stderr


def test_deep_nesting_is_a_finding(cli, tmp_path):
    deep = "[" * 200_000 + "]" * 200_000
    (tmp_path / "x_dev.json").write_text(f'{{"sentence": "a", "label": {deep}}}\n')
    done = cli("check", "x_dev.json", "--kind", "trees", "--statistics", **capped(0.7))
    assert done.returncode == 1


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_an_error(cli):
    def onto_full_disk():
        os.dup2(os.open("/dev/full", os.O_WRONLY), 1)

    done = cli("align", SOURCE, TARGET, "gacha", preexec_fn=onto_full_disk)
    assert done.returncode == 2
    assert "No space left" in done.stderr and "Exception" not in done.stderr
