"""From tokens to spans: a span's values are weighted means of what its tokens store."""

from functools import cached_property
from math import exp
from typing import NamedTuple

import numpy as np

from ..lexicon.emotions import SCALE, opposite_matrix
from .passage import FULL_EMPHASIS
from .records import EMOTION_UNIT

TONES = ("positive", "neutral", "negative")
DIGITS = 6


class ToneScale(NamedTuple):
    """The log-odds of positive, and of negative, against neutral, are
    `±side * orientation + strength * (the mean size of the tokens' orientations) + bias`."""

    side: float
    strength: float
    bias: float

    def tones(self, orientation: float, strength: float) -> dict[str, float]:
        felt, lean = self.strength * strength + self.bias, self.side * orientation
        odds = exp(felt + lean), 1, exp(felt - lean)
        return {tone: round(x / sum(odds), DIGITS) for tone, x in zip(TONES, odds, strict=True)}


RULE_TONES = ToneScale(1.9, 1.0, -0.6)
"""Fitted to held-out DynaSent sentences, as the context model's own scale is."""


class RuleValues:
    """Tokens' values by the rules. Each is weighted by its strength and its emphasis."""

    def __init__(self, records: np.ndarray, emotion_names: tuple[str, ...] = ()) -> None:
        self._records, self._emotion_names = records, emotion_names
        self.orientations = records["orientation"] / SCALE
        self.weights = abs(self.orientations) * records["emphasis"] / FULL_EMPHASIS

    @cached_property
    def emotions(self) -> np.ndarray:
        """Tokens by emotions, from 0 to 1, with negation and degree applied."""
        vectors = self._records["emotions"] * (self._records["gain"][:, None] / SCALE**2)
        turned = np.maximum(-vectors, 0) @ opposite_matrix(self._emotion_names)
        return np.minimum(np.maximum(vectors, 0) + turned, 1)

    @cached_property
    def emotion_weights(self) -> np.ndarray:
        return self.emotions.max(axis=1, initial=0) * self._records["emphasis"]


class LearnedValues:
    """Tokens' values by the context model, which gives each its weight too."""

    def __init__(self, readings: np.ndarray) -> None:
        self._readings = readings
        self.orientations = readings["orientation"] / SCALE
        self.weights = self.emotion_weights = readings["weight"].astype(float)

    @cached_property
    def emotions(self) -> np.ndarray:
        """Tokens by emotions, from 0 to 1."""
        return self._readings["emotions"] / EMOTION_UNIT


TokenValues = RuleValues | LearnedValues


def token_values(
    records: np.ndarray, readings: np.ndarray | None, emotion_names: tuple[str, ...]
) -> TokenValues:
    return RuleValues(records, emotion_names) if readings is None else LearnedValues(readings)


def weighted_means(values: np.ndarray, weights: np.ndarray, bounds: list[int]) -> list[float]:
    """The mean of each stretch of tokens, or 0 where none counts.

    `bounds` has each stretch's start and end in turn.
    """
    terms = np.zeros((2, len(values) + 1))
    terms[0, :-1], terms[1, :-1] = values * weights, weights
    sums, totals = np.add.reduceat(terms, bounds, axis=1)[:, ::2].tolist()
    return [
        part / total if total and start < end else 0.0
        for part, total, start, end in zip(sums, totals, bounds[::2], bounds[1::2], strict=True)
    ]
