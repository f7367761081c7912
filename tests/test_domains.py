"""Against the real spacy-wordnet, which pins an old NLTK and so has an environment of its own."""

import pytest
import spacy

pytest.importorskip("spacy_wordnet.wordnet_annotator", reason="needs the [wordnet] extra")

from nltk.corpus import wordnet


def pipeline(**config):
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("spacy_wordnet")
    nlp.add_pipe("psss_emotions", config=config)
    return nlp


def test_domains_steer_the_choice():
    text = "They looked at the bank."
    senses = [pipeline(domains=[domain])(text)[4]._.sense for domain in ("economy", "geology")]
    assert "financial" in wordnet.synset(senses[0]).definition()
    assert "land" in wordnet.synset(senses[1]).definition()


@pytest.mark.parametrize("domains", [[], ["economy"]])
def test_each_sense_is_one_of_its_synsets(domains):
    doc = pipeline(domains=domains)(
        "The cool new banks quickly offered excellent loans to poor people."
    )
    chosen = [token for token in doc if token._.sense]
    assert len(chosen) >= 7
    assert all(wordnet.synset(token._.sense) in token._.wordnet.synsets() for token in chosen)


def test_an_unknown_domain_is_refused():
    with pytest.raises(ValueError, match="finanse"):
        pipeline(domains=["finanse"])("The bank.")


def test_spacy_wordnet_must_come_first():
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config={"domains": ["economy"]})
    with pytest.raises(ValueError, match="spacy-wordnet earlier"):
        nlp("The bank.")
