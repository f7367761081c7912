"""Calibrate tone on ratings: low ones are negative, middling ones neutral, high ones positive."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from ..annotate.pooling import ToneScale

MOST_REVIEWS = 1000
"""However many there are, they count as this many against the scale that they start from."""
SPREADS = np.array([3.0, 2.0, 0.3, 2.0])
"""How far side, strength, tilt and review_bias are expected to move."""
MOST_ADDED_STRENGTH = 3.0
"""With more, a plain sentence's faint values would give it a tone."""


def tone_odds(scale: ToneScale, read: np.ndarray) -> np.ndarray:
    """The log-probabilities of negative, neutral and positive: (reviews, 3).

    read: (3, reviews): orientations, mean sizes and numbers of tokens.
    """
    positive, negative = scale.log_odds(*read)
    return log_softmax(np.column_stack([negative, np.zeros(len(positive)), positive]), axis=1)


def fit_tone_scale(
    usual: ToneScale, read: np.ndarray, sides: np.ndarray, copies: np.ndarray
) -> ToneScale:
    """The bias stays, so a sentence with no feeling is as neutral as ever: nobody rates those.

    read: as for `tone_odds`. sides, copies: (reviews,).
    """
    first = np.array([usual.side, usual.strength, 0, 0])
    bounds = (0.5, 20), (-5, usual.strength + MOST_ADDED_STRENGTH), (-0.5, 0.5), (-5, 5)
    weights = copies * min(1, MOST_REVIEWS / copies.sum())
    gold = np.arange(len(sides)), sides.astype(int) + 1

    def scale(values: np.ndarray) -> ToneScale:
        side, strength, *added = values.tolist()
        return ToneScale(side, strength, usual.bias, *added)

    def loss(values: np.ndarray) -> float:
        odds = tone_odds(scale(values), read)[gold]
        return np.square((values - first) / SPREADS).sum() / 2 - weights @ odds

    return scale(minimize(loss, first, bounds=bounds).x.round(2))
