"""What holds for every rule."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import seamline
from seamline.checking.manual import rules_page
from seamline.checking.registry import KINDS
from seamline.checking.report import Report
from seamline.checking.rule import RowRule, Stage
from seamline.segmentation.rows import word_count
from tests.core.checking.texts import rows, sheet_of


@pytest.mark.parametrize("rule", seamline.rules(), ids=lambda rule: rule.name)
def test_the_examples_are_bad_and_good(rule, tmp_path):
    example, path = rule.example, tmp_path / rule.example.name
    for name, text in {**example.beside, example.name: ""}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
    options = {"extend_select": [rule.name]}
    path.write_bytes(example.bad.encode(example.encoding))
    assert {finding.rule for finding in seamline.check(path, **options)} == {rule.name}
    path.write_bytes(example.good.encode())
    assert list(seamline.check(path, **options)) == []
    assert rule.summary.endswith(".")


def test_the_rules_page_is_current():
    page = Path(__file__).parents[3] / "docs" / "rules.md"
    assert page.read_text(encoding="utf-8") == rules_page(), "run `make docs`"


@pytest.mark.parametrize("kind", KINDS)
@given(data=st.data())
def test_screens_miss_nothing_and_findings_lie_in_their_rows(kind, data):
    sheet = sheet_of(data.draw(st.lists(rows(kind), max_size=8)), kind)
    screened = [
        (line, rule.name, hits.fault(index))
        for rule, hits in sheet.hits()
        if isinstance(rule, RowRule)
        for index, line in enumerate(hits.lines.tolist())
    ]
    direct = [(n, r.name, f) for n, text in enumerate(sheet.lines) for r, f in sheet.examine(text)]
    assert set(screened) == set(direct)
    for finding in Report(sheet, {}).findings():
        assert 0 <= finding.start <= finding.end <= len(finding.text)


@pytest.mark.parametrize("unsafe", [False, True], ids=["safe", "unsafe"])
@pytest.mark.parametrize("kind", KINDS)
@given(data=st.data(), end=st.sampled_from(["\n", "\r\n", "\r"]))
def test_fixes_converge_add_nothing_and_touch_nothing_else(kind, unsafe, data, end):
    lines = data.draw(st.lists(rows(kind), min_size=1, max_size=6))
    text, options = end.join(lines) + end, {"kind": kind, "fix": True, "unsafe_fixes": unsafe}
    result = seamline.check_text(text, **options)
    if result.fixed is None:
        return
    assert seamline.check_text(result.fixed, **options).fixed is None
    kept = [new for n, old in enumerate(lines) if (new := result.changes.get(n, old)) is not None]
    assert result.fixed == "".join(line + end for line in kept)
    if unsafe:
        return
    sheet = sheet_of(list(lines), kind)
    faulty = {line for _, hits in sheet.hits() for line in hits.lines.tolist()}
    assert set(result.changes) <= faulty and len(kept) == len(lines)
    for line, new in result.changes.items():
        before = {rule for rule, _ in sheet.examine(lines[line])}
        # A row's sense is judged only once it has no error, so a fix may bring that to light.
        added = {rule for rule, _ in sheet.examine(new) if rule.stage is not Stage.SENSE} - before
        assert not added or any(rule.stage is Stage.SHAPE for rule in before)
        if kind in ("words", "sentences"):
            old, new = sheet.row(line), sheet.kind.parse(new, sheet.layout)
            assert (old.word, word_count(old.split)) == (new.word, word_count(new.split))
