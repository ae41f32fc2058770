from collections import Counter

import pytest

import seamline
from tests.core.parallel.bitexts import bitext, save

SOURCE, TARGET = bitext(400)


def found(*paths):
    return [(f.rule, f.line, f.severity) for f in seamline.check(*paths)]


def without(lines, *numbers):
    return [line for number, line in enumerate(lines) if number not in numbers]


def rules_of(source, target):
    """The rules that one pair breaks, among good ones."""
    rows = [*zip(SOURCE[:20], TARGET, strict=False), (source, target)]
    text = "".join(f"{a}\t{b}\n" for a, b in rows)
    return [f.rule for f in seamline.check_text(text, "x.en-el.tsv").findings]


def test_drift_is_one_finding_whichever_files_are_checked(tmp_path):
    paths = save(tmp_path, {"x.en": SOURCE, "x.el": without(TARGET, 200)})
    for checked in ([tmp_path], paths, paths[:1], paths[1:]):
        [(rule, line, severity)] = found(*checked)
        assert (rule, severity) == ("drift", "warning") and abs(line - 200) <= 2
    assert "this file has 1 line that x.el lacks" in seamline.check(paths[0])[0].message
    assert "x.en has 1 line that this file lacks" in seamline.check(paths[1])[0].message


def test_a_cancelled_slip_is_one_finding_and_later_lines_are_still_compared(tmp_path):
    target = [*without(TARGET, 100)[:299], "", *TARGET[301:]]
    save(tmp_path, {"train.en": without(SOURCE, 200), "train.el": target})
    drift, empty = seamline.check(tmp_path)
    assert (drift.rule, empty.rule, empty.line) == ("drift", "empty-side", 299)
    assert "in step again at about line 20" in drift.message


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("src/x.txt", "tgt/x.txt"), []),
        (("x.en", "x.el"), [("drift", "hint")]),
        (("train.en", "train.el"), [("drift", "warning")]),
    ],
)
def test_raw_sides_get_one_finding_at_most(tmp_path, names, expected):
    save(tmp_path, dict(zip(names, (SOURCE, without(TARGET, *range(9, 400, 20))), strict=True)))
    assert [(rule, severity) for rule, _, severity in found(tmp_path)] == expected


def test_a_file_that_ends_early_and_one_that_is_shuffled(tmp_path):
    save(
        tmp_path,
        {"a/x.en": SOURCE, "a/x.el": TARGET[:300], "b/x.en": SOURCE, "b/x.el": TARGET[::-1]},
    )
    assert found(tmp_path / "a/x.en") == [("line-count", 300, "error")]
    assert found(tmp_path / "a") == [("line-count", 299, "error")]
    assert found(tmp_path / "b") == [("drift", 0, "warning")]


def test_sides_that_are_no_translations_need_not_agree_in_length(tmp_path):
    save(tmp_path, {"train.src": SOURCE, "train.tgt": SOURCE[::-1]})
    assert found(tmp_path) == []


def test_corrections_may_be_copies_but_translations_may_not(tmp_path):
    edited = [line + "!" * (number % 2) for number, line in enumerate(SOURCE)]
    save(tmp_path, {"a/x.src": SOURCE, "a/x.tgt": edited, "b/x.en": SOURCE, "b/x.de": SOURCE})
    assert found(tmp_path / "a") == []
    [folded] = seamline.check(tmp_path / "b")
    assert folded.rule == "untranslated" and "pairs are like this" in folded.message


@pytest.mark.parametrize("titles", [("#", "#"), ("# {}", "# {}"), ("# Part {}", "# Teil {}")])
def test_the_marker_that_one_side_lacks_is_named(tmp_path, titles):
    source, target = (
        [line for n in range(4) for line in (title.format(n), *side[10 * n : 10 * n + 10])]
        for title, side in zip(titles, (SOURCE, TARGET), strict=True)
    )
    paths = save(tmp_path, {"source_corpus.txt": source, "target_corpus.txt": without(target, 5)})
    assert found(tmp_path) == []
    save(tmp_path, {"target_corpus.txt": without(target, 22)})
    assert found(tmp_path) == found(paths[0]) == [("unmatched-marker", 22, "warning")]
    assert found(paths[1]) == [("unmatched-marker", 22, "warning")]


@pytest.mark.parametrize(
    ("source", "target", "rule"),
    [
        ("It rains.", " ", "empty-side"),
        (" ".join(SOURCE[30:34]), "Ναι, καλά.", "length-ratio"),
        ("It rains in the north.", "It rains in the north.", "untranslated"),
        (
            "今日は北のほうで雨が降っています。",
            "今日は北のほうで雨が降っています。",
            "untranslated",
        ),
        ("Built in 1874.", "Gebaut 1847.", "number-mismatch"),
        ("Take 5 apples.", "Nimm 15 Äpfel.", "number-mismatch"),
        ("Room 12.", "الغرفة ١٣", "number-mismatch"),
        ("See https://a.org/x1.", "Siehe https://a.org/x2.", "url-mismatch"),
        (SOURCE[3], TARGET[3], "duplicate-pair"),
    ],
)
def test_a_faulty_pair_breaks_one_rule(source, target, rule):
    assert rules_of(source, target) == [rule]


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("", ""),
        ("# Title", "# Titel"),
        ("# Title", "#none"),
        ("Bank of New South Wales", "Bank of New South Wales"),
        ("https://example.org/a/long/way/down", "https://example.org/a/long/way/down"),
        ("It was in June.", "6월이었다."),
        ("1,500,000 geese", "150万羽"),
        ("40,000.5 geese", "40 000,5 oies"),
        ("On 12/31/2020.", "Am 31.12.2020."),
        ("At 10:30 pm.", "Um 22:30."),
        ("In 2018.", "ในปี 2561"),
        ("Room 12.", "الغرفة ١٢"),
        ("It is 40 miles away.", "Es ist 65 km weit."),
        ("Jones, 52, joined in March.", "ジョーンズは3月に参加した。"),
        ("See http://www.a.com/en/x.", "https://a.de/de/xを参照。"),
    ],
)
def test_what_only_looks_wrong_raises_nothing(source, target):
    assert rules_of(source, target) == []


def test_a_number_is_underlined_and_a_confirmed_row_is_left_alone():
    row = "It is old. ~~~ Built in 1874.\tEr ist alt. ~~~ Gebaut 1974.\t"
    [finding] = seamline.check_text(f"{row}0.99\n{row}ok\n", "x.review.tsv").findings
    assert (finding.line, finding.text[finding.start : finding.end]) == (0, "1974")


def test_a_copy_between_scripts_of_unequal_length_is_one_finding():
    rows = [f"{a}\t{b[: len(b) // 5]}" for a, b in zip(SOURCE[:50], TARGET, strict=False)]
    text = "\n".join([*rows, f"{max(SOURCE, key=len)}\t{max(SOURCE, key=len)}"])
    assert [f.rule for f in seamline.check_text(text, kind="aligned").findings] == ["untranslated"]


def test_an_omission_in_running_text_is_a_hint():
    for start, severity in (("", "warning"), ("# Title\n", "hint")):
        [finding] = seamline.check_text(f"{start}It rains.\t\n", kind="aligned").findings
        assert finding.severity == severity


def test_a_fault_in_most_rows_is_one_finding():
    text = "".join(f"{a};{b}\n" for a, b in zip(SOURCE, TARGET, strict=True))
    [finding] = seamline.check_text(text, kind="aligned").findings
    assert (finding.rule, finding.rows) == ("malformed-row", 400)


def test_the_public_corpora_have_two_wrong_numbers_and_nothing_else(corpora):
    result = seamline.check(corpora / "alignment")
    assert Counter(result.checked.values()) == {"corpus": 316, "aligned": 1}
    assert [(f.rule, f.line + 1) for f in result] == [
        ("number-mismatch", 1887),
        ("number-mismatch", 1186),
    ]
