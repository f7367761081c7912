"""Hashtags that run words together: "#WorstServiceEver", "#not_happy"."""

import re

import numpy as np

from ..english.spelling import LONGEST_WORD
from ..lexicon.entries import Values
from .pooling import RuleValues, weighted_means

WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")


def hashtag_words(tag: str) -> list[str]:
    """The words of what follows the "#", in lower case; none unless there are several."""
    words = WORD.findall(tag) if len(tag) <= LONGEST_WORD else []
    return [word.lower() for word in words] if len(words) > 1 else []


def hashtag_values(records: np.ndarray, emotion_names: tuple[str, ...]) -> Values:
    """From the records of its words: their orientation, and what the strongest one conveys."""
    values = RuleValues(records, emotion_names)
    (orientation,) = weighted_means(values.orientations, values.weights, [0, len(records)])
    return Values(values.emotions[values.weights.argmax()], orientation, abs(orientation))
