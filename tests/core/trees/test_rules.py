import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import seamline
from seamline.trees.rules.shared import record
from tests.core.checking.marked import assert_finds, fixed, unmarked
from tests.core.trees.faults import FAULTS, inject, random_tree

NAME = "pets_dev.json"
GOOD = record()
CAT = '"I love my pet cat ."'
CAT_TREE = "3,4,6,2,6,7,1,7,8,8,5,9,0,9,10"
PAIR = (
    '{"sentence1": "It rains", "sentence2": "We stay in", "gold_label": 0, '
    '"sentence1_binary_encoding": "0,1,2", "sentence2_binary_encoding": "1,2,3,0,3,4"}'
)
README_PAIR = PAIR.replace('"sentence', '"sentence_')
TRANSLATION = (
    '{"source_sentence": "It rains", "target_sentence": "<S> Es regnet </S>", '
    '"parsed_source_sentence": "0,1,2"}'
)


def cat(encoding):
    return record(CAT, f'"{encoding}"')


def among(line, good=GOOD):
    return f"{good}\n{line}\n{good}\n"


@pytest.mark.parametrize(
    ("line", "rule", "safe"),
    [
        (cat(CAT_TREE + "«,»"), "encoding-syntax", True),
        (cat("«,»" + CAT_TREE), "encoding-syntax", True),
        (cat("3,4,6,«,»2,6,7,1,7,8,8,5,9,0,9,10"), "encoding-syntax", True),
        (cat("3,4,6«;»2,6,7;1,7,8;8,5,9;0,9,10"), "encoding-syntax", True),
        (cat("3« »4 6 2 6 7 1 7 8 8 5 9 0 9 10"), "encoding-syntax", True),
        (cat(f"«[»{CAT_TREE}]"), "encoding-syntax", True),
        (cat("«(»3,4,6),(2,6,7),(1,7,8),(8,5,9),(0,9,10)"), "encoding-syntax", True),
        (cat("3,«4.0»,6,2,6,7,1,7,8,8,5,9,0,9,10"), "encoding-syntax", True),
        (cat("3,4,6,«x»,6,7,1,7,8,8,5,9,0,9,10"), "encoding-syntax", None),
        (cat(f"3,4,6,«{'9' * 5000}»,6,7,1,7,8,8,5,9,0,9,10"), "encoding-syntax", None),
        (record(CAT, f"«[{CAT_TREE}]»"), "encoding-type", True),
        (
            record(CAT, "«[[3, 4, 6], [2, 6, 7], [1, 7, 8], [8, 5, 9], [0, 9, 10]]»"),
            "encoding-type",
            True,
        ),
        (record(CAT, "«null»"), "encoding-type", None),
        (record(CAT, '«""»'), "tree-size", None),
        (cat("«0,1,2»"), "tree-size", None),
        (record('"I like 10«\\u00a0»cats"'), "tree-size", None),
        (cat("3,4,6,«2,7,1»,7,8,8,5,9,0,9,10"), "incomplete-triple", None),
        (cat("3,4,6,2,6,7,1,7,8,8,5,9,«0,9»"), "incomplete-triple", None),
        (cat("3,4,6,2,«60»,7,1,7,8,8,5,9,0,9,10"), "unknown-child", False),
        (cat("3,4,6,«-2»,6,7,1,7,8,8,5,9,0,9,10"), "unknown-child", False),
        (cat("4,5,7,3,7,8,2,8,9,9,6,10,«1»,10,11"), "unknown-child", False),
        (cat("3,4,6,«1»,6,7,1,7,8,8,5,9,0,9,10"), "reused-child", False),
        (cat("3,«3»,6,2,6,7,1,7,8,8,5,9,0,9,10"), "reused-child", False),
        (cat("0,«9»,10,8,5,9,1,7,8,2,6,7,3,4,6"), "top-down-order", True),
        (cat("0,«7»,6,8,5,7,1,9,8,2,10,9,3,4,10"), "top-down-order", True),
        (cat("«4,3»,6,6,2,7,1,7,8,8,5,9,0,9,10"), "swapped-children", False),
        (cat("3,4,6,«1,6»,7,2,7,8,8,5,9,0,9,10"), "distant-children", None),
        (cat("3,4,«66»,2,6,7,1,7,8,8,5,9,0,9,10"), "wrong-parent", False),
        (cat("3,4,«2»,2,6,7,1,7,8,8,5,9,0,9,10"), "wrong-parent", False),
        (cat("3,4,«20»,2,20,21,1,21,22,22,5,23,0,23,24"), "parent-numbers", True),
        (cat("«(I ((love (my (pet cat))) .))»"), "bracketed-tree", True),
        (cat("«(S (NP I) (VP (VP love (NP my pet cat)) .))»"), "bracketed-tree", False),
        (cat("«(You (love cats))»"), "bracketed-tree", None),
        (record(CAT, f'"{CAT_TREE}"', '«"1"»'), "label-type", True),
        (record(CAT, f'"{CAT_TREE}"', "«1.0»"), "label-type", True),
        (record(label="«true»"), "label-type", None),
        (record(label="«NaN»"), "label-type", None),
        (record(label='«"0"»'), "label-type", None),
        (record(label="«0»"), "label-range", None),
        (record(label=f"«{'9' * 100}»"), "label-range", None),
        (record(label=f"«{'9' * 5000}»"), "invalid-json", None),
        (record('«" "»'), "bad-sentence", None),
        (record("«null»"), "bad-sentence", None),
        (
            record('«["I", "love", "my", "pet", "cat", "."]»', f'"{CAT_TREE}"'),
            "bad-sentence",
            False,
        ),
        (record('"«Cats»"', '""'), "single-token", None),
        (cat(CAT_TREE).replace('"label"', '«"Label"»'), "missing-key", False),
        (GOOD.replace('"label": 1, ', "").replace("}", "«}»"), "missing-key", None),
        ("{«}»", "missing-key", None),
        (PAIR.replace('"sentence1"', '«"sentence1"»'), "missing-key", None),
        ('{"label": 1, "sentence": "a b"«}»', "missing-tree", None),
        (
            cat(CAT_TREE).replace('"constituency_tree_encoding"', '«"constituency_tree"»'),
            "missing-tree",
            False,
        ),
        (cat(CAT_TREE) + "«,»", "invalid-json", True),
        (cat(CAT_TREE).replace("}", "«,»}"), "invalid-json", True),
        ("«\ufeff»" + cat(CAT_TREE), "invalid-json", True),
        (cat(CAT_TREE).replace('"}', '«"»'), "invalid-json", False),
        (cat(CAT_TREE).replace('1, "sentence"', '1 «"sentence"»'), "invalid-json", False),
        (record('"I «"»like" cats"'), "invalid-json", None),
        (f"{GOOD} «{GOOD}»", "invalid-json", None),
        ('{"label": 1, "sentence": «"I li»', "invalid-json", None),
        ("«[1, 2]»", "invalid-json", None),
        ("«" + "[" * 100_000 + "»", "invalid-json", None),
        ("«Reviews» of pets", "invalid-json", None),
        (cat(CAT_TREE).replace('"', "'").replace("'label'", "«'label'»"), "python-dict", True),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_a_fault_is_one_finding_on_its_culprit(line, rule, safe):
    (finding,) = assert_finds(among(line), rule, name=NAME)
    assert (finding.fix and finding.fix.safe) == safe
    assert len(finding.message) < 200
    if finding.fix:
        assert finding.fix.row == cat(CAT_TREE)


@pytest.mark.parametrize(
    "line",
    [
        cat(CAT_TREE.replace(",", ", ")),
        cat(" " + CAT_TREE.replace(",", " , ")),
        record('"a b c d"', '"2,3,4,0,1,5,5,4,6"'),
        record('" I  like\\tcats "'),
        record('"I\\u3000like cats"'),
        GOOD.replace("}", ', "id": [1, {"x": NaN}]}'),
        GOOD.replace(": ", ":").replace(", ", ","),
        f"  {GOOD} ",
    ],
)
def test_what_the_loader_reads_is_clean(line):
    assert_finds(among(line), name=NAME)


def test_underlines_and_fixes_step_over_escapes():
    line = record('"caf\\u00e9 \\ud83d\\ude00 \\"😀\\""', '"\\u0031, 2, 3, 0, «7», \\u0034"')
    assert_finds(among(line), "unknown-child", name=NAME)
    assert fixed(unmarked(line), NAME, unsafe=True) == line.replace("«7»", "3")


@pytest.mark.parametrize("pair", [PAIR, README_PAIR])
def test_relation_records_in_either_spelling(pair):
    def rules_on(marked):
        findings = seamline.check_text(among(unmarked(marked), PAIR), NAME).findings
        return [(f.rule, f.text[f.start : f.end]) for f in findings]

    assert rules_on(pair.replace(": 0", ": -1")) == [("label-range", "-1")]
    assert rules_on(pair.replace("0,3,4", "0,5,4")) == [("unknown-child", "5")]
    ((rule, key),) = rules_on(pair[: pair.rindex(', "')] + "}")
    assert rule == "missing-key" and key.endswith('1_binary_encoding"')


def test_a_target_needs_its_wrapper():
    line = TRANSLATION.replace("<S> Es regnet </S>", "<S> Gr\\u00fc\\u00df «Gott»")
    (finding,) = assert_finds(among(line, TRANSLATION), "unwrapped-target", name=NAME)
    assert finding.fix.row == line.replace("«Gott»", "Gott </S>")


def test_the_label_range_is_a_setting(tmp_path):
    (tmp_path / "seamline.toml").write_text("label-range = [1, 2]\n")
    (finding,) = assert_finds(among(record(label="«3»")), "label-range", name=tmp_path / NAME)
    assert "from 1 to 2" in finding.message


def test_a_tree_is_missed_only_if_some_record_has_one():
    bare = '{"label": 1, "sentence": "a b"}\n'
    assert_finds(bare * 3, name=NAME)
    (finding,) = seamline.check_text(bare * 500 + GOOD + "\n" + bare * 500, NAME).findings
    assert (finding.rule, finding.rows) == ("missing-tree", 1000)


@pytest.mark.parametrize(
    ("text", "rule", "mended"),
    [
        (f"{README_PAIR}\n" * 3, "readme-keys", f"{PAIR}\n" * 3),
        (f"{json.loads(GOOD)}\n" * 3, "python-dict", f"{GOOD}\n" * 3),
        (f"[\n  {GOOD},\n  {GOOD}\n]\n", "not-json-lines", f"{GOOD}\n  {GOOD}\n"),
        (f"[{GOOD},\n{GOOD}]\n", "not-json-lines", f"{GOOD}\n{GOOD}\n"),
        (f"{GOOD},\n" * 20, "invalid-json", f"{GOOD}\n" * 20),
        (json.dumps([json.loads(GOOD)] * 3), "not-json-lines", None),
        (json.dumps([json.loads(GOOD)] * 3, indent=2), "not-json-lines", None),
        (json.dumps({"data": [json.loads(GOOD)] * 3}, indent=2), "not-json-lines", None),
        ((json.dumps(json.loads(GOOD), indent=2) + "\n") * 3, "not-json-lines", None),
        (f"{GOOD}\n{record(label='0')}\n" * 60, "label-range", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_throughout_is_one_finding(text, rule, mended):
    assert [finding.rule for finding in seamline.check_text(text, NAME).findings] == [rule]
    assert fixed(text, NAME, unsafe=True) == (mended or text)


@given(
    st.text(min_size=1).filter(lambda text: len(text.split()) == 1), st.sampled_from([repr, ascii])
)
def test_a_python_dict_keeps_its_meaning(word, show):
    value = {**json.loads(GOOD), "sentence": f"I like {word}", "seen": [None, True]}
    assert json.loads(fixed(show(value), NAME)) == value


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("anything.jsonl", GOOD, "trees"),
        ("x.json", f"{GOOD[20:]}\n{GOOD}\n", "trees"),
        ("x.json", f"Reviews\n\n{GOOD}\n", "trees"),
        ("x.json", '{"source_sentence": "a", "target_sentence": "<S> b </S>"}', "trees"),
        ("PETS_TRAIN.JSON", '{"sentence": "a b", "label": 1}', "trees"),
        ("sst2_train.json", '{"sentence": "a b", "label": 1}\n{"sentence": "c", "label": 0}', None),
        ("news_train.json", '{"sentence": "a b", "label": "sport"}', None),
        ("yelp.json", '{"sentence": "a b", "label": 5}', None),
        ("snli_dev.jsonl", '{"sentence1": "a", "sentence2": "b", "gold_label": "neutral"}', None),
        ("mrpc_dev.json", '{"sentence1": "a", "sentence2": "b", "label": 1}', None),
        ("wmt_dev.json", '{"source_sentence": "a", "target_sentence": "b"}', None),
        ("coco_train.json", '{"images": [], "annotations": []}', None),
        ("schema.json", '{\n"sentence": {},\n"constituency_tree_encoding": {}\n}', None),
        ("notes.txt", f"Our data\nlooks like this:\n{GOOD}\nMind the labels.\n", None),
        ("words.VOCAB", "cat\n", "vocab"),
    ],
)
def test_recognition(name, text, kind):
    if kind:
        assert seamline.check_text(text, name).kind == kind
    else:
        with pytest.raises(seamline.SeamlineError, match="no known kind"):
            seamline.check_text(text, name)


def test_vocabularies():
    marked = "cat\n«»\n«cat»\nguinea «pig»\nCat\nox \n10\u00a0«000»\nemu\n«guinea»\n"
    rules = ("blank-line", "duplicate-entry", "ignored-text", "ignored-text", "duplicate-entry")
    assert assert_finds(marked, *rules, name="a.vocab")[1].related.line == 0
    (finding,) = seamline.check_text("cat 9\ndog 7\nox 1\n", "a.vocab").findings
    assert (finding.severity, finding.rows) == ("hint", 3)


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("template", [GOOD, PAIR, TRANSLATION], ids=["label", "pair", "target"])
def test_injected_faults_are_found_exactly(fault, template):
    rng, lines = random.Random(0), []
    for size in (4, 9, 30, 60):
        words = [rng.choice(["café", "猫", "it's", '"', "😀"]) for _ in range(size)]
        values = json.loads(template)
        for key in values.keys() - {"label", "gold_label", "target_sentence"}:
            is_tree = values[key][0].isdigit()
            values[key] = (
                random_tree(words, random.Random(size)).encoding if is_tree else " ".join(words)
            )
        lines.append(json.dumps(values))
    for line in range(len(lines)):
        assert False not in (inject(FAULTS[fault], lines, line, rng) or ())


def test_the_public_files_are_clean(corpora):
    result = seamline.check(corpora / "trees")
    assert (list(result), sorted(result.checked.values())) == ([], ["trees"] * 3 + ["vocab"])
