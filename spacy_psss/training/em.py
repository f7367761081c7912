"""Expectation-maximisation for the bridged hidden emotional model (BHEM), with optional priors.

The model is P(w, r) = sum over e of P(w | e) P(e) P(r | e), equations 5 to 8 of Mohtarami et al.
(2013). It is fitted as P(w) P(e | w) P(r | e), the same distribution, because P(e | w) is what a
prior can anchor. With no prior, each step is the paper's.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from ..progress import progress


class Fit(NamedTuple):
    """The fitted distributions, and how the fit improved."""

    emotions: np.ndarray
    """P(e | w): (words, emotions)."""
    profiles: np.ndarray
    """P(r | e): (emotions, ratings)."""
    history: list[float]
    """The log-likelihood of the ratings given the words, plus the log prior, before each step."""


def fit_bhem(
    counts: np.ndarray,
    emotions: np.ndarray,
    profiles: np.ndarray,
    *,
    emotion_prior: np.ndarray | float = 0.0,
    profile_prior: np.ndarray | float = 0.0,
    iterations: int = 100,
    tolerance: float = 1e-7,
) -> Fit:
    """Alternate the two steps until the likelihood stops rising.

    counts: n(w, r), (words, ratings).
    emotions: P(e | w) to start from, (words, emotions). Rows sum to 1.
    profiles: P(r | e) to start from, (emotions, ratings). Rows sum to 1.
    emotion_prior, profile_prior: Dirichlet pseudo-counts, in the shapes of those two.
    """
    history: list[float] = []
    for _ in progress(range(iterations), "EM", "steps"):
        expected = emotions @ profiles
        history.append(
            float(xlogy(counts, expected).sum())
            + float(xlogy(emotion_prior, emotions).sum())
            + float(xlogy(profile_prior, profiles).sum())
        )
        if len(history) > 1 and history[-1] - history[-2] <= tolerance * abs(history[-2]):
            break
        by_word, by_rating = expectation(counts, emotions, profiles, expected)
        emotions = maximisation(by_word + emotion_prior, emotions)
        profiles = maximisation(by_rating + profile_prior, profiles)
    return Fit(emotions, profiles, history)


def expectation(
    counts: np.ndarray, emotions: np.ndarray, profiles: np.ndarray, expected: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Sum n(w, r) P(e | w, r) over ratings, and over words, without building it.

    counts, and expected, which is P(r | w): (words, ratings).
    emotions: (words, emotions). profiles: (emotions, ratings). The sums have these two shapes.
    """
    ratios = counts / np.where(expected > 0, expected, 1)
    return emotions * (ratios @ profiles.T), profiles * (emotions.T @ ratios)


def maximisation(totals: np.ndarray, previous: np.ndarray) -> np.ndarray:
    """Normalise each row. One with no evidence stays as it was.

    Both arrays and the result are (words, emotions), or all are (emotions, ratings).
    """
    sums = totals.sum(axis=1, keepdims=True)
    return np.divide(totals, sums, out=previous.copy(), where=sums > 0)
