"""The baselines, the two tasks, and a whole run on invented data."""

import csv
import io
import json
import math
import tarfile

import numpy as np
import pytest
from published_corpus import BLAME, PRAISE, invent_reviews

from scripts.downloads import PLACES
from scripts.evaluate.answers import MARKED_PAIRS, MarkedPair
from scripts.evaluate.metrics import Scores
from spacy_psss.reading import reviews_from_pairs
from spacy_psss.training.corpus import Corpus
from spacy_psss.training.published.enrichment import Enrichment
from spacy_psss.training.published.lsa import lsa_vectors
from spacy_psss.training.published.text import read_text
from spacy_psss.wordnet.glossary import load_glossary

pytest.importorskip("matplotlib")

from scripts.evaluate.reproduce import baselines, experiments, reproduce, studies, tasks
from scripts.evaluate.reproduce.experiments import Figure, figure

PAIRS = [
    ("good", "superb", "", "yes"),
    ("nice", "awful", "", "no"),
    ("bad", "dreadful/poor", "", "yes"),
    ("good", "lovely", "not", "no"),
]


def marked_pairs():
    return [MarkedPair(f"Is it {a}?", f"It is {b}.", a, b, *rest) for a, b, *rest in PAIRS]


def text_of(pairs):
    return read_text(Corpus(reviews_from_pairs(pairs)))


def places(text, words):
    return np.array([text.find(word) for word in words.split()])


@pytest.fixture(scope="module")
def tiny():
    return text_of([("bad film bad plot", 1), ("good film", 7), ("good good film plot", 10)])


def test_pmi_is_equation_5(tiny):
    found = baselines.pmi(tiny, 2, places(tiny, "good bad volcano"), places(tiny, "film good film"))
    expected = [
        math.log2(((2 + 0.01) / 20) / (3 / 10 * 3 / 10)),
        math.log2(((0 + 0.01) / 20) / (2 / 10 * 3 / 10)),
        math.nan,
    ]
    assert found == pytest.approx(expected, nan_ok=True)


def test_so_sums_over_the_paradigm_words(tiny):
    def association(words, others):
        return baselines.pmi(tiny, 2, words, others)

    film, good, bad = places(tiny, "film good bad")[:, None]
    expected = association(film, good) - association(film, bad)
    assert baselines.orientations(tiny, association, film) == pytest.approx(expected)


def test_expected_rating_weighs_each_rating_by_its_size(tiny):
    rates = {1: 1 / 4, 7: 1 / 2, 10: 1 / 4}
    film = sum(rating * rate for rating, rate in rates.items()) / sum(rates.values()) - 5.5
    found = baselines.expected_ratings(tiny)[places(tiny, "film bad good")]
    assert found == pytest.approx([film, -4.5, 3])


def test_de_marneffe_s_rule():
    asked, replied = np.array([[1, 2, 1, -1, -2, 1], [2, 1, -2, -2, -1, np.nan]])
    assert baselines.entailment(asked, replied) == pytest.approx(
        [1, -1, -1, 1, -1, np.nan], nan_ok=True
    )


def test_lsa_is_the_svd_of_log_entropy_weights():
    text = text_of(invent_reviews(40))
    counts = text.words_by_review.toarray()
    assert counts.sum(axis=1).min() >= 5
    table = np.log1p(counts)
    for word, row in enumerate(counts):
        shares = [count / row.sum() for count in row if count]
        table[word] *= 1 + sum(share * math.log(share) for share in shares) / math.log(len(row))
    found = lsa_vectors(text)
    left, strengths, _ = np.linalg.svd(table, full_matrices=False)
    vectors = (left * strengths)[:, : found.shape[1]]
    adjectives = places(text, " ".join(PRAISE + BLAME))
    vectors, found = vectors[adjectives], found[adjectives]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    np.testing.assert_allclose(found @ found.T, vectors @ vectors.T, atol=0.02)


def test_unknown_is_wrong_and_negation_is_scored_apart():
    both = tasks.Tasks({"happy": 1, "sad": -1, "odd": -1}, marked_pairs())
    assert both.score_orientations(np.array([0.5, -2, np.nan])).recall == 75
    outcome = both.score_answers(np.array([1, -1, 1, 1]))
    assert (outcome["answers"].recall, outcome["negated"].recall) == (75, 100)
    assert both.score_answers(np.array([np.nan, 0, np.nan, 0]))["negated"].f1 == 0


def test_the_chosen_sense_is_the_pipeline_s(blank):
    names, sentence = load_glossary().names, "They will cool the engine."
    assert names[tasks.chosen_sense("cool", sentence)] == blank(sentence)[2]._.sense
    assert names[tasks.chosen_sense("cool", "It is not here.")] == "cool.a.01"


def test_figures_are_means_and_deviations():
    runs = [{"task": Scores(0, 0, f1)} for f1 in (60, 62, 64)]
    assert figure(runs, "task") == Figure(62, 2)
    assert str(figure(runs[:1], "task")) == "60.00"


def test_the_control_shuffles_the_ratings_for_each_seed(monkeypatch):
    text, given = text_of(invent_reviews(60)), []

    def enrich(synsets, stars, settings):
        given.append(tuple(stars))
        return Enrichment(synsets, stars, settings)

    monkeypatch.setattr(experiments, "Enrichment", enrich)
    both = tasks.Tasks({"happy": 1, "sad": -1}, marked_pairs())
    experiments.Experiments(text, both, [0, 1]).run("bhem", shuffled=True)
    assert len({tuple(text.stars), *given[-2:]}) == 3
    assert all(sorted(stars) == sorted(text.stars) for stars in given)


def write_data(folder):
    with tarfile.open(folder / PLACES["imdb"], "w:gz") as archive:
        for number, (review, stars) in enumerate(invent_reviews(200, (1, 3, 8, 10))):
            member = tarfile.TarInfo(
                f"aclImdb/{'pos' if stars > 5 else 'neg'}/{number}_{stars}.txt"
            )
            member.size = len(review)
            archive.addfile(member, io.BytesIO(review.encode()))
    for path in (folder / PLACES["mpqa"], folder / MARKED_PAIRS):
        path.parent.mkdir()
    entries = dict.fromkeys([*PRAISE, "unseen"], "positive") | dict.fromkeys(BLAME, "negative")
    lines = (f"word1={word} priorpolarity={polarity}\n" for word, polarity in entries.items())
    (folder / PLACES["mpqa"]).write_text("".join(lines))
    header = "Classification,Question,Answer,AdjectiveA,AdjectiveB,Negation,TriDominantAnswer"
    rows = [["adjectives_cnn.txt", f"A: Is it {p[0]}?", f"B: It is {p[1]}.", *p] for p in PAIRS]
    with (folder / MARKED_PAIRS).open("w", newline="") as file:
        csv.writer(file).writerows([header.split(","), *rows])


def test_a_whole_run(tmp_path, capsys, monkeypatch):
    for name, values in {"EMOTION_COUNTS": (3, 6), "ITERATIONS": (1, 30), "RANKS": (2, 11)}.items():
        monkeypatch.setattr(studies, name, values)
    monkeypatch.setattr(studies, "THRESHOLDS", (0.3,))
    write_data(tmp_path)
    output = tmp_path / "out"
    reproduce(tmp_path, output, seeds=[0, 1])
    results = json.loads((output / "results.json").read_text())
    assert (results["reviews"], results["words"], results["pairs"]) == (200, 14, 4)
    f1 = {row["System"]: row["F1"] for row in results["tables"]["2013-3"]["rows"]}
    for system in ("BHEM", "SHEM", "PMI", "Expected rating"):
        assert f1[system]["mean"] == 100
    assert f1["BHEM"]["spread"] == 0
    assert f1["PMI"]["spread"] is None
    assert (output / "tables.md").read_text(encoding="utf-8") in capsys.readouterr().out
    for name, study in results["studies"].items():
        assert (output / f"{name}.png").read_bytes().startswith(b"\x89PNG")
        curves = [curve for panel in study["panels"].values() for curve in panel.values()]
        assert {len(curve) for curve in curves} == {len(study["values"])}
