"""Sentiment similarity between rows of a model, and the orientation that follows from it."""

import numpy as np

from ...lexicon.similarity import sentiment_similarity, standardize
from ...wordnet.inventory import ADJECTIVE
from .synsets import NO_ROW, Synsets

POSITIVE_WORDS = ("good", "nice", "excellent", "positive", "fortunate", "correct", "superior")
NEGATIVE_WORDS = ("bad", "nasty", "poor", "negative", "unfortunate", "wrong", "inferior")
"""Turney and Littman's (2003)."""
LARGEST_DIFFERENCE = 4
"""Between two similarities, which run from -2 to 2."""


class Space:
    """A model's vectors. A place is a row and its antonym's row; unknown ones give NaN.

    vectors: (rows, emotions). Arrays of places are (n, 2), and give a result of (n,).
    """

    def __init__(self, synsets: Synsets, vectors: np.ndarray, antonyms: bool = True) -> None:
        self.synsets, self._vectors, self._antonyms = synsets, vectors, antonyms

    def similarities(self, places: np.ndarray, others: np.ndarray) -> np.ndarray:
        return sentiment_similarity(*self._poles(places), *self._poles(others))

    def orientations(self, places: np.ndarray) -> np.ndarray:
        """SO / 28. Those of the 14 words that the corpus has stand in for those that it lacks."""
        own, opposite = self._poles(places)
        positive, negative = (
            np.mean([sentiment_similarity(own, opposite, *poles) for poles in side], axis=0)
            for side in self.paradigms()
        )
        return (positive - negative) / LARGEST_DIFFERENCE

    def paradigms(self) -> list[list[tuple[np.ndarray, np.ndarray]]]:
        """The vectors of the known positive words and their antonyms, then of the negative."""
        sides = (self.synsets.locate(side, ADJECTIVE) for side in (POSITIVE_WORDS, NEGATIVE_WORDS))
        return [
            [poles for poles in zip(*self._poles(side), strict=True) if not np.isnan(poles[0][0])]
            for side in sides
        ]

    def _poles(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The standardized vectors of the rows, and of their antonyms: (n, emotions) each."""
        vectors = self._vectors[places]
        is_known = (places != NO_ROW) & vectors.any(axis=-1) & [True, self._antonyms]
        poles = np.where(is_known[..., None], standardize(vectors), np.nan)
        return poles[:, 0], poles[:, 1]
