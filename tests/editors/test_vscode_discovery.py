"""Which server the extension runs, and what it says when there is none."""

import json
import sys

from playwright.sync_api import expect

from tests.editors.support import SERVER_FOLDER, wait_for

WORDS = "eng.word.dev.tsv"


def script(path, body):
    """A program that notes each run in the file that is returned."""
    runs = path.with_name("runs")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'#!/bin/sh\necho "$@" >> "{runs}"\n{body}\n')
    path.chmod(0o755)
    return runs


def served(runs):
    return runs.exists() and "server" in runs.read_text()


def test_the_order_of_servers_and_workspace_trust(vscode, workspace, tmp_path):
    real = f'exec "{SERVER_FOLDER}/seamline" "$@"'
    old = script(tmp_path / "old/seamline", "echo seamline 0.0.9")
    on_path = script(tmp_path / "bin/seamline", real)
    by_setting = script(tmp_path / "home/tools/seamline", real)
    environment = script(workspace / ".venv/bin/python", f'exec "{sys.executable}" "$@"')
    (workspace / "numpy.py").write_text("raise SystemExit('not the library')")
    (workspace / "seamline_cli.py").write_text("raise SystemExit('not the server')")
    settings = workspace / ".vscode/settings.json"
    settings.parent.mkdir()
    settings.write_text(json.dumps({"seamline.path": "~/tools/seamline"}))

    code = vscode(path=[old.parent, on_path.parent], trusted=False)
    code.open(WORDS)
    expect(code.status).to_have_text("Seamline: words")
    assert served(on_path)
    assert old.read_text() == "--version\n"
    assert not by_setting.exists() and not environment.exists()

    code.run("Workspaces: Manage Workspace Trust")
    code.page.get_by_role("button", name="Trust", exact=False).filter(
        has_text="Trust"
    ).first.click()
    wait_for(lambda: served(by_setting), "the server that the setting names")

    settings.write_text(json.dumps({"seamline.path": "${workspaceFolder}/missing"}))
    expect(code.notification("there is no such file")).to_contain_text("Open Settings")
    assert not environment.exists()

    settings.write_text("{}")
    wait_for(lambda: served(environment), "the workspace's server")
    code.open(WORDS)
    expect(code.status).to_have_text("Seamline: words")


def test_one_click_installs_the_wheel_in_the_package(vscode, tmp_path):
    script(tmp_path / "bin/python3", f'exec "{sys._base_executable}" "$@"')
    code = vscode(path=[tmp_path / "bin"])
    code.open(WORDS)
    code.notification("found none").get_by_role("button", name="Install").click()
    expect(code.notification("Installing Seamline")).to_be_visible()
    expect(code.status).to_have_text("Seamline: words", timeout=300_000)

    (origin,) = (tmp_path / "home").rglob("seamline-*.dist-info/direct_url.json")
    assert "/extensions/seamline.seamline-" in json.loads(origin.read_text())["url"]
