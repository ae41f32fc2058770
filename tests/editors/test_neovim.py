"""The plugin in headless Neovim. The stories are in neovim/."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.editors.support import (
    PATIENCE,
    ROOT,
    SERVER_FOLDER,
    documented,
    environment,
    installed,
    tmx_pairs,
)

STORIES = Path(__file__).parent / "neovim"
FROM_CLONE = f"vim.opt.runtimepath:append([[{ROOT / 'nvim-client'}]])"
RUNNER = """
package.path = vim.env.STORIES .. "/?.lua;" .. package.path
vim.api.nvim_create_autocmd("VimEnter", { callback = vim.schedule_wrap(function()
  local ok, failure = xpcall(dofile, debug.traceback, vim.env.STORY)
  io.stdout:write(ok and "passed" or failure)
  vim.cmd("qall!")
end) })
"""
each_version = pytest.mark.parametrize("version", ["0.11", "0.12"])


@pytest.fixture
def neovim(workspace, tmp_path):
    def run(story, version, setup=FROM_CLONE):
        init = tmp_path / "init.lua"
        init.write_text(setup + RUNNER)
        variables = {"STORIES": STORIES, "STORY": STORIES / story, "PATIENCE": str(PATIENCE)}
        done = subprocess.run(
            [installed(f"nvim-{version}", "nvim"), "--headless", "-n", "-u", init],
            cwd=workspace,
            env=environment(tmp_path / "home", SERVER_FOLDER) | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=3 * PATIENCE,
        )
        assert done.stdout == "passed", f"{done.stdout}\n{done.stderr}"
        assert "stack traceback" not in done.stderr, done.stderr

    return run


@each_version
def test_the_story(neovim, version, workspace):
    neovim("story.lua", version)
    assert ("Why do they come here?", "Warum kommen sie hierher?") in tmx_pairs(workspace)


@each_version
@pytest.mark.parametrize("story", ["commands.lua", "filetypes.lua", "health.lua"])
def test_the_plugin(neovim, story, version):
    neovim(story, version)


def test_the_documented_vim_pack_lines_install_it(neovim, tmp_path):
    repository = tmp_path / "repository"
    shutil.copytree(ROOT / "nvim-client", repository / "nvim-client")
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Add the plugin"]):
        subprocess.run(["git", *command], cwd=repository, check=True, capture_output=True)
    agree = "vim.fn.confirm = function() return 1 end\n"
    lines = documented("lua", "vim.pack.add").replace("REPOSITORY", repository.as_uri())
    neovim("health.lua", "0.12", agree + lines)
