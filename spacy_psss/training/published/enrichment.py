"""The enriched matrix of 2013 (equation 15), with its confidence values (equation 16)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags, identity

from ...errors import PsssError
from ..confidence import confidence, rating_sides
from .settings import check_choice, check_number, check_synsets
from .synsets import FEWEST_USES, Synsets, row_shares
from .text import TaggedCorpus, by_rating, divide

ENOUGH_USES = 20
"""A rarer column is left out: its confidence is high by chance."""
REVIEWS_PER_USE = 100
"""A small corpus cannot ask for as many."""


@dataclass(frozen=True)
class EnrichmentSettings:
    """The paper's Enricher, with its settings. docs/papers.md explains each."""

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

    def __call__(self, text: TaggedCorpus) -> "Enrichment":
        return Enrichment(Synsets(text, self.relations, self.synonyms), text.stars, self)


class EnrichedMatrix:
    """A matrix of (rows, reviews), as a product of sparse factors.

    Multiplied out, it would be dense. The models need only its products with thin matrices.

    synsets: Which words stand for each row.
    stars: The ratings, (reviews,).
    factors: The first has `SENSE_COUNT + text.size` rows, and the last a column for each review.
    """

    def __init__(self, synsets: Synsets, stars: np.ndarray, factors: Sequence[csr_array]) -> None:
        shape, expected = (factors[0].shape[0], factors[-1].shape[1]), synsets.own.shape[0]
        if shape != (expected, len(stars)):
            raise PsssError(f"The enriched matrix is {shape}, not {(expected, len(stars))}.")
        self.synsets, self._factors = synsets, factors
        self.ratings = np.unique(stars)
        self.by_rating = by_rating(stars, self.ratings)

    def times(self, by_review: np.ndarray) -> np.ndarray:
        """(reviews, n) -> (rows, n)"""
        for factor in reversed(self._factors):
            by_review = factor @ by_review.astype(np.result_type(factor.dtype, np.float32))
        return by_review.astype(float)

    def review_lengths(self) -> np.ndarray:
        """The sum of each column: (reviews,)."""
        sums = np.ones(self._factors[0].shape[0])
        for factor in self._factors:
            sums = sums.astype(np.result_type(factor.dtype, np.float32)) @ factor
        return sums.astype(float)


Enricher = Callable[[TaggedCorpus], EnrichedMatrix]
"""What a function of `registry.enrichments` returns."""


class Enrichment(EnrichedMatrix):
    """The paper's matrix: each synset gets the reviews of the words that occur near its own."""

    def __init__(self, synsets: Synsets, stars: np.ndarray, settings: EnrichmentSettings) -> None:
        text = synsets.text
        if settings.columns == "words" or not settings.synonyms:
            counts, spread = text.words_by_review, identity(text.size)
        else:
            counts = text.rows_by_review
            spread = row_shares(text.rows_by_word if settings.columns == "senses" else synsets.own)
        fewest = np.clip(len(stars) // REVIEWS_PER_USE, FEWEST_USES, ENOUGH_USES)
        weights = (counts.sum(axis=1) >= fewest) * 1.0
        if settings.confidence:
            values = _confidence(counts, stars)
            weights *= values * (values >= settings.threshold)
        per_use = diags(divide(1.0, text.frequencies))
        means = row_shares(synsets.members)
        factors = (
            means @ per_use if settings.scale_words else means,
            text.cooccurrences(settings.window),
            per_use @ spread.T @ diags(weights),
            counts,
        )
        super().__init__(synsets, stars, factors)


def _confidence(counts: csr_array, stars: np.ndarray) -> np.ndarray:
    """(columns, reviews) -> (columns,)"""
    # As if both sides had as many reviews, as in IMDb. Or else, where most ratings are high,
    # every word would be confident.
    ratings, sizes = np.unique(stars, return_counts=True)
    sides, is_rated = rating_sides(ratings), by_rating(stars, ratings)
    side_sizes = np.array([sizes[sides == side].sum() for side in sides], dtype=float)
    uses, reviews = ((table @ is_rated).toarray() for table in (counts, counts > 0))
    return confidence(uses / side_sizes, reviews / side_sizes, sides)
