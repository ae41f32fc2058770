"""The review panel on a long document with awkward text."""

import re

from playwright.sync_api import expect

ROWS = 30_000
DOUBTFUL = (20_000, 29_000)
MARKUP = '<img src="x.png"> and <b>bold</b> &amp; more'
ARABIC = "تغادر العبّارة الميناء كل صباح."
STYLE = "(element, name) => getComputedStyle(element)[name]"


def long_review():
    rows = [
        f"Sentence {n}.{' It goes on and on.' * (n % 9)}\tSatz {n}.{' Er geht weiter.' * (n % 9)}"
        f"\t{0.05 if n in DOUBTFUL else 0.99}"
        for n in range(1, ROWS + 1)
    ]
    rows[:3] = ["# Title", f"{MARKUP}\tFett.\tok", f"The ferry leaves every morning.\t{ARABIC}\tok"]
    return "\n".join(rows) + "\n"


def test_a_long_review(vscode, workspace):
    review = workspace / "long.review.tsv"
    review.write_text(long_review(), encoding="utf-8")
    code = vscode(settings={"workbench.colorTheme": "Light Modern"})
    code.open(review.name)
    code.page.get_by_role("button", name="Open Review Panel").click()
    panel = code.review_panel()
    expect(panel.summary).to_have_text("Row 1 of 30,000 · 2 doubtful")

    # Text stays text, in its own direction, on a page that can load nothing else.
    expect(panel.frame.get_by_text(MARKUP, exact=True)).to_be_visible()
    expect(panel.frame.locator("#rows img, #rows b")).to_have_count(0)
    expect(panel.frame.get_by_text(ARABIC)).to_have_css("direction", "rtl")
    expect(panel.frame.get_by_text("The ferry")).to_have_css("direction", "ltr")
    policy = panel.frame.locator("meta[http-equiv]").get_attribute("content")
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy

    # Keys typed faster than the server answers each act on the rows that the last one left.
    panel.choose("Sentence 4.")
    code.keys.press("n")
    expect(panel.selected.locator(".doubts")).to_contain_text("row above or below")
    code.keys.type("msc")
    expect(panel.selected).to_have_text(re.compile(r"^20000Sentence 20000\..*✓$"))
    expect(panel.selected).to_be_in_viewport()
    code.keys.press("Enter")
    expect(panel.selected).to_contain_text("Sentence 29000.")
    code.keys.press("End")
    expect(panel.row("Sentence 30000.")).to_be_in_viewport()

    # The strip and the wheel reach any row, while the page holds only a few.
    strip = panel.frame.locator("#overview")
    strip.click(position={"x": 5, "y": strip.bounding_box()["height"] / 3})
    expect(panel.row("Sentence 10000.")).to_be_attached()
    panel.frame.locator("#rows").hover()
    for line in range(10_050, 10_300, 25):
        panel.row(f"Sentence {line}.").scroll_into_view_if_needed()
    expect(panel.row("Sentence 10275.")).to_be_in_viewport()
    assert panel.rows.count() < 250

    body = panel.frame.locator("body")
    light = body.evaluate(STYLE, "color")
    code.run("Preferences: Toggle between Light/Dark Themes")
    expect(body).to_have_class(re.compile("vscode-dark"))
    expect(body).not_to_have_css("color", light)

    # What is typed as text shows in the panel.
    panel.choose("Sentence 10275.")
    code.keys.press("t")
    expect(code.page.locator("[id='status.editor.selection']")).to_contain_text("Ln 10275,")
    code.keys.type("New: ")
    code.run("Seamline: Open Review Panel")
    expect(panel.selected).to_contain_text("New: Sentence 10275.")
