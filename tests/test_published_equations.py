"""Each vectorised equation against a loop-by-loop transcription of the paper's."""

from collections import Counter
from dataclasses import replace
from itertools import product
from statistics import correlation

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_psss.reading import reviews_from_pairs
from spacy_psss.training.corpus import Corpus
from spacy_psss.training.published import categories, hidden, scaling
from spacy_psss.training.published.enrichment import Enrichment, EnrichmentSettings
from spacy_psss.training.published.orientation import NEGATIVE_WORDS, POSITIVE_WORDS, Space
from spacy_psss.training.published.synsets import Synsets, first_sense
from spacy_psss.training.published.text import TaggedCorpus, read_text
from spacy_psss.wordnet.glossary import load_glossary
from spacy_psss.wordnet.inventory import ADJECTIVE, SENSE_COUNT, load_inventory

REVIEWS = [
    ("An awful film, dreadful and awful. The plot is bad and the acting is poor.", 1),
    ("Bad, bad film with an awful plot and a nasty, terrible, dull ending.", 1),
    ("The film is awful and dull. Good music, but a bad plot. Awful and bad.", 4),
    ("A good film with a nice plot, and the acting is excellent and good.", 7),
    ("Excellent film! The music is superb and the plot is good, never bad.", 10),
    ("Excellent, excellent acting and a great, happy ending. Good and excellent.", 10),
]
RATINGS = [1, 4, 7, 10]
LITERAL = EnrichmentSettings(
    window=4,
    synonyms=True,
    relations=[],
    columns="synsets",
    scale_words=False,
    confidence=True,
    threshold=0.3,
)
EM = hidden.EMSettings(emotions=3, iterations=4, start="random", seed=1)
CATEGORIES = categories.CategorySettings(
    window=4,
    count_self=False,
    synonyms=True,
    relations=[],
    candidates=2000,
    relevant_share=1.0,
    balance=False,
    svd_rank=None,
)


@pytest.fixture(scope="module")
def text():
    return read_text(Corpus(reviews_from_pairs(REVIEWS)))


@pytest.fixture(scope="module")
def synsets(text):
    return Synsets(text, [], True)


@pytest.fixture(scope="module")
def enrichment(synsets):
    return Enrichment(synsets, synsets.text.stars, LITERAL)


@pytest.fixture(scope="module")
def enriched(enrichment):
    """The term-document matrix's rows that have a count, and which those are."""
    table = enrichment.times(np.eye(len(REVIEWS)))
    (rows,) = table.any(axis=1).nonzero()
    return table[rows], rows


def split(text, values):
    return [part.tolist() for part in np.split(values, text.lengths.cumsum()[:-1])]


def count_pairs(text, window):
    pairs = Counter()
    for review in split(text, text.words):
        for (i, word), (j, other) in product(enumerate(review), repeat=2):
            pairs[word, other] += 0 < abs(i - j) <= window // 2
    return pairs


def synonym_sets(text):
    """Row -> its words: those that can have the sense, or a common word that has none."""
    sets = {}
    for word in range(text.size):
        senses = load_inventory().senses(text.forms[word])[0] if word < len(text.forms) else []
        alone = [SENSE_COUNT + word] if text.words.tolist().count(word) >= 5 else []
        for row in list(senses) or alone:
            sets.setdefault(int(row), set()).add(word)
    return sets


def equation_16(column, reviews):
    sides = []
    for stars in (range(1, 5), range(7, 11)):
        own = [r for r, (_, rating) in zip(reviews, REVIEWS, strict=True) if rating in stars]
        sides.append(sum(r.count(column) for r in own) * sum(column in r for r in own))
    return abs(sides[0] - sides[1]) / (sides[0] + sides[1])


@given(
    st.lists(st.lists(st.integers(0, 4), max_size=9), min_size=1, max_size=4).filter(any),
    st.integers(2, 11),
)
def test_windows_stay_within_their_review(reviews, window):
    words = np.array(sum(reviews, []), dtype=np.int32)
    lengths = np.array([len(review) for review in reviews])
    text = TaggedCorpus(np.arange(5), [], words, words, lengths, np.ones(len(reviews)), len(words))
    expected = count_pairs(text, window)
    found = text.cooccurrences(window).toarray()
    assert all(found[pair] == expected[pair] for pair in product(range(5), repeat=2))


def test_the_stream_has_words_and_no_punctuation(text):
    first = "an awful film dreadful and awful the plot is bad and the acting is poor"
    assert split(text, text.words)[0] == [text.find(word) for word in first.split()]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"confidence": False},
        {"threshold": 0.95},
        {"columns": "words"},
        {"columns": "senses", "scale_words": True},
    ],
    ids=str,
)
def test_equations_15_and_16(text, synsets, changes):
    settings = replace(LITERAL, **changes)
    pairs, sets, uses = count_pairs(text, 4), synonym_sets(text), Counter(text.words.tolist())
    rows = np.where(text.senses < 0, SENSE_COUNT + text.words, text.senses)
    stream = text.words if settings.columns == "words" else rows
    reviews = split(text, stream)
    expected = {row: np.zeros(len(reviews)) for row in sets}
    for j, count in Counter(stream.tolist()).items():
        weight = equation_16(j, reviews) if settings.confidence else 1
        if count < 5 or weight < settings.threshold:
            continue
        others = sets.get(j, []) if settings.columns == "synsets" else text.words[stream == j]
        for i, words in sets.items():
            cell = 0
            for a, b in product(words, others):
                scale = uses[a] if settings.scale_words else 1
                cell += pairs[a, b] / uses[b] / len(words) / len(others) / scale
            for d, review in enumerate(reviews):
                expected[i][d] += cell * weight * review.count(j)
    found = Enrichment(synsets, text.stars, settings).times(np.eye(len(reviews)))
    assert found.sum() == pytest.approx(sum(row.sum() for row in expected.values()), rel=1e-5)
    assert found.any()
    np.testing.assert_allclose(found[list(expected)], list(expected.values()), rtol=1e-5)


def test_relations_widen_a_synset(text):
    def members(relations, word):
        return set(Synsets(text, relations, True).members[[first_sense(word, ADJECTIVE)]].indices)

    assert members([], "bad") == {text.find("bad")}
    assert {text.find("bad"), text.find("awful")} <= members(["similar"], "bad")
    assert text.find("good") not in members(["similar", "derivation", "pertainym"], "bad")


def paper_em(observations, totals):
    """Observations are (item, rating, count); an item is a word in BHEM and a review in SHEM."""
    emotions, by_rating = hidden.starting_point(len(totals), len(RATINGS), EM)
    joint = emotions * totals[:, None]
    by_item, shares = joint / joint.sum(axis=0), joint.sum(axis=0) / joint.sum()
    for _ in range(EM.iterations):
        items, ratings = np.zeros_like(by_item), np.zeros_like(by_rating)
        for item, r, count in observations:
            terms = [by_rating[e, r] * shares[e] * by_item[item, e] for e in range(EM.emotions)]
            for e, term in enumerate(terms):
                items[item, e] += count * term / sum(terms)
                ratings[e, r] += count * term / sum(terms)
        by_item, by_rating = items / items.sum(axis=0), ratings / ratings.sum(axis=1)[:, None]
        shares = items.sum(axis=0) / items.sum()
    return by_item, by_rating, shares


def observed(table):
    for w, d in product(range(len(table)), range(len(REVIEWS))):
        yield w, d, RATINGS.index(REVIEWS[d][1]), table[w, d]


def test_bhem_is_equations_5_to_9(enrichment, enriched):
    table, rows = enriched
    expected = paper_em([(w, r, n) for w, _, r, n in observed(table) if n], table.sum(axis=1))
    fit = hidden.fit_bridged(enrichment, EM)
    for found, wanted in zip((fit.vectors[rows], fit.profiles, fit.shares), expected, strict=True):
        np.testing.assert_allclose(found, wanted, rtol=1e-4)


def test_shem_is_equations_10_to_14(enrichment, enriched):
    table, rows = enriched
    lengths = table.sum(axis=0)
    by_review, *rest = paper_em([(d, r, n) for _, d, r, n in observed(table) if n], lengths)
    vectors = np.zeros((len(table), EM.emotions))
    for (w, d, _, n), e in product(observed(table), range(EM.emotions)):
        vectors[w, e] += n / lengths[d] * by_review[d, e]
    fit = hidden.fit_series(enrichment, EM)
    found = (fit.vectors[rows], fit.profiles, fit.shares)
    for own, wanted in zip(found, (vectors, *rest), strict=True):
        np.testing.assert_allclose(own, wanted, rtol=1e-4)


@pytest.mark.parametrize("fit", [hidden.fit_bridged, hidden.fit_series])
def test_the_likelihood_rises(enrichment, fit):
    history = fit(enrichment, replace(EM, iterations=20)).history
    assert len(history) == 20
    assert np.diff(history).min() > -1e-9


@pytest.mark.parametrize("count_self", [False, True])
def test_intensities_are_equations_1_and_2_of_2012(text, synsets, count_self):
    is_seed = (np.random.default_rng(0).random((text.size, 12)) < 0.2).astype(np.float32)
    pairs, sets = count_pairs(text, 4), synonym_sets(text)
    if count_self:
        pairs.update((word, word) for word in text.words.tolist())
    expected = [
        [sum(pairs[v, s] for v in words for s in seeds.nonzero()[0]) for seeds in is_seed.T]
        for words in sets.values()
    ]
    found = categories.intensities(synsets, is_seed, replace(CATEGORIES, count_self=count_self))
    assert found[list(sets)].tolist() == expected
    assert found.sum() == np.sum(expected)


@given(st.integers(1, 12), st.integers(0, 99))
def test_the_svd_keeps_the_strongest_axes(rank, seed):
    table = np.random.default_rng(seed).random((20, 12))
    left, strengths, right = np.linalg.svd(table)
    expected = sum(strengths[k] * np.outer(left[:, k], right[k]) for k in range(rank))
    np.testing.assert_allclose(categories.low_rank(table, rank), expected, atol=1e-9)


def equation_18(vectors, a, b):
    antonyms = load_inventory().antonyms
    rivals = [
        correlation(vectors[x].tolist(), vectors[y].tolist())
        for x, y in ((a, antonyms[b]), (antonyms[a], b))
        if min(x, y) >= 0
    ]
    return correlation(vectors[a].tolist(), vectors[b].tolist()) - max(rivals, default=0)


def test_similarity_and_orientation_in_the_study_and_in_the_lexicon(text, synsets):
    vectors = np.random.default_rng(0).random((SENSE_COUNT + text.size, 6))
    lexicon = scaling.make_lexicon(synsets, vectors, np.ones(len(vectors)), list("abcdef"))
    space, names = Space(synsets, vectors), load_glossary().names
    words = ["dreadful", "happy", "film", "plot"]
    for word, other in product(words, repeat=2):
        a, b = first_sense(word), first_sense(other)
        expected = equation_18(vectors, a, b)
        found = space.similarities(synsets.locate([word]), synsets.locate([other]))
        assert found == pytest.approx([expected])
        assert lexicon.similarity(names[a], names[b]) == pytest.approx(expected, abs=2e-3)
    for word in words:
        positive, negative = (
            sum(equation_18(vectors, first_sense(word), first_sense(p, ADJECTIVE)) for p in side)
            for side in (POSITIVE_WORDS, NEGATIVE_WORDS)
        )
        expected = (positive - negative) / 28
        assert space.orientations(synsets.locate([word])) == pytest.approx([expected])
        assert lexicon.orientation(names[first_sense(word)]) == pytest.approx(expected, abs=1e-3)


@given(st.integers(0, 999), st.integers(2, 12))
def test_scaling_keeps_each_vector_s_order_and_bounds(seed, count):
    random = np.random.default_rng(seed)
    vectors = random.random((30, count)) * 10.0 ** random.integers(-9, 5, (30, 1))
    emotions = scaling.scale_emotions(scaling.relative_deviations(vectors), random.random(30))
    assert emotions.min() == 0
    assert emotions.max() <= 1
    assert (np.diff(np.take_along_axis(emotions, vectors.argsort(axis=1), axis=1)) >= 0).all()
