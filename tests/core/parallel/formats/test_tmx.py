import pytest
from hypothesis import given
from hypothesis import strategies as st
from translate.storage.tmx import tmxfile

from seamline import AlignedText, Marker, Pair, SeamlineError
from seamline.parallel.formats.tmx import parse_tmx, render_tmx
from tests.core.parallel.texts import sentences


def memory(*units, prologue=""):
    body = "".join(
        "<tu>" + "".join(f'<tuv xml:lang="{k}"><seg>{v}</seg></tuv>' for k, v in unit) + "</tu>\n"
        for unit in units
    )
    return f'{prologue}<tmx version="1.4"><header srclang="en-GB"/><body>\n{body}</body></tmx>'


def test_another_reader_finds_the_same_text():
    nasty = '<b>&amp;</b> &xxe; ]]> "q"\ta ~~~ b'
    rows = [
        Marker("# <T>", "# <T>"),
        Pair((nasty, "# Two"), ("語",), 0.5),
        Pair((), ("Nur hier.",)),
    ]
    document = render_tmx(AlignedText(rows, languages=("en", "ja"))).encode()
    theirs = tmxfile.parsestring(document)
    assert [(unit.gettarget("en") or "", unit.gettarget("ja")) for unit in theirs.units] == [
        (f"{nasty} # Two", "語"),
        ("", "Nur hier."),
    ]
    root = theirs.document.getroot()
    required = "creationtool creationtoolversion segtype o-tmf adminlang srclang datatype"
    assert (root.get("version"), set(root.find("header").attrib)) == ("1.4", set(required.split()))


@given(st.one_of(sentences, st.text().filter(str.strip)))
def test_any_character_survives_in_well_formed_xml(sentence):
    rows = [Marker("# A", ""), Pair((sentence,), (), confirmed=True), Marker("# Z", "# Z")]
    text = AlignedText(rows, languages=("en", "pt-BR"))
    document = render_tmx(text)
    assert len(tmxfile.parsestring(document.encode()).units) == 1
    assert parse_tmx(document, "") == text


def test_inline_codes_are_dropped_and_languages_found_by_tag():
    text = parse_tmx(memory([("DE", 'a <bpt i="1">&lt;b></bpt><hi>b</hi>'), ("en-GB", "c")]), "")
    assert (text.rows, text.languages) == ([Pair(("c",), ("a b",))], ("en-GB", "DE"))


def test_with_three_languages_the_user_chooses():
    document = memory([("en-GB", "a"), ("de", "b"), ("fr", "c")])
    with pytest.raises(SeamlineError, match="en-GB, de, fr; choose two"):
        parse_tmx(document, "")
    assert parse_tmx(document, "", ("fr", "en")).rows == [Pair(("c",), ("a",))]


@pytest.mark.parametrize(
    ("prologue", "message"),
    [
        ('<!DOCTYPE tmx [<!ENTITY e "text">]>', "m.tmx:1: the entity “e”"),
        ('<!DOCTYPE tmx [<!ENTITY e SYSTEM "other.txt">]>', "m.tmx:1: the entity “e”"),
        ('<!DOCTYPE tmx SYSTEM "tmx14.dtd">', "m.tmx:2: the entity “e”"),
        ("", "m.tmx:2: not valid XML"),
    ],
)
def test_entities_are_refused(prologue, message):
    with pytest.raises(SeamlineError, match=message):
        parse_tmx(memory([("en-GB", "&e;"), ("de", "b")], prologue=prologue), "m.tmx")
