"""Finding exchanges in a Doc, and keeping them on it."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_psss import answer_pairs

GOOD = ("Was it good?", "It was superb.")
PIECES = [
    *"Was it good ? ? ? It was not bad . . , -- ... ! ( ) \" ' : Q: A: A. Q. ): or right".split(),  # noqa: SIM905
    *["\n", "\n\n", "  ", "\u200b", "uh-huh", "no", "the same", "fed up", "👍", "you know", "I"],
    *["0:03", "\nAnn Lee 0:03\n", "\n\n2\n00:00:01,000 --> 00:00:03,000\n", "\n[00:12] ", "Thanks"],
]
messy_texts = st.builds(
    str.join, st.sampled_from([" ", " ", ""]), st.lists(st.sampled_from(PIECES), max_size=40)
)
DIALOGUES = [
    "Do you like jazz? I play the piano.",
    "Was the food good? It was delicious. Was the room nice? It was horrible.",
    "A: Will you come?\nB: If I can get away from work, which looks harder with every day.",
    "No question here.",
    "Is it open? I don't know. It was last week.",
]


def subtitles(*cues):
    return "".join(
        f"{i}\n00:00:0{i},000 --> 00:00:0{i},900\n{cue}\n\n" for i, cue in enumerate(cues, 1)
    )


def pairs(doc):
    return [(exchange["question"], exchange["reply"]) for exchange in doc._.iqap_exchanges]


@pytest.mark.parametrize(
    "text",
    [
        "We stayed a week. Was it good? It was superb.",
        "Q: Was it good? A: It was superb.",
        "Q. Was it good?\nA. It was superb.\nQ. Thank you.",
        "ann: Was it good?\nbob: It was superb.\nann: Fine.",
        "Speaker 1: Was it good?\r\nSpeaker 2: It was superb.\r\n",
        "[00:12] Dr. Lee: Was it good?\n[00:15] Mary Ann Cole: It was superb.",
        "ANN (host): Was it good? BOB (on the phone): It was superb.",
        "Ann: Was it good? I heard mixed things.\nAnn: Tell me.\nBob: It was superb.",
        "Ann: Where did you go? Was it good?\nBob: It was superb.",
        "Ann Lee  0:03\nWas it good?\n\nBob Ray  0:05\nIt was superb.\n\nAnn Lee  0:09\nFine.",
        "Ann Lee (00:03):\nWas it good?\nBob (00:05):\nIt was superb.",
        "[Ann] 10:03:22\r\nWas it good?\r\n\r\n[Bob] 10:03:25\r\nIt was superb.\r\n",
        "00:03 Speaker 1\nWas it good?\n00:05 Speaker 2\nIt was superb.",
        "ann — Today at 9:03 AM\nWas it good?\nbob — Today at 9:04 AM\nIt was superb.",
        "Ann Lee\n00:03\nWas it good?\nBob Ray\n00:05\nIt was superb.",
        "0:0:3.1 --> 0:0:5.0\nAnn\nWas it good?\n0:0:5.0 --> 0:0:7.2\nBob\nIt was superb.",
        "0:03\nWas it good?\n0:05\nIt was superb.\n0:07\nFine.",
        "[00:03] Was it good?\n[00:05] It was superb.\n[00:07] Fine.",
        "[1/2/24, 10:03:01] Ann: Was it good?\n[1/2/24, 10:03:09] Bob: It was superb.",
        subtitles("Hello.", "Was it good?", "It was superb.", "Fine."),
        subtitles("- Was it good?\n- It was superb.", "Fine."),
        "WEBVTT\n\n" + subtitles("Ann Lee: Was it good?", "Bob: It was superb.", "Ann Lee: Fine."),
        "- Was it good?\n- It was superb.\n- Fine.",
        "“Was it good?” she asked. “It was superb.” He left.",
        "Was it good?\n\nIt was superb.\n\nWe left on Monday.",
        "Was it good? It was superb. What did it cost? Ten pounds.",
    ],
)
def test_layouts(nlp, text):
    assert pairs(nlp(text)) == [GOOD]


@pytest.mark.parametrize(
    "question",
    [
        "It was good, wasn't it?",
        "It was good. Wasn't it?",
        "It was good, right?",
        "It was good, huh?",
        "It was good!?",
        "What, you found it good?",
        "Why, was it good?",
        "Wasn’t it good?!",
        "You found it good?",
        "So, uh, John, was it good?",
        "When you were there, was it good?",
        "When you were there was it good?",
        "What do you think, was it good?",
        "Was it... good?",
        "Was it good or not?",
        "Was any room or meal good?",
    ],
)
def test_yes_no_questions(nlp, question):
    doc = nlp(f"{question} It was superb.")
    assert pairs(doc) == [(question, "It was superb.")]
    assert doc._.iqap_answer == "yes"


@pytest.mark.parametrize(
    "text",
    [
        "How good was it? It was superb.",
        "And in which hotel did you stay? It was superb.",
        "What was it like, do you think? It was superb.",
        "Can you tell me what it was like? It was superb.",
        "You paid how much? It was cheap.",
        "The acting? Superb.",
        "Why, I ask you, was it made? It was dreadful.",
        "Huh? It was superb.",
        "Do you want tea or coffee? Tea is fine.",
        "Was it good? Or was it bad? It was bad.",
        "Was it good? Where did you eat? It was superb.",
        "It was odd, you know? We left.",
        "His daughter (or is she?) was superb.",
        'He keeps asking "Is it good?" and never listens.',
        "A: Hello.\nB: Was it good? I thought it was superb.",
        "Could you please resend the link? The old one has expired.",
        "Can you move my booking?\n\nKind regards,\nJo",
        "Dear Sir,\nIs the flat still free? I am a quiet tenant.\nYours faithfully,\nJo Bell",
        "Would you believe that? The lift broke again.",
        "Is it just me? The seats have shrunk.",
        "Could it get any worse? The soup was cold.",
        "Need I say more? Stay away.",
        "Was it good?\n",
        "?",
    ],
)
def test_no_exchange(nlp, text):
    doc = nlp(text)
    assert doc._.iqap_exchanges == [] and doc._.iqap_answer is None


def test_a_sentence_runs_on_into_the_next_subtitle(blank):
    doc = blank(
        subtitles("Was the room", "clean?", "It was", "filthy.", "Why did you", "stay?", "Oh.")
    )
    (exchange,) = doc._.iqap_exchanges
    assert exchange["question"].startswith("Was") and exchange["reply"].endswith("filthy.")
    assert exchange["answer"] == "no"


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("Ann: Is it late?\nBob:\nAround 10:30\nI think.", "Around 10:30\nI think."),
        ("Did it start late?\n10:30 at night.", "10:30 at night."),
        ("Could you please wait? No, I must go.", "No, I must go."),
        ("A: Could you please wait?\nB: I must go.", "I must go."),
        ("Would you like a lift? Thanks, I'd love one.", "Thanks, I'd love one."),
        ("Can you believe her story? Not a word of it.", "Not a word of it."),
    ],
)
def test_replies_that_only_look_like_something_else(blank, text, reply):
    assert [found for _, found in pairs(blank(text))] == [reply]


def test_a_reply_may_ask_back(blank):
    doc = blank("A: Do you like it?\nB: I love it. Do you?\nA: Not really.")
    assert pairs(doc) == [("Do you like it?", "I love it. Do you?"), ("Do you?", "Not really.")]
    assert [exchange["answer"] for exchange in doc._.iqap_exchanges] == ["yes", "no"]
    retort = blank("Was it good? Are you kidding? It was superb.")
    assert pairs(retort) == [("Was it good?", "Are you kidding? It was superb.")]


@pytest.mark.parametrize("text", ["Was it good? Terrible: we left.", "A: Good?\nB: Terrible: ugh."])
def test_a_remark_before_a_colon_is_no_speaker(blank, text):
    (exchange,) = blank(text)._.iqap_exchanges
    assert exchange["reply"].startswith("Terrible") and exchange["answer"] == "no"


@given(messy_texts)
def test_exchanges_are_well_formed(blank, text):
    exchanges = blank(text)._.iqap_exchanges
    assert json.loads(json.dumps(exchanges)) == exchanges
    for each in exchanges:
        assert text[each["question_start"] : each["question_end"]] == each["question"]
        assert text[each["reply_start"] : each["reply_end"]] == each["reply"]
        assert each["question_end"] <= each["reply_start"] < each["reply_end"]
        assert (each["strength"] is None) == (each["answer"] == "uncertain")
        assert 0 <= each["confidence"] <= 1 and each["reason"].endswith(".")


@given(st.lists(st.tuples(messy_texts, messy_texts), max_size=4))
def test_every_pair_gets_an_exchange_whatever_its_batch(blank, given_pairs):
    together = list(answer_pairs(blank, given_pairs))
    assert [(each["question"], each["reply"]) for each in together] == given_pairs
    assert together == [next(answer_pairs(blank, [pair])) for pair in given_pairs]


@given(st.lists(messy_texts | st.sampled_from(DIALOGUES), max_size=8))
def test_results_do_not_depend_on_the_batch(blank, texts):
    alone = [blank(text)._.iqap_exchanges for text in texts]
    assert [doc._.iqap_exchanges for doc in blank.pipe(texts)] == alone


def test_threads(blank):
    expected = [blank(text)._.iqap_exchanges for text in DIALOGUES]
    with ThreadPoolExecutor(8) as pool:
        found = pool.map(lambda text: blank(text)._.iqap_exchanges, DIALOGUES * 20)
    assert list(found) == expected * 20


def test_docs_of_other_vocabularies_share_a_batch(blank):
    docs = [spacy.blank("en")(f"Was the {word} good? Yes.") for word in ("zorbik", "quenlo")]
    found = [pairs(doc) for doc in blank.get_pipe("psss_emotions").pipe(docs)]
    assert found == [[("Was the zorbik good?", "Yes.")], [("Was the quenlo good?", "Yes.")]]


def test_a_doc_of_many_exchanges(blank):
    exchanges = blank("Do you like jazz? I never listen to it. " * 700)._.iqap_exchanges
    assert len(exchanges) == 700
    assert len({(each["answer"], each["confidence"]) for each in exchanges[1:-1]}) == 1


def test_a_slice_keeps_only_its_whole_exchanges(blank):
    doc = blank("Was the food good? It was delicious. Was the room nice? It was horrible.")
    first, second = (span.as_doc(copy_user_data=True) for span in (doc[:9], doc[9:]))
    assert (first._.iqap_answer, second._.iqap_answer) == ("yes", "no")
    assert [each["question_start"] for each in second._.iqap_exchanges] == [0]
    assert doc[:7].as_doc(copy_user_data=True)._.iqap_exchanges == []
    assert Doc.from_docs([first, second])._.iqap_exchanges == doc._.iqap_exchanges
    assert pairs(Doc.from_docs([second, first, second])) == pairs(doc)[::-1] + pairs(doc)[1:]


def test_a_question_joined_to_another_reply_has_no_stale_answer(blank):
    question = blank("Was it good? It was great.")[:4].as_doc(copy_user_data=True)
    joined = Doc.from_docs([question, blank("It was awful.")])
    assert joined._.iqap_answer is None
    assert blank(joined)._.iqap_answer == "no"


def test_a_merge_inside_an_exchange_keeps_it(blank):
    doc = blank("Was the hotel good? It was dreadful.")
    before = doc._.iqap_exchanges
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    assert doc._.iqap_exchanges == before


def test_annotating_again_replaces_exchanges(blank):
    doc = blank(blank("Was it good? Nope."))
    assert len(doc._.iqap_exchanges) == 1
    for mode, expected in (("paper", "uncertain"), ("off", None)):
        other = spacy.blank("en")
        assert (
            other.add_pipe("psss_emotions", config={"answers": mode})(doc)._.iqap_answer == expected
        )


def test_praise_for_the_question_is_no_yes(blank):
    assert blank("Was it good? That's a good question. I hated it.")._.iqap_answer == "no"
