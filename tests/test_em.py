import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_psss.training.em import fit_bhem


@given(st.integers(0, 10_000), st.integers(1, 6), st.sampled_from([0.0, 0.5, 30.0]))
def test_the_objective_never_falls(seed, emotions, strength):
    random = np.random.default_rng(seed)
    counts = random.poisson(random.gamma(0.5, 6, (15, 5)))
    start, profiles = (
        random.dirichlet(np.ones(emotions), 15),
        random.dirichlet(np.ones(5), emotions),
    )
    fit = fit_bhem(
        counts,
        start,
        profiles,
        emotion_prior=strength * random.dirichlet(np.ones(emotions), 15),
        profile_prior=strength * profiles,
        iterations=40,
        tolerance=-np.inf,
    )
    assert len(fit.history) == 40
    assert np.diff(fit.history).min() > -1e-8
    assert np.allclose(fit.emotions.sum(axis=1), 1) and np.allclose(fit.profiles.sum(axis=1), 1)


def test_a_planted_distribution_is_recovered():
    random = np.random.default_rng(0)
    senses = random.dirichlet(np.full(40, 5))
    planted = senses[:, None] * (
        random.dirichlet(np.full(3, 0.3), 40) @ random.dirichlet(np.full(8, 0.5), 3)
    )
    counts = random.multinomial(2_000_000, planted.ravel()).reshape(planted.shape)
    start, profiles = random.dirichlet(np.ones(3), 40), random.dirichlet(np.ones(8), 3)
    fit = fit_bhem(counts, start, profiles, iterations=3000, tolerance=1e-12)
    shares = counts.sum(axis=1, keepdims=True) / counts.sum()
    assert np.abs(shares * (fit.emotions @ fit.profiles) - planted).sum() < 0.01
    assert np.abs(shares * (start @ profiles) - planted).sum() > 0.3


def test_rare_senses_keep_the_prior_and_frequent_ones_follow_the_ratings():
    prior, profiles = np.array([[0.8, 0.2]] * 2), np.array([[0.9, 0.1], [0.1, 0.9]])
    counts = np.array([[0, 1], [0, 1000]])
    fit = fit_bhem(counts, prior, profiles, emotion_prior=20 * prior, profile_prior=1e6 * profiles)
    assert fit.emotions[0, 0] > 0.75 and fit.emotions[1, 0] < 0.05
