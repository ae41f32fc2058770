import pytest
from pygls.exceptions import JsonRpcException

NAME = "ferry.en-de.review.tsv"
REVIEW = (
    "# The 𝒻erry\n"
    "It leaves at 7:40 🚢. ~~~ It takes 50 minutes.\tSie geht um 7:40.\t0.412\n"
    "Tickets are sold on board.\tSie braucht 50 Minuten. ~~~ Karten gibt es an Bord.\t0.610\n"
    "Bring [boots](http://example.org)!\tBringt Stiefel mit!\t0.990\n"
)
MENDED = [
    "It leaves at 7:40 🚢.\tSie geht um 7:40.",
    "It takes 50 minutes. ~~~ Tickets are sold on board.\t"
    "Sie braucht 50 Minuten. ~~~ Karten gibt es an Bord.",
]


def cells(buffer):
    return [line.rpartition("\t")[0] for line in buffer.text.splitlines()]


async def test_doubtful_rows_are_warnings_until_they_are_confirmed(editor):
    buffer = editor.open(NAME, REVIEW)
    found = await buffer.diagnostics()
    assert [(d.code, d.severity, d.range.start.line) for d in found] == [
        ("doubtful-pair", 2, 1),
        ("doubtful-pair", 2, 2),
    ]
    await buffer.act("Confirm this row", at="Tickets")
    assert [d.range.start.line for d in await buffer.diagnostics()] == [1]
    await buffer.act("Confirm every row", at="Tickets")
    assert await buffer.diagnostics() == []
    assert buffer.text == REVIEW.replace("0.412", "ok").replace("0.610", "ok")


async def test_hover_stacks_the_pair_and_says_why_it_is_doubted(editor):
    buffer = editor.open(NAME, REVIEW)
    hover = await buffer.hover("Sie geht")
    assert "It leaves at 7:40 🚢.  \nIt takes 50 minutes.\n\n**Target**  \nSie geht" in hover
    assert "- it pairs 2 sentences with 1\n- the source is 1." in hover
    assert "Bring \\[boots\\](http\\://" in await buffer.hover("Bring")
    assert await buffer.hover("# The") is None


async def test_each_action_is_one_versioned_edit(any_editor):
    buffer = any_editor.open(NAME, REVIEW.replace("\n", "\r\n"))
    stale = (await buffer.actions(at="Bring"))["Confirm this row"]
    assert "Merge with the next row" not in await buffer.actions(at="Bring")
    await buffer.act("Move the last source sentence down", at="Sie geht")
    assert (cells(buffer)[1:3], buffer.version) == (MENDED, 2)
    assert not any_editor.apply(stale.edit)
    await buffer.act("Merge", at="It leaves")
    await buffer.act("Split the row before this sentence", at="It takes")
    assert (cells(buffer)[1:3], buffer.version) == (MENDED, 4)
    assert buffer.text.count("\r\n") == 4


async def test_the_command_takes_the_side_under_the_cursor_and_refuses_a_stale_version(any_editor):
    buffer = any_editor.open(NAME, REVIEW)
    at = {"uri": buffer.uri, "line": 1, "character": buffer.position("\tSie geht").character}
    assert await any_editor.command("seamline.review", action="moveDown", version=1, **at)
    assert cells(buffer)[1:3] == MENDED
    for arguments, cause in [
        ({"action": "merge", "version": 1, "line": 1}, "changed meanwhile"),
        ({"action": "merge", "line": 0}, "line 1 holds no pair"),
        ({"action": "split", "line": 99}, "line 100 holds no pair"),
    ]:
        await any_editor.command("seamline.review", uri=buffer.uri, **arguments)
        assert cause in any_editor.messages[-1]
    assert buffer.version == 2


async def test_realigning_keeps_confirmed_rows_and_mends_the_rest(editor):
    buffer = editor.open(NAME, REVIEW.replace("0.990", "ok"))
    await buffer.act("Realign")
    assert cells(buffer)[1:4] == [
        MENDED[0],
        "It takes 50 minutes.\tSie braucht 50 Minuten.",
        "Tickets are sold on board.\tKarten gibt es an Bord.",
    ]
    assert (buffer.text[-4:], buffer.version) == ("\tok\n", 2)


async def test_export_writes_unsaved_text_under_a_free_name(editor, tmp_path):
    buffer = editor.open(NAME, REVIEW)
    (tmp_path / "ferry.en-de.tmx").write_text("mine")
    assert (await buffer.act("Export as tmx")).endswith("/ferry.en-de-2.tmx")
    assert 'xml:lang="de"' in (tmp_path / "ferry.en-de-2.tmx").read_text(encoding="utf-8")
    assert editor.messages == ["Exported to ferry.en-de-2.tmx. It includes 2 doubtful pairs."]
    for format in ("tsv", "beads", "ladder", "jsonl", "moses", "html"):
        assert await buffer.act(f"Export as {format}")
    assert (tmp_path / "ferry.en-de.beads").read_text().split("\n")[1].startswith("[1, 2]:[1]")
    assert (tmp_path / "ferry.en-de.de").read_text().endswith("Bringt Stiefel mit!\n")
    assert (tmp_path / "ferry.en-de.tmx").read_text() == "mine"
    buffer.replace(0, 0, "no tab\n")
    assert await editor.command("seamline.export", uri=buffer.uri, format="tmx") is None
    assert f"{NAME}:1: the row has no tab" in editor.messages[-1]


async def test_the_panel_requests_follow_edits(editor):
    buffer = editor.open(NAME, REVIEW + "\nno tab\n")
    overview = await editor.request("seamline/reviewOverview", uri=buffer.uri)
    assert overview.confidences == [None, 0.412, 0.61, 0.99, None, None]
    await buffer.act("Confirm this row", at="It leaves")
    overview = await editor.request("seamline/reviewOverview", uri=buffer.uri)
    assert (overview.version, overview.confidences[1], overview.doubtful) == (2, 1, [2])
    page = await editor.request("seamline/reviewRows", uri=buffer.uri, start=0, end=50)
    assert (page.lineCount, page.rows[0].marker, page.rows[5].source) == (
        6,
        "# The 𝒻erry",
        ["no tab"],
    )
    assert (page.rows[1].confirmed, page.rows[2].doubtful, len(page.rows[2].target)) == (1, 1, 2)
    assert [len(row.doubts) for row in page.rows] == [0, 0, 2, 0, 0, 1]
    with pytest.raises(JsonRpcException, match="not a review"):
        await editor.request("seamline/reviewOverview", uri=editor.open("a.txt", "Hi.").uri)
