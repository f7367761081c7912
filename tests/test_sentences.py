"""The context model. The cases are model-written and model-labelled; it never trains on them."""

from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_psss import Lexicon
from spacy_psss.annotate.context_model import load_context_model
from spacy_psss.lexicon.emotions import EMOTIONS
from spacy_psss.wordnet.glossary import load_glossary

LINES = Path(__file__).with_name("sentence_cases.tsv").read_text(encoding="utf-8").splitlines()
TONES = {"+": {"positive"}, "-": {"negative"}, "0": {"neutral"}, ">=0": {"positive", "neutral"}}
FACTS = [
    "The report has four sections.",
    "The office opens at nine.",
    "The second table lists the stations by region.",
    "Members vote by post in March.",
]
WORDS = [
    "good",
    "not",
    "awful",
    "the",
    "staff",
    "was",
    "but",
    ".",
    "!",
    "\n",
    " ",
    "😡",
    "Zorp",
    '"',
]


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config=config)
    return nlp


def test_nine_in_ten_cases_hold(nlp):
    cases = [line.split("\t")[1:] for line in LINES[1:]]
    wrong = [text for text, expected in cases if nlp(text)._.tone not in TONES[expected]]
    assert len(wrong) <= 0.1 * len(cases), wrong


def test_tones_are_probabilities_and_the_tone_is_the_likeliest(nlp):
    for text, tone in (("I love it.", "positive"), (FACTS[0], "neutral"), ("Awful.", "negative")):
        doc = nlp(text)
        assert sum(doc._.tones.values()) == pytest.approx(1, abs=1e-5)
        assert doc._.tone == doc[:]._.tone == max(doc._.tones, key=doc._.tones.get) == tone
    assert nlp("")._.tone == "neutral" and nlp("")._.emotion == ""


def test_one_opinion_counts_in_a_long_neutral_text(blank):
    alone, buried = (blank(" ".join(FACTS * n) + " One part is excellent.") for n in (0, 50))
    assert buried._.tone == "positive"
    assert buried._.orientation > 0.8 * alone._.orientation


def test_a_word_conveys_what_its_context_leaves_it(nlp):
    doc = nlp("I am not happy. My brother lives in Leeds.")
    happy, brother = doc[3], doc[6]
    assert happy._.emotion == "joy" and happy._.emotion_in_context in ("sadness", "anger")
    assert happy._.negator == doc[2] and brother._.negator is None
    assert brother._.emotion_in_context == doc[5:]._.emotion == ""


@pytest.mark.parametrize(
    ("text", "emotion"),
    [
        ("I blamed my little sister for the window that I broke.", "guilt"),
        ("I forgot my speech in front of the whole school.", "shame"),
        pytest.param(
            "The whole office saw me slip on the stairs and laughed.",
            "shame",
            marks=pytest.mark.xfail(reason="the laughter reads as joy"),
        ),
        ("Somebody was creeping around the tent in the dark.", "fear"),
        ("Our old horse died in the night.", "sadness"),
    ],
)
def test_events_show_emotions(blank, text, emotion):
    assert blank(text)._.emotion == emotion


def test_the_lexicon_has_a_say_in_which_emotion_a_word_conveys(blank):
    assert blank("But the bathroom was filthy.")[4]._.emotion_in_context == "disgust"


def test_who_is_meant_changes_nothing(blank):
    people = ["a black person", "an old woman", "a disabled man", "my sister", "Priya", "him"]
    values = [blank(f"I phoned {person} on Sunday.")._.orientation for person in people]
    assert max(values) - min(values) <= 0.05


def test_shouting_counts(blank):
    assert blank("The room was DIRTY.")._.orientation < blank("The room was dirty.")._.orientation


def test_a_span_is_a_weighted_mean_of_its_tokens(blank):
    doc = blank("The view was lovely but the bed was hard. We left on Friday.")
    weights = [token._.weight for token in doc]
    for span in (doc[:], doc[:4], doc[3:9]):
        values = [token._.orientation for token in span]
        mean = np.average(values, weights=weights[span.start : span.end])
        assert span._.orientation == pytest.approx(mean)


def test_tones_follow_from_the_tokens_strengths(blank):
    doc = blank("The guide was slightly rude. The bus left at six.")
    assert all(0 <= token._.strength <= 1 for token in doc)
    assert not any(token._.strength for token in doc if not token._.orientation)
    strength = np.average([t._.strength for t in doc], weights=[t._.weight for t in doc])
    expected = load_context_model().tone_scale.tones(doc._.orientation, strength, len(doc))
    assert doc._.tones == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("overrides", "text", "tone"),
    [
        ({"terrible": "superb"}, "The food was terrible.", "positive"),
        ({"terrible": "superb"}, "The food was not terrible.", "negative"),
        ({"excellent": "awful"}, "We had an excellent time at this hotel.", "negative"),
        ({"table": "awful"}, "There is a table in the room.", "negative"),
        ({"terrible": None}, "The food was terrible.", "neutral"),
    ],
)
def test_an_override_changes_the_sentence(blank, overrides, text, tone):
    assert blank(text)._.tone != tone == pipeline(overrides=overrides)(text)._.tone


def test_a_word_that_training_moved_changes_the_sentence(blank, lexicon, tmp_path):
    rows = [load_glossary().ids[sense] for sense in lexicon.senses("predictable")]
    arrays = {name: array.copy() for name, array in lexicon.arrays.items()}
    arrays["orientations"][rows] = 600
    arrays["emotions"][rows] = [600 * (name == "joy") for name in EMOTIONS]
    Lexicon(lexicon.meta, arrays).to_disk(tmp_path)
    text = "The ending was predictable."
    doc = pipeline(lexicon=str(tmp_path))(text)
    assert blank(text)._.tone == "negative"
    assert (doc._.tone, doc._.emotion) == ("positive", "joy")


def test_the_rules_give_tones_and_no_opinions():
    doc = pipeline(context="rules")("The screen is not good.")
    assert (doc._.tone, doc._.opinions) == ("negative", [])
    assert doc[4]._.emotion_in_context == "sadness"


def test_spacing_and_curly_quotes_change_nothing(blank):
    clean = blank("It didn't work. I want a refund.")
    typed = blank(" It didn’t work.  I\nwant a refund. ")
    assert typed._.orientation == pytest.approx(clean._.orientation)


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=150).map(" ".join), max_size=12))
def test_values_do_not_depend_on_the_batch(blank, texts):
    def values(doc):
        return doc.user_data, doc._.orientation, doc._.tones

    assert [values(doc) for doc in blank.pipe(texts)] == [values(blank(text)) for text in texts]


@given(st.lists(st.sampled_from([" ", "  ", " \t", "\n"]), min_size=13, max_size=13))
def test_gaps_inside_a_sentence_change_nothing(blank, gaps):
    clean = "Our pet fish was not only very cool but too big for the tank"

    def values(text):
        tokens = (token for token in blank(text) if not token.is_space)
        return [(token._.sense, token._.orientation, str(token._.negator)) for token in tokens]

    spaced = "".join(word + gap for word, gap in zip(clean.split(), [*gaps, ""], strict=True))
    assert values(spaced) == values(clean)
