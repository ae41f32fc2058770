import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamline import SeamlineError, decode_tree, make_tree, parse_brackets, read_trees
from tests.core.trees.faults import random_tree


def test_the_formats_own_example():
    tree = parse_brackets("(I ((love (my (pet cat))) .))")
    assert (tree.sentence, tree.encoding) == (
        "I love my pet cat .",
        "3,4,6,2,6,7,1,7,8,8,5,9,0,9,10",
    )


@pytest.mark.parametrize(
    ("text", "brackets"),
    [
        ("( ( A cat ) ( sleeps . ) )", "((A cat) (sleeps .))"),
        ("(((a b)))", "(a b)"),
        ("(the big cat)", "(the (big cat))"),
        ("cat", "cat"),
        ("(cat)", "cat"),
        ("(my (pet cat))", "(my (pet cat))"),
        ("(I (LOVE YOU))", "(I (LOVE YOU))"),
        ("(IP address)", "(IP address)"),
        ("(TOP (ten hits))", "(TOP (ten hits))"),
        ("(1 (2 3))", "(1 (2 3))"),
        ("((駅 は) (どこ (です か)))", "((駅 は) (どこ (です か)))"),
        ("(ROOT (S (NP (PRP I)) (VP (VBP run)) (. .)))", "(I (run .))"),
        ("( (S (NP-SBJ-1 (-NONE- *)) (VP (VB Go) (ADVP (RB home)))) )", "(Go home)"),
        ("(S\n(NP the cat)\n(VP sat))", "((the cat) sat)"),
        ("(ROOT (INTJ (UH Hello)))", "Hello"),
        ("(NP (-LRB- -LRB-) (NN x) (-RRB- -RRB-))", "(-LRB- (x -RRB-))"),
        ("(3 (2 It) (4 (2 is) (4 good)))", "(It (is good))"),
        ("(SENT (VN (CLS Il) (V pleut)) (PONCT .))", "((Il pleut) .)"),
    ],
)
def test_plain_and_labelled_brackets(text, brackets):
    assert parse_brackets(text).brackets == brackets


def test_binarising_to_the_left():
    assert parse_brackets("(a b c d)", binarise="left").brackets == "(((a b) c) d)"


def test_what_may_be_a_label_is_not_guessed():
    text = "(oración (sn gatos) (sv duermen))"
    with pytest.raises(SeamlineError, match="--style"):
        parse_brackets(text)
    assert parse_brackets(text, style="labelled").sentence == "gatos duermen"
    assert len(parse_brackets(text, style="plain").words) == 5


def test_a_doubtful_tree_reads_as_the_rest_of_its_file():
    def last(*lines):
        return list(read_trees(list(lines)))[-1][1].sentence

    assert last("(3 (2 It) (4 works))", "(4 Wow)") == "Wow"
    assert last("((a b) c)", "(NP (NN x))") == "NP NN x"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("(a (b c)", "never closed"),
        ("(a b))", "closes nothing"),
        ("(a b) (c d)", "not one tree"),
        ("a b", "not one tree"),
        (")a b(", "not one tree"),
        ("(())", "no word"),
        ("(a (b c)\n(d e))", "not closed on this line"),
    ],
)
def test_what_is_no_tree_is_refused_at_its_line(line, cause):
    with pytest.raises(SeamlineError, match=f"^t.txt:3: .*{cause}"):
        list(read_trees(["((a b) c)", "", *line.split("\n"), "(a b)"], "t.txt"))


@given(
    st.lists(st.text("ab猫,.'😀", min_size=1), min_size=1, max_size=30),
    st.randoms(use_true_random=False),
)
def test_brackets_and_encodings_are_inverses(words, rng):
    tree = random_tree(words, rng)
    assert decode_tree(tree.sentence, tree.encoding) == tree
    again = parse_brackets(tree.brackets)
    assert (again.words, sorted(again.spans)) == (tree.words, sorted(tree.spans))


@given(st.text("() \nSNPa", max_size=30))
def test_any_text_gives_a_sound_tree_or_a_message(text):
    try:
        tree = parse_brackets(text)
    except SeamlineError:
        return
    assert decode_tree(tree.words, tree.encoding) == tree


@pytest.mark.parametrize(
    ("shape", "brackets"),
    [
        ("left", "((((a b) c) d) e)"),
        ("right", "(a (b (c (d e))))"),
        ("balanced", "((a b) (c (d e)))"),
    ],
)
def test_shapes_at_any_depth(shape, brackets):
    assert make_tree("a b c d e", shape).brackets == brackets
    long = make_tree("w " * 5000, shape)
    assert parse_brackets(long.brackets) == decode_tree(long.words, long.encoding) == long
