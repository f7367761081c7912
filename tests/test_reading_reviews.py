"""Columns, ratings, cleaning and the checks on a corpus."""

from itertools import count

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_psss.errors import CorpusError
from spacy_psss.reading import read_reviews, reviews_from_pairs
from spacy_psss.reading.cleaning import clean_text
from spacy_psss.reading.ratings import parse_rating

TEXTS = ["A very good coat indeed", "The zip broke at once", "It will do for now", "I love it so"]
STARS = [5, 1, 3, 4]


@pytest.fixture
def table(tmp_path):
    paths = (tmp_path / f"{number}.csv" for number in count())

    def save(columns):
        path = next(paths)
        pd.DataFrame(columns).to_csv(path, index=False)
        return path

    return save


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        ([4, "4", " 4.0 ", "4/5", "4 / 5", "4.0 out of 5 stars", "4 stars", "Four Stars"], 4),
        (["★★★★☆", "⭐️⭐️⭐️⭐️", "Rated 4 out of 5", "4 - Good", "'4", np.int8(4)], 4),
        (["4,5", "4½", "★★★★½", "4,5/5", 4.5], 4.5),
        ([np.float32(4.1), 4.099999904632568], 4.1),
        (["80%", "80/100"], 80),
        ([True, "Positive", "yes", "TRUE"], 1),
        ([False, "neg", "Not Recommended"], 0),
    ],
)
def test_ratings_as_people_write_them(cells, value):
    assert [parse_rating(cell).value for cell in cells] == [value] * len(cells)


@pytest.mark.parametrize(
    "cell", [None, "", "n/a", float("nan"), "inf", "1,000", "7/5", "4-May", "2024-04-05", "3-4"]
)
def test_what_is_no_rating(cell):
    assert parse_rating(cell) is None


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("Good.<br /><br />Bad.", "Good.\nBad."),
        ('<p>So <b>go</b>od <a href="x">here</a></p>', "So good here"),
        ("Tom &amp; Jo &amp;quot;won&#39;t&quot;&nbsp;go", 'Tom & Jo "won\'t" go'),
        ("One&lt;br&gt;two<style>p {color: red}</style>", "One\ntwo"),
        ("I <3 it <sigh> a <b and c> d, this&nothing",) * 2,
        ("\x1b[31mred\x1b[0m\x07 ca\u200bfe\u0301\r\nnext", "red café\nnext"),
        (float("nan"), ""),
    ],
)
def test_cleaning(raw, clean):
    assert clean_text(raw) == clean


@settings(max_examples=200, derandomize=True)
@given(st.text(st.characters() | st.sampled_from("<>&;#x1b/ ")))
def test_any_text_cleans_and_parses_without_failing(text):
    cleaned = clean_text(text)
    assert not any(c < " " and c != "\n" or "\x7f" <= c <= "\x9f" for c in cleaned)
    rating = parse_rating(text)
    assert rating is None or np.isfinite(rating.value)


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ({"liked": [1, 0, 1, 1], "overall": STARS}, "overall"),
        (
            {"rating_count": [2, 1, 2, 3], "Service Rating": STARS, "starRating": STARS},
            "starRating",
        ),
        ({"label": [1, 0, 1, 1], "Score": STARS}, "Score"),
        ({"label": ["pos", "neg", "neg", "pos"], "score": [0.991, 0.6, 0.7, 1]}, "label"),
        ({"Finished": [0, 1, 1, 0], "Q1": STARS}, "Q1"),
        ({"Rating": ["PG", "R", "G", "R"], "stars": STARS}, "stars"),
        ({"n": [1, 2, 3, 4], "years": [30, 41, 52, 19], "mark": STARS}, "mark"),
    ],
)
def test_the_rating_column(table, others, expected):
    reviews = read_reviews([table({"title": ["Hm"] * 4, "said": TEXTS, **others})])
    assert reviews.columns[0].endswith(f"text in 'said', rating in {expected!r}")


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"text": TEXTS, "rating": STARS, "score": STARS}, "'rating', 'score'.*--rating-column"),
        ({"text": TEXTS, "a": STARS, "b": [2, 1, 1, 3]}, "'a', 'b'.*--rating-column"),
        ({"text": TEXTS, "age": [30, 41, 52, 19]}, "no column looks like a rating"),
        ({"title": TEXTS, "review": [""] * 4, "rating": STARS}, "'title', 'review'"),
        ({"Why?": TEXTS, "What else?": TEXTS, "rating": STARS}, "'What else.*--text-column"),
        ({"text": TEXTS, "Finished": [0, 1, 1, 0], "x": TEXTS}, "no column looks like a rating"),
        ({"text": TEXTS, "rating": list("ABCA"), "x": STARS}, r"unreadable.*row 2: 'A'"),
    ],
)
def test_doubt_lists_the_candidates_and_the_flag(table, columns, message):
    with pytest.raises(CorpusError, match=message):
        list(read_reviews([table(columns)]))


def test_named_columns_are_joined_in_any_letter_case(table):
    path = table({"Title": ["Wow", None, "Eh", "Yes"], "Body": TEXTS, "a": STARS, "b": STARS})
    reviews = list(read_reviews([path], text_columns=["title", "BODY"], rating_column="B"))
    assert [review.text for review in reviews[:2]] == [f"Wow\n{TEXTS[0]}", TEXTS[1]]
    with pytest.raises(CorpusError, match="no column is named 'txt'.*'Title', 'Body'"):
        read_reviews([path], text_columns=["txt"], rating_column="a")


def test_wanted_ratings_may_be_missing(table):
    paths = [table({"text": TEXTS, "stars": [5, None, 3, 4]}), table({"text": TEXTS})]
    reviews = read_reviews(paths, need_ratings=False, want_ratings=True)
    assert [review.rating for review in reviews] == [5, None, 3, 4] + [None] * 4


def test_unusable_rows_are_counted_by_cause(tmp_path):
    rows = ["good,5", "bad,1"] * 10 + [",5", "<br>,4", "fine,", "fine,soon", "well, fine,3"]
    (tmp_path / "a.csv").write_text("\n".join(["text,rating", *rows]))
    reviews = read_reviews([tmp_path / "a.csv"])
    assert list(reviews) == list(reviews)
    assert [line.split("skipped ")[1] for line in reviews.skipped] == [
        "2 rows with no text (first: row 22)",
        "1 row with no rating (first: row 24)",
        "1 row with an unreadable rating (first: row 25: 'soon')",
        "1 row with more cells than the header (first: row 26)",
    ]


@pytest.mark.parametrize(
    ("ratings", "message"),
    [
        ([], "no reviews"),
        ([5, 5, 5], "Every review has the rating 5"),
        ([1, 5, None, None, 3], "2 of 5 rows read are unusable"),
        (["4/5", "8/10"], "row 2 is rated out of 10"),
        ([1, 2, 3, 55, 5], "row 4 has the rating 55"),
        ([1, 2, 3, 4, 5, -1], "row 6 has the rating -1"),
        ([1, 5] * 60 + [10], "row 121 has the rating 10"),
        (count(), "by row 202 there are more than 201 distinct ratings"),
        (("?" for _ in count()), "1,000 of 1,000 rows read are unusable"),
    ],
)
def test_ratings_that_cannot_be_learned_from(ratings, message):
    with pytest.raises(CorpusError, match=message):
        list(reviews_from_pairs(("some text", rating) for rating in ratings))


@pytest.mark.parametrize(
    "ratings", [range(101), [-1, 1], [-2, -1, 0, 1, 2], [5] * 500 + [1], [100] * 200 + [90, 10]]
)
def test_scales_that_are_fine(ratings):
    reviews = reviews_from_pairs(("some text", rating) for rating in ratings)
    assert [review.rating for review in reviews] == list(ratings)


def test_pairs_must_be_pairs():
    with pytest.raises(CorpusError, match=r"item 1 is not a \(text, rating\) pair"):
        list(reviews_from_pairs(["ok", "no"]))


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ([1, 2, 4, 5], [1, 6, 8, 10], False),
        ([1, 2, 4, 5], [20, 60, 80, 100], False),
        ([0, 1, 0, 1], [2, 3, 4, 5], False),
        (["1/5", "2/5", "3/5", "4/5"], ["1/10", "2/10", "3/10", "4/10"], False),
        ([1, 2, 3, 4], [7, 8, 9, 10], True),
        ([1, 1, 1, 1], [5, 5, 5, 5], True),
        ([1, 2, 4, 5], [3, 4, 4, 4], True),
    ],
)
def test_files_must_share_a_scale(table, first, second, same):
    reviews = read_reviews([table({"text": TEXTS, "rating": r}) for r in (first, second)])
    if same:
        assert len(list(reviews)) == 8
    else:
        with pytest.raises(CorpusError, match="rating scales differ"):
            list(reviews)


LONGER = [f"Dear guest number {n}, thank you so much for writing to us about this" for n in "abcd"]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"said": TEXTS, "Response from the owner": LONGER}, "'said'"),
        ({"said": TEXTS, "shop": ["The best coats in town"] * 4}, "'said'"),
        ({"review": TEXTS, "Product description": LONGER}, "'review'"),
        ({"Role": ["Chef", "Cook"] * 2, "Response": TEXTS}, "'Response'"),
        ({"Seller feedback": TEXTS, "who": ["Ann", "Bo"] * 2}, "'Seller feedback'"),
        ({"Which shop?": ["North", "South"] * 2, "Tell us why": TEXTS}, "'Tell us why'"),
        ({"reply": TEXTS}, "'reply'"),
        ({"Title": ["Hm"] * 4, "Pros": TEXTS, "Cons": LONGER}, "'Pros', 'Cons'"),
        ({"What did you like?": TEXTS, "What didn't you like?": ["", "", "", "Zip"]}, "'What did"),
    ],
)
def test_the_text_column(table, columns, expected):
    reviews = read_reviews([table(columns | {"rating": STARS})])
    assert f"text in {expected}" in reviews.columns[0]


@pytest.mark.parametrize(
    ("words", "values"),
    [
        ("Strongly disagree,Disagree,Neutral,Agree,Strongly Agree", [1, 2, 3, 4, 5]),
        ("Terrible,Poor,Average,Very good,Excellent", [1, 2, 3, 4, 5]),
        ("Poor,Fair,Good,Very good,Excellent", [1, 2, 3, 4, 5]),
        (
            "Not at all likely,Slightly likely,Moderately likely,Very likely,Extremely likely",
            [1, 2, 3, 4, 5],
        ),
        ("Very dissatisfied,Neutral,Good", [1, 3, 4]),
        ("bad,neutral,good", [0, 0.5, 1]),
    ],
)
def test_likert_words(words, values):
    reviews = reviews_from_pairs(("some text", word) for word in words.split(","))
    assert [review.rating for review in reviews] == values


def test_further_columns_are_kept_as_text(table):
    path = table({"id": ["007", "8", "9", "10"], "text": TEXTS, "Size": ["S", None, "L", "L"]})
    reviews = read_reviews([path], need_ratings=False, keep=["size", "id"])
    assert [review.kept for review in reviews][:2] == [("S", "007"), ("", "8")]


@given(symbol=st.sampled_from(["😍", "!", "'s", "_", "?!", "US$"]), count=st.integers(0, 3000))
def test_long_runs_of_symbols_are_spaced_for_the_tokenizer(symbol, count):
    text = "Wow" + symbol * count
    cleaned = clean_text(text)
    assert cleaned.replace(" ", "") == text
    assert max(map(len, cleaned.split())) <= 200 and (len(text) > 200 or cleaned == text)
