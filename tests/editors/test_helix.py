"""The documented configuration in a real Helix, on a terminal that tmux provides."""

import re
import subprocess

import pytest

from tests.editors.support import (
    SERVER_FOLDER,
    documented,
    environment,
    installed,
    on_path,
    wait_for,
)


class Helix:
    def __init__(self, home):
        self.command = [on_path("tmux"), "-u", "-S", home / "tmux"]
        self.variables = environment(home, SERVER_FOLDER)

    def tmux(self, *arguments):
        command = [*self.command, *arguments]
        return subprocess.check_output(command, env=self.variables, encoding="utf-8")

    def type(self, text):
        self.tmux("send-keys", "-l", text)

    def see(self, pattern):
        wait_for(lambda: re.search(pattern, self.tmux("capture-pane", "-p")), pattern)


@pytest.fixture
def helix(workspace, tmp_path):
    settings = tmp_path / ".config/helix"
    settings.mkdir(parents=True)
    (settings / "languages.toml").write_text(documented("toml", "language-server"))
    editor = Helix(tmp_path)
    program = [installed("helix", "hx"), "eng.word.dev.tsv"]
    editor.tmux("new-session", "-d", "-x", "140", "-y", "40", "-c", workspace, *program)
    yield editor
    print(editor.tmux("capture-pane", "-p"))
    editor.tmux("kill-session")


def test_helix_shows_a_problem_fixes_it_hovers_and_aligns(helix):
    helix.see("●")
    helix.type("/@@kind\r a")
    helix.see("space")
    helix.type("\r")
    helix.see("un @@kind @@ness")
    helix.type("/unlockable\r k")
    helix.see("erivation")

    helix.type(":open corpus/source_corpus.txt\r a")
    helix.see("Align with target_corpus.txt")
    helix.type("\r")
    helix.see("corpus.review.tsv")
    helix.type("/Tickets\r a")
    helix.see("Confirm this row")
    helix.type("\r")
    helix.see(r"an Bord\.\s+ok")
