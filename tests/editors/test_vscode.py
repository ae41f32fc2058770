"""The packaged extension at work. A window takes seconds to open, so each test tells a story."""

import json
import re

from playwright.sync_api import expect

from tests.editors.support import tmx_pairs, wait_for


def line_of(path, text):
    lines = path.read_text(encoding="utf-8").split("\n")
    return next(number for number, line in enumerate(lines, 1) if text in line)


def test_the_story(vscode, workspace):
    words = workspace / "eng.word.dev.tsv"
    code = vscode()

    code.open(words.name)
    code.editor.locator(".squiggly-error").first.wait_for(state="attached")
    expect(code.status).to_have_text("Seamline: words")

    code.go_to(line_of(words, "unlockable"), 3)
    code.run("Show or Focus Hover")
    expect(code.page.locator(".monaco-hover:visible")).to_contain_text(re.compile("[Dd]erivation"))
    code.keys.press("Escape")

    code.go_to(line_of(words, "un@@kind"), 15)
    code.run("Quick Fix...")
    code.page.locator(".action-widget .monaco-list-row.focused", has_text="space").wait_for()
    code.keys.press("Enter")
    code.save()
    assert "unkindness\tun @@kind @@ness\t010" in words.read_text(encoding="utf-8")

    code.open("corpus/target_corpus.txt")
    expect(code.status).to_have_text("Seamline: corpus")
    code.run("Seamline: Align Corpus Pair")
    code.pick("source_corpus.txt")
    panel = code.review_panel()
    expect(code.status).to_have_text("Seamline: review")

    # Push a translation into the wrong row, and take that back in one step.
    question = panel.row("Why do they come here?")
    panel.choose("Warum kommen")
    code.keys.press("d")
    expect(panel.row("The grass is young")).to_contain_text("Warum kommen")
    code.keys.press("ControlOrMeta+z")
    expect(question).to_contain_text("Warum kommen")

    # A confirmed row survives realigning, and a damaged one is put right.
    panel.choose("Guided walks")
    code.keys.type("mc")
    merged = panel.row("Guided walks").filter(has_text="Gummistiefel")
    expect(merged).to_contain_text("✓")
    panel.choose("Warum kommen")
    code.keys.press("d")
    expect(question).not_to_contain_text("Warum kommen")
    code.keys.press("r")
    expect(question).to_contain_text("Warum kommen")
    expect(merged).to_contain_text("✓")

    code.save()
    code.run("Seamline: Export Alignment")
    code.pick("tmx")
    assert ("Why do they come here?", "Warum kommen sie hierher?") in tmx_pairs(workspace)
    assert code.errors.all_inner_texts() == []


def test_kinds_trees_and_the_other_commands(vscode, workspace):
    sentences = ["a <b>bold</b> cat", "dogs often bark"]
    records = [
        {"sentence": sentence, "constituency_tree_encoding": "1,2,3,0,3,4", "label": 1}
        for sentence in sentences
    ]
    files = {
        "pets_train.json": "".join(json.dumps(record) + "\n" for record in records),
        "package.json": '{"name": "unrelated"}\n',
        "LIST.TXT": "cat\ncat\n",
        "pets/eng.word.dev.tsv": "cats\tcat @@s\ndogs\tdog @@s\n",
        "pets/eng.word.dev.predictions": "cats\tcat@@s\ndogs\tdogs\n",
        "pets/train.en": "The cat sleeps.\n",
        "pets/train.cs": "Kočka spí.\n",
        "huge.tsv": ("word" * 250 + "\n") * 53_000,
    }
    (workspace / "pets").mkdir()
    for name, text in files.items():
        (workspace / name).write_text(text, encoding="utf-8")
    code = vscode()
    problems = code.page.locator("[id='status.problems']")

    code.open("pets_train.json")
    expect(code.status).to_have_text("Seamline: trees")
    expect(code.page.locator("[id='status.editor.mode']")).to_have_text("JSON Lines")
    expect(problems).to_have_text(re.compile(r"^\s*0\s+0\b"))
    code.run("Seamline: Show Tree")
    expect(code.webview().locator("svg")).to_contain_text("<b>bold</b>")
    code.go_to(2)
    expect(code.webview().locator("svg")).to_contain_text("bark")
    code.go_to(3)
    expect(code.webview().locator("body")).to_contain_text("Put the cursor on a record")
    code.run("View: Close All Editors")

    code.open("package.json")
    expect(code.status).to_be_hidden()
    code.open("pets/train.cs")
    expect(code.status).to_have_text("Seamline: corpus")

    code.open("LIST.TXT")
    expect(code.status).to_have_text("Seamline: off")
    code.status.click()
    code.pick("vocab")
    expect(code.status).to_have_text("Seamline: vocab")
    code.editor.locator("[class*=squiggly-]").first.wait_for(state="attached")
    code.run("Seamline: Restart Server")
    expect(code.status).to_have_text("Seamline: off")

    predictions = workspace / "pets/eng.word.dev.predictions"
    code.open("pets/eng.word.dev.predictions")
    expect(code.status).to_have_text("Seamline: words")
    code.run("Seamline: Fix All Safe Problems")
    code.save()
    code.run("Seamline: Score Predictions")
    expect(code.notification("57.14")).to_be_visible()
    code.go_to(3)
    code.keys.type("hens\t")
    code.save()
    wait_for(lambda: predictions.read_text() == "cats\tcat @@s\ndogs\tdogs\nhens\t", "a typed tab")

    code.ask("huge.tsv")
    code.pick("huge.tsv")
    expect(code.notification('Run "seamline check"')).to_be_visible()
