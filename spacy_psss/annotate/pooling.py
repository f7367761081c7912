"""From tokens to spans: a span's values are weighted means of what its tokens store."""

from functools import cached_property
from math import exp
from typing import Any, NamedTuple

import numpy as np

from ..lexicon.emotions import EMOTIONS, SCALE, opposite_matrix
from .passage import FEELING, FULL_EMPHASIS
from .records import EMOTION_UNIT

TONES = ("positive", "neutral", "negative")
DIGITS = 6
HALF_A_REVIEW = 40
"""Tokens."""
SHORT_SPAN, LONG_SPAN = 16, 500
"""Tokens. Between these, leans add up as independent evidence does; beyond, as a mean."""


class ToneScale(NamedTuple):
    """The log-odds of positive, and of negative, against neutral, are
    `±side * orientation + strength * (the tokens' mean strength) + bias`.

    A user's ratings add two terms: `tilt` times that mean to the orientation, and up to
    `review_bias` as a text grows from a sentence to a review.
    """

    side: float
    strength: float
    bias: float
    tilt: float = 0.0
    review_bias: float = 0.0

    def log_odds(self, orientation: Any, size: Any, tokens: Any) -> tuple[Any, Any]:
        """Of positive and of negative, for numbers or arrays of them."""
        felt = self.strength * size + self.bias
        felt += self.review_bias * tokens**2 / (tokens**2 + HALF_A_REVIEW**2)
        side = self.side * (orientation + self.tilt * size)
        return felt + side, felt - side

    def tones(self, orientation: float, strength: float, tokens: int) -> dict[str, float]:
        positive, negative = self.log_odds(orientation, strength, tokens)
        odds = exp(positive), 1, exp(negative)
        return {tone: round(x / sum(odds), DIGITS) for tone, x in zip(TONES, odds, strict=True)}


RULE_TONES = ToneScale(1.63, 3.76, -0.97)
"""Fitted to held-out DynaSent sentences, as the context model's own scale is."""


class RuleValues:
    """Tokens' values by the rules. Each is weighted by its strength and its emphasis."""

    def __init__(self, records: np.ndarray, emotion_names: tuple[str, ...] = ()) -> None:
        self._records, self._emotion_names = records, emotion_names
        self.orientations = records["orientation"] / SCALE
        self.strengths = abs(self.orientations)
        self.weights = self.strengths * records["emphasis"] / FULL_EMPHASIS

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

    def __init__(self, records: np.ndarray, readings: np.ndarray) -> None:
        self._records, self._readings = records, readings
        self.orientations = readings["orientation"] / SCALE
        self.weights = self.emotion_weights = readings["weight"].astype(float)

    @cached_property
    def strengths(self) -> np.ndarray:
        """How surely each token shows a feeling, from 0 to 1."""
        return abs(self.orientations) + self._readings["extra_strength"] / SCALE

    @cached_property
    def emotions(self) -> np.ndarray:
        """Tokens by emotions, from 0 to 1."""
        learned = self._readings["emotions"] / EMOTION_UNIT
        ruled = RuleValues(self._records, EMOTIONS)
        share = lexicon_share(self.orientations, ruled.orientations, self._records["gain"])
        return learned + share[:, None] * (ruled.emotions - learned)


def lexicon_share(learned: Any, ruled: Any, gains: Any) -> Any:
    """The lexicon's say in which emotion a word conveys: half, where the word is felt as the
    lexicon has it. For arrays or tensors of orientations and gains, by token."""
    is_praise, is_blame = (
        (side * learned >= FEELING) & (side * ruled >= FEELING) for side in (1, -1)
    )
    return 0.5 * ((is_praise | is_blame) & (gains > 0))


TokenValues = RuleValues | LearnedValues


def token_values(
    records: np.ndarray, readings: np.ndarray | None, emotion_names: tuple[str, ...]
) -> TokenValues:
    return (
        RuleValues(records, emotion_names) if readings is None else LearnedValues(records, readings)
    )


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


def lean_share(tokens: Any) -> Any:
    """What the sum of a span's leans is multiplied by, for a length or an array of lengths."""
    return (SHORT_SPAN + tokens + tokens**2 / LONG_SPAN) ** -0.5


def leaned(mean: Any, lean: Any) -> Any:
    """tanh(atanh(mean) + lean), which stays from -1 to 1. For numbers or arrays of them."""
    shift = np.tanh(lean) * (1 - 1e-9)
    return (mean + shift) / (1 + mean * shift)


def span_orientations(
    orientations: np.ndarray, weights: np.ndarray, leans: np.ndarray | None, bounds: list[int]
) -> list[float]:
    """Each stretch's weighted mean, moved by its tokens' leans, which are in thousandths."""
    means = weighted_means(orientations, weights, bounds)
    if leans is None:
        return means
    starts, ends = np.array(bounds).reshape(-1, 2).T
    totals = np.append(0, leans.cumsum(dtype=np.int64))
    sums = (totals[ends] - totals[starts]) / SCALE
    return leaned(np.array(means), sums * lean_share(ends - starts)).tolist()
