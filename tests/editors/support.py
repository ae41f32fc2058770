"""What the editor tests share: where the editors are, and how to wait for them."""

import os
import re
import shutil
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
SERVER_FOLDER = Path(sys.executable).parent
PATIENCE = 120  # Seconds: enough to compile the aligner on a busy machine.


def installed(editor, program):
    path = ROOT / ".cache/editors" / editor / "bin" / program
    assert path.exists(), f"{path} is missing: run tests/editors/install.sh"
    return path


def on_path(program):
    path = shutil.which(program)
    assert path, f"{program} is missing: run tests/editors/install.sh"
    return path


def environment(home, *path):
    """The variables for an editor that has no settings and finds programs in `path` alone."""
    home.mkdir(exist_ok=True)
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "VSCODE_"))}
    search = os.pathsep.join(map(str, [*path, "/usr/bin", "/bin"]))
    return {**inherited, "HOME": str(home), "PATH": search, "LC_ALL": "C.UTF-8"}


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


def documented(language, containing):
    """The code block of docs/editors.md that holds some text, so that tests run what users copy."""
    page = (ROOT / "docs/editors.md").read_text(encoding="utf-8")
    blocks = re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)
    (block,) = [block for block in blocks if containing in block]
    return block


def tmx_pairs(workspace):
    """The pairs in the TMX file that a story exported."""
    path = wait_for(lambda: next(workspace.rglob("*.tmx"), None), "a TMX file")
    units = ElementTree.parse(path).iter("tu")
    return [tuple(segment.text for segment in unit.iter("seg")) for unit in units]
