import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_psss.english.topics import topic_of

TEXT = "The battery is awful but I love the screen."


def triplets(item):
    return [(x["opinion"], x["topic"], x["orientation"] > 0) for x in item._.opinions]


def test_each_opinion_has_its_target(nlp):
    doc = nlp(TEXT)
    assert triplets(doc) == [("awful", "battery", False), ("love", "screen", True)]
    awful, love = doc._.opinions
    assert TEXT[awful["target_start"] : awful["target_end"]] == awful["target"] == "battery"
    assert TEXT[love["opinion_start"] : love["opinion_end"]] == "love"
    assert love["emotion"] == "love" and awful["emotion"] in ("disgust", "anger")
    assert doc[:4]._.opinions == [awful] and doc[4:]._.opinions == [love]


def test_a_pronoun_is_no_target_and_a_fact_no_opinion(blank):
    (opinion,) = blank("It is wonderful.")._.opinions
    assert opinion["target"] is opinion["target_start"] is opinion["topic"] is None
    assert blank("The battery is in the box.")._.opinions == []
    assert triplets(blank("Was the hotel good? The beds were awful.")) == [("awful", "bed", False)]


def test_opinions_survive_slicing_joining_and_saving(blank):
    doc = blank(f"We came on Friday. {TEXT}")
    joined = Doc.from_docs([blank("Rude staff."), doc[5:].as_doc(copy_user_data=True)])
    (saved,) = DocBin(store_user_data=True, docs=[joined]).get_docs(blank.vocab)
    assert triplets(saved) == [("Rude", "staff", False), *triplets(doc)]
    assert saved._.opinions[1]["target_start"] == saved.text.index("battery")


@pytest.mark.parametrize(
    ("target", "topic"),
    [
        ("The Batteries", "battery"),
        ("my new dresses", "new dress"),
        ("knives", "knife"),
        ("apps", "app"),
        ("bus", "bus"),
        ("jeans", "jeans"),
        ("glasses of wine", "glass of wine"),
        ("check - ins", "check-in"),
        ("these things", None),
        ("it", None),
    ],
)
def test_topics(target, topic):
    assert topic_of(target) == topic


def test_spans_key_serves_displacy():
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config={"spans_key": "sc"})
    doc = nlp(TEXT)
    assert [(x.text, x.label_) for x in doc.spans["sc"]] == [
        ("awful", "negative"),
        ("love", "positive"),
    ]
    assert "negative" in spacy.displacy.render(doc, style="span")


def test_evaluate_scores_tone_and_opinions(blank):
    def example(text, tone, spans):
        cats = {name: float(name == tone) for name in ("POSITIVE", "NEGATIVE")}
        return Example.from_dict(blank.make_doc(text), {"cats": cats, "spans": {"sc": spans}})

    scores = blank.evaluate(
        [
            example("Rude staff.", "NEGATIVE", [(0, 4, "negative")]),
            example("Great food.", "POSITIVE", [(0, 5, "positive")]),
            example("Awful beds.", "POSITIVE", []),
        ]
    )
    assert scores["cats_micro_f"] == scores["spans_sc_p"] == pytest.approx(2 / 3)
    assert scores["spans_sc_r"] == 1
    unlabelled = blank.evaluate([Example.from_dict(blank.make_doc("Good."), {})])
    assert "cats_score" not in unlabelled and "spans_sc_f" not in unlabelled


def test_a_second_space_does_not_split_a_span(blank):
    (found,) = blank("The battery  life is great.")._.opinions
    assert found["target"] == "battery  life"
