import subprocess
import sys

import pytest
import spacy
from spacy.matcher import Matcher
from spacy.tokens import Doc, Token

from spacy_psss import PsssError
from spacy_psss.wordnet.inventory import load_inventory

TEXT = "Was the hotel good? It was dreadful."


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config=config)
    return nlp


def test_the_main_job(nlp, lexicon):
    doc = nlp(TEXT)
    dreadful, the = doc[-2], doc[1]
    assert doc._.iqap_answer == "no"
    assert dreadful._.sense in lexicon.senses("dreadful")
    assert dreadful._.emotions == lexicon.emotions(dreadful._.sense)
    assert tuple(dreadful._.emotions) == lexicon.emotion_names
    assert dreadful._.emotion in ("disgust", "fear")
    assert dreadful._.orientation < -0.5
    assert (the._.sense, the._.emotions, the._.emotion) == ("", None, "")
    assert (the._.orientation, the._.negated) == (0.0, False)
    assert doc._.orientation < 0


def test_a_neutral_word_has_a_sense_and_no_leading_emotion(nlp):
    hotel = nlp(TEXT)[2]
    assert (hotel._.sense, hotel._.emotion) == ("hotel.n.01", "")
    assert max(hotel._.emotions.values()) < 0.1


@pytest.mark.parametrize("text", ["", " ", "the of", "?", "\n\n"])
def test_text_with_no_evidence(nlp, lexicon, text):
    doc = nlp(text)
    assert doc._.emotions == dict.fromkeys(lexicon.emotion_names, 0.0)
    assert doc[:]._.orientation == doc._.orientation == 0.0
    assert doc._.iqap_answer is None


def test_doc_values_do_not_grow_with_length(blank):
    once, often = (blank("The meal was lovely, and the bill a shock. " * n) for n in (1, 20))
    assert often._.orientation == pytest.approx(once._.orientation, abs=0.02)
    assert often._.emotions == pytest.approx(once._.emotions, abs=0.02)


def test_a_span_has_its_own_values(nlp):
    doc = nlp("I was terrified. Now I am happy.")
    assert max(doc[:4]._.emotions, key=doc[:4]._.emotions.get) == "fear"
    assert doc[:4]._.orientation < 0 < doc[4:]._.orientation


def test_matcher_patterns(nlp):
    doc = nlp("A superb meal, and a furious waiter.")
    patterns = {
        "superb": {"orientation": {">=": 0.6}},
        "furious": {"emotion": "anger"},
        "waiter": {"sense": "waiter.n.01"},
    }
    for word, pattern in patterns.items():
        matcher = Matcher(nlp.vocab)
        matcher.add("rule", [[{"_": pattern}]])
        assert [span.text for span in matcher(doc, as_spans=True)] == [word]


def test_a_tag_is_evidence_and_no_filter(blank):
    def senses(words, tags):
        return [token._.sense for token in blank(Doc(blank.vocab, words=words, pos=tags))]

    assert ".n." in senses(["book"], ["NOUN"])[0]
    assert ".v." in senses(["book"], ["VERB"])[0]
    assert ".a." in senses(["a", "superb"], ["DET", "NOUN"])[1]


def test_a_name_keeps_its_sense_and_is_not_scored(nlp):
    spain = nlp("We flew to Spain in May.")[3]
    assert (spain._.sense, spain._.emotions) == ("spain.n.01", None)


def test_a_title_is_not_a_row_of_names(nlp):
    assert nlp("Lovely Dress, Terrible Zipper")[3]._.orientation < -0.45


def test_other_languages_are_refused():
    with pytest.raises(PsssError, match="English only"):
        spacy.blank("de").add_pipe("psss_emotions")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"answers": "maybe"}, "learned, transformer, paper, off"),
        ({"lexicon": "no/such/folder"}, "missing"),
        ({"overrides": {"good": "qzxv"}}, "no values for 'qzxv'"),
        ({"overrides": {"good.a.77": None}}, "not the name"),
        ({"overrides": {":)": None}}, "cannot hold the key"),
    ],
)
def test_bad_settings_are_refused_at_initialize_or_on_first_use(config, message):
    with pytest.raises(PsssError, match=message):
        pipeline(**config).initialize()
    with pytest.raises(PsssError, match=message):
        pipeline(**config)("Any text")


def test_domains_name_the_extra_that_they_need(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy_wordnet.wordnet_domains", None)
    with pytest.raises(PsssError, match=r"\[wordnet\] extra"):
        pipeline(domains=["finance"])


def test_another_plugin_keeps_its_attribute():
    Token.set_extension("theirs_sense", default="kept")
    with pytest.raises(PsssError, match="prefix"):
        pipeline(prefix="theirs_")
    assert spacy.blank("en")("word")[0]._.theirs_sense == "kept"


def test_overrides(blank, lexicon):
    nlp = pipeline(overrides={"Sick": "superb", "kill": None, "zorp": "awful", "cold.a.01": "love"})
    assert nlp("That solo was sick")[3]._.emotions == lexicon.emotions("superb")
    assert nlp("That solo was not sick")[4]._.orientation < 0
    assert nlp("We killed the process")[1]._.orientation == 0
    assert nlp("what a zorp day")[2]._.orientation < -0.5
    assert nlp("The water is cold")[3]._.emotion == "love"
    assert nlp("He is ill")[2]._.orientation < 0, "a synonym is not overridden"
    assert blank("That solo was sick")[3]._.orientation < 0, "nor is another pipeline"


def test_the_entry_point_imports_next_to_nothing():
    code = "import sys, spacy_psss.component; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    ours = sorted(module for module in modules if module.startswith("spacy_psss"))
    assert ours == [
        "spacy_psss",
        "spacy_psss.batching",
        "spacy_psss.component",
        "spacy_psss.errors",
    ]


def test_a_running_pipeline_needs_only_spacy_and_numpy():
    code = (
        "import sys, spacy, spacy_psss.component; nlp = spacy.blank('en');"
        "before = set(sys.modules); nlp.add_pipe('psss_emotions');"
        f"doc = nlp({TEXT!r}); doc._.iqap_answer, doc[2]._.sense, doc._.emotions;"
        "print(*set(sys.modules) - before)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    allowed = {"spacy_psss", "spacy", "numpy", *sys.stdlib_module_names}
    assert {module.split(".")[0] for module in modules} <= allowed
    assert not [
        m for m in modules if m.split(".")[1:2] in (["training"], ["evaluation"], ["display"])
    ]


def test_a_word_that_the_rules_need_and_the_inventory_lacks_is_named():
    with pytest.raises(PsssError, match="lacks 'zorpish'"):
        load_inventory().mask(["not", "zorpish"])
