"""What a reply is taken to say."""

from itertools import count, islice

import numpy as np
import pytest
import spacy
from answer_cases import CASES
from hypothesis import given
from hypothesis import strategies as st

from spacy_psss import Lexicon, PsssError, answer_pairs
from spacy_psss.answers.paper import paper_answer


def answer(nlp, question, reply):
    (exchange,) = answer_pairs(nlp, [(question, reply)])
    return exchange


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config=config)
    return nlp


@pytest.fixture(scope="module")
def paper():
    return pipeline(answers="paper")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.kind)
def test_cases(nlp, case):
    assert str(nlp(case.text)._.iqap_answer) in case.expected


@pytest.mark.parametrize(
    ("question", "reply", "expected"),
    [
        ("Was it good?", "Well, uh, you know, yeah.", "yes"),
        ("Was it good?", "Uh-huh.", "yes"),
        ("Was it good?", "Uh-uh.", "no"),
        ("Was it good?", "NOOOO!", "no"),
        ("Was it good?", "Absolutely.", "yes"),
        ("Was it good?", "Absolutely not.", "no"),
        ("Was it good?", "Absolutely dreadful.", "no"),
        ("Was it good?", "No doubt about it.", "yes"),
        ("Was it good?", "No: the music was wonderful, but that was all.", "no"),
        ("Was it good?", "I dont think so", "no"),
        ("Was it good?", "It wasn’t.", "no"),
        ("Was it good?", "It was, um, kind of dull.", "no"),
        ("Was it good?", "That's a great question. It was awful.", "no"),
        ("Was it good?", "I wish it had been good.", "no"),
        ("Was it good?", "I don't know, I thought it was dreadful.", "no"),
        ("Was it good?", "The start was poor, but the rest was wonderful.", "yes"),
        ("Was it good?", "I'm not sure if it was good.", "uncertain"),
        ("Was it good?", "Maybe.", "uncertain"),
        ("Was it good?", "Yes and no.", "uncertain"),
        ("Is that a problem?", "No problem.", "no"),
        ("Is it expensive?", "It's not cheap.", "yes"),
        ("Is it expensive?", "It's cheap.", "no"),
        ("Is it important?", "It's crucial.", "yes"),
        ("Is it different?", "It's the same.", "no"),
        ("Was the launch a success?", "It was a disaster.", "no"),
        ("It isn't safe, is it?", "It's dangerous.", "no"),
        ("Do you think it isn't safe?", "It's dangerous.", "yes"),
        ("Is it fair to say that the team is weak?", "It's strong.", "no"),
        ("Do you have children?", "I have two daughters.", "yes"),
        ("Do you eat meat?", "I'm a vegetarian.", "no"),
        ("Is the shop open?", "Zxqv blorp wug.", "uncertain"),
        ("Is the shop open?", "The table is made of oak.", "uncertain"),
        ("Is the shop open?", "", "uncertain"),
        ("Where is the shop?", "It's lovely.", "uncertain"),
        ("How about pizza?", "Sounds great.", "yes"),
    ],
)
def test_replies(nlp, question, reply, expected):
    assert answer(nlp, question, reply)["answer"] == expected


@pytest.mark.parametrize(
    ("expected", "replies"),
    [
        ("yes", ["y", "Y.", "y, please", "k", "+1", "👍🏽", "✔️", "✅✅", "OK", "go ahead"]),
        ("no", ["n", "N.", "n thanks", "👎", "🙅‍♀️", "🚫", "CANCEL", "please stop now!", "quit"]),
        ("no", ["Yes, wait, no.", "yeah no", "don't", "never mind"]),
        ("uncertain", ["x", "n/a", "🤷", "?", "y/n", "Не знаю"]),
        ("uncertain", ["Rather not tell you.", "I choose not to comment on that."]),
    ],
)
def test_letters_signs_and_commands(blank, expected, replies):
    found = {reply: answer(blank, "Shall I renew your pass?", reply)["answer"] for reply in replies}
    assert found == dict.fromkeys(replies, expected)


def test_a_command_accepts_a_question_that_names_it(blank):
    assert answer(blank, "Should I cancel your ticket?", "Cancel!")["answer"] == "yes"
    assert answer(blank, "Should I cancel your ticket?", "Don't cancel it.")["answer"] == "no"


@given(
    st.sampled_from(["Shall I pay now?", "Do you agree?", "Are you insured?", "Is the room warm?"]),
    st.sampled_from([
        "Print the timetable.", "Switch to Italian.", "Dim the lamp.", "My aunt grows roses.",
        "I flew to Oslo in May.", "What would I owe?", "Who sent you?", "Is it reversible?",
        "I'd sooner keep quiet on that.", "That is my affair.", "👍👎", "Yes?",
    ]),
)  # fmt: skip
def test_what_is_no_answer_is_never_a_confident_yes(blank, question, reply):
    exchange = answer(blank, question, reply)
    assert exchange["answer"] != "yes" or exchange["confidence"] < 0.8


def test_intensity_sets_the_strength(nlp):
    stronger = answer(nlp, "Good?", "Superb.")
    assert (stronger["answer"], stronger["strength"]) == ("yes", "strong")
    assert [name.split(".")[1] for name in stronger["pivots"]] == ["a", "a"]
    assert "superb" in stronger["reason"] and "good" in stronger["reason"]
    assert answer(nlp, "Was it great?", "It was decent.")["strength"] == "weak"
    assert answer(nlp, "Was it good?", "It wasn't bad.")["strength"] == "weak"
    assert answer(nlp, "Was it absolutely superb?", "It was okay.")["answer"] == "no"
    assert answer(nlp, "Is it open?", "I have no idea.")["strength"] is None


def test_a_shared_scale_settles_both_senses(nlp):
    assert answer(nlp, "Is the box heavy?", "It's light.")["pivots"] == ["heavy.a.01", "light.a.01"]


@pytest.mark.parametrize(
    ("reply", "is_conditional"),
    [
        ("Yes, if I can find a sitter.", True),
        ("As long as it ends early.", True),
        ("Only if you drive.", True),
        ("Yes, even if it rains.", False),
        ("Yes. Tell me if it moves.", False),
        ("I would love to.", False),
    ],
)
def test_conditions(blank, reply, is_conditional):
    exchange = answer(blank, "Would you like to come to dinner?", reply)
    assert (exchange["answer"], exchange["conditional"]) == ("yes", is_conditional)


def test_a_pair_is_read_as_its_text_is(nlp):
    question, reply = "Was the old hotel clean?", "The little room was filthy."
    assert [answer(nlp, question, reply)] == nlp(f"{question} {reply}")._.iqap_exchanges


def test_pairs_are_taken_as_given(blank):
    bare = answer(blank, "isn't it good", "it is superb")
    assert (bare["answer"], bare["question"], bare["reply_start"]) == ("yes", "isn't it good", 14)
    assert answer(blank, "Ann: Was it good?", "Bob: No.")["answer"] == "no"
    assert answer(blank, "Was it good?", "No. " + "word " * 300_000)["answer"] == "no"
    assert answer(blank, "", "")["answer"] == "uncertain"


def test_pairs_stream(blank):
    endless = ((f"Was room {i} good?", "It was dreadful." if i % 2 else "Yes.") for i in count())
    found = list(islice(answer_pairs(blank, endless), 600))
    assert [each["answer"] for each in found] == ["yes", "no"] * 300
    assert found[-1]["question"] == "Was room 599 good?"


@pytest.mark.parametrize("pair", ["ab", ("Good?",), ("Good?", None), {"q": 1, "r": 2}, 5])
def test_a_bad_pair_is_named(blank, pair):
    with pytest.raises(PsssError, match="Pair 2 is not a question and a reply"):
        list(answer_pairs(blank, [("Good?", "Yes."), pair]))


def test_pairs_need_a_component_that_answers():
    with pytest.raises(PsssError, match="no psss_emotions component"):
        answer_pairs(spacy.blank("en"), [])
    nlp = pipeline(answers="off")
    assert nlp("Was it good? Yes.")._.iqap_exchanges == []
    with pytest.raises(PsssError, match="answers='off'"):
        answer_pairs(nlp, [])
    nlp.add_pipe("psss_emotions", name="second", config={"prefix": "p_", "answers": "paper"})
    (exchange,) = answer_pairs(nlp, [("Was it good?", "It was bad.")], name="second")
    assert "similarity" in exchange["reason"]


def test_the_papers_rule():
    assert [paper_answer(s) for s in (0.1, -0.1, 0.0, None)] == ["yes", "no", *["uncertain"] * 2]


def test_paper_mode_is_the_sign_of_the_similarity(paper, lexicon):
    for reply in ("superb", "dreadful", "mediocre", "lovely"):
        exchange = answer(paper, "Was the hotel good?", f"It was {reply}.")
        similarity = lexicon.similarity(*exchange["pivots"])
        assert exchange["answer"] == paper_answer(similarity)
        assert f"{similarity:+.2f}" in exchange["reason"]


def test_paper_mode_knows_nothing_else(paper):
    assert paper("Did you like it? Nope.")._.iqap_answer == "uncertain"
    assert paper("Is it safe? It isn't safe.")._.iqap_answer == "yes"


@pytest.mark.parametrize("mode", ["learned", "paper"])
def test_overrides_reach_the_answer(mode):
    nlp = pipeline(answers=mode, overrides={"sick": "superb"})
    assert nlp("Was the show good? It was sick.")._.iqap_answer == "yes"


def test_a_lexicon_with_hidden_emotions(lexicon, tmp_path):
    orientations = lexicon.arrays["orientations"]
    emotions = np.stack([orientations, -orientations, 0 * orientations], axis=1).clip(0)
    meta = lexicon.meta | {"emotion_names": ["high", "low", "middle"]}
    arrays = lexicon.arrays | {"emotions": emotions, "vectors": emotions.astype(np.float32)}
    Lexicon(meta, arrays).to_disk(tmp_path)
    doc = pipeline(lexicon=str(tmp_path))(
        "Was it good? It was dreadful.\nDo you like jazz? I listen to it every day."
    )
    assert [exchange["answer"] for exchange in doc._.iqap_exchanges] == ["no", "yes"]
