import pytest

import seamline
from seamline.parallel.wordlist import parse_entry


@pytest.mark.parametrize(
    "line", ["dog\tHund", "dog\tHund\t0.9\t", "Hund @ dog", "dog Hund", '"dog";"Hund"', "dog, Hund"]
)
def test_an_entry_as_people_write_it(line):
    assert parse_entry(line) == ("dog", "Hund")


def test_a_line_that_could_be_split_two_ways_is_refused(tmp_path):
    (tmp_path / "words").write_text("# Animals\n\ndog\tHund\nsea lion Seelöwe\n", "utf-8")
    with pytest.raises(seamline.SeamlineError, match="words:4: “sea lion Seelöwe” is no entry"):
        seamline.read_word_list(tmp_path / "words")
