"""Real editors on the real server. `make test-editors` installs them; a missing one fails."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.editors.support import PATIENCE, ROOT, on_path
from tests.editors.vscode import install_extension, open_workbench

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="session")
def browser():
    """Chromium, able to reach this machine only."""
    flags = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=on_path("chromium"), args=flags)
        yield chromium
        chromium.close()


@pytest.fixture
def workspace(tmp_path):
    """A copy of the examples, at a path that needs quoting."""
    return shutil.copytree(ROOT / "examples", tmp_path / "my données")


@pytest.fixture(scope="session")
def extensions(tmp_path_factory):
    """A VS Code extensions folder that holds the packaged .vsix."""
    return install_extension(tmp_path_factory.mktemp("vscode"))


@pytest.fixture
def vscode(browser, extensions, workspace, tmp_path):
    """Start VS Code on the workspace. Its last screen is left in the test's folder."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(
            open_workbench(browser, extensions, workspace, tmp_path / "home", **options)
        )
