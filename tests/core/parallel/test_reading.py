import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import seamline
from seamline.parallel.formats.catalog import FORMATS
from seamline.parallel.writing import render_files
from seamline.text import LINE_END

SOURCE = ["# One", "Yes, <b> it is.", "", "It \t is.", "# Lone", "#1", "No."]
TARGET = ["# Eins", "Ja, <b> so ist es.", "#1", "Nein.", "Nie."]
JUNK = ["", "\t", "\n", "#", "-1", "9" * 30, "[", "]", '"', "<", "&", "</tu>", "null", " ~~~ ", "é"]
DAMAGE = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(JUNK)), max_size=3)
READABLE = ["tsv", "review", "beads", "ladder", "jsonl", "tmx"]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """A scratch file's path, two raw sides, and their alignment."""
    folder = tmp_path_factory.mktemp("reading")
    sides = folder / "a.en", folder / "a.de"
    for side, lines in zip(sides, (SOURCE, TARGET), strict=True):
        side.write_text("\n".join(lines))
    return folder / "aligned.txt", sides, seamline.align_files(*sides, mean=1)


@pytest.mark.parametrize("format", READABLE)
@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r"), ("utf-8", "\n\n")]
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(sample, format, encoding, end):
    path, sides, text = sample
    path.write_bytes(
        LINE_END.sub(end, seamline.render_aligned(text, format).strip("\n")).encode(encoding)
    )
    again = seamline.convert(path, "tsv", sides=sides)
    assert seamline.render_aligned(again) == seamline.render_aligned(text)


@settings(max_examples=settings().max_examples * 5)
@given(st.sampled_from(READABLE), st.sampled_from(FORMATS), DAMAGE, st.booleans())
def test_a_damaged_file_converts_or_is_named_in_an_error(sample, first, second, damage, with_sides):
    path, sides, text = sample
    content = seamline.render_aligned(text, first)
    for place, length, junk in damage:
        start = int(place * len(content))
        content = content[:start] + junk + content[start + length :]
    path.write_text(content, "utf-8")
    try:
        render_files(seamline.convert(path, second, sides=sides if with_sides else None), second)
    except seamline.SeamlineError as error:
        assert str(error).startswith(str(path))
