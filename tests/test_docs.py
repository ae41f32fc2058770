"""The commands and code in the README and the docs run, and print what the pages show."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from seamline.checking.checker import checked_settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, languages):
    pattern = rf"^```({languages})\n(.*?)^```"
    return re.findall(pattern, page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console|python")], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "encoding": "utf-8"}
    for block in (block for language, block in blocks(page, "console")):
        for entry in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            command, _, shown = entry.partition("\n")
            done = subprocess.run(command, shell=True, capture_output=True, input="", **options)
            assert done.returncode in (0, int("seamline check" in command)), (command, done.stderr)
            pattern = re.escape(shown.strip()).replace("…", ".*")
            assert not shown.strip() or re.fullmatch(pattern, done.stdout.strip(), re.DOTALL), (
                f"{command} printed:\n{done.stdout}"
            )
    if code := "\n".join(block for _, block in blocks(page, "python")):
        subprocess.run([sys.executable, "-c", code], check=True, **options)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles}


def test_the_settings_example_loads(tmp_path):
    [(_, settings)] = blocks(ROOT / "docs" / "settings.md", "toml")
    (tmp_path / "seamline.toml").write_text(settings)
    assert checked_settings(tmp_path).label_range == (1, 5)
