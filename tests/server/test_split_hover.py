import pytest
from markdown_it import MarkdownIt

from seamline_server.markdown import code, escaped, fenced


async def test_hover_on_a_word(any_editor):
    buffer = any_editor.open("ita.word.dev.tsv", "relassato\trelassare @@ato\t110\n")
    hover = await buffer.hover("to\t")
    assert "`relassato` = `relassare` + **`ato`**" in hover
    assert "Morpheme 2 of 2" in hover
    assert "`rea` is dropped" in hover or "`are` is dropped" in hover
    assert "inflection and derivation" in hover
    assert "Morpheme 1 of 2" in await buffer.hover("are @@")
    assert "Category 110" in await buffer.hover("110")


async def test_hover_on_a_token_of_a_sentence(any_editor):
    buffer = any_editor.open("eng.sentence.dev.tsv", "𝒜 big ci‸ties .\t𝒜 big city @@s .\n")
    hover = await buffer.hover()
    assert "`cities` = **`city`** + `s`" in hover
    assert "`y` is written `ie`" in hover
    assert "`cities` = `city` + **`s`**" in await buffer.hover("@@s")


@pytest.mark.parametrize("wrap", [code, escaped, fenced])
@pytest.mark.parametrize(
    "text", ["![a](http://x/y.png)", "`` ` [a](b)", "```", "<img src=x>", "# a *b*", "- <http://x>"]
)
def test_users_text_stays_text(wrap, text):
    tokens = [t for block in MarkdownIt().parse(wrap(text)) for t in block.children or [block]]
    kinds = {token.type for token in tokens} - {"paragraph_open", "paragraph_close"}
    assert kinds <= {"text", "code_inline", "fence"}
    assert "".join(token.content for token in tokens).strip() == text
