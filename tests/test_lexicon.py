import io
import json
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spacy_psss
from spacy_psss.errors import LexiconError, PsssError
from spacy_psss.lexicon.emotions import EMOTIONS
from spacy_psss.storage import DATA, NEWEST_FORMATS

WORDS = ["good", "bad", "superb", "table", "fed up", "Happier", "unwatchable", "😡", "cool.a.06"]


def test_senses_and_glosses(lexicon):
    assert lexicon.senses("cool", pos="ADJ") == [f"cool.a.0{n}" for n in range(1, 7)]
    assert lexicon.senses("GEESE")[0] == "goose.n.01"
    assert "fashionable" in lexicon.gloss("cool.a.06")
    assert lexicon.senses("qzxv") == []


@pytest.mark.parametrize("method", ["emotions", "orientation", "intensity", "evidence"])
@pytest.mark.parametrize("word", ["qzxv", "the", "", "cool.a.99"])
def test_unknown_words(lexicon, method, word):
    assert getattr(lexicon, method)(word) is None


def test_pos_selects_the_senses(lexicon):
    assert (
        lexicon.orientation("kind", pos="ADJ") > 0.3 > abs(lexicon.orientation("kind", pos="NOUN"))
    )
    assert lexicon.orientation("superb", pos="VERB") is None
    with pytest.raises(PsssError, match="pos must be"):
        lexicon.orientation("kind", pos="THING")


@pytest.mark.parametrize(
    "scale", [("good", "great", "superb"), ("bad", "atrocious"), ("warm", "hot", "scorching")]
)
def test_intensity_ranks_a_scale(lexicon, scale):
    assert tuple(sorted(scale, key=lexicon.intensity)) == scale


def test_the_papers_example(lexicon):
    ss = lexicon.similarity
    assert ss("excellent", "superior") > ss("excellent", "good") > 0 >= ss("good", "bad")
    assert ss("good", "qzxv") is None


@given(st.sampled_from(WORDS), st.sampled_from(WORDS))
def test_similarity_is_symmetric_and_bounded(lexicon, x, y):
    assert lexicon.similarity(x, y) == pytest.approx(lexicon.similarity(y, x))
    assert -2 <= lexicon.similarity(x, y) <= 2


def test_most_similar_words_share_the_feeling(lexicon):
    found = lexicon.most_similar("furious", n=8)
    words = [word for word, _ in found]
    assert len(set(words)) == 8 and not {"furious", "furiously"} & set(words)
    assert [score for _, score in found] == sorted((score for _, score in found), reverse=True)
    assert all(lexicon.emotions(word)["anger"] > 0.4 for word in words)
    assert lexicon.most_similar("table") == lexicon.most_similar("qzxv") == []


@pytest.mark.parametrize("emotion", EMOTIONS)
def test_top_words_lead_with_their_emotion(lexicon, emotion):
    for word, score in lexicon.top_words(emotion, n=5):
        assert score == pytest.approx(max(lexicon.emotions(word).values()), abs=0.002)


def test_evidence(lexicon):
    evidence = lexicon.evidence("awful")
    assert evidence["count"] > 1000
    assert sum(evidence["ratings"].values()) == pytest.approx(1)
    assert evidence["ratings"][1] > 5 * evidence["ratings"][5]


def test_ratings_moved_the_prior_and_left_topics_alone(lexicon):
    prior = spacy_psss.load(DATA / "prior")
    assert lexicon.orientation("wooden.a.02") < prior.orientation("wooden.a.02") - 0.1
    assert all(abs(lexicon.orientation(word)) < 0.1 for word in ("plot", "minute", "script"))
    assert lexicon.orientation("tragic") < -0.5


def test_saving_keeps_everything(lexicon, tmp_path):
    lexicon.to_disk(tmp_path / "new" / "folder")
    loaded = spacy_psss.load(tmp_path / "new" / "folder")
    assert loaded.to_bytes() == lexicon.to_bytes()
    assert loaded.meta["corpus"]["reviews"] > 150_000
    assert loaded.meta["config"]["model"]["@models"] == "psss.agreed_bhem.v1"


def test_saving_never_touches_another_folder(lexicon, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(LexiconError, match="other files"):
        lexicon.to_disk(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def rewritten(content, name, replacement):
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(buffer, "w") as new:
        for member in old.namelist():
            if member != name or replacement is not None:
                new.writestr(member, replacement if member == name else old.read(member))
    return buffer.getvalue()


def pickled_array():
    buffer = io.BytesIO()
    np.save(buffer, np.array([{}], dtype=object))
    return buffer.getvalue()


NEWER = json.dumps({"kind": "lexicon", "format": NEWEST_FORMATS["lexicon"] + 1})
FAULTS = {
    "empty": (lambda content: b"", "damaged"),
    "cut short": (lambda content: content[:-100], "damaged"),
    "flipped": (lambda content: content[:90_000] + b"\0\1\2\3" + content[90_004:], "damaged"),
    "no array": (lambda content: rewritten(content, "emotions.npy", None), "damaged"),
    "pickle": (lambda content: rewritten(content, "emotions.npy", pickled_array()), "damaged"),
    "newer": (lambda content: rewritten(content, "header.json", NEWER), "newer"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_file_says_what_is_wrong(tmp_path, fault):
    spoil, message = FAULTS[fault]
    (tmp_path / "lexicon.npz").write_bytes(spoil((DATA / "lexicon" / "lexicon.npz").read_bytes()))
    with pytest.raises(LexiconError, match=message):
        spacy_psss.load(tmp_path)


def test_a_missing_lexicon(tmp_path):
    with pytest.raises(LexiconError, match="missing"):
        spacy_psss.load(tmp_path)


def test_the_bundled_data_fits_the_wheel_even_unpacked():
    assert sum(path.stat().st_size for path in DATA.rglob("*") if path.is_file()) < 39_000_000


def test_a_misspelling_comes_before_a_far_fetched_derivation(lexicon):
    assert lexicon.emotions("bussiness") == lexicon.emotions("business")
