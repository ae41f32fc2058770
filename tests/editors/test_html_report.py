"""The HTML report, in Chromium."""

import pytest
from playwright.sync_api import expect

import seamline
from seamline import AlignedText, Marker, Pair

MARKUP = '</td><script>document.title = "run"</script><img src="x.png" onerror="alert(1)">&amp;'


@pytest.fixture
def page(browser):
    """A page that fails the test if it loads anything but a report, or logs an error."""
    page = browser.new_page()
    surprises = []
    page.on("request", lambda got: got.is_navigation_request() or surprises.append(got.url))
    page.on("console", lambda message: surprises.append(message.text))
    yield page
    page.close()
    assert not surprises


def show(page, folder, text):
    (path,) = seamline.write_aligned(text, folder / "report.html", "html")
    page.goto(path.as_uri())


def test_markup_in_sentences_stays_text(page, tmp_path):
    rows = [Marker(f"# {MARKUP}", ""), Pair((MARKUP, "Two."), ("مرحبا <b>",), 0.99)]
    show(page, tmp_path, AlignedText(rows, warnings=[MARKUP]))
    expect(page.locator(".pair p")).to_have_text([MARKUP, "Two.", "مرحبا <b>"])
    expect(page.locator(".marker th").first).to_have_text(f"# {MARKUP}")
    expect(page.locator(".warnings")).to_have_text(MARKUP)
    expect(page.locator(".pair p").last).to_have_css("direction", "rtl")
    assert page.locator("script, img, b").count() == 0


def test_the_charts_lead_to_the_doubtful_pairs_and_the_filter_leaves_only_them(page, tmp_path):
    rows = [Pair((f"Sentence {n}.",), (f"Satz {n}.",), 0.99) for n in range(1, 2001)]
    rows[9] = Pair(("Left out.",), (), 0.5)
    rows[1499] = Pair(("One.", "Two."), ("Eins, zwei.",), 0.3)
    show(page, tmp_path, AlignedText(rows))
    expect(page.locator("figure h2")).to_have_text(["Path", "Bead types", "Confidence"])
    expect(page.get_by_label("Bead types")).to_contain_text("1:11,998 (99.9%)")
    page.locator("circle").last.click()
    expect(page.locator("#pair-1500")).to_be_in_viewport()
    page.get_by_label("Show only doubtful pairs (2)").check()
    expect(page.locator(".pair:visible .number")).to_have_text(["10", "1500"])


def test_a_folders_index_lists_the_worst_document_first(page, workspace):
    source, target, name = workspace / "leaflets/en", workspace / "leaflets/de", "wrong <i> #1%"
    (source / f"{name}.txt").write_bytes((workspace / "corpus/source_corpus.txt").read_bytes())
    (target / f"{name}.txt").write_text("Ganz etwas anderes.\nNein.\n")
    (source / "alone.txt").write_text("No partner.\n")
    run = seamline.align_folders(source, target, workspace / "reports", format="html")
    page.goto(run.index.as_uri())
    expect(page.locator(".warnings")).to_contain_text("alone.txt")
    expect(page.get_by_role("link")).to_have_count(4)
    expect(page.get_by_role("link").first).to_have_text(name)
    page.get_by_role("link").first.click()
    expect(page.locator("main")).to_contain_text("Ganz etwas anderes.")
