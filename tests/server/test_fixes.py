import json

WORDS = "eng.word.dev.tsv"


async def test_a_quick_fix_changes_only_its_characters(any_editor):
    buffer = any_editor.open(WORDS, "dog\tdog\n𝒜és\t𝒜é‸@@s\n")
    [edit] = (await buffer.actions())["Put a space before @@"].edit.document_changes[0].edits
    assert (buffer.under(edit.range), edit.new_text) == ("", " ")
    await buffer.act("Put a space")
    assert buffer.text == "dog\tdog\n𝒜és\t𝒜é @@s\n"


async def test_a_fix_for_an_older_version_is_refused(editor):
    buffer = editor.open(WORDS, "cats\tcat@@s\n")
    await buffer.diagnostics()
    action = (await buffer.actions())["Put a space before @@"]
    buffer.replace(0, 0, "\n")
    assert not editor.apply(action.edit)


async def test_fix_all_applies_the_safe_fixes_alone(editor):
    buffer = editor.open(WORDS, "cats\tcat@@s \r\ndogs\t@@dog @@s\r\nants\tant  @@s")
    await buffer.diagnostics()
    await buffer.act("Apply all safe fixes", only=["source.fixAll"])
    assert buffer.text == "cats\tcat @@s\r\ndogs\t@@dog @@s\r\nants\tant @@s"


async def test_a_file_wide_fault_is_fixed_in_one_step(editor):
    for count in (5, 400):
        buffer = editor.open(f"{count}/{WORDS}", "".join(f"w{n}s;w{n} @@s\n" for n in range(count)))
        assert await buffer.findings() == [("missing-tab", ";")]
        await buffer.act("Separate the columns")
        assert buffer.text == "".join(f"w{n}s\tw{n} @@s\n" for n in range(count))


async def test_deleting_rows_keeps_the_others(editor):
    buffer = editor.open(WORDS, "\ncats\tcat @@s\n\n\ndog\tdog\n\n")
    await buffer.diagnostics()
    await buffer.act("Delete the blank line")
    assert buffer.text == "cats\tcat @@s\ndog\tdog\n"


async def test_an_accepted_row_stays_accepted_wherever_it_moves(any_editor, tmp_path, cli):
    (tmp_path / WORDS).write_text("went\tgo @@ed\n")
    buffer = any_editor.open(WORDS)
    assert await buffer.findings() == [("unrelated-split", "go @@ed")]
    await buffer.act("Accept this row")
    await buffer.findings(until=lambda found: not found)
    buffer.replace(0, 0, "was\tbe @@ed\n")
    assert await buffer.findings() == [("unrelated-split", "be @@ed")]
    assert list(json.loads((tmp_path / "seamline-baseline.json").read_text())["accepted"]) == [
        WORDS
    ]
    assert cli("check", WORDS).returncode == 0
