"""The inline view and the report, in Chromium with a dark theme and in Firefox with a light one."""

import re

import browsers
import pandas as pd
import pytest
from conftest import skip_or_fail
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from spacy_psss import render
from spacy_psss.cli import main
from spacy_psss.display import summary

MARKUP = "</script><!-- <script>document.title = 'ran' <img src=x onerror=alert(1)// <svg/onload=x>"
REVIEWS = [
    ("😍😍 The Café was excellent. The pool is large.", 10, "<i>Lodge"),
    ("We loved the cafe.", 9, "<i>Lodge"),
    ("I was not happy with the poolside.", 2, "Inn & Spa"),
    (f"Disgusting. {MARKUP}", 1, "Inn & Spa"),
    ("The lift is on the left. " * 100 + "Finally.", 5, ""),
    ("It was so goo" + "o" * 150 + "d!", 8, "Inn & Spa"),
    *((f"The food in room {n} was terrible.", n % 5, "Inn & Spa") for n in range(40)),
    *((f"The service on day {n} was great.", 6 + n % 5, "<i>Lodge") for n in range(34)),
]
SIZES = {"desktop": (1200, 800), "phone": (360, 700), "landscape": (640, 300)}
# Each text's contrast with the backgrounds behind it, laid over one another on a canvas.
LOWEST_CONTRAST = """
const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
function luminance(colours) {
  for (const colour of colours) { canvas.fillStyle = colour; canvas.fillRect(0, 0, 1, 1); }
  const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
    .map((x) => ((x / 255 + .055) / 1.055) ** 2.4);
  return .2126 * r + .7152 * g + .0722 * b + .05;
}
function behind(node) {
  if (!node) return [];
  const { backgroundColor, backgroundImage } = getComputedStyle(node);
  const bar = backgroundImage.match(/oklch\\(.*?\\)/) ?? [];
  return [...behind(node.parentElement), backgroundColor, ...bar];
}
const contrast = (node) => luminance(behind(node)) / luminance([getComputedStyle(node).color]);
return [...document.querySelectorAll("body *")]
  .filter((node) => node.checkVisibility() && [...node.childNodes].some((x) => x.data?.trim()))
  .map((node) => [Math.max(contrast(node), 1 / contrast(node)), node.outerHTML])
  .sort((a, b) => a[0] - b[0])[0];
"""


@pytest.fixture(scope="module", params=browsers.PROGRAMS)
def driver(request):
    if not all(browsers.find_programs(request.param)):
        skip_or_fail(f"{request.param} or its driver is not on PATH")
    with browsers.start(request.param, dark=request.param == "chromium") as driver:
        yield driver


@pytest.fixture
def visit(driver):
    """Opens a file, and fails the test if the page has an error, fetches anything or overflows."""
    errors, pages = [], []
    handler = driver.script.add_javascript_error_handler(errors.append)

    def open_file(path, size="desktop"):
        pages.append(browsers.Page(driver, path, *SIZES[size]))
        return pages[-1]

    yield open_file
    driver.script.remove_javascript_error_handler(handler)
    assert errors == [] and pages[-1].run("return performance.getEntriesByType('resource')") == []
    assert pages[-1].run("return document.documentElement.scrollWidth") <= pages[-1].width


def write_report(folder, frame, *options):
    frame.to_csv(folder / "<b>hotel.csv", index=False)
    with pytest.raises(SystemExit, match="0"):
        main(["report", str(folder / "<b>hotel.csv"), "-o", str(folder / "a.html"), *options])
    return folder / "a.html"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    frame = pd.DataFrame(REVIEWS, columns=["text", "score", "hotel"])
    frame["when"] = pd.date_range("2024-01-01", periods=len(frame), freq="36h")[::-1]
    options = "--group-by", "hotel", "--date-column", "when"
    return write_report(tmp_path_factory.mktemp("report"), frame, *options)


def point_at(page, word):
    """A browser that cannot put the card beside its word opens it on a click only."""
    moved = page.act().move_to_element(word)
    can_anchor = page.run("return CSS.supports('anchor-scope: all')")
    (moved if can_anchor else moved.click()).perform()


def shown_cards(page):
    script = "return [...document.querySelectorAll('.psss-card')].filter((x) => x.offsetHeight)"
    return page.run(script)


def shown_card(page):
    (card,) = page.until(lambda: shown_cards(page))
    box = page.run("return arguments[0].getBoundingClientRect().toJSON()", card)
    assert box["left"] >= 0 and box["right"] <= page.width
    assert box["top"] >= 0 and box["bottom"] <= page.height
    return card.text


def found(page):
    return int(page.texts("#found")[0].split()[0])


def search(page, query):
    page.one("[name=search]").clear()
    page.one("[name=search]").send_keys(query)


@pytest.mark.parametrize("size", SIZES)
def test_a_saved_view(visit, blank, lexicon, tmp_path, size):
    doc = blank(
        f"I was not happy. Was the hotel good? The food was dreadful. {MARKUP} {REVIEWS[5][0]}"
    )
    (tmp_path / "view.html").write_text(render(doc, page=True), "utf-8")
    page = visit(tmp_path / "view.html", size)
    assert not shown_cards(page) and page.texts(".psss-text") == [doc.text]
    assert "food" in page.texts(".psss-text .psss-target") and page.texts(".psss-answer") == ["no"]
    point_at(page, page.one(".psss-mark", "dreadful"))
    assert lexicon.gloss(doc[13]._.sense) in shown_card(page)
    page.act().click().send_keys(Keys.ESCAPE).perform()
    page.until(lambda: not shown_cards(page))
    away = page.act()
    away.w3c_actions.pointer_action.move_to_location(1, 1)  # no word can scroll under it there
    away.perform()
    page.one(".psss-mark", "happy").send_keys(Keys.ENTER)
    assert re.match("not happy\n.*Negated by “not”", shown_card(page), re.S)
    page.act().send_keys(Keys.ESCAPE).perform()
    page.until(lambda: not shown_cards(page))


@pytest.mark.parametrize("size", SIZES)
def test_the_report_fits_and_can_be_read(visit, report, size):
    page = visit(report, size)
    ratio, where = page.run(LOWEST_CONTRAST)
    assert ratio >= 4.5, where
    assert page.texts("thead th")[-1].startswith("10")
    assert (
        page.run("return arguments[0].getBoundingClientRect().right", page.all("td")[-1])
        < page.width
    )
    point_at(page, page.one("#results .psss-mark", "happy"))
    assert "Negated by “not”" in shown_card(page)
    page.act().send_keys(Keys.ESCAPE).perform()
    page.until(lambda: not shown_cards(page))


def test_the_first_screen_answers_the_first_question(visit, report):
    page = visit(report)
    assert page.texts("#complaint .topic b")[0] == "food"
    assert page.texts("#praise .topic b")[0] == "service"
    assert all(x.rect["y"] + x.rect["height"] <= page.height for x in page.all(".overview section"))
    assert page.texts("#tone h3") == ["By “score”"] and "few" in page.texts(".bands > a")[0]


def test_every_figure_leads_to_as_many_texts(visit, report):
    pairs = visit(report).run("""
        return [...document.querySelectorAll("section:not(.psss) a")].map((link) => {
          const counted = link.title.match(/(\\d+) of/)?.[1]
            ?? (link.querySelector(".count, .soft") ?? link).textContent.match(/\\d+/)[0];
          link.click();
          return [link.hash, counted, document.getElementById("found").innerText.split(" ")[0]];
        });
    """)
    assert [pair for pair in pairs if pair[1] != pair[2]] == []
    names = set(re.findall(r"(\w+)=", "".join(pair[0] for pair in pairs)))
    assert names == {"tone", "rating", "topic", "side", "group", "period", "emotion", "word"}


def test_search_finds_whole_words_and_highlights_them(visit, report):
    page = visit(report)
    for query, hits in [
        ("CAFE", ["Café", "cafe"]),
        ("pool", ["pool"]),
        ("pool*", ["pool", "poolside"]),
    ]:
        search(page, query)
        assert page.texts("#results mark") == hits and found(page) == len(hits)
    search(page, "finally")
    assert page.texts("#results .psss-text")[0].startswith("… ")
    page.one("#results article > button", "excerpt").click()
    assert page.texts("#results .psss-text") == [REVIEWS[4][0]]


def test_filters_combine_reset_and_follow_back(visit, report):
    page = visit(report, "phone")
    page.one("#more").click()
    assert len(page.all("#results article")) == 20
    for rating in "1", "2":
        page.one(f"[name=rating][value='{rating}']").click()
    assert found(page) == 18
    Select(page.one("[name=order]")).select_by_value("negative")
    page.one("#praise .topic", "service").click()
    assert found(page) == 34 and not page.all(":checked[name=rating]")
    assert page.texts("#results mark")[:2] == ["service", "great"]
    page.driver.back()
    page.until(lambda: found(page) == 18)
    page.driver.get("about:blank")
    page.driver.back()
    assert found(page) == 18 and len(page.all(":checked[name=rating]")) == 2
    page.one("#reset").click()
    assert found(page) == len(REVIEWS) and not page.all(":checked[name=rating]")


def test_markup_stays_text(visit, report):
    page = visit(report)
    assert "<!-- <script>document.title = 'ran'" in "".join(page.texts("#results .psss-text"))
    assert page.texts("h1") == ["<b>hotel.csv"] and "<i>Lodge" in page.texts(".group h3")
    assert not page.all("img, svg, .sample") and str(report.parent) not in report.read_text("utf-8")


def test_a_report_without_ratings_says_that_it_samples(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(summary, "SAMPLE_TEXTS", 7)
    page = visit(write_report(tmp_path, pd.DataFrame({"text": [row[0] for row in REVIEWS]})))
    assert "random sample of 7 of the 80 texts" in page.texts(".sample")[0]
    assert len(page.all("#results article")) == 7 and not page.all("[name=rating]")
