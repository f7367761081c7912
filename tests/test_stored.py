"""Files as each released format wrote them. Never write them again: add a folder for a new one."""

from pathlib import Path

import pytest
import shop
import spacy
from spacy.tokens import DocBin

import spacy_psss
from spacy_psss.doc.store import annotations
from spacy_psss.reading import reviews_from_pairs
from spacy_psss.training.config import read_config
from spacy_psss.training.corpus import Corpus
from spacy_psss.training.counting import count_shard
from spacy_psss.training.counts import USES, CountTable
from spacy_psss.training.sample import ALL_KEYS
from spacy_psss.training.train import run_training
from spacy_psss.wordnet.glossary import load_glossary

STORED = Path(__file__).with_name("stored")


def each_with(name):
    folders = [path.parent for path in sorted(STORED.glob(f"*/{name}"))]
    return pytest.mark.parametrize("folder", folders, ids=lambda folder: folder.name)


@each_with("lexicon")
def test_lexicon(folder):
    lexicon = spacy_psss.load(folder / "lexicon")
    assert lexicon.emotions("gorgeous.a.01")["love"] == lexicon.intensity("gorgeous") == 0.8
    assert lexicon.orientation("blerg") == -0.5
    assert lexicon.evidence("gorgeous") == {"count": 4, "ratings": {1: 0.25, 5: 0.75}}


@each_with("counts.npz")
def test_counts(folder):
    table = CountTable.from_disk(folder / "counts.npz")
    assert table.words == ["blerg"]
    assert table.dense(USES)[[load_glossary().ids["gorgeous.a.01"], -1]].tolist() == [
        [0, 1],
        [1, 0],
    ]


def test_leans_and_tones_of_format_2():
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config={"lexicon": str(STORED / "2/lexicon"), "context": "rules"})
    doc = nlp("Runs small")
    assert annotations(doc).leans == [-1.0, -1.5]
    assert doc._.orientation == pytest.approx(-0.529, abs=0.001)
    assert doc._.tones["negative"] == pytest.approx(0.746, abs=0.001)


def test_the_sample_of_format_2():
    stored = CountTable.from_disk(STORED / "2/counts.npz").sample
    fresh = count_shard([("Gorgeous fit", 5.0), ("blerg", 1.0)], ALL_KEYS).sample
    assert {k: v.terms for k, v in stored.items()} == {k: v.terms for k, v in fresh.items()}


@each_with("counts.npz")
def test_they_still_train(folder):
    counts = {"old": CountTable.from_disk(folder / "counts.npz")}
    corpus = Corpus(reviews_from_pairs(shop.reviews(100)), counts=counts)
    lexicon = run_training(corpus, read_config("default"), folder / "lexicon").lexicon
    assert lexicon.meta["corpus"]["reviews"] == 102 and lexicon.orientation("zorpy") > 0


def test_docs_of_format_2(blank):
    (doc,) = DocBin().from_disk(STORED / "2/docs.spacy").get_docs(blank.vocab)
    assert (doc[-2]._.orientation, doc[-2]._.emotion_in_context) == (-0.714, "sadness")
    assert doc._.tones["negative"] == pytest.approx(0.695, abs=0.001)
    assert [(x["opinion"], x["topic"]) for x in doc._.opinions] == [("not gorgeous", "dress")]
    assert doc._.iqap_answer == "no"


def test_docs_of_format_1(blank):
    (doc,) = DocBin().from_disk(STORED / "1/docs.spacy").get_docs(blank.vocab)
    assert doc._.orientation == pytest.approx(0.032819, abs=1e-6) and doc._.opinions == []
    assert (doc._.emotions["disgust"], doc._.emotions["love"]) == (0.261035, 0.294118)
    asked, denied = doc[2], doc[-2]
    assert (asked._.sense, asked._.emotion, asked._.orientation) == ("gorgeous.a.01", "love", 0.8)
    assert denied._.negated and denied._.orientation == pytest.approx(-0.41, abs=0.01)
    assert [(e["question"], e["answer"]) for e in doc._.iqap_exchanges] == [
        ("Was it gorgeous?", "no")
    ]
