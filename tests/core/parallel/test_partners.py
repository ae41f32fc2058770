import pytest

from seamline.parallel.partners import find_partners, in_order, shared_stem


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return [folder / name for name in names]


@pytest.mark.parametrize(
    ("source", "target", "stem"),
    [
        ("source_corpus.txt", "target_corpus.txt", "corpus"),
        ("x.en", "x.ja", "x.en-ja"),
        ("X.EN.TXT", "X.JA.TXT", "X.en-ja"),
        ("train.en.gz", "train.de", "train.en-de"),
        ("en/x.txt", "ja/x.txt", "x.en-ja"),
        ("en/book/x.txt", "pt-BR/book/x.txt", "x.en-pt-BR"),
        ("en/x.en", "ja/x.ja", "x.en-ja"),
        ("src/001.txt", "tgt/001.txt", "001"),
        ("x.src", "x.trg", "x"),
        ("eng.txt", "kor.txt", "en-ko"),
        ("my novel_en.txt", "my novel_zh-Hans.txt", "my novel.en-zh-Hans"),
        ("europarl.de-en.de", "europarl.de-en.en", "europarl.de-en"),
        ("news-src.deu.txt", "news-ref.eng.txt", "news.de-en"),
    ],
)
def test_each_side_finds_the_other_and_they_agree_on_the_order(tmp_path, source, target, stem):
    source, target = touch(tmp_path, source, target)
    touch(tmp_path, "other.en", "other.ja", "ja/y.txt", "tgt/002.txt")
    assert (find_partners(source), find_partners(target)) == ([target], [source])
    assert in_order(source, target) == in_order(target, source) == (source, target)
    assert shared_stem(source, target) == stem


@pytest.mark.parametrize(
    "names",
    [
        ("train.en", "test.de"),
        ("x.en", "x.en.gz"),
        ("x.en", "x.txt"),
        ("en/x.py", "de/x.py"),
        ("x.en.json", "x.de.json"),
        ("src/x.txt", "test/x.txt"),
        ("x.en", "x.de/inside.txt"),
        ("x.de-en.en", "x.fr-en.en"),
    ],
)
def test_other_likenesses_make_no_partners(tmp_path, names):
    assert find_partners(touch(tmp_path, *names)[0]) == []


def test_english_comes_first_among_many_and_unsaved_files_count(tmp_path):
    german, french, english = touch(tmp_path, "x.de", "x.fr", "x.en")
    unsaved = [tmp_path / "x.ja", tmp_path / "y.ja"]
    assert find_partners(german, unsaved) == [english, french, unsaved[0]]


def test_a_new_file_is_seen_at_once(tmp_path):
    [english] = touch(tmp_path, "x.en")
    assert find_partners(english) == []
    assert touch(tmp_path, "x.de") == find_partners(english)
