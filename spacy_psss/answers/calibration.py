"""From a model's scores and the rules' evidence to probabilities that can be trusted."""

from math import log
from typing import Any

import numpy as np

from .reading import Reading

SUPPORT = np.array([1.0, -1.0, 1.0, 0.0])
"""How evidence for yes bears on each of CLASSES."""
CUES = 4
USUAL_LENGTH = 7
"""Of a reply, in tokens."""


def probabilities(mixture: np.ndarray, scores: np.ndarray, readings: list[Reading]) -> np.ndarray:
    """`mixture` has a row for each of GROUNDS. Scores and result are (exchanges, CLASSES)."""
    weights = mixture.take([reading.ground for reading in readings], axis=0)
    odds = np.exp(mix(weights, scores, *observe(readings)))
    return odds / odds.sum(axis=1, keepdims=True)


def observe(readings: list[Reading]) -> tuple[np.ndarray, np.ndarray]:
    """The evidence, as (exchanges, CLASSES); and (exchanges, CUES) of how far to trust the scores.

    A short reply about oneself is read more surely than a long one, or one that opens with "well".
    """
    cues = [
        (1, "i" in words, start > reading.site.reply_start, log((len(words) + 1) / USUAL_LENGTH))
        for reading in readings
        for start, words in [reading.reply]
    ]
    return np.outer([reading.evidence for reading in readings], SUPPORT), np.array(cues)


def mix(weights: Any, scores: Any, evidence: Any, cues: Any) -> Any:
    """A row of `weights` is for the cues and the evidence, then has each class's bias."""
    trust = (weights[:, :CUES] * cues).sum(1)[:, None]
    return trust * scores + weights[:, CUES, None] * evidence + weights[:, CUES + 1 :]
