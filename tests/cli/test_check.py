import gzip
import json
import resource
import subprocess
import sys

import pytest

import seamline
from seamline.checking import runs

WORDS = "eng.word.dev.tsv"
FAULTY = "猫s\t猫@@s\r\nants\tant @@s\nredo\tre- @@do"
MENDED = FAULTY.replace("猫@@", "猫 @@")


@pytest.fixture
def faulty(tmp_path):
    (tmp_path / WORDS).write_bytes(FAULTY.encode())
    return tmp_path / WORDS


def test_full_output_puts_carets_under_wide_characters(cli, faulty):
    done = cli("check", env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})
    assert done.returncode == 1
    assert "  1 | 猫s⇥猫@@s\n    |       ^^\n    = fix: Put a space before @@\n" in done.stdout
    assert done.stderr.startswith("Checked 1 file, skipped 0: 1 error, 1 warning.")


def test_json_and_sarif_count_from_one(cli, faulty):
    first = json.loads(cli("check", WORDS, "--output-format", "json").stdout)[0]
    assert first | {"message": ""} == {
        "path": WORDS,
        "line": 1,
        "column": 5,
        "end_column": 7,
        "rule": "marker-spacing",
        "severity": "error",
        "message": "",
        "fix": {"title": "Put a space before @@", "row": "猫s\t猫 @@s", "safe": True},
    }
    [run] = json.loads(cli("check", WORDS, "--output-format", "sarif").stdout)["runs"]
    region = run["results"][0]["locations"][0]["physicalLocation"]["region"]
    assert region == {"startLine": 1, "startColumn": 5, "endColumn": 7}
    assert [r["id"] for r in run["tool"]["driver"]["rules"]] == ["edge-hyphen", "marker-spacing"]
    statistics = cli("check", "--statistics").stdout.split()
    assert statistics[:3] == ["1", "error", "marker-spacing"]


@pytest.mark.parametrize("output_format", ["full", "concise", "github", "json", "sarif"])
def test_text_cannot_become_an_escape_sequence_or_a_workflow_command(cli, tmp_path, output_format):
    name = "a,b:\n::stop-commands::\x1b.word.dev.tsv"
    (tmp_path / name).write_text("cats\t\x1b[2J\x9b %0A::error::##[x]\n")
    output = cli("check", "--kind", "words", "--output-format", output_format).stdout
    assert output and not set(output) & {"\x1b", "\x9b"}
    assert not any(line.lstrip().startswith("::stop") for line in output.split("\n"))
    if output_format == "github":
        assert "%0A" not in output and "##[" not in output and "file=a%2Cb%3A" in output


def test_nothing_passes_unchecked(cli, tmp_path, faulty):
    (tmp_path / "other").mkdir()
    (tmp_path / "other/prices.tsv").write_text("item\tprice\napple\t3\n")
    for args in (["other"], ["other/prices.tsv"], ["other/prices.tsv", WORDS]):
        done = cli("check", *args)
        assert done.returncode == 2 and "--kind" in done.stderr
    assert "marker-spacing" in done.stdout
    assert cli("check", "other/prices.tsv", "--skip-unknown").returncode == 0
    assert cli("check", "other/prices.tsv", "--kind", "words").returncode == 1
    assert cli("check", "missing.tsv", "--skip-unknown").returncode == 2
    assert "did you mean 'leakage'" in cli("check", "--select", "leakge").stderr


def test_hints_alone_pass(cli):
    done = cli("check", "-", "--stdin-filename", WORDS, stdin="cats\ndogs\n")
    assert (done.returncode, "hint[unlabelled]" in done.stdout) == (0, True)
    assert cli("check", "-", "--kind", "words", "--require-labels", stdin="cats\n").returncode == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "shift_jis"])
def test_fix_keeps_the_encoding_and_the_line_ends(cli, faulty, encoding):
    faulty.write_bytes(FAULTY.encode(encoding))
    cli("check", "--fix", *["--encoding", encoding] * (encoding == "shift_jis"))
    assert faulty.read_bytes() == MENDED.encode(encoding)


def test_fix_on_gzip_and_standard_input(cli, tmp_path):
    packed = tmp_path / f"{WORDS}.gz"
    packed.write_bytes(gzip.compress(FAULTY.encode()))
    assert "1 row fixed" in cli("check", "--fix").stderr
    assert gzip.decompress(packed.read_bytes()) == MENDED.encode()
    assert cli("check", "-", "--kind", "words", "--fix", stdin="as\ta@@s\n").stdout == "as\ta @@s\n"


def test_the_diff_is_a_patch_that_does_what_fix_does(cli, tmp_path):
    rows = [f"w{n}s\tw{n} @@s\n" for n in range(30)]
    text = "word\tsplit\n" + "".join(rows[:9]) + "\n" + "".join(rows[9:]) + rows[0] + "as\ta@@s"
    (tmp_path / WORDS).write_text(text)
    done = cli("check", "--diff", "--unsafe-fixes")
    assert (done.returncode, (tmp_path / WORDS).read_text()) == (1, text)
    subprocess.run(["git", "apply", "-p0"], input=done.stdout.encode(), cwd=tmp_path, check=True)
    assert (tmp_path / WORDS).read_text() == "".join(rows) + "as\ta @@s"


def test_a_full_disk_loses_nothing(cli, faulty, tmp_path):
    done = cli(
        "check", "--fix", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9))
    )
    assert (done.returncode, "cannot write" in done.stderr) == (2, True)
    assert (list(tmp_path.iterdir()), faulty.read_bytes()) == ([faulty], FAULTY.encode())


def test_a_file_that_changes_during_fix_is_left_alone(faulty, monkeypatch):
    def check_then_type(*args, check_file=runs.check_file):
        faulty.write_text("typed meanwhile\n")
        return check_file(*args)

    monkeypatch.setattr(runs, "check_file", check_then_type)
    with pytest.raises(seamline.SeamlineError, match="changed while it was being fixed"):
        seamline.check(faulty, fix=True)
    assert faulty.read_text() == "typed meanwhile\n"


def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / WORDS).write_text("".join(f"w{n}\tw{n} @@-s\n" for n in range(5000)))
    command = f"'{sys.executable}' -m seamline_cli check | head -n 1"
    done = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True)
    assert (done.stdout.count(b"\n"), done.stderr) == (1, b"")


def test_the_baseline_hides_old_findings_alone_and_holds_no_text(cli, faulty, tmp_path):
    assert cli("check", "--write-baseline").returncode == 0
    assert "redo" not in (tmp_path / "seamline-baseline.json").read_text()
    faulty.write_bytes(b"dogs\tdog@@s\n" + FAULTY.encode())
    assert cli("check", "--output-format", "concise").stdout.count("\n") == 1
    assert cli("check", "--output-format", "concise", "--no-baseline").stdout.count("\n") == 3
    cli("check", "--fix")
    assert faulty.read_bytes() == b"dogs\tdog @@s\n" + FAULTY.encode()


def test_a_version_1_baseline_still_opens(tmp_path):
    stored = {"version": 1, "accepted": {WORDS: {"unrelated-split": ["0502651ab3485509"]}}}
    (tmp_path / "seamline-baseline.json").write_text(json.dumps(stored))
    (tmp_path / WORDS).write_text("was\tbe @@ed\nwent\tgo @@ed\n")
    assert [finding.line for finding in seamline.check(tmp_path)] == [0]


def test_many_files_give_the_same_findings_on_all_cores(cli, tmp_path):
    for n in range(220):
        (tmp_path / f"l{n}.word.dev.tsv").write_text(FAULTY)
    shared = json.loads(cli("check", tmp_path, "--output-format", "json").stdout)
    alone = seamline.check(tmp_path)
    assert [(f["path"], f["rule"]) for f in shared] == [(f.path, f.rule) for f in alone]
    assert len(alone) == 440


def test_rule_explains_and_lists(cli):
    assert "un@@lock" in cli("rule", "marker-spacing").stdout
    assert cli("rule").stdout.count("\n") == len(seamline.rules())
    assert cli("rule", "nonsense").returncode == 2
