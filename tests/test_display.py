"""Records, and the inline view's HTML."""

import html
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_psss import PsssError, render, to_records
from spacy_psss.display.pages import hues
from spacy_psss.lexicon.lexicon import Lexicon

MIXED = "The battery is awful.\nI love the screen."


def shown_text(page):
    text = re.search(r'<div class="psss-text">.*?</div>', page, re.S)[0]
    root = ElementTree.fromstring(text.replace(" popover ", ' popover="" '))
    for word in root.findall("span[@class='psss-word']"):
        word[:] = word.findall("button")
    return "".join(root.itertext())


def tone_of(stretch):
    tones = {f"p_{tone}": share for tone, share in stretch._.tones.items()}
    values = {name: stretch._.get(name) for name in ("emotion", "orientation", "tone")}
    return values | stretch._.emotions | tones


def test_token_records_have_the_values_in_context(nlp, lexicon):
    docs = list(nlp.pipe(["I am not happy.", "", "A superb view"]))
    frame = pd.DataFrame(to_records(iter(docs)))
    first = ["doc", "i", "text", "sense", "emotion", "orientation", "negated"]
    assert list(frame) == [*first, *lexicon.emotion_names, "sense_emotion", "weight"]
    assert frame.negated.dtype == bool and frame.joy.dtype == float
    for row in frame.itertuples():
        token = docs[row.doc][row.i]
        assert (row.text, row.sense, row.negated) == (token.text, token._.sense, token._.negated)
        assert (row.emotion, row.orientation) == (token._.emotion_in_context, token._.orientation)
    happy = frame.set_index("text").loc["happy"]
    assert happy.sense_emotion == "joy" != happy.emotion and happy.joy < 0.15


def test_records_by_doc_sentence_and_opinion(nlp):
    doc = nlp(MIXED)
    (whole,) = to_records(doc, by="doc")
    assert whole == pytest.approx(
        {"doc": 0, "text": MIXED, "answer": None} | tone_of(doc), abs=1e-6
    )
    sentences = to_records([nlp(""), doc], by="sentence")
    assert [(x["doc"], x["sentence"], x["tone"]) for x in sentences] == [
        (1, 0, "negative"),
        (1, 1, "positive"),
    ]
    assert [MIXED[x["start"] : x["end"]] for x in sentences] == MIXED.split("\n")
    assert [x["text"] for x in sentences] == MIXED.split("\n")
    tones = ["negative", "positive"]
    assert to_records(doc, by="opinion") == [
        {"doc": 0, **opinion, "tone": tone}
        for opinion, tone in zip(doc._.opinions, tones, strict=True)
    ]
    with pytest.raises(PsssError, match="by must be one of token, sentence"):
        to_records(doc, by="word")


def test_released_options_stay_positional(blank, lexicon):
    doc = blank(MIXED)
    assert render(doc, "", lexicon) == render(doc) and to_records(doc, "") == to_records(doc)


def test_the_view_shows_each_opinions_target(blank):
    view = render(blank(MIXED))
    assert re.findall('"psss-target"[^>]*>([^<]*)', view)[:2] == ["battery", "screen"]
    assert "− <b>battery</b>: awful" in view and "+ <b>screen</b>: love" in view


@pytest.mark.parametrize("show", [render, to_records])
def test_a_doc_without_annotations_is_an_error(blank, show):
    with pytest.raises(PsssError, match="has no emotions"):
        show(blank.make_doc("Good."))
    with pytest.raises(PsssError, match="prefix 'other_'"):
        show(blank("Good."), prefix="other_")
    with pytest.raises(PsssError, match="Expected a Doc"):
        show("Good.")


def test_a_card_names_the_sense_its_gloss_and_the_context(blank, lexicon):
    doc = blank("I wasn't very happy.")
    view = render(doc)
    assert view._repr_html_() == view
    for part in (
        doc[4]._.sense,
        lexicon.gloss(doc[4]._.sense),
        "“wasn't”",
        "“very”",
        "conveys joy",
    ):
        assert part in html.unescape(view)


def test_a_phrase_is_one_mark_and_a_span_can_be_shown(blank):
    view = render(blank("Lovely. I am fed up.")[2:])
    assert re.findall(">([^<]*)</button>", view) == ["fed up"]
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
    assert 0 < view.count("<i style") <= 4 and "<i>" not in view and "&lt;i&gt;" in view
    assert len(set(hues(names).values())) == len(names)
    (record,) = to_records([doc], prefix="h_")
    assert record["text"] == "disgusting" and "text_emotion" in record
