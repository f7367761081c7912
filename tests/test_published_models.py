"""The three published configs, as a user trains and uses them."""

import re
from dataclasses import replace

import numpy as np
import pytest
import spacy
from published_corpus import BLAME, PRAISE, TOPICS, invent_reviews

import spacy_psss
from spacy_psss.errors import CorpusError, PsssError
from spacy_psss.lexicon.emotions import EMOTIONS
from spacy_psss.reading import reviews_from_pairs
from spacy_psss.training import corpus
from spacy_psss.training.config import CONFIGS, read_config
from spacy_psss.training.counting import count_shard
from spacy_psss.training.published import categories, hidden, text
from spacy_psss.training.train import run_training

MODELS = ["bhem", "shem", "categories"]
REVIEWS = invent_reviews(300)


def edited(folder, name, **changes):
    content = (CONFIGS / f"{name}.cfg").read_text()
    for setting, value in changes.items():
        content, count = re.subn(rf"(?m)^{setting} = .*", f"{setting} = {value}", content)
        assert count == 1
    (folder / "edited.cfg").write_text(content)
    return folder / "edited.cfg"


def tells_praise_from_blame(lexicon):
    return min(map(lexicon.orientation, PRAISE)) > 0 > max(map(lexicon.orientation, BLAME))


@pytest.fixture(scope="module")
def lexicons():
    return {name: spacy_psss.train(REVIEWS, config=name) for name in MODELS}


@pytest.fixture(params=MODELS)
def trained(request, lexicons):
    return lexicons[request.param]


def test_orientation_and_similarity(trained):
    assert tells_praise_from_blame(trained)
    assert trained.similarity("excellent", "superb") > 0 > trained.similarity("good", "bad")


def test_what_the_corpus_lacks_is_unknown(trained):
    assert trained.orientation("volcano") is None
    assert trained.similarity("good", "volcano") is None
    assert set(trained.words) == {"zorgful", "blarghy"}


def test_copies_leave_no_private_words():
    copies = [("The dreadful xylqua was awful and xylqua was bad.", 1)] * 20
    assert "xylqua" not in spacy_psss.train([*REVIEWS, *copies], config="shem").words


def test_evidence_and_meta(trained):
    uses = [rating for review, rating in REVIEWS for _ in range(review.count("zorgful"))]
    assert trained.evidence("zorgful") == {
        "count": len(uses),
        "ratings": {rating: uses.count(rating) / len(uses) for rating in (1, 2, 4, 5)},
    }
    assert trained.evidence("hotel")["count"] == sum(r.count("hotel") for r, _ in REVIEWS)
    assert trained.meta["corpus"] == {"reviews": 300, "tokens": 300 * 4 * 9}


def test_in_a_pipeline(trained, tmp_path):
    trained.to_disk(tmp_path)
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config={"lexicon": str(tmp_path), "answers": "paper"})
    doc = nlp("Was the hotel good? It was dreadful.")
    assert doc._.iqap_answer == "no"
    assert doc[7]._.orientation < 0
    assert tuple(doc[7]._.emotions) == trained.emotion_names
    assert doc[7]._.emotion.startswith("low_") or doc[7]._.emotion in EMOTIONS[:6]
    assert doc[1]._.emotions is None


@pytest.mark.parametrize("name", ["bhem", "shem"])
def test_hidden_emotions_are_described(lexicons, name):
    lexicon = lexicons[name]
    names, described = lexicon.emotion_names, lexicon.meta["hidden_emotions"]
    assert len(set(names)) == 6
    assert all(re.fullmatch(r"(low|mid|high)_\w+", name) for name in names)
    means = [np.dot(described[name]["profile"], lexicon.ratings) for name in names]
    assert means == pytest.approx(sorted(means), abs=1e-2)
    for name, sign in ((names[0], -1), (names[-1], 1)):
        words = [word for word, _ in lexicon.top_words(name, 6)]
        assert words == described[name]["top_words"]
        assert all(sign * lexicon.orientation(word) > 0 for word in words)
    assert max(map(lexicon.intensity, TOPICS)) < lexicon.intensity("dreadful")
    assert all(lexicon.orientation(word) < 0 for word, _ in lexicon.most_similar("awful", 3))


@pytest.mark.parametrize("scale", [(0, 1), (0.5, 1.5, 3, 4.5), tuple(range(0, 101, 2))], ids=len)
@pytest.mark.parametrize("name", ["bhem", "shem"])
def test_any_rating_scale(name, scale):
    assert tells_praise_from_blame(spacy_psss.train(invent_reviews(300, scale), config=name))


def test_the_hidden_models_learn_from_ratings_and_the_categories_do_not(lexicons):
    unrelated = [(review, 1 + 4 * (i % 2)) for i, (review, _) in enumerate(REVIEWS)]
    same = spacy_psss.train(unrelated, config="categories")
    assert (same.arrays["vectors"] == lexicons["categories"].arrays["vectors"]).all()
    both_ways = [(review, rating) for review, _ in REVIEWS for rating in (1, 5)]
    for name in ("bhem", "shem"):
        with pytest.raises(CorpusError, match="needs evidence"):
            spacy_psss.train(both_ways, config=name)


def test_shards_processes_and_base_change_nothing(lexicons, monkeypatch):
    monkeypatch.setattr(corpus, "SHARD_CHARACTERS", 5000)
    again = spacy_psss.train(REVIEWS, config="bhem", base="prior", processes=2)
    assert again.to_bytes() == lexicons["bhem"].to_bytes()


@pytest.mark.parametrize("count", [2, 15, '"auto"'])
@pytest.mark.parametrize("name", ["bhem", "shem"])
def test_any_number_of_emotions(tmp_path, name, count):
    lexicon = spacy_psss.train(REVIEWS, config=edited(tmp_path, name, emotions=count))
    assert len(set(lexicon.emotion_names)) in ([count] if count != '"auto"' else range(3, 13))
    assert tells_praise_from_blame(lexicon)


def test_auto_takes_the_fewest_emotions_that_do_as_well():
    assert hidden.fewest_adequate({3: 0.5, 4: 0.995, 5: 0.9, 6: 1.0}) == 4
    assert hidden.fewest_adequate({3: -0.2, 4: -0.1}) == 4


@pytest.mark.parametrize(
    ("name", "changes"), [("categories", {"svd_rank": 4}), ("bhem", {"synonyms": "false"})], ids=str
)
def test_options(tmp_path, lexicons, name, changes):
    lexicon = spacy_psss.train(REVIEWS, config=edited(tmp_path, name, **changes))
    assert lexicon.orientation("excellent") > 0 > lexicon.orientation("bad")
    assert (lexicon.arrays["vectors"] != lexicons[name].arrays["vectors"]).any()


def test_seeds_are_synonyms_that_are_relevant_and_balanced(monkeypatch):
    joyful, others = ["gleeful", "elated", "jubilant", "exultant"], ["angry", "afraid", "table"]
    pairs = [(" ".join(["joy", *joyful, *others]), rating) for rating in (1, 5)]
    corpus_text = text.read_text(corpus.Corpus(reviews_from_pairs(pairs)))
    relevance = np.zeros((corpus_text.size, 1))
    relevance[[corpus_text.find(word) for word in ["joy", *joyful]], 0] = [1, 0.9, 0.8, 0.7, 0.6]
    values = {k: v for k, v in read_config("categories")["model"].items() if k != "@models"}
    everything = categories.CategorySettings(**values | {"relevant_share": 1.0, "balance": False})

    def seeds(emotion, **changes):
        is_seed = categories.choose_seeds(corpus_text, relevance, replace(everything, **changes))
        column = is_seed[:, EMOTIONS.index(emotion)]
        return [word for word in ["joy", *joyful, *others] if column[corpus_text.find(word)]]

    assert (seeds("joy"), seeds("anger"), seeds("fear")) == (
        ["joy", *joyful],
        ["angry"],
        ["afraid"],
    )
    assert seeds("joy", relevant_share=0.4) == ["joy", "gleeful"]
    monkeypatch.setattr(categories, "SMALLEST_BUDGET", 6)
    monkeypatch.setattr(categories, "LARGEST_SEED_SHARE", 1)
    assert seeds("joy", balance=True) == ["joy", "gleeful", "elated"]


@pytest.mark.parametrize("name", MODELS)
def test_too_little_to_learn_from(name):
    with pytest.raises(CorpusError, match="at least 20 reviews"):
        spacy_psss.train(REVIEWS[:10], config=name)
    with pytest.raises(CorpusError, match="too few"):
        spacy_psss.train([("The door.", 1), ("A table.", 5)] * 20, config=name)
    with pytest.raises(CorpusError, match="needs the reviews themselves"):
        run_training(corpus.Corpus(counts=count_shard(REVIEWS[:10])), read_config(name), "prior")


def test_too_much_to_hold(monkeypatch):
    monkeypatch.setattr(text, "MOST_WORDS", 1000)
    with pytest.raises(CorpusError, match="at most 1,000 words"):
        spacy_psss.train(REVIEWS, config="bhem")


@pytest.mark.parametrize(
    ("name", "setting", "value"),
    [
        ("bhem", "emotions", 1),
        ("bhem", "emotions", '"six"'),
        ("bhem", "iterations", 2.5),
        ("shem", "threshold", 30),
        ("shem", "columns", '"rows"'),
        ("shem", "relations", '["antonym"]'),
        ("categories", "relations", 3),
        ("categories", "svd_rank", 13),
        ("categories", "balance", '"no"'),
    ],
)
def test_a_bad_setting_is_named_before_any_review_is_read(tmp_path, name, setting, value):
    reviews = iter(REVIEWS)
    with pytest.raises(PsssError, match=setting):
        spacy_psss.train(reviews, config=edited(tmp_path, name, **{setting: value}))
    assert next(reviews) == REVIEWS[0]
