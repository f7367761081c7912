"""Uses of spaCy that must work or raise, and never give a wrong value."""

import subprocess
import sys

import pytest
import shop
import spacy
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

import spacy_psss
from spacy_psss import PsssError

TEXT = "They have terrible service. Was the food good? It was not good."


def test_a_doc_with_no_values_raises(blank):
    doc = blank(TEXT)
    for bare in (blank.make_doc(TEXT), doc[:].as_doc(), *DocBin(docs=[doc]).get_docs(blank.vocab)):
        for item, name in (
            (bare, "emotions"),
            (bare, "iqap_answer"),
            (bare[:2], "orientation"),
            (bare[0], "sense"),
        ):
            with pytest.raises(PsssError, match="no emotions.*copy_user_data=True"):
                item._.get(name)
        assert blank(bare)._.orientation == doc._.orientation


def test_an_assigned_value_reads_back_until_the_doc_is_annotated_again(blank):
    doc = blank(TEXT)
    before = doc._.orientation, doc[2]._.emotion, doc[:3]._.tone
    doc._.orientation, doc[2]._.emotion, doc[:3]._.tone = 0.25, "joy", "neutral"
    (saved,) = DocBin(store_user_data=True, docs=[doc]).get_docs(blank.vocab)
    assert (saved._.orientation, saved[2]._.emotion, saved[:3]._.tone) == (0.25, "joy", "neutral")
    assert doc[1]._.emotion == "" and doc[:4]._.tone == "negative"
    blank(doc)
    assert (doc._.orientation, doc[2]._.emotion, doc[:3]._.tone) == before


@pytest.mark.parametrize("names", [["orientation"], ["orientation", "tones", "opinions"]])
def test_json_keeps_the_attributes_that_it_was_given(blank, names):
    doc = blank(TEXT)
    restored = Doc(blank.vocab).from_json(doc.to_json(underscore=names))
    assert [restored._.get(name) for name in names] == [doc._.get(name) for name in names]


@pytest.mark.parametrize("context", ["learned", "rules"])
def test_a_merged_token_is_read_by_its_words(tagged, context):
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("merge_noun_chunks")
    nlp.add_pipe("psss_emotions", config={"context": context})
    doc, apart = nlp(TEXT), nlp(TEXT, disable=["merge_noun_chunks"])
    assert doc[2].text == "terrible service" and doc[2]._.orientation < -0.5
    assert doc[2]._.sense == apart[2]._.sense
    assert doc[:4]._.orientation == pytest.approx(apart[:5]._.orientation, abs=0.06)
    assert doc[-2]._.negator == doc[-3] and doc._.iqap_answer == "no"


def test_a_doc_on_a_bare_vocabulary(blank):
    doc = blank(TEXT)
    words, spaces = [t.text for t in doc], [bool(t.whitespace_) for t in doc]
    bare = blank.get_pipe("psss_emotions")(Doc(Vocab(), words, spaces))
    assert (bare._.orientation, bare._.iqap_answer) == (doc._.orientation, "no")


@pytest.mark.parametrize("has_origin", [True, False])
def test_load_can_name_another_lexicon(blank, tmp_path, has_origin):
    spacy_psss.train(shop.reviews(300)).to_disk(tmp_path / "shop")
    blank.to_disk(tmp_path / "pipeline")
    if not has_origin:
        (tmp_path / "pipeline" / "psss_emotions" / "origin.json").unlink()

    def load(folder):
        setting = {"components.psss_emotions.lexicon": str(tmp_path / folder)}
        return spacy.load(tmp_path / "pipeline", config=setting)

    assert load("shop")("so zorpy")[1]._.emotion == "joy"
    with pytest.raises(PsssError, match="missing"):
        load("nowhere")


def test_two_components_with_one_prefix_cannot_both_run():
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions")
    nlp.add_pipe("psss_emotions", name="second", config={"overrides": {"good": "awful"}})
    with pytest.raises(PsssError, match="same prefix"):
        nlp("good")
    with nlp.select_pipes(disable="psss_emotions"):
        assert nlp("good")._.orientation < 0


def test_other_code_keeps_a_new_attribute_name():
    code = (
        "import spacy; spacy.tokens.Doc.set_extension('tone', default='theirs');"
        "nlp = spacy.blank('en'); nlp.add_pipe('psss_emotions'); doc = nlp.make_doc('Superb.');"
        "doc._.tone = 'mine'; print(nlp(doc)._.tone, doc[:]._.tone)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout == "mine positive\n" and "Doc._.tone" in result.stderr


def test_a_slice_that_was_read_carries_only_its_own_values(blank):
    doc = blank("The soup was not good. " * 1000)
    part = doc[6:12].as_doc(copy_user_data=True)
    assert len(part.to_bytes()) < 10 * len(doc)
    assert part._.opinions and part._.tones == doc[6:12]._.tones and part[4]._.negator == part[3]
    assert len(part.to_bytes()) < 2500
