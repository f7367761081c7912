"""The cases are model-written and model-labelled. Each stands for a kind of fault.

Those of the kind "tagged" need a tagger; all others hold without one too.
"""

from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_psss.english import grammar

LINES = Path(__file__).with_name("context_cases.tsv").read_text(encoding="utf-8").splitlines()
HOLDS = {
    "+": lambda value: value > 0.1,
    "-": lambda value: value < -0.1,
    "0": lambda value: abs(value) <= 0.2,
    ">=0": lambda value: value >= -0.1,
}
CUES = sorted(grammar.KNOWN_TO_RULES - grammar.STAND_INS)
PLAIN = ["good", "awful", "love", "Hope", "table", "fed", "up", "-", "\n", "  ", "😡", "unzorpable"]


@pytest.fixture(scope="module")
def blank_rules():
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config={"context": "rules"})
    return nlp


@pytest.fixture(scope="module")
def tagged_rules(tagged, blank_rules):
    rules = blank_rules.get_pipe("psss_emotions")
    return lambda text: rules(tagged(text, disable=["psss_emotions"]))


@pytest.mark.parametrize(
    ("pipeline", "line"),
    [
        (pipeline, line)
        for pipeline in ("tagged", "blank", "tagged_rules", "blank_rules")
        for line in LINES[1:]
        if pipeline.startswith("tagged") or not line.startswith("tagged")
    ],
)
def test_case(request, pipeline, line):
    _, text, expected = line.split("\t")
    doc = request.getfixturevalue(pipeline)(text.replace("[", "").replace("]", ""))
    (token,) = [token for token in doc if token.idx == text.index("[")]
    assert HOLDS[expected](token._.orientation), (token._.sense, token._.orientation)


def test_degree_orders_the_same_word(nlp):
    adverbs = ("slightly", "quite", "very", "extremely")
    values = [nlp(f"The staff were {adverb} rude.")[4]._.orientation for adverb in adverbs]
    assert values == sorted(set(values), reverse=True)


def test_what_follows_but_counts_more(nlp):
    assert nlp("It is beautiful but useless.")._.orientation < 0
    assert nlp("It is useless but beautiful.")._.orientation > 0


def test_negation_keeps_the_senses_own_vector_and_removes_the_joy(nlp):
    doc = nlp("I am not happy.")
    assert doc[3]._.negated and doc[3]._.emotion == "joy"
    assert doc._.emotions["joy"] < 0.05 < doc._.emotions["sadness"]


def test_a_phrase_counts_once(nlp):
    doc = nlp("I am fed up.")
    assert doc[2]._.sense == "disgusted.a.01"
    assert (doc[3]._.sense, doc[3]._.emotions) == ("", None)


def test_a_derived_word_has_emotions_and_no_sense(nlp):
    word = nlp("It was ungorgeous.")[2]
    assert word._.sense == "" and word._.orientation < -0.3 and word._.emotion


@given(
    st.lists(st.sampled_from(CUES) | st.sampled_from(PLAIN), max_size=30).map(" ".join) | st.text()
)
def test_values_stay_in_range(blank, text):
    doc = blank(text)
    for item in (*doc, doc):
        assert -1 <= item._.orientation <= 1
        assert all(0 <= value <= 1 for value in (item._.emotions or {}).values())


@given(st.lists(st.lists(st.sampled_from(CUES + PLAIN * 20), max_size=8).map(" ".join), max_size=5))
def test_neighbours_in_a_batch_change_nothing(blank, texts):
    assert [doc.user_data for doc in blank.pipe(texts)] == [blank(t).user_data for t in texts]


@pytest.mark.parametrize("frame", ["{} has three cats.", "{} walks to work.", "{} made us glad."])
def test_a_name_that_is_also_a_word_changes_no_value(nlp, frame):
    names = ["He", "She", "Priya", "Grace", "Rusty", "Rob", "Hope", "Clarence"]
    assert len({nlp(frame.format(name))._.orientation for name in names}) == 1


@pytest.mark.parametrize("text", ["Hope you enjoy it.", "Rich tasting cake.", "Rusty hinges."])
def test_such_a_word_is_no_name_without_its_verb(nlp, text):
    assert nlp(text)[0]._.sense


@pytest.mark.parametrize(("usual", "typed"), [("naive", "naïve"), ("boring", "booooring")])
def test_a_respelled_word_is_read_as_the_usual_one(blank, usual, typed):
    first, second = (blank(f"Such a {word} plan.")._.orientation for word in (usual, typed))
    assert first == second < 0
