import json
from pathlib import Path

import pytest

import seamline

EXAMPLES = Path(__file__).parents[2] / "examples" / "trees"
REVIEWS = EXAMPLES / "reviews_dev.json"


def test_encode_and_decode_are_inverses(cli):
    brackets = "(I ((love (my (pet cat))) .))\nHello\n(猫 (が 好き))\n"
    rows = cli("tree", "encode", stdin="\ufeff" + brackets.replace("\n", "\r\n\r\n")).stdout
    assert (
        rows
        == "I love my pet cat .\t3,4,6,2,6,7,1,7,8,8,5,9,0,9,10\nHello\t\n猫 が 好き\t1,2,3,0,3,4\n"
    )
    assert cli("tree", "decode", stdin=rows).stdout == brackets


def test_bad_input_names_its_line_and_prints_nothing(cli):
    done = cli("tree", "decode", stdin="a b\t0,1,2\na b c\t0,1,3,3,9,4\n")
    assert (done.returncode, done.stdout) == (2, "")
    assert "<stdin>:2: at character 9 of the encoding: Node 9 does not exist" in done.stderr


def test_show_draws_one_line_of_a_file_whose_others_are_broken(cli, tmp_path):
    assert (
        "cake was superb" in cli("tree", "show", EXAMPLES / "faulty_dev.json", "--line", 6).stdout
    )
    assert cli("tree", "show", REVIEWS, "--line", 99).returncode == 2
    cli("tree", "show", EXAMPLES / "brackets.txt", "-o", "t.svg")
    assert (tmp_path / "t.svg").read_text().count("<path") == 2


def test_add_never_overwrites_its_input(cli, tmp_path):
    (tmp_path / "d.json").write_text(line := '{"label":1,"sentence":"caf\\u00e9 b c"}\n')
    assert cli("tree", "add", "d.json", "--shape", "left", "-o", "d.json").returncode == 2
    added = cli("tree", "add", "d.json", "--trees", "-", stdin="(S (NP café) (VP b c))").stdout
    assert added == line.replace("}", ',"constituency_tree_encoding":"1,2,3,0,3,4"}')


def test_vocab_builds_and_covers(cli):
    done = cli("vocab", REVIEWS, "--min-count", 2, "-o", "v.vocab")
    assert done.stderr == "4 words, covering 36.36% of 33 tokens.\n"
    report = cli("vocab", REVIEWS, "--coverage", "v.vocab").stdout
    assert "Tokens: 36.36% known, 21 of 33 not" in report


@pytest.mark.parametrize("name", ["reviews", "pairs", "translation"])
def test_replacing_trees_and_putting_them_back_changes_nothing(name):
    lines = seamline.read_lines(EXAMPLES / f"{name}_dev.json")
    left = seamline.add_trees(lines, "left", replace=True)
    assert left != lines == seamline.add_trees(lines, "left")
    assert seamline.check_text("\n".join(left), "x.json").findings == []
    trees = [tree for _, tree in seamline.read_trees(lines)]
    assert seamline.add_trees(left, trees, replace=True) == lines
    for wrong, cause in [
        (trees[:-1], "end before"),
        (trees * 2, "left over"),
        (trees[::-1], "1: the"),
    ]:
        with pytest.raises(seamline.SeamlineError, match=cause):
            seamline.add_trees(lines, wrong, replace=True)


def test_new_trees_take_the_spelling_of_their_sentences():
    (line,) = seamline.add_trees(
        ['{"sentence_1": "a b", "sentence_2": "c", "gold_label": 0}'], "left"
    )
    assert list(json.loads(line).items())[3:] == [
        ("sentence_1_binary_encoding", "0,1,2"),
        ("sentence_2_binary_encoding", ""),
    ]


def test_a_vocabulary_can_be_of_one_side():
    counts = seamline.count_words(EXAMPLES / "translation_dev.json", keys=["target_sentence"])
    assert seamline.build_vocabulary(counts, max_size=4) == ["</S>", "<S>", ".", "?"]
    with pytest.raises(seamline.SeamlineError, match="use sentence"):
        seamline.count_words(REVIEWS, keys=["target_sentence"])
