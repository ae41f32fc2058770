"""VS Code, as code-server in a browser, driven as a user would drive it."""

import json
import os
import re
import signal
import subprocess
import tomllib
from contextlib import contextmanager, suppress
from urllib.parse import quote

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.editors.support import PATIENCE, ROOT, SERVER_FOLDER, environment, installed, wait_for

# No marketplace, and PATH as given rather than a login shell's.
ISOLATED = {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
QUIET = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "json.schemaDownload.enable": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "workbench.editor.enablePreview": False,
    "workbench.enableExperiments": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "workbench.tips.enabled": False,
}


def _code_server(home, extensions, path, *arguments):
    program = installed("code-server", "code-server")
    folders = ["--user-data-dir", home / "data", "--extensions-dir", extensions]
    return {
        "args": [program, *folders, "--disable-telemetry", "--disable-update-check", *arguments],
        "env": environment(home, program.parent, *path) | ISOLATED,
    }


def install_extension(home):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    vsix = ROOT / f"dist/seamline-{version}.vsix"
    assert vsix.exists(), f"{vsix} is missing: run make vsix"
    extensions = home / "extensions"
    subprocess.run(**_code_server(home, extensions, [], "--install-extension", vsix), check=True)
    return extensions


@contextmanager
def _serving(home, extensions, path, trusted):
    flags = ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-proxy", "--ignore-last-opened"]
    flags += ["--session-socket", home / "socket"] + ["--disable-workspace-trust"] * trusted
    command = _code_server(home, extensions, path, *flags)
    log = home / "code-server.log"
    with log.open("w") as output:
        process = subprocess.Popen(**command, stdout=output, stderr=output, start_new_session=True)
    try:
        yield wait_for(lambda: re.search(r"http://127[\d.:]+", log.read_text()), "code-server")[0]
    finally:
        # Extension hosts and language servers outlive the browser.
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def open_workbench(
    browser, extensions, folder, home, *, path=(SERVER_FOLDER,), settings=None, trusted=True, **view
):
    user = home / "data/User"
    user.mkdir(parents=True)
    (user / "settings.json").write_text(json.dumps({**QUIET, **(settings or {})}))
    view = {"viewport": {"width": 1280, "height": 720}, "locale": "en-US", **view}
    with _serving(home, extensions, path, trusted) as address, browser.new_context(**view) as tabs:
        tabs.set_default_timeout(PATIENCE * 1000)
        page = tabs.new_page()
        page.goto(f"{address}/?folder={quote(str(folder))}")
        page.locator(".explorer-item").first.wait_for()
        yield Workbench(page)
        page.screenshot(path=home / "last-screen.png")


class Workbench:
    def __init__(self, page):
        self.page = page
        self.keys = page.keyboard
        self.status = page.locator("[id='seamline.seamline.kind']")
        self.editor = page.locator(".editor-group-container.active .monaco-editor").first
        self.active_tab = page.locator(".editor-group-container.active .tab.active")
        self.errors = page.locator(".notification-toast:has(.codicon-error)")
        self.prompt = page.locator(".quick-input-box input")

    def ask(self, text):
        self.keys.press("F1")
        self.prompt.fill(text)

    def pick(self, label):
        choices = self.page.locator(".quick-input-list .label-name")
        exactly = re.compile(rf"^\s*{re.escape(label)}$")
        choices.filter(has_text=exactly).first.click()

    def run(self, command):
        """A webview takes the focus back a moment after a command, which shuts the next palette."""

        def chosen():
            with suppress(PlaywrightTimeout):
                self.keys.press("F1")
                self.prompt.fill(f">{command}", timeout=3000)
                choice = self.page.locator(".quick-input-list .label-name", has_text=command)
                choice.first.wait_for(timeout=3000)
                self.page.wait_for_timeout(250)
                return self.prompt.is_visible()

        wait_for(chosen, command)
        self.pick(command)

    def open(self, path):
        name = path.rpartition("/")[2]
        self.ask(path)
        self.pick(name)
        expect(self.active_tab).to_contain_text(name)
        self.editor.wait_for()

    def go_to(self, line, column=1):
        self.ask(f":{line}:{column}")
        expect(self.page.locator(".quick-input-list")).to_contain_text(f"line {line}")
        self.keys.press("Enter")
        expect(self.page.locator("[id='status.editor.selection']")).to_contain_text(f"Ln {line},")

    def save(self):
        expect(self.active_tab).to_have_class(re.compile(r"\bdirty\b"))
        self.run("File: Save")
        expect(self.active_tab).not_to_have_class(re.compile(r"\bdirty\b"))

    def notification(self, text):
        return self.page.locator(".notification-toast", has_text=text)

    def webview(self):
        """The page inside the visible webview."""
        return self.page.frame_locator("iframe.webview.ready:visible").frame_locator(
            "#active-frame"
        )

    def review_panel(self):
        return ReviewPanel(self.webview(), self.keys)


class ReviewPanel:
    def __init__(self, frame, keys):
        self.frame = frame
        self.keys = keys
        self.rows = frame.locator(".row")
        self.selected = frame.locator(".row[aria-selected=true]")
        self.summary = frame.locator("#summary")
        self.selected.wait_for()

    def row(self, text):
        return self.rows.filter(has_text=text)

    def choose(self, sentence):
        self.frame.get_by_text(sentence).click()
        expect(self.selected).to_contain_text(sentence)
