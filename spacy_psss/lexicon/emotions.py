"""The twelve named emotions of Mohtarami et al. (2012), and how they relate."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

EMOTIONS = (
    "anger", "disgust", "fear", "guilt", "sadness", "shame",
    "interest", "joy", "surprise", "desire", "love", "courage",
)  # fmt: skip
SIGNS = np.array([-1.0] * 6 + [1.0] * 6)
LEANS = np.where(np.array(EMOTIONS) == "surprise", 0, SIGNS)
"""Which way each emotion leans on a rating scale."""
OPPOSITES = {
    "anger": "joy", "disgust": "joy", "fear": "courage", "guilt": "joy", "sadness": "joy",
    "shame": "courage", "interest": "disgust", "joy": "sadness", "desire": "disgust",
    "love": "disgust", "courage": "fear",
}  # fmt: skip
SCALE = 1000
"""Lexicons and Docs hold their values as whole thousandths."""
FAINTEST = 0.15
"""A word whose leading emotion is weaker than this is neutral."""


@cache
def opposite_matrix(names: Sequence[str]) -> np.ndarray:
    """Moves each emotion of a vector to its opposite, and drops those that have none."""
    return np.array([[float(OPPOSITES.get(name) == other) for other in names] for name in names])


def to_thousandths(values: np.ndarray) -> np.ndarray:
    return np.rint(values * SCALE).astype(np.int16)


def leading_emotion(emotions: Mapping[str, float]) -> str:
    """The strongest, or "" if there is none to speak of."""
    name = max(emotions, key=emotions.__getitem__)
    return name if emotions[name] >= FAINTEST else ""
