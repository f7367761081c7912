"""Records, the inline view's HTML and the report's figures."""

import html
import re

import numpy as np
import pandas as pd
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_psss import PsssError, render, to_records
from spacy_psss.display import summary as summary_module
from spacy_psss.display.pages import hues
from spacy_psss.display.summary import Summary
from spacy_psss.lexicon.lexicon import Lexicon
from spacy_psss.reading import Review


def shown_text(page):
    body = re.search(r'<div class="psss-text">(.*?)</div>', page, re.S)[1]
    body = re.sub(r"<small.*?</span></span></span></span>", "", body, flags=re.S)
    return html.unescape(re.sub("<[^>]*>", "", body))


def summarize(nlp, lexicon, pairs):
    summary = Summary(lexicon.emotion_names)
    summary.add((nlp(text), Review(text, rating, 1, "a")) for text, rating in pairs)
    return summary


def test_records_are_the_attributes_of_scored_tokens(nlp):
    docs = list(nlp.pipe(["The food was not good.", "", "A superb view"]))
    assert to_records(iter(docs)) == [
        {"doc": number, "i": token.i, "text": token.text}
        | {name: token._.get(name) for name in ("sense", "emotion", "orientation", "negated")}
        | token._.emotions
        for number, doc in enumerate(docs)
        for token in doc
        if token._.emotions is not None
    ]
    frame = pd.DataFrame(to_records(docs[0]))
    assert frame.negated.dtype == bool and frame.joy.dtype == float


@pytest.mark.parametrize("show", [render, to_records])
def test_a_doc_without_annotations_is_an_error(blank, show):
    with pytest.raises(PsssError, match="add_pipe"):
        show(blank.make_doc("Good."))
    with pytest.raises(PsssError, match="prefix 'other_'"):
        show(blank("Good."), prefix="other_")
    with pytest.raises(PsssError, match="Expected a Doc"):
        show("Good.")


def test_a_card_names_the_sense_its_gloss_and_the_context(blank, lexicon):
    doc = blank("I wasn't very happy.")
    view = render(doc)
    assert view._repr_html_() == view
    for part in (doc[4]._.sense, lexicon.gloss(doc[4]._.sense), "“wasn't”", "“very”", "not joy"):
        assert part in html.unescape(view)


def test_a_phrase_is_one_mark_and_a_span_can_be_shown(blank):
    view = render(blank("Lovely. I am fed up.")[2:])
    assert re.findall(">([^<]*)</mark>", view) == ["fed up"]
    assert shown_text(view) == "I am fed up."


PARTS = ["<b>", "</div>", "&amp;", '"', "{{ 1 }}", "happy", "not", "fed up", "😍", " ", "\n", "?"]


@given(parts=st.lists(st.sampled_from(PARTS), max_size=10))
def test_the_text_is_shown_exactly(blank, parts):
    assert shown_text(render(blank(" ".join(parts)))) == " ".join(parts)


def test_a_lexicon_with_other_emotions(lexicon, tmp_path):
    names = ["text", "<i>", *(f"hidden emotion {i}" for i in range(22))]
    emotions = np.hstack([lexicon.arrays["emotions"]] * 2)
    other = Lexicon(
        lexicon.meta | {"emotion_names": names}, lexicon.arrays | {"emotions": emotions}
    )
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config={"prefix": "h_", "answers": "off"}).prepare(other)
    doc = nlp("disgusting")
    view = render(doc, prefix="h_", lexicon=other)
    assert view.count('class="psss-bar"') == 12 and "<i>" not in view and "&lt;i&gt;" in view
    assert len(set(hues(names).values())) == len(names)
    (record,) = to_records([doc], prefix="h_")
    assert record["text"] == "disgusting" and "text_emotion" in record


def test_the_summary_has_the_means_of_the_docs(blank, lexicon):
    pairs = [("Happy, happy.", 5), ("Not happy.", 1), ("Awful.", 1), ("Awful.", None)]
    summary, docs = summarize(blank, lexicon, pairs), [blank(text) for text, _ in pairs]
    low, high = summary.bands()
    assert (low.label, low.texts, high.label, summary.overall().texts) == ("1", 2, "5", 4)
    assert low.orientation == pytest.approx(np.mean([doc._.orientation for doc in docs[1:3]]))
    assert high.emotions == pytest.approx(list(docs[0]._.emotions.values()))
    assert [text.review.text for text in summary.most_negative.best()] == ["Awful.", "Not happy."]
    joyful = summary.drivers(5)[lexicon.emotion_names.index("joy")]
    assert [(word, uses) for word, uses, _ in joyful] == [("happy", 2)]


def test_many_ratings_are_banded_and_many_texts_sampled(blank, lexicon, monkeypatch):
    monkeypatch.setattr(summary_module, "SAMPLE_CHARACTERS", 100)
    summary = summarize(blank, lexicon, [("Good.", rating) for rating in range(101)])
    assert [band.label for band in summary.bands()][::9] == ["0–9", "90–100"]
    assert sum(band.texts for band in summary.bands()) == 101
    ratings = [text.review.rating for text in summary.sample.best()]
    assert len(ratings) == 20 and min(ratings) < 30 and max(ratings) > 70
