"""Help for annotators, on a real server. Training tests share few processes, which are slow."""

import asyncio
from pathlib import Path

from lsprotocol import types

from seamline_server.capabilities import TOKEN_TYPES
from tests.server.editor import TIMEOUT

TRAIN = (Path(__file__).parents[2] / "examples/segmenting/eng.word.train.tsv").read_text("utf-8")


async def hover_with(buffer, at, text):
    async with asyncio.timeout(TIMEOUT):
        while text not in (hover := await buffer.hover(at) or ""):
            await asyncio.sleep(0.05)
    return hover


async def completions(buffer, after):
    position = buffer.position(buffer.text.index(after) + len(after))
    params = types.CompletionParams(buffer.id, position)
    return (await buffer.client.text_document_completion_async(params)).items


async def test_predictions_for_words(editor, tmp_path):
    (tmp_path / "eng.word.train.tsv").write_text(TRAIN, "utf-8")
    text = "sealed\tseal @@ed\t100\nunfolded\nboldness\t\n\nmended\tmend @@ed\t\nsoftly\t\t111\n"
    buffer = editor.open("eng.word.dev.tsv", text)

    hover = await hover_with(buffer, "unfolded", "Predicted")
    assert "`un @@fold @@ed`" in hover and "% sure" in hover
    assert "Predicted" not in await buffer.hover("sealed")

    best = (await completions(buffer, "boldness\t"))[0]
    assert best.text_edit.new_text == "bold @@ness"
    assert best.text_edit.range.start == best.text_edit.range.end == types.Position(2, 9)
    categories = await completions(buffer, "mend @@ed\t")
    assert (categories[0].label, categories[0].detail) == ("100", "inflection (predicted)")
    assert len(categories) == 8

    assert not any(title.startswith("Fill") for title in await buffer.actions("sealed"))
    buffer.replace(buffer.text.index("\nsoftly"), buffer.text.index("\nsoftly"), "100")
    assert await buffer.act("Fill in 3 unlabelled rows", at=0, to=len(buffer.text)) == 3
    assert buffer.text.split("\n") == [
        "sealed\tseal @@ed\t100",
        "unfolded\tun @@fold @@ed\t110",
        "boldness\tbold @@ness\t010",
        "",
        "mended\tmend @@ed\t100",
        "softly\tsoft @@ly\t111",
        "",
    ]


async def test_predictions_follow_the_open_rows(editor):
    buffer = editor.open("xx.sentence.dev.tsv", "the zorbs sleep\n")
    await hover_with(buffer, "zorbs", "label some rows")
    assert await editor.command("seamline.fill", uri=buffer.uri) is None
    await editor.until(lambda: any("label some rows" in text for text in editor.messages))

    buffer.replace(0, 0, "two zorbs eat\ttwo zo @@rbs eat\n")
    assert "`zo @@rbs`" in await hover_with(buffer, "zorbs sleep", "Predicted")
    assert await buffer.act("Fill in 1 unlabelled row", at="sleep") == 1
    assert buffer.text.endswith("the zorbs sleep\tthe zo @@rbs sleep\n")


async def test_a_morphemes_other_occurrences(any_editor, tmp_path):
    train = tmp_path / "eng.word.train.tsv"
    train.write_text("𝒜ness\t𝒜 @@ness\nnesses\tnesse @@s\nx\tx @@nest\n", "utf-8")
    text = "kindness\tkind @@ne‸ss\n𝒜darkness\t𝒜dark @@ness\nnests\ta @@ne\n"
    buffer = any_editor.open("eng.word.dev.tsv", text)

    params = types.ReferenceParams(types.ReferenceContext(True), buffer.id, buffer.cursor)
    places = await buffer.client.text_document_references_async(params)
    assert [buffer.under(place.range) for place in places[:2]] == ["ness", "ness"]
    assert [(p.uri, p.range.start.line) for p in places[1:]] == [
        (buffer.uri, 1),
        (train.as_uri(), 0),
    ]

    hover = await hover_with(buffer, None, "occurs")
    assert "`ness` occurs 2 times in this file and 1 time in `eng.word.train.tsv`" in hover
    assert "- `𝒜darkness` = `𝒜dark @@ness`" in hover and "- `kindness`" not in hover

    offers = await completions(buffer, "a @@ne")
    assert [offer.label for offer in offers] == ["nest", "ness"]
    assert buffer.under(offers[0].text_edit.range) == "ne"

    buffer.replace(len(buffer.text) - 1, len(buffer.text) - 1, "ss")
    await hover_with(buffer, None, "3 times in this file")


async def test_semantic_tokens(any_editor):
    text = "cats\tcat @@s\t100\n𝒜s\t𝒜 @@s\t100\nreal é\treal é\t000\ndogs\tdog @@s\t100\n"
    buffer = any_editor.open("eng.word.dev.tsv", text)
    span = types.Range(types.Position(1, 0), buffer.position("\ndogs"))
    params = types.SemanticTokensRangeParams(buffer.id, span)
    data = (await buffer.client.text_document_semantic_tokens_range_async(params)).data
    tokens, line, start = [], 0, 0
    for at in range(0, len(data), 5):
        down, right, length, kind, _ = data[at : at + 5]
        line, start = line + down, right + (0 if down else start)
        where = types.Range(types.Position(line, start), types.Position(line, start + length))
        tokens.append((buffer.under(where), TOKEN_TYPES[kind]))
    assert tokens == [
        ("𝒜", "variable"),
        ("@@", "operator"),
        ("s", "property"),
        ("100", "enumMember"),
        ("real", "variable"),
        ("é", "variable"),
        ("000", "enumMember"),
    ]


async def test_scoring_unsaved_predictions(editor, tmp_path):
    gold = tmp_path / "eng.word.dev.tsv"
    gold.write_text("cats\tcat @@s\t100\ndogs\tdog @@s\t100\n", "utf-8")
    buffer = editor.open("eng.word.dev.predictions", "cats\tcat @@s\ndogs\tdogs\n")
    score = await buffer.act("Score against eng.word.dev.tsv")
    expected = {"precision": 66.67, "recall": 50.0, "f_measure": 57.14, "distance": 0.5}
    assert score == {"100": expected, "all": expected}
    await editor.until(lambda: any("F 57.14" in message for message in editor.messages))

    other = editor.open("output.tsv", "dogs\tdog @@s\ncats\tcat @@s\n")
    assert await editor.command("seamline.score", uri=other.uri) is None
    assert await editor.command("seamline.score", uri=other.uri, gold=gold.as_uri()) is None
    await editor.until(lambda: "rows are shifted" in editor.messages[-1])
    assert "No gold file" in editor.messages[-2]


async def test_the_disagreement_rule(editor, tmp_path):
    (tmp_path / "seamline.toml").write_text('extend-select = ["model-disagrees"]\n')
    rows = "".join(f"cats {verb}\tcat @@s {verb}\n" for verb in ("eat", "nap", "play", "purr"))
    buffer = editor.open("eng.sentence.dev.tsv", rows + "cats run\tca @@ts run\n")
    assert await buffer.findings(until=bool) == [("model-disagrees", "ca @@ts")]
    await buffer.act("Use that split", at="ca @@ts")
    assert buffer.text == rows + "cats run\tcat @@s run\n"
