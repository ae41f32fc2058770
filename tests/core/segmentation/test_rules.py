import pytest

import seamline
from tests.core.checking.marked import SENTENCES, WORDS, assert_finds, fixed, unmarked

CATEGORISED = "ox\tox\t000\nants\tant @@s\t100\nunfit\tun @@fit\t010\n"
PLAIN = "ox\tox\nants\tant @@s\n"

# The marked row, its rule, and the row after safe and after unsafe fixes; None if it is as before.
WORD_ROWS = [
    ("unlock« »un @@lock", "missing-tab", None, "unlock\tun @@lock"),
    ("ice creams«  »ice cream @@s", "missing-tab", None, "ice creams\tice cream @@s"),
    ("cow« »cow", "missing-tab", None, "cow\tcow"),
    ("cats«;»cat @@s", "missing-tab", None, "cats\tcat @@s"),
    ("«cat @@s»\tcats", "column-order", None, "cats\tcat @@s"),
    ("«\t»cat @@s", "empty-word", None, None),
    ("«\t»cats\tcat @@s", "empty-word", None, "cats\tcat @@s"),
    ("cats\t«\t»cat @@s", "column-count", None, "cats\tcat @@s"),
    ("cats\tcat @@s\t100\t«x»", "column-count", None, None),
    ("cats\tcat @@s«\t»", "trailing-tab", "cats\tcat @@s", None),
    ("cats\tcat«  »@@s", "extra-space", "cats\tcat @@s", None),
    ("cats\t« »cat @@s", "extra-space", "cats\tcat @@s", None),
    ("cats« »\tcat @@s", "extra-space", None, "cats\tcat @@s"),
    ("cats\tcat @@s «@@»", "empty-morpheme", None, "cats\tcat @@s"),
    ("cats\tcat «@@@@»s", "empty-morpheme", None, "cats\tcat @@s"),
    ("cats\tcat «@@» s", "empty-morpheme", None, "cats\tcat @@s"),
    ("cats\tcat«@@»s", "marker-spacing", "cats\tcat @@s", None),
    ("cats\tcat«@@» s", "marker-spacing", None, "cats\tcat @@s"),
    ("cats\tcat«@@@@»s", "marker-spacing", None, None),
    ("cats\t«@@»cat @@s", "leading-marker", None, "cats\tcat @@s"),
    ("cats\tcat «@»s", "broken-marker", None, "cats\tcat @@s"),
    ("-ish\t«#NAME?»", "spreadsheet-error", None, None),
    ("cats\t«[[cat]]» @@s", "markup", None, "cats\tcat @@s"),
    ("cats\tcat«#Etymology_2» @@s", "markup", None, "cats\tcat @@s"),
    ("R«&amp;»B\tR&amp;B", "markup", None, "R&B\tR&B"),
    ("niq«Ä\x81»bs\tniqÄ\x81b @@s", "mojibake", None, "niqābs\tniqāb @@s"),
    ("cats\t«dog @@gy»", "unrelated-split", None, None),
    ("sea «lions»\tsea", "lost-word", None, None),
    ("redo\tre«-» @@do", "edge-hyphen", None, "redo\tre @@do"),
    ("cats\tcat«\u200b» @@s", "invisible-character", "cats\tcat @@s", None),
    ("cat«\u00ad»s\tcat\u00ad @@s", "invisible-character", None, "cats\tcat @@s"),
    ("cafés\tcaf«e\u0301» @@s", "not-nfc", "cafés\tcafé @@s", None),
    ("н«o»мын\tнoм @@ын", "mixed-script", None, "номын\tном @@ын"),
    ("номын\tн«o»м @@ын", "mixed-script", None, "номын\tном @@ын"),
    ("a|b\ta«|»b", "literal-pipe", None, None),
    ("«ants»\tant @@s", "duplicate-word", None, ""),
    ("ants\t«an @@ts»", "conflicting-split", None, None),
    ("«cats»\t", "unlabelled", None, None),
]
CATEGORY_ROWS = [
    ("undo\tun @@do\t«10»", "bad-category", None, "undo\tun @@do\t010"),
    ("cow\tcow\t«0»", "bad-category", "cow\tcow\t000", None),
    ("cats\tcat @@s\t«100 »", "bad-category", "cats\tcat @@s\t100", None),
    ("cats\tcat @@s\t«102»", "bad-category", None, None),
    ("cats\tcat @@s«»", "bad-category", None, None),
    ("cats\tcat @@s« »100", "missing-tab", None, "cats\tcat @@s\t100"),
    ("cats« »cat @@s\t100", "missing-tab", None, "cats\tcat @@s\t100"),
    ("cow« »cow 000", "missing-tab", None, "cow\tcow\t000"),
    ("cats«\t\t»100", "column-count", None, None),
    ("cats\tcat«\t»@@s\t100", "column-count", None, "cats\tcat @@s\t100"),
    ("«100»\tcat @@s\tcats", "column-order", None, "cats\tcat @@s\t100"),
    ("cats\tcats\t«100»", "category-mismatch", None, None),
    ("cats\tcat @@s\t«000»", "category-mismatch", None, None),
]
SENTENCE_ROWS = [
    (
        "My cats sleep .« »My cat @@s sleep .",
        "missing-tab",
        None,
        "My cats sleep .\tMy cat @@s sleep .",
    ),
    ("My cats sleep .\tMy «cat s» sleep .", "token-count", None, None),
    ("My cats «sleep» .\tMy cat @@s .", "token-count", None, None),
    ("My cats\tMy cat @@s\t«100»", "column-count", None, None),
    ("My cats - final\tMy cat @@s -«  »@@final", "extra-space", None, None),
    ("My cats\tMy«  »cat @@s", "extra-space", "My cats\tMy cat @@s", None),
    ("My«\u00a0»cats\tMy cat @@s", "invisible-character", None, "My cats\tMy cat @@s"),
    ("My cats go\tMy «dog @@gy» run", "unrelated-split", None, None),
]


@pytest.mark.parametrize(
    ("name", "before", "marked", "rule", "safe", "unsafe"),
    [(WORDS, PLAIN, *row) for row in WORD_ROWS]
    + [(WORDS, CATEGORISED, *row) for row in CATEGORY_ROWS]
    + [(SENTENCES, "", *row) for row in SENTENCE_ROWS],
)
def test_a_faulty_row(name, before, marked, rule, safe, unsafe):
    assert_finds(before + marked, rule, name=name)
    text = before + unmarked(marked)
    assert fixed(text, name) == (text if safe is None else before + safe)
    assert fixed(text, name, True) == (fixed(text, name) if unsafe is None else before + unsafe)


@pytest.mark.parametrize(
    "row",
    [
        "relassato\trelassare @@ato",
        "Paris\tparis",
        "dēlitum esse\tdēlit @@um esse",
        "boardgamey\tboard game @@y",
        "vice president\tvice @@president",
        "re-do\tre- @@do",
        "re-do\tre @@do",
        "Latin@s\tLatin@ @@s",
        "a@b\ta @@@ @@b",
        "-ism\t@@ism",
        "bonbon\tbon @@bon",
        "*hendent\t*hend @@e @@nt",
        "and/or\tand/or",
        "smáti (se)\tsmá @@ti",
        "nan\tnan",
        '"quoted\t"quote @@d',
        "AT&T;\tAT&T;",
        "VÍŠ\tVÍ @@Š",
        "IRMÃ”\tIRMÃ”",
        "Fuß“\tFuß“",
        "café…”\tcafé…”",
        "می\u200cروم\tمی\u200c @@رو @@م",
        "iPhoneы\tiPhone @@ы",
        "Facebook-оо\tFacebook @@оо",
        "101\t101",
        "room 101\troom 101",
    ],
)
def test_a_word_row_that_only_looks_wrong(row):
    assert_finds(PLAIN + row)


def test_sentences_that_only_look_wrong():
    rows = [
        '" Hello . "\t" Hello . "',
        "Thanks .\tThank @@s .",
        "Thanks .\tThank @@s .",
        "She leaves\tShe leave @@s",
        "Green leaves\tGreen leaf @@s",
        "Mail a@b.org about <b> or x.htm#Noun\tMail a@b.org about <b> or x.htm#Noun",
    ]
    assert_finds("\n".join(rows), name=SENTENCES)


@pytest.mark.parametrize(
    ("text", "rule", "rows"),
    [
        ("Word\tSegmentation\tCategory\n" + CATEGORISED, "header-row", 1),
        ("My words\t\t\nword\tsplit\tcategory\n" + CATEGORISED, "header-row", 2),
        ("# Words\n# Saved in May\n" + CATEGORISED, "header-row", 2),
        ("Words of the first chapter\n" + CATEGORISED, "header-row", 1),
        (CATEGORISED.replace("\t", ";"), "missing-tab", 3),
        (CATEGORISED.replace("\t", ","), "missing-tab", 3),
        (PLAIN.replace("\t", "    "), "missing-tab", 2),
        (CATEGORISED.replace("\n", "\t\t\n"), "trailing-tab", 3),
        (CATEGORISED.replace("\n", "\n\n"), "blank-line", 3),
        (
            '"' + CATEGORISED.replace("\t", '"\t"').replace("\n", '"\n"')[:-1],
            "spreadsheet-quotes",
            3,
        ),
    ],
)
def test_a_fault_that_runs_through_a_file_is_one_finding(text, rule, rows):
    [finding] = seamline.check_text(text, WORDS).findings
    assert (finding.rule, finding.rows) == (rule, rows)
    assert fixed(text, unsafe=True) in (CATEGORISED, PLAIN)


def test_zeros_that_a_spreadsheet_dropped_come_back_safely():
    clean = "".join(f"un{n}x\tun @@{n}x\t010\n" for n in range(20)) + "ants\tant @@s\t100\n"
    damaged = clean.replace("\t010", "\t10")
    assert [f.rows for f in seamline.check_text(damaged, WORDS).findings] == [20]
    assert fixed(damaged) == clean


def test_a_decomposed_file_is_one_hint():
    [hint] = seamline.check_text("e\u0301a\te\u0301a\ne\u0301b\te\u0301b\n", WORDS).findings
    assert (hint.rule, hint.severity, hint.rows) == ("not-nfc", "hint", 2)


def test_unlabelled_rows_are_one_hint_unless_labels_are_required():
    text = CATEGORISED + "cats\ndogs\t\nice cream\t\t\n"
    [hint] = seamline.check_text(text, WORDS).findings
    assert (hint.severity, hint.line, hint.rows) == ("hint", 3, 3)
    [error] = seamline.check_text(text, WORDS, require_labels=True).findings
    assert error.severity == "error"


def test_predictions_may_be_wrong_but_not_empty():
    text = "cats\tdog @@gy\t000\ncats\tcats\n«dogs\t»"
    assert_finds(text, "empty-prediction", name="eng.word.dev.predictions")


def test_a_conflict_is_with_the_first_labelled_row():
    text = "cats\ncats\tcat @@s\ncats\tca @@ts\n"
    conflict = seamline.check_text(text, WORDS, select=["conflicting-split"]).findings
    assert [(f.line, f.related.line) for f in conflict] == [(2, 1)]


def test_leakage_is_reported_once_in_the_later_split(tmp_path):
    for name in ("train.tsv", "test.tsv", "test.gold.tsv", "test.predictions"):
        (tmp_path / f"eng.word.{name}").write_text(PLAIN)
    (tmp_path / "fra.word.dev.tsv").write_text(PLAIN)
    found = [(f.path.rpartition("word.")[2], f.rule, f.rows) for f in seamline.check(tmp_path)]
    assert found == [("test.gold.tsv", "leakage", 2), ("test.tsv", "leakage", 2)]


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("ENG.WORD.DEV.TSV", "", "words"),
        ("data.tsv", "broken first line\n" + CATEGORISED, "words"),
        ("data.txt", "a;a\ncats;cat @@s\n", "words"),
        ("data.tsv", "My cats sleep .\tMy cat @@s sleep .\n", "sentences"),
        ("my.word.counts.tsv", "cats\t12\n", None),
        ("bpe.tsv", "the ca@@ ts\tdie Kat@@ zen\n", None),
        ("change.txt", "--- a\t2020\n+++ b\t2021\n@@ -1 +1 @@\n", None),
    ],
)
def test_recognition(name, text, kind, tmp_path):
    (tmp_path / name).write_text(text)
    assert list(seamline.check(tmp_path).checked.values()) == [kind] * bool(kind)


def test_a_marker_in_the_sentence_does_not_hide_a_lost_word():
    text = "Cats @@sleep.\tCat @@s sleep .\n"
    assert "token-count" in [f.rule for f in seamline.check_text(text, kind="sentences").findings]
