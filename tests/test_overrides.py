import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_psss import PsssError
from spacy_psss.annotate.annotator import Annotator
from spacy_psss.annotate.tokens import PADDING
from spacy_psss.english.grammar import INSIDE_PHRASE
from spacy_psss.lexicon.emotions import EMOTIONS
from spacy_psss.lexicon.overrides import check_overrides
from spacy_psss.wordnet.inventory import load_inventory

ENGLISH = spacy.blank("en")
KEYS = [
    "side effect", "run small", "can't even", "so so", "zorp blorp", "10/10", ":)", ":D", "@user",
    "a+", "c++", "!!", "1337", "e-mail", "5 stars", "\uff04\uff04\uff04", "🔥🔥", "good", "no",
]  # fmt: skip


@pytest.fixture(scope="module")
def annotator(lexicon):
    return Annotator(lexicon, [[key, -(n + 1) / 100] for n, key in enumerate(KEYS)])


def overridden(annotator, text):
    """The keys that were found in the text."""
    batch = annotator([ENGLISH(text)])
    return [KEYS[-value // 10 - 1] for value in batch.records["orientation"][batch.overridden]]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("The Side Effects came", "side effect"),
        ("a side-effect", "side effect"),
        ("a side\neffect", "side effect"),
        ("It ran small", "run small"),
        ("It runs  small", "run small"),
        ("I can’t even", "can't even"),
        ("It was so so", "so so"),
        ("zorp blorps", "zorp blorp"),
        ("It is 10/10", "10/10"),
        ("It came :D", ":D"),
        ("ask @User", "@user"),
        ("an A+ job", "a+"),
        ("by e-mail", "e-mail"),
        ("It gets 5 stars", "5 stars"),
        ("It costs $$$", "\uff04\uff04\uff04"),
        ("It is 🔥🔥", "🔥🔥"),
        ("so 1337", "1337"),
    ],
)
def test_a_key_is_found_however_it_is_typed(annotator, text, key):
    assert overridden(annotator, text) == [key]


@pytest.mark.parametrize("text", ["4 stars", "zorp glorp", "side. Effect", "9/10", "side", ""])
def test_a_near_miss_is_left_alone(annotator, text):
    assert overridden(annotator, text) == []


@given(st.lists(st.sampled_from(["side", "effect", "so", "zorp", "blorp", "-", "5", "stars"])))
def test_phrases_never_reach_across_docs(annotator, words):
    docs = [ENGLISH(word) for word in words]
    assert not len(annotator(docs).overridden)


def test_a_phrase_counts_once_and_can_be_denied(lexicon):
    batch = Annotator(lexicon, {"awful good luck": 0.8})([ENGLISH("not awful good luck")])
    inside = load_inventory().form(INSIDE_PHRASE)
    assert batch.overridden.tolist() == [PADDING + 1]
    assert batch.records["orientation"][PADDING + 1] < 0
    assert batch.tokens.forms[PADDING + 2 : PADDING + 4].tolist() == [inside, inside]
    assert not batch.records["is_scored"][PADDING + 2 : PADDING + 4].any()


@pytest.mark.parametrize(
    ("key", "value", "orientation", "emotion"),
    [
        ("scary", -0.3, -300, "fear"),
        ("scary", 0.6, 600, "joy"),
        ("zorp", {"anger": 0.7, "fear": 0.1, "surprise": 0.2}, -800, "anger"),
    ],
)
def test_numbers_and_emotions_as_values(lexicon, key, value, orientation, emotion):
    record = Annotator(lexicon, {key: value})([ENGLISH(key)]).records[PADDING]
    assert (record["orientation"], EMOTIONS[record["emotions"].argmax()]) == (orientation, emotion)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({":)": 1}, "list of pairs"),
        ({"cold.a.01": {"joy": 1}}, "list of pairs"),
        ([["$$$", -1]], "uff04"),
        ({"good": 3.1}, "divide VADER's by 4"),
        ({"good": float("nan")}, "from -1 to 1"),
        ({"good": True}, "from -1 to 1"),
        ({"good": {"joy": -1}}, "from 0 to 1"),
        ({"good": {"glee": 1}}, "not one of the emotions"),
        ({" ": 1}, "must be text"),
        (["ok", "no"], "pairs"),
    ],
)
def test_bad_overrides_are_refused(lexicon, setting, message):
    with pytest.raises(PsssError, match=message):
        check_overrides(setting)
        Annotator(lexicon, setting)


@pytest.mark.parametrize(
    ("tag", "sign"), [("WorstServiceEver", -1), ("NotHappy", -1), ("so_happy", 1), ("BESTDay24", 1)]
)
def test_a_hashtag_is_read_as_its_words(lexicon, tag, sign):
    batch = Annotator(lexicon)([ENGLISH("Hi"), ENGLISH(f"#{tag}")])
    record = batch.records[batch.tokens.bounds[1][0] + 1]
    assert record["orientation"] * sign > 200
    assert (record["emotions"].argmax() >= EMOTIONS.index("interest")) == (sign > 0)
