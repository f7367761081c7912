"""Files as each released format wrote them. Never write them again: add a folder for a new one."""

from pathlib import Path

import pytest
from spacy.tokens import DocBin

import spacy_psss
from spacy_psss.training.counts import USES, CountTable
from spacy_psss.wordnet.glossary import load_glossary

pytestmark = pytest.mark.parametrize(
    "folder", sorted(Path(__file__).with_name("stored").iterdir()), ids=lambda folder: folder.name
)


def test_lexicon(folder):
    lexicon = spacy_psss.load(folder / "lexicon")
    assert lexicon.emotions("gorgeous.a.01")["love"] == lexicon.intensity("gorgeous") == 0.8
    assert lexicon.orientation("blerg") == -0.5
    assert lexicon.evidence("gorgeous") == {"count": 4, "ratings": {1: 0.25, 5: 0.75}}


def test_counts(folder):
    table = CountTable.from_disk(folder / "counts.npz")
    assert table.words == ["blerg"]
    assert table.dense(USES)[[load_glossary().ids["gorgeous.a.01"], -1]].tolist() == [
        [0, 1],
        [1, 0],
    ]


def test_docs(folder, blank):
    (doc,) = DocBin().from_disk(folder / "docs.spacy").get_docs(blank.vocab)
    asked, denied = doc[2], doc[-2]
    assert (asked._.sense, asked._.emotion, asked._.orientation) == ("gorgeous.a.01", "love", 0.8)
    assert denied._.negated and denied._.orientation == pytest.approx(-0.41, abs=0.01)
    assert [(e["question"], e["answer"]) for e in doc._.iqap_exchanges] == [
        ("Was it gorgeous?", "no")
    ]
