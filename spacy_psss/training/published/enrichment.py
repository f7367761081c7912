"""The enriched matrix of 2013 (equation 15), with its confidence values (equation 16)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags, identity

from ..confidence import confidence, rating_sides
from .settings import check_choice, check_number, check_synsets
from .synsets import FEWEST_USES, Synsets, row_shares
from .text import by_rating, divide

ENOUGH_USES = 20
"""A rarer column is left out: its confidence is high by chance."""
REVIEWS_PER_USE = 100
"""A small corpus cannot ask for as many."""


@dataclass(frozen=True)
class EnrichmentSettings:
    """docs/papers.md explains each."""

    window: int
    synonyms: bool
    relations: list[str]
    columns: str
    scale_words: bool
    confidence: bool
    threshold: float

    def __post_init__(self) -> None:
        check_synsets(self.window, self.synonyms, self.relations)
        check_number("threshold", self.threshold, 0.0, 1.0)
        check_choice("columns", self.columns, ("words", "senses", "synsets"))
        for name in ("scale_words", "confidence"):
            check_choice(name, getattr(self, name), (True, False))


class Enrichment:
    """The enriched term-document matrix, rows by reviews, as a product of sparse factors.

    Multiplied out, it would be dense. The models need only its products with thin matrices.
    """

    def __init__(self, synsets: Synsets, stars: np.ndarray, settings: EnrichmentSettings) -> None:
        text = synsets.text
        self.ratings = np.unique(stars)
        self.by_rating = by_rating(stars, self.ratings)
        if settings.columns == "words" or not settings.synonyms:
            counts, spread = text.words_by_review, identity(text.size)
        else:
            counts = text.rows_by_review
            spread = row_shares(text.rows_by_word if settings.columns == "senses" else synsets.own)
        fewest = np.clip(len(stars) // REVIEWS_PER_USE, FEWEST_USES, ENOUGH_USES)
        weights = (counts.sum(axis=1) >= fewest) * 1.0
        if settings.confidence:
            values = self._confidence(counts)
            weights *= values * (values >= settings.threshold)
        per_use = diags(divide(1.0, text.frequencies))
        means = row_shares(synsets.members)
        self._factors = (
            means @ per_use if settings.scale_words else means,
            text.cooccurrences(settings.window),
            per_use @ spread.T @ diags(weights),
            counts,
        )

    def times(self, by_review: np.ndarray) -> np.ndarray:
        for factor in reversed(self._factors):
            by_review = factor @ by_review.astype(factor.dtype)
        return by_review.astype(float)

    def review_lengths(self) -> np.ndarray:
        """The sum of each column."""
        sums = np.ones(self._factors[0].shape[0])
        for factor in self._factors:
            sums = sums.astype(factor.dtype) @ factor
        return sums.astype(float)

    def _confidence(self, counts: csr_array) -> np.ndarray:
        # As if both sides had as many reviews, as in IMDb. Or else, where most ratings are high,
        # every word would be confident.
        sides, sizes = rating_sides(self.ratings), self.by_rating.sum(axis=0)
        side_sizes = np.array([sizes[sides == side].sum() for side in sides])
        uses, reviews = ((table @ self.by_rating).toarray() for table in (counts, counts > 0))
        return confidence(
            uses / side_sizes.astype(float), reviews / side_sizes.astype(float), sides
        )
