import json

import pytest
from lsprotocol import types

import seamline
from seamline.trees.rules.shared import record

NAME = "pets_dev.json"
SENTENCE = '"😀 caf\\u00e9 likes 猫"'
GOOD = record(SENTENCE, '"0,1,4,2,3,5,4,5,6"') + "\n"


def at(marked, text=GOOD):
    """A text with the cursor where it is in a part of it."""
    return text.replace(marked.replace("‸", ""), marked)


async def test_diagnostics_underline_the_wrong_number(any_editor):
    buffer = any_editor.open(NAME, GOOD + GOOD.replace("2,3,5", "2,33,5"))
    assert await buffer.findings() == [("unknown-child", "33")]
    await buffer.act("Change 33 to 3", at="33")
    assert buffer.text == GOOD * 2 and await buffer.findings() == []


async def test_hover_draws_the_tree_and_names_the_phrase(any_editor):
    buffer = any_editor.open(NAME, at("2,3,‸5"))
    drawing = seamline.draw_tree(seamline.parse_brackets("((😀 café) (likes 猫))"))
    assert (
        await buffer.hover()
        == f"Node `5` covers words 2 to 3 `likes 猫`\n\n```text\n{drawing}\n```"
    )
    assert (await buffer.hover("1,4")).startswith("Node `1` covers the word `café`")
    assert await buffer.hover("constituency") == f"```text\n{drawing}\n```"
    assert await buffer.hover("label") is None

    long = seamline.make_tree("``` " * 5000, "right")
    text = record(json.dumps(long.sentence), json.dumps(long.encoding))
    hover = await any_editor.open("long.json", text).hover("9998")
    assert "````text" in hover and "5,000 words" in hover and len(hover) < 10_000


async def test_the_words_under_a_node_are_highlighted(any_editor):
    buffer = any_editor.open(NAME, GOOD)

    async def highlighted(where):
        params = types.DocumentHighlightParams(buffer.id, buffer.position(where))
        found = await buffer.client.text_document_document_highlight_async(params)
        return [buffer.under(highlight.range) for highlight in found or ()]

    assert await highlighted("4,2") == ["😀 caf\\u00e9", "4", "4"]
    assert await highlighted("猫") == ["猫", "3"]
    assert await highlighted("label") == []


async def test_a_tree_is_edited_as_brackets(any_editor):
    buffer = any_editor.open(NAME, at("‸0,1"))
    await buffer.act("Edit the tree as brackets")
    assert buffer.text == record(SENTENCE, json.dumps("((😀 café) (likes 猫))")) + "\n"
    await buffer.act("Encode the brackets")
    assert buffer.text == GOOD


@pytest.mark.parametrize(
    ("pasted", "title", "result"),
    [
        (
            record('"😀 b c"', '"‸(😀 b c)"'),
            "Encode the brackets, branching left",
            record('"😀 b c"', '"0,1,3,3,2,4"'),
        ),
        (
            record('"😀 \\" c"', '"(S\n  (NP (NN 😀))\n  ‸(VP (`` ") (VB c)))"'),
            "Encode the brackets",
            record('"😀 \\" c"'),
        ),
        (
            '{"label": 1, "sentence": "‸(😀 (b c))"}',
            "Encode the brackets as a sentence and its tree",
            record('"😀 b c"'),
        ),
        (
            "(ROOT\n  (S (NP (NN 😀))\n    (VP (VB b) (NN c))))‸",
            "Encode the brackets as a sentence and its tree",
            record('"😀 b c"').replace('"label": 1, ', ""),
        ),
    ],
    ids=["tree", "several-lines", "sentence", "bare"],
)
async def test_pasted_brackets_become_an_encoding(any_editor, pasted, title, result):
    buffer = any_editor.open(NAME, f"{GOOD * 2}{pasted}\n{GOOD}")
    await buffer.act(title)
    assert buffer.text == f"{GOOD * 2}{result}\n{GOOD}"


async def test_the_picture_is_of_the_sentence_at_the_cursor(any_editor):
    pair = {"sentence1": "😀 😀", "sentence2": "c d", "gold_label": 0}
    (line,) = seamline.add_trees([json.dumps(pair, ensure_ascii=False)], "left")
    buffer = any_editor.open(NAME, line + "\n")

    async def picture(where):
        position = buffer.position(where)
        cursor = {"line": position.line, "character": position.character}
        return await any_editor.request(
            "seamline/tree", textDocument={"uri": buffer.uri}, position=cursor
        )

    first, second = await picture(0), await picture('d", "gold')
    assert "😀" in first.text and "currentColor" in first.svg
    assert "😀" not in second.text and 'font-weight="bold">d<' in second.svg
    assert await picture(len(buffer.text)) is None
