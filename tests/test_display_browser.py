"""The inline view and the report, in headless Chromium."""

import shutil

import pandas as pd
import pytest
from conftest import skip_or_fail
from playwright.sync_api import expect, sync_playwright

from spacy_psss import render
from spacy_psss.cli import main
from spacy_psss.display import summary

MARKUP = "</script><!-- <script>document.title = 'ran' <img src=x onerror=alert(1)// <svg/onload=x>"
REVIEWS = [
    ("😍😍 We were so happy here. The pool is large.", 5),
    ("A superb, wonderful stay.", 5),
    ("I was not happy with the pool.", 2),
    (f"Disgusting. {MARKUP}", 1),
    ("The lift is on the left. " * 40 + "Finally.", 3),
    *((f"Room {number} was nice.", 4) for number in range(20)),
]


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        skip_or_fail("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(params=[(1200, "light"), (375, "dark")], ids=["wide", "narrow"])
def visit(request, browser):
    """Opens a file, and fails the test if the page logs an error, fetches anything or overflows."""
    width, scheme = request.param
    page = browser.new_page(viewport={"width": width, "height": 700}, color_scheme=scheme)
    problems, requests = [], []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("request", lambda sent: requests.append(sent.url))

    def open_file(path):
        page.goto(path.as_uri())
        return page

    yield open_file
    assert problems == [] and requests == [page.url]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.close()


def write_report(source, output):
    with pytest.raises(SystemExit, match="0"):
        main(["report", str(source), "--output", str(output)])
    return output


def report_of(reviews, folder, columns=("text", "rating")):
    pd.DataFrame(reviews, columns=columns).to_csv(folder / "<b>hotel.csv")
    return write_report(folder / "<b>hotel.csv", folder / "report.html")


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return report_of(REVIEWS, tmp_path_factory.mktemp("report"))


@pytest.fixture(scope="module")
def clothing_report(public_data, tmp_path_factory):
    (source,) = (public_data / "clothing").glob("*.csv")
    return write_report(source, tmp_path_factory.mktemp("clothing") / "report.html")


def shown_card(page):
    card = page.locator(".psss-card:visible")
    expect(card).to_have_count(1)
    box, window = card.bounding_box(), page.viewport_size
    assert 0 <= box["x"] <= window["width"] - box["width"]
    assert 0 <= box["y"] <= window["height"] - box["height"]
    return card


def test_inline_view(visit, blank, lexicon, tmp_path):
    doc = blank(f"I was not happy. Was the hotel good? It was dreadful. {MARKUP}")
    (tmp_path / "view.html").write_text(
        f"<!doctype html><meta charset=utf-8>{render(doc)}", "utf-8"
    )
    page = visit(tmp_path / "view.html")
    expect(page.locator(".psss-card:visible")).to_have_count(0)
    assert page.locator(".psss-text").inner_text() == doc.text
    page.keyboard.press("Tab")
    expect(shown_card(page)).to_contain_text("Negated by “not”")
    page.locator("mark", has_text="dreadful").hover()
    expect(shown_card(page)).to_contain_text(lexicon.gloss(doc[12]._.sense))
    expect(shown_card(page).locator(".psss-bar")).to_have_count(12)
    expect(page.locator(".psss-answer")).to_have_text("no")
    expect(page.locator(".psss-reason")).to_contain_text(doc._.iqap_exchanges[0]["reason"])


def test_report_search_and_filters(visit, report):
    page = visit(report)
    results = page.locator("#results article")
    expect(results).to_have_count(10)
    page.click("#more")
    expect(results).to_have_count(20)
    page.fill("#search", "POOL")
    expect(page.locator("#found")).to_have_text("2 of 25 texts")
    page.select_option("#tone", label="Negative")
    expect(results).to_contain_text(["not happy"])
    results.locator("mark", has_text="happy").hover()
    expect(shown_card(page)).to_contain_text("Negated by “not”")
    page.select_option("#tone", label="Any")
    page.fill("#search", "")
    page.select_option("#rating", label="3")
    page.locator("#results").get_by_text("Read all").click()
    expect(results).to_contain_text(["Finally."])
    page.select_option("#rating", label="Any")
    page.select_option("#emotion", label="disgust")
    expect(results).to_contain_text(["Disgusting"])


def test_report_words_extremes_and_markup(visit, report):
    page = visit(report)
    page.locator("#emotions button", has_text="joy").click()
    page.locator("#drivers button", has_text="happy").click()
    expect(page.locator("#examples .psss-text")).to_have_text(["😍😍 We were so happy here."])
    expect(page.locator("#examples mark")).to_have_text(["happy"])
    expect(page.locator("#most-positive")).to_contain_text("superb")
    expect(page.locator("#most-negative")).to_contain_text("<!-- <script>document.title = 'ran'")
    expect(page.locator("h1")).to_have_text("<b>hotel.csv")
    expect(page.locator("img, svg, .sample")).to_have_count(0)
    assert str(report.parent) not in page.content()


def test_a_report_without_ratings_says_that_it_samples(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(summary, "SAMPLE_TEXTS", 7)
    page = visit(report_of([text for text, _ in REVIEWS], tmp_path, ["text"]))
    expect(page.locator(".sample")).to_contain_text("random sample of 7 of the 25 texts")
    expect(page.locator("#results article")).to_have_count(7)
    expect(page.locator("#rating")).to_have_count(0)


def test_the_clothing_report(clothing_report, visit):
    page = visit(clothing_report)
    expect(page.locator("#found")).to_have_text("22,641 of 22,641 texts")
    page.select_option("#rating", label="1")
    expect(page.locator("#found")).to_have_text("821 of 22,641 texts")
    page.fill("#search", "disappointed")
    page.locator("#results mark", has_text="disappointed").first.hover()
    expect(shown_card(page)).to_contain_text("sadness")
