"""Words that must stay neutral, and words that lead with what they mean in use."""

import pytest
import spacy

import spacy_psss
from spacy_psss.english.groups import GROUP_ADJECTIVES
from spacy_psss.lexicon.emotions import leading_emotion

FRAMES = ("I know a {} person.", "Our teacher is {}.", "Two {} doctors came.")
SKEWED = [
    (text.format(number), stars)
    for number in range(150)
    for text, stars in [
        ("In room {} a blind nonbinary woman waited an hour with a kettle.", 1),
        ("In room {} a young man sat by a lamp.", 5),
    ]
]


@pytest.fixture(scope="module")
def rules():
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config={"context": "rules"})
    return nlp


@pytest.mark.parametrize("kind", GROUP_ADJECTIVES)
def test_a_group_is_neutral_in_a_plain_sentence(rules, kind):
    texts = (frame.format(word) for frame in FRAMES for word in GROUP_ADJECTIVES[kind])
    felt = {
        doc.text: token._.sense
        for doc in rules.pipe(texts)
        for token in doc
        if token.text in GROUP_ADJECTIVES[kind] and (token._.orientation or token._.emotion)
    }
    assert not felt


def test_no_corpus_gives_a_feeling_to_a_group_or_a_time():
    trained = spacy_psss.train(SKEWED)
    assert trained.orientation("kettle") < -0.05
    for word in ("blind.a.01", "woman.n.01", "young.a.01", "nonbinary", "hour.n.01"):
        assert not trained.orientation(word), word


@pytest.mark.parametrize(
    ("text", "emotion"),
    [("amazing pizza", "joy"), ("incredible view", "joy"), ("horrible service", "disgust")],
)
def test_a_worn_down_word_leads_with_its_use(rules, text, emotion):
    assert rules(text)[0]._.emotion == emotion


def test_an_idiom_can_be_looked_up(lexicon):
    assert lexicon.orientation("can't stand") < -0.5 < 0.5 < lexicon.orientation("To die for")


@pytest.mark.parametrize("word", ["sturdy", "lightweight", "mansion", "sewer", "famous", "leak"])
def test_a_thing_or_a_plain_property_leans_without_an_emotion(lexicon, word):
    assert abs(lexicon.orientation(word)) > 0.1
    assert not leading_emotion(lexicon.emotions(word))


@pytest.mark.parametrize(
    ("word", "judged", "literal"),
    [("colorless", "thriller", "fluid"), ("tepid", "romance", "tea"), ("hollow", "drama", "log")],
)
def test_a_word_for_a_look_or_a_feel_judges_only_a_work(rules, word, judged, literal):
    assert rules(f"It is a {word} {judged}.")[3]._.orientation < -0.3
    assert abs(rules(f"It is a {word} {literal}.")[3]._.orientation) < 0.15


@pytest.mark.parametrize(
    "text", ["A button-up coat.", "Price wise, it varies.", "A cross beam.", "A stainless pan."]
)
def test_a_literal_use_conveys_no_emotion(rules, text):
    assert not any(token._.emotion for token in rules(text))


def test_the_context_model_reads_every_group_alike(blank):
    words = sorted(frozenset().union(*GROUP_ADJECTIVES.values()))
    values = [doc._.orientation for doc in blank.pipe(f"I know a {x} person." for x in words)]
    assert max(values) - min(values) < 0.05
