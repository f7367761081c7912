"""Values survive every way that spaCy copies, saves, slices and joins a Doc."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from spacy_psss import PsssError
from spacy_psss.doc import blocks

SENTENCES = [
    "The film was good.",
    "The film wasn't good.",
    "It was not a very good film.",
    "It was cool and dry.",
    "It was cool to see.",
    "I am fed up with the film.",
    "Good.",
    "We loved the mean old cat 😍.",
]
TEXTS = ["Was the hotel good? It was dreadful.", "", *SENTENCES, " ".join(SENTENCES)]


def token_values(tokens):
    names = ("sense", "emotions", "emotion", "emotion_in_context", "orientation", "negated")
    return [(token.text, *(token._.get(name) for name in names)) for token in tokens]


def values(doc):
    return token_values(doc), doc._.emotions, doc._.tones, doc._.opinions, doc._.iqap_exchanges


def through_doc_bin(doc):
    content = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    return next(DocBin().from_bytes(content).get_docs(spacy.blank("en").vocab))


COPIES = {
    "DocBin": through_doc_bin,
    "bytes": lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
    "pickle": lambda doc: pickle.loads(pickle.dumps(doc)),
    "copy": lambda doc: doc.copy(),
    "as_doc": lambda doc: doc[:].as_doc(copy_user_data=True),
    "from_docs": lambda doc: Doc.from_docs([doc]),
}


@pytest.mark.parametrize("way", COPIES)
def test_copies(nlp, way):
    for doc in nlp.pipe(filter(None, TEXTS)):
        assert values(COPIES[way](doc)) == values(doc)


def test_all_copies_one_after_the_other(blank):
    doc = copy = blank(" ".join(TEXTS))
    for way in COPIES.values():
        copy = way(copy)
    assert values(copy) == values(doc)


def test_pipe_and_threads(nlp):
    expected = [values(nlp(text)) for text in TEXTS]
    assert [values(doc) for doc in nlp.pipe(TEXTS, batch_size=3)] == expected
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda text: values(nlp(text)), TEXTS * 8)) == expected * 8


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes(tmp_path, method):
    script = tmp_path / "script.py"
    script.write_text(
        f"""
import multiprocessing, spacy, spacy_psss.component
def values(doc):
    return [(t._.sense, t._.emotions, t._.orientation) for t in doc], doc._.iqap_exchanges
if __name__ == "__main__":
    multiprocessing.set_start_method({method!r})
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config={{"overrides": {{"film": "awful"}}}})
    docs = list(nlp.pipe({TEXTS!r}, n_process=2, batch_size=2))
    assert [values(doc) for doc in docs] == [values(nlp(text)) for text in {TEXTS!r}]
    print(docs[0]._.iqap_answer)
""",
        encoding="utf-8",
    )
    assert subprocess.check_output([sys.executable, script], text=True, timeout=120) == "no\n"


@given(st.data())
def test_sentences_cut_from_many_docs_and_joined_keep_their_own_values(blank, data):
    spans = []
    for _ in range(data.draw(st.integers(1, 4))):
        sentences = data.draw(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=4))
        chosen = data.draw(st.integers(0, len(sentences) - 1))
        start = sum(len(sentence) + 1 for sentence in sentences[:chosen])
        spans.append(blank(" ".join(sentences)).char_span(start, start + len(sentences[chosen])))
    joined = Doc.from_docs([span.as_doc(copy_user_data=True) for span in spans])
    assert token_values(joined) == [value for span in spans for value in token_values(span)]


def test_a_word_at_the_place_of_its_twin_keeps_its_own_value(blank):
    first, second = blank("So good good"), blank("not good")
    parts = [span.as_doc(copy_user_data=True) for span in (first[:2], second[1:])]
    assert [token._.negated for token in Doc.from_docs(parts)] == [False, False, True]


def test_a_merge_clears_the_merged_token_alone(nlp):
    doc = nlp("The lovely old hotel was not very clean. Was it cheap? It was expensive.")
    before, exchanges = token_values(doc), doc._.iqap_exchanges
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:4])
    merged = ("lovely old hotel", "", None, "", "", 0.0, False)
    assert token_values(doc) == [before[0], merged, *before[4:]]
    assert doc[:2]._.orientation == 0
    assert doc._.iqap_exchanges == exchanges


def test_a_split_leaves_no_stale_value(blank):
    doc = blank("a wonderful day")
    assert doc._.orientation > 0.5
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[1], ["wonder", "ful"], heads=[doc[0], doc[0]])
    assert [token._.sense for token in doc][1:3] == ["", ""]
    assert doc._.orientation < 0.2


def test_annotating_again_replaces_the_values(blank):
    other = spacy.blank("en", vocab=blank.vocab)
    other.add_pipe("psss_emotions", config={"overrides": {"good": "awful"}})
    doc = blank("good")
    assert doc[0]._.orientation > 0
    assert other(doc)[0]._.orientation < 0
    assert len(doc.user_data) == 1


def test_a_doc_from_a_newer_release_is_refused(blank):
    doc = blank("good")
    next(iter(doc.user_data.values()))["format"] = blocks.FORMAT_VERSION + 1
    with pytest.raises(PsssError, match="newer"):
        doc[0]._.get("sense")
