"""The papers' confidence: how much a word's use differs between low and high ratings."""

import numpy as np

MIDDLE = 0.1
"""Ratings this close to the middle of the scale, as a share of it, are neither low nor high."""


def rating_sides(ratings: np.ndarray) -> np.ndarray:
    """For each: -1 for low, 1 for high and 0 between (3 of 1 to 5, or 5 and 6 of 1 to 10)."""
    offsets = (ratings - ratings.min()) / (np.ptp(ratings) or 1) - 0.5
    return np.sign(offsets) * (np.abs(offsets) >= MIDDLE - 1e-9)


def confidence(uses: np.ndarray, reviews: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """Equation 16 of 2013, from 0 to 1: (words,).

    uses, reviews: (words, ratings). sides: (ratings,), from `rating_sides`.
    """
    low, high = (
        uses[:, sides == side].sum(axis=1, dtype=float) * reviews[:, sides == side].sum(axis=1)
        for side in (-1, 1)
    )
    return np.abs(low - high) / np.maximum(low + high, 1e-12)
