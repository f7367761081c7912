"""From a model's scores and the rules' evidence to probabilities that can be trusted."""

from typing import Any

import numpy as np

from .reading import Reading

SUPPORT = np.array([1.0, -1.0, 1.0, 0.0])
"""How evidence for yes bears on each of CLASSES."""


def probabilities(mixture: np.ndarray, scores: np.ndarray, readings: list[Reading]) -> np.ndarray:
    """`mixture` has a row for each of GROUNDS. Scores and result are (exchanges, CLASSES)."""
    weights = mixture.take([reading.ground for reading in readings], axis=0)
    evidence = np.array([reading.evidence for reading in readings])[:, None] * SUPPORT
    odds = np.exp(mix(weights, scores, evidence))
    return odds / odds.sum(axis=1, keepdims=True)


def mix(weights: Any, scores: Any, evidence: Any) -> Any:
    """A row of `weights` is for the scores and the evidence, then has each class's bias."""
    return weights[:, :1] * scores + weights[:, 1:2] * evidence + weights[:, 2:]
