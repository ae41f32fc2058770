import asyncio
import shutil
from pathlib import Path

from lsprotocol import types

from seamline.parallel.formats.tabular import parse_rows
from seamline_server.document import path_of

ENGLISH = "The ferry leaves at 7:40 every morning.\nTickets are sold on board.\n"
GERMAN = "Die Fähre geht jeden Morgen um 7:40.\nFahrkarten gibt es an Bord.\n"
PAIRS = list(zip(ENGLISH.splitlines(), GERMAN.splitlines(), strict=True))


def write(folder, **texts):
    for name, text in texts.items():
        (folder / name.replace("_", ".")).write_text(text, encoding="utf-8")


def pairs_in(uri, review=True):
    text = parse_rows(path_of(uri).read_text(encoding="utf-8").split("\n"), "", review=review)
    return [(" ".join(pair.source), " ".join(pair.target)) for pair in text.pairs]


def shown(editor):
    return [Path(params.uri).name for params in editor.client.shown_documents]


async def test_the_action_aligns_unsaved_text_and_opens_the_result(editor, tmp_path):
    write(tmp_path, x_en=ENGLISH, x_de="Ein ganz anderer Text.\n")
    uri = await editor.open("x.de", GERMAN).act("Align with x.en")
    assert shown(editor) == ["x.en-de.review.tsv"]
    assert pairs_in(uri) == PAIRS
    [reports] = editor.client.progress_reports.values()
    assert (reports[0].title, reports[-1].kind) == ("Aligning x.en", "end")


async def test_an_earlier_result_is_resumed_or_left_alone(editor, tmp_path):
    write(tmp_path, x_en=ENGLISH, x_de=GERMAN)
    for name in ("x.en-de.review.tsv", "x.en-de.tsv"):
        (tmp_path / name).write_text("mine\tmeins\n")
    source = (tmp_path / "x.en").as_uri()
    editor.answers += ["Resume x.en-de.review.tsv", None, "Align again", "Resume x.en-de-2"]
    results = [await editor.command("seamline.align", source=source) for _ in range(4)]
    assert results[1] is None
    assert shown(editor) == ["x.en-de.review.tsv", *["x.en-de-2.review.tsv"] * 2]
    table = await editor.command("seamline.align", source=source, format="tsv", mean="gacha")
    assert (Path(table).name, pairs_in(table, review=False)) == ("x.en-de-2.tsv", PAIRS)
    assert (tmp_path / "x.en-de.review.tsv").read_text() == "mine\tmeins\n"
    assert (tmp_path / "x.en-de.tsv").read_text() == "mine\tmeins\n"


async def test_it_asks_when_unsure(editor, tmp_path):
    write(tmp_path, x_en=ENGLISH, x_de=GERMAN, x_fr="Le bac part le matin.\n")
    editor.answers += ["x.de", "zwei.txt"]
    english = editor.open("x.en")
    assert list(await english.actions()) == ["Align with x.de", "Align with x.fr"]
    assert pairs_in(await editor.command("seamline.align", source=english.uri)) == PAIRS
    assert [answer.title for answer in editor.questions[0].actions] == ["x.de", "x.fr"]
    found = await editor.request("seamline/partners", uri=(tmp_path / "x.de").as_uri())
    assert [Path(uri).name for uri in found.candidates] == ["x.en", "x.fr"]
    assert [Path(uri).name for uri in found.sources] == ["x.en"]
    one = editor.open("one.txt", ENGLISH)
    editor.open("zwei.txt", GERMAN)
    assert await one.actions() == {}
    assert pairs_in(await editor.command("seamline.align", source=one.uri)) == PAIRS


async def test_an_editor_that_can_neither_ask_nor_show_is_told(editor, tmp_path):
    write(tmp_path, x_en=ENGLISH, x_de=GERMAN, x_fr="Le bac part le matin.\n")
    for method in (types.WINDOW_SHOW_MESSAGE_REQUEST, types.WINDOW_SHOW_DOCUMENT):
        del editor.client.protocol.fm.features[method]
    english = editor.open("x.en")
    assert await editor.command("seamline.align", source=english.uri) is None
    assert await english.act("Align with x.de") == await english.act("Align with x.de")
    starts = ["This editor cannot ask", "The result is in", "Resuming x.en-de", "The result is in"]
    assert [m[: len(start)] for m, start in zip(editor.messages, starts, strict=True)] == starts


async def test_what_cannot_be_aligned_gets_a_message(editor, tmp_path):
    alone = editor.open("alone.txt", ENGLISH).uri
    for arguments, cause in [
        ({}, "Found no translation of alone.txt"),
        ({"target": alone}, "named as both sides"),
        ({"target": (tmp_path / "gone.txt").as_uri()}, "gone.txt: cannot read"),
    ]:
        assert await editor.command("seamline.align", source=alone, **arguments) is None
        assert cause in editor.messages[-1]
    assert list(tmp_path.iterdir()) == []


async def test_settings_give_the_defaults(editor, tmp_path):
    write(tmp_path, x_en=ENGLISH, x_de=GERMAN, seamline_toml='[align]\nformat = "moses"\n')
    await editor.open("x.en").act("Align with x.de")
    assert (tmp_path / "x.en-de.de").read_text(encoding="utf-8") == GERMAN


async def test_cancelling_stops_the_job_and_writes_nothing(editor, tmp_path):
    write(tmp_path, x_en=ENGLISH * 100_000, x_de=GERMAN * 100_000, y_en=ENGLISH, y_de=GERMAN)
    job = asyncio.create_task(editor.command("seamline.align", source=(tmp_path / "x.en").as_uri()))
    reports = editor.client.progress_reports
    token = await editor.until(lambda: next((t for t in reports if reports[t]), None))
    editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    assert await job is None
    assert pairs_in(await editor.open("y.en").act("Align with")) == PAIRS
    assert [path.name for path in tmp_path.glob("*.tsv")] == ["y.en-de.review.tsv"]


async def test_gacha_gives_the_eight_human_beads_of_ntumc(editor, tmp_path, corpora):
    shutil.copytree(corpora / "alignment/ntumc-en-ja", tmp_path, dirs_exist_ok=True)
    write(tmp_path, seamline_toml='[align]\nmethod = "length"\nmean = "gacha"\n')
    uri = await editor.open("target_corpus.txt").act("Align with source_corpus.txt")
    rows = parse_rows(path_of(uri).read_text(encoding="utf-8").split("\n"), "").pairs
    shapes = [(len(pair.source), len(pair.target)) for pair in rows]
    assert shapes == [(1, 1)] * 5 + [(1, 2), (1, 1), (1, 2)]
