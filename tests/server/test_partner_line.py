from lsprotocol import types

from tests.core.parallel.bitexts import bitext, save

SOURCE, TARGET = bitext(200)


async def test_hover_and_definition_give_the_partner_line_from_its_buffer(editor, tmp_path):
    _, greek = save(tmp_path, {"train.en": SOURCE, "train.el": TARGET})
    english = editor.open("train.en")
    assert await english.hover(SOURCE[7]) == f"**`train.el`, line 8**  \n{TARGET[7]}"
    params = types.DefinitionParams(english.id, english.position(SOURCE[7]))
    place = await editor.client.text_document_definition_async(params)
    assert (place.uri, place.range.start.line) == (greek.as_uri(), 7)
    editor.open("train.el").replace(0, 0, "![a](b)\n")
    hover = await english.hover(0)
    assert "\\!\\[a\\](b)" in hover and "differ in length" in hover


async def test_raw_sides_have_no_partner_line(editor, tmp_path):
    save(tmp_path, {"x.en": ["# A", *SOURCE], "x.el": ["# A", *TARGET[1:]]})
    assert await editor.open("x.en").hover(SOURCE[7]) is None


async def test_drift_follows_the_partner_buffer_and_offers_to_realign(editor, tmp_path):
    save(tmp_path, {"train.en": SOURCE, "train.el": TARGET})
    english, greek = editor.open("train.en"), editor.open("train.el")
    start = greek.text.index(TARGET[100])
    greek.replace(start, start + len(TARGET[100]) + 1, "")
    for buffer in (english, greek):
        [drift] = await buffer.diagnostics(until=bool)
        assert drift.code == "drift" and abs(drift.range.start.line - 100) <= 2
    assert "Realign with train.en" not in await greek.actions(at=0)
    uri = await greek.act("Realign with train.en", at=greek.index(drift.range.start))
    assert uri.endswith("/train.en-el.review.tsv")
    assert (tmp_path / "train.en-el.review.tsv").read_text("utf-8").startswith(SOURCE[0])
    greek.replace(start, start, TARGET[100] + "\n")
    assert await english.diagnostics(until=lambda found: not found) == []
