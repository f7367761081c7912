"""The report's figures: topics, dates, bands, trends and the sample."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_psss.display import summary as summary_module
from spacy_psss.display.dates import MOST_PERIODS, choose_unit, read_dates
from spacy_psss.display.figures import Part, rating_bands, trend
from spacy_psss.display.summary import Facts, Opinion, Reading, Summary, read_docs
from spacy_psss.display.topics import fold_topics
from spacy_psss.errors import CorpusError
from spacy_psss.reading import Review


def facts(tone="neutral", opinions=()):
    return Facts(tone, "", (), opinions, None, "", None)


def test_topics_fold_into_the_thing_that_they_are_about():
    counts = {"sound": 5, "quality": 50, "battery": 1, "cream": 9, "color": 9, "wifi": 3, "life": 9}
    expected = {
        "sound quality": "sound",
        "quality of the sound": "sound",
        "battery life": "battery",
        "navy blue color": "color",
        "wi-fi": "wifi",
        "ice cream": "ice cream",
        "screen size": "screen size",
        "cream and color": "cream and color",
    }
    folded = fold_topics(counts | dict.fromkeys(expected, 2))
    assert folded == {topic: topic for topic in counts} | expected
    assert fold_topics({"side effect": 9, "effect": 1})["side effect"] == "side effect"


WORDS = st.sampled_from(["sound", "quality", "of", "arm", "hole", "armhole", "arm-hole"])


@given(st.dictionaries(st.lists(WORDS, min_size=1, max_size=3).map(" ".join), st.integers(1, 9)))
def test_every_topic_folds_into_one_that_stays(counts):
    folded = fold_topics(counts)
    assert folded.keys() == counts.keys()
    assert all(folded[wider] == wider for wider in folded.values())


def test_a_text_counts_once_for_each_side_of_a_topic():
    said = [("sound", "praise"), ("sound quality", "praise"), ("sound", "complaint")]
    opinions = tuple(Opinion(topic, side, "joy", "rich", (0, 0, 0, 0)) for topic, side in said)
    part = Part("", [facts(opinions=opinions)] * 2, {"sound": "sound", "sound quality": "sound"})
    assert part.topics("praise") == part.topics("complaint") == [("sound", 2, ["joy"], ["rich"])]


@pytest.mark.parametrize(
    "cell",
    [
        *("2018-07-31", "2018/7/31 10:00", "2018-07-31T23:00:00-05:00", "20180731", "31-Jul-18"),
        *("31/07/2018", "7/31/18 1:05 PM", "31.07.2018", "07 31, 2018", "July 31, 2018"),
        *("31st July 2018", "Tue Jul 31 10:00:00 +0000 2018", "Reviewed in Spain on 31 July 2018"),
        *("1533038400", "1533038400000", "43312", "43312.5", "Tue, 31 Jul 2018 10:00:00 GMT"),
    ],
)
def test_dates_as_people_write_them(cell):
    assert read_dates([cell, ""], "date", None) == {cell: date(2018, 7, 31)}


def test_the_order_of_day_and_month_is_shown_or_asked_for():
    assert read_dates(["01/02/2024", "13/02/2024"], "d", None)["01/02/2024"].month == 2
    assert read_dates(["01/02/2024", "02/13/2024"], "d", None)["01/02/2024"].month == 1
    assert read_dates(["01/02/2024"], "d", True)["01/02/2024"].month == 2
    for cells, cause in [
        (["01/02/2024", "03/03/2024"], "ambiguous: 01/02/2024.*--day-first"),
        (["13/02/2024", "02/13/2024"], "both orders"),
        (["2 weeks ago", "March 3", "5"], "not dates, such as '2 weeks ago'"),
    ]:
        with pytest.raises(CorpusError, match=cause):
            read_dates(cells, "d", None)


@pytest.mark.parametrize(
    ("span", "each", "unit"),
    [(10, 30, "day"), (90, 5, "week"), (400, 1, "month"), (1500, 1, "quarter"), (4000, 1, "year")],
)
def test_periods_are_few_and_full(span, each, unit):
    days = [date(2010, 1, 1) + timedelta(step) for step in range(span)] * each
    assert choose_unit(days).name == unit
    assert len(set(map(choose_unit(days).label, days))) <= MOST_PERIODS


def test_months_are_not_drawn_as_days():
    days = read_dates(["2024-01", "Feb 2024", "03/2024"], "d", None).values()
    assert [choose_unit(days).label(day) for day in days] == ["Jan 2024", "Feb 2024", "Mar 2024"]


@pytest.mark.parametrize(
    ("size", "counts", "verdict"),
    [
        (100, (10, 30), "rising"),
        (100, (30, 10), "falling"),
        (100, (10, 14), "no clear change"),
        (100, (0, 0), "no clear change"),
        (10, (0, 10), "too few texts to tell"),
    ],
)
def test_only_a_change_beyond_chance_is_a_trend(size, counts, verdict):
    periods = [Part("", [facts("negative")] * n + [facts()] * (size - n), {}) for n in counts]
    assert trend(periods, lambda period: period.tones["negative"]).verdict == verdict


def test_many_ratings_are_banded():
    assert list(rating_bands([5, 1, 2.5]).values()) == ["1", "2.5", "5"]
    assert list(dict.fromkeys(rating_bands(range(101)).values()))[::9] == ["0–9", "90–100"]


def test_many_texts_are_sampled_and_all_are_counted(monkeypatch):
    monkeypatch.setattr(summary_module, "SAMPLE_CHARACTERS", 100)
    summary = Summary()
    for row in range(101):
        summary.add(Review("Good.", None, row, "a"), Reading("positive", 0.5, "", (), []))
    rows = [text.review.row for text in summary.sample()]
    assert len(summary.facts) == 101 and rows == sorted(rows)
    assert len(rows) == 20 and min(rows) < 30 and max(rows) > 70


def test_the_strongest_texts_have_marked_words_and_come_once(blank):
    reviews = [Review(text, None, 1, "a") for text in ("Awful.", "Awful.", "I hate it.")]
    summary = Summary()
    summary.add(Review("Unmarked.", None, 1, "a"), Reading("negative", -1, "", (), []))
    readings = read_docs(((blank(review.text), review) for review in reviews), "")
    for review, reading in zip(reviews, readings, strict=True):
        summary.add(review, reading)
    listed = sorted(text.review.text for text in summary.strongest()["negative"])
    assert listed == ["Awful.", "I hate it."]
