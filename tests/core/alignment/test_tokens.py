import pytest

from seamline.alignment.tokens import MOST_TOKENS, read_text, spellings


def words(sentence):
    text, _ = read_text([sentence], [])
    return [spellings(text.letters)[word] for word in text.words]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("L’Expédition de 1955...", "l exped de 1955 ."),
        ("« Oui » , dit-il", '" oui " , dit il'),
        ("ЁЛКА ٣ ４", "елка 3 4"),
        ("m² Ⅳ ①", "m 2 i 1"),
        ("汪先生，好。", "汪 先 生 , 好 ."),
        ("シンガポールで", "シンガポ で"),
        ("한국어를 배운다", "한국 배운"),
    ],
)
def test_words_are_folded_and_cut(sentence, expected):
    assert words(sentence) == expected.split()


def test_tokenised_text_reads_like_plain_text():
    assert words("動物 たち と 遊び 回り 、 ( Zhen )") == words("動物たちと遊び回り、(Zhen)")


def test_names_sound_alike_across_scripts():
    text, _ = read_text(["Winston London"], ["Винстон Лондон"])
    assert text.sounds[:2].tolist() == text.sounds[2:].tolist()
    assert 0 != text.sounds[0] != text.sounds[1]


def test_a_long_sentence_keeps_its_last_token_and_its_length():
    text, lengths = read_text(["ab " * 900 + "?"], ["c"])
    assert text.starts.tolist() == [0, MOST_TOKENS, MOST_TOKENS + 1]
    assert spellings(text.letters)[text.words[MOST_TOKENS - 1]] == "?"
    assert lengths.tolist() == [0, 1801, 1802]


def test_a_large_vocabulary_keeps_its_words_apart():
    numbers = " ".join(map(str, range(400)))
    text, _ = read_text([f"{n}{n % 7}" for n in range(1000, 4000)], [numbers, numbers])
    assert (text.source_words, len(text.letters)) == (3000, 3400)
