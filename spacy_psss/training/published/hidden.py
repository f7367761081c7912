"""The hidden emotional models of 2013, bridged and in series, and the number of their emotions."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from ..em import fit_bhem
from .enrichment import EnrichedMatrix, Enricher
from .settings import check_choice, check_number
from .text import TaggedCorpus, by_rating, divide

MOST_EMOTIONS = 100
AUTO_COUNTS = range(3, 13)
"""Vectors of two values can only correlate by 1 or -1."""
HELD_OUT_SHARE = 0.2
NEARLY_BEST = 0.01
START_EVENNESS = 3.0
BAND_WIDTH = 0.12
"""The standard deviation of a band of stars, as a share of the scale."""


@dataclass(frozen=True)
class EMSettings:
    """How many emotions EM looks for, for how long, and where it starts."""

    emotions: int
    iterations: int
    start: str
    seed: int

    def __post_init__(self) -> None:
        check_number('emotions, if not "auto",', self.emotions, 2, MOST_EMOTIONS)
        check_number("iterations", self.iterations, 1, 1000)
        check_number("seed", self.seed, 0, 2**32 - 1)
        check_choice("start", self.start, ("bands", "random"))


class Hidden(NamedTuple):
    """A fitted model of hidden emotions."""

    vectors: np.ndarray
    """P(w | e): (rows, emotions)."""
    shares: np.ndarray
    """P(e): (emotions,)."""
    profiles: np.ndarray
    """P(r | e): (emotions, ratings)."""
    history: list[float]


Fitter = Callable[[EnrichedMatrix, EMSettings], Hidden]


def fit_bridged(enrichment: EnrichedMatrix, settings: EMSettings) -> Hidden:
    """Equations 5 to 8."""
    counts = enrichment.times(enrichment.by_rating.toarray())
    has_counts = counts.any(axis=1)
    fitted = _run_em(counts[has_counts], settings)
    vectors = np.zeros((len(counts), settings.emotions))
    vectors[has_counts] = fitted.vectors
    return fitted._replace(vectors=vectors)


def fit_series(enrichment: EnrichedMatrix, settings: EMSettings) -> Hidden:
    """Equations 10 to 13 are 5 to 8 with reviews in the place of words. Then equation 14."""
    lengths = enrichment.review_lengths()[:, None]
    fitted = _run_em(enrichment.by_rating.toarray() * lengths, settings)
    return fitted._replace(vectors=enrichment.times(divide(fitted.vectors, lengths)))


def starting_point(items: int, ratings: int, settings: EMSettings) -> tuple[np.ndarray, np.ndarray]:
    """P(e | item), (items, emotions), and P(r | e), (emotions, ratings).

    With "bands", each emotion leans to its own part of the scale.
    """
    random, count = np.random.default_rng(settings.seed), settings.emotions
    profiles = random.gamma(START_EVENNESS, size=(count, ratings))
    if settings.start == "bands":
        distances = np.linspace(0, 1, count)[:, None] - np.linspace(0, 1, ratings)
        profiles *= np.exp(-0.5 * (distances / BAND_WIDTH) ** 2)
        emotions = np.ones((items, count))
    else:
        emotions = random.gamma(START_EVENNESS, size=(items, count))
    return emotions / emotions.sum(axis=1)[:, None], profiles / profiles.sum(axis=1)[:, None]


def held_out_gains(
    fit: Fitter, text: TaggedCorpus, enrich: Enricher, settings: EMSettings
) -> dict[int, float]:
    """By number of emotions: what knowing a held-out review's rating adds to log P(word)."""
    is_held = np.random.default_rng(settings.seed).random(len(text.stars)) < HELD_OUT_SHARE
    is_held[np.unique(text.stars, return_index=True)[1]] = False  # every rating is learned
    kept, held = text.select(~is_held), text.select(is_held)
    enrichment = enrich(kept)
    counts = (held.rows_by_review @ by_rating(held.stars, enrichment.ratings)).toarray()
    return {
        count: _gain(fit(enrichment, replace(settings, emotions=count)), counts.astype(float))
        for count in AUTO_COUNTS
    }


def fewest_adequate(gains: dict[int, float]) -> int:
    best = max(gains.values())
    return min(count for count, gain in gains.items() if gain >= best - NEARLY_BEST * abs(best))


def _run_em(counts: np.ndarray, settings: EMSettings) -> Hidden:
    """counts: (items, ratings). The result's rows are those items."""
    # Enriched rows differ so little that the likelihood is flat long before the vectors settle.
    start = starting_point(len(counts), counts.shape[1], settings)
    fit = fit_bhem(counts, *start, iterations=settings.iterations, tolerance=-1)
    joint = fit.emotions * counts.sum(axis=1, keepdims=True)
    totals = joint.sum(axis=0)
    return Hidden(divide(joint, totals), divide(totals, totals.sum()), fit.profiles, fit.history)


def _gain(hidden: Hidden, counts: np.ndarray) -> float:
    """counts: the held-out reviews', (rows, ratings)."""
    joint = (hidden.vectors * hidden.shares) @ hidden.profiles
    is_scored = joint.all(axis=1) & counts.any(axis=1)
    joint, counts = joint[is_scored], counts[is_scored]
    total = counts.sum() or 1
    # Enrichment changes how common each word is, so only P(r | w) is taken from the model.
    likelihoods = joint / joint.sum(axis=1, keepdims=True)
    marginals = counts.sum(axis=1) / total @ likelihoods
    return float(xlogy(counts, likelihoods / marginals).sum() / total)
