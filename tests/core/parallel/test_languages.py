import pytest

from seamline import SeamlineError
from seamline.parallel.languages import languages_of


@pytest.mark.parametrize(
    ("source", "target", "languages"),
    [
        ("news.en", "news.de", ("en", "de")),
        ("a.de-en.en.gz", "a.de-en.DE.gz", ("en", "de")),
        ("news.pt_br.txt", "news.zh-hans.txt", ("pt-BR", "zh-Hans")),
        ("news_en.txt", "news_ja.txt", ("en", "ja")),
        ("eng/it.txt", "kor/it.txt", ("en", "ko")),
        ("source_corpus.txt", "target_corpus.txt", (None, None)),
        ("src/no.txt", "tgt/no.txt", (None, None)),
        ("readme.md", "readme.de", (None, None)),
    ],
)
def test_languages_come_from_where_the_paths_differ(source, target, languages):
    assert languages_of(source, target) == languages


def test_a_given_language_goes_first_and_must_be_a_tag():
    assert languages_of("a.en", "a.de", (None, "de_CH")) == ("en", "de-CH")
    with pytest.raises(SeamlineError, match="no language tag"):
        languages_of("a", "b", ("../en", None))
