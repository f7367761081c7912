"""How far each row's vector can be taken for a feeling, from 0 to 1.

A correlation ignores a vector's length, so the papers need no such measure. `emotions` does: or
else rare words, names and topics would lead every list. Each trust is an array of (rows,).
"""

import numpy as np

from ...wordnet.inventory import SENSE_COUNT
from ..confidence import rating_sides
from .synsets import FEWEST_USES, Synsets, row_shares
from .text import TaggedCorpus, divide

HALF_TRUSTED_REVIEWS = 50
HALF_TRUSTED_WORDS = 10
UNSEEDED_TRUST = 0.25


def trust_by_ratings(synsets: Synsets) -> np.ndarray:
    """Trust by use, times how far the row's words lean to the same end of the scale."""
    text, sides = synsets.text, rating_sides(synsets.text.stars)
    low, high = (_reviews(text, sides == side) / np.mean(sides == side) for side in (-1, 1))
    leans = (high - low) / (high + low + HALF_TRUSTED_REVIEWS)
    return _trust_by_use(synsets) * np.abs(row_shares(synsets.members) @ leans)


def trust_by_seeds(synsets: Synsets, vectors: np.ndarray, is_seed: np.ndarray) -> np.ndarray:
    """Trust by use, and more where the row's words are seeds of its leading emotion.

    vectors: (rows, emotions). is_seed: (words, emotions).
    """
    shares = row_shares(synsets.members) @ is_seed
    seeded = shares[np.arange(len(vectors)), vectors.argmax(axis=1)]
    return _trust_by_use(synsets) * (UNSEEDED_TRUST + (1 - UNSEEDED_TRUST) * np.sqrt(seeded))


def _trust_by_use(synsets: Synsets) -> np.ndarray:
    """A vector from few reviews is mostly chance, and one from few words is mostly their idioms."""
    reviews = synsets.members @ _reviews(synsets.text, np.ones(len(synsets.text.stars)))
    words = synsets.members @ np.minimum(synsets.text.frequencies / FEWEST_USES, 1)
    return reviews / (reviews + HALF_TRUSTED_REVIEWS) * words / (words + HALF_TRUSTED_WORDS)


def _reviews(text: TaggedCorpus, is_counted: np.ndarray) -> np.ndarray:
    """By word: the reviews that have it, less its share of uses as a name or a function word.

    is_counted: (reviews,).
    """
    shares = divide(text.rows_by_word[:SENSE_COUNT].sum(axis=0), text.frequencies)
    shares[len(text.forms) :] = 1
    return shares * (text.words_by_review.sign() @ is_counted.astype(np.float32))
