import asyncio
from concurrent.futures import Future

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from seamline.files import MAX_LINE_LENGTH
from seamline_server.diagnostics import MOST_DIAGNOSTICS
from tests.server.editor import start_editor

WORDS = "eng.word.dev.tsv"


async def test_a_finding_underlines_its_characters_and_follows_edits(any_editor):
    buffer = any_editor.open(WORDS, "𝒜é\u2028s\t𝒜é\u2028 @@s\n𝒜éb\t𝒜é@@b\n")
    assert await buffer.findings() == [("invisible-character", "\u2028"), ("marker-spacing", "@@")]
    at = buffer.text.index("@@b")
    buffer.replace(at, at, " ")
    buffer.replace(0, buffer.text.index("\n") + 1, "")
    assert await buffer.findings() == []


async def test_a_byte_order_mark_in_the_buffer_is_not_text(any_editor):
    buffer = any_editor.open(WORDS, "\ufeffcats\tcat@@s\r\n")
    assert await buffer.findings() == [("marker-spacing", "@@")]
    await buffer.act("Put a space")
    assert buffer.text == "\ufeffcats\tcat @@s\r\n"


async def test_unrelated_files_get_nothing_until_they_become_datasets(editor):
    buffer = editor.open("prices.tsv", "item\tprice\napple\t 3\n\n")
    assert await buffer.findings() == []
    buffer.replace(0, len(buffer.text), "cats\tcat @@s\ndogs\tdog@@s\n")
    assert await buffer.findings() == [("marker-spacing", "@@")]
    assert editor.kinds[buffer.uri] == "words"


async def test_the_user_can_choose_the_kind(any_editor):
    buffer = any_editor.open("list.txt", "dogs\tdog@@s\n")
    assert await any_editor.command("seamline.setKind", uri=buffer.uri, kind="words") == "words"
    assert await buffer.findings(until=bool) == [("marker-spacing", "@@")]
    assert await any_editor.command("seamline.setKind", uri=buffer.uri, kind=None) is None
    await buffer.findings(until=lambda found: not found)


async def test_a_duplicate_points_at_its_first_line_after_lines_move(editor):
    buffer = editor.open(WORDS, "cats\tcat @@s\ncats\tcat @@s\n")
    await buffer.diagnostics()
    buffer.replace(0, 0, "dog\tdog\n")
    [found] = await buffer.diagnostics()
    assert (found.code, found.range.start.line) == ("duplicate-word", 2)
    assert found.related_information[0].location.range.start.line == 1


async def test_a_flood_is_capped_with_errors_and_the_edited_region_first(editor):
    rows = [f"w{n}\tw{n} @@-s\n" for n in range(20_000)]
    rows[15_000] = "cats\tcat@@s\n"
    buffer = editor.open(WORDS, "".join(rows))
    total = f"{len(rows) - MOST_DIAGNOSTICS:,} more"
    found = await buffer.diagnostics(until=lambda found: total in found[-1].message)
    assert len(found) == MOST_DIAGNOSTICS + 1
    assert "marker-spacing" in {d.code for d in found}
    at = buffer.text.index("w9000\t")
    buffer.replace(at, at, "x")
    assert {8990, 9000, 9010} <= {d.range.start.line for d in await buffer.diagnostics()}


async def test_a_client_that_cannot_be_asked_back_gets_everything_at_once(tmp_path):
    async with start_editor(tmp_path, pulls=True, refreshes=False) as editor:
        rows = "".join(f"w{n}s\tw{n} @@s\n" for n in range(300_000))
        buffer = editor.open(WORDS, rows + "cats\tcat@@s\n")
        assert [d.range.start.line for d in await buffer.diagnostics()] == [300_000]


async def test_settings_reload_and_a_typo_is_reported(any_editor, tmp_path):
    buffer = any_editor.open(WORDS, "cats\tcat@@s\n")
    assert await buffer.findings()
    (tmp_path / "seamline.toml").write_text('ignore = ["marker-spacng"]\n')
    [message] = await any_editor.until(lambda: any_editor.messages)
    assert "seamline.toml:1" in message and "'marker-spacing'" in message
    (tmp_path / "seamline.toml").write_text('ignore = ["marker-spacing"]\n')
    await buffer.findings(until=lambda found: not found)


async def test_leakage_sees_a_siblings_unsaved_edits(editor, tmp_path):
    (tmp_path / "eng.word.train.tsv").write_text("cats\tcat @@s\n")
    dev = editor.open(WORDS, "cats\tcat @@s\n")
    assert await dev.findings() == [("leakage", "cats")]
    editor.open("eng.word.train.tsv").replace(0, 4, "Cats")
    await dev.findings(until=lambda found: not found)


async def test_a_line_past_the_limit_is_refused_until_it_is_gone(editor):
    buffer = editor.open(WORDS, "cats\tcat@@s\n")
    await buffer.diagnostics()
    buffer.replace(0, 0, "x" * MAX_LINE_LENGTH)
    [refusal] = await buffer.diagnostics()
    assert "the limit is 1,000,000" in refusal.message
    buffer.replace(0, MAX_LINE_LENGTH, "")
    assert await buffer.findings() == [("marker-spacing", "@@")]


async def test_closing_clears_diagnostics_and_later_edits_are_ignored(editor):
    buffer = editor.open(WORDS, "cats\tcat@@s\n")
    await buffer.diagnostics()
    buffer.close()
    buffer.replace(0, 0, "x")
    assert await buffer.hover() is None
    assert not editor.published[buffer.uri][1]


async def test_malformed_requests_get_an_error_reply(editor):
    with pytest.raises(JsonRpcInvalidParams, match="uri"):
        await editor.command("seamline.fixAll", url="x")
    editor.client.protocol._request_futures["bad"] = reply = Future()
    editor.client.protocol._send_data(
        {"jsonrpc": "2.0", "id": "bad", "method": types.TEXT_DOCUMENT_HOVER, "params": {"x": 1}}
    )
    with pytest.raises(JsonRpcInvalidParams):
        await asyncio.wait_for(asyncio.wrap_future(reply), 60)
