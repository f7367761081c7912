"""Hashtags that run words together: "#WorstServiceEver", "#not_happy"."""

import re

import numpy as np

from ..english.spelling import LONGEST_WORD
from ..lexicon.emotions import SCALE, opposite_matrix
from ..lexicon.entries import Values
from .records import mean_orientation

WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")


def hashtag_words(tag: str) -> list[str]:
    """The words of what follows the "#", in lower case; none unless there are several."""
    words = WORD.findall(tag) if len(tag) <= LONGEST_WORD else []
    return [word.lower() for word in words] if len(words) > 1 else []


def hashtag_values(records: np.ndarray, emotion_names: tuple[str, ...]) -> Values:
    """From the records of its words: their orientation, and what the strongest one conveys."""
    lead = records[np.abs(records["orientation"]).argmax()]
    emotions = lead["emotions"] * (abs(lead["gain"]) / SCALE**2)
    if lead["gain"] < 0:
        emotions = emotions @ opposite_matrix(emotion_names)
    orientation = mean_orientation(records)
    return Values(np.minimum(emotions, 1), orientation, abs(orientation))
